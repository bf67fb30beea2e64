//! An input with what must come of it, and the files that hold one.

use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub enum Expected {
    /// The text of `NAME.out`.
    Output(String),
    /// From `NAME.err`: the exit status, then in words what the message must tell.
    Refusal { status: i32, reason: String },
}

pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    pub arguments: Vec<String>,
    pub expected: Expected,
}

impl Case {
    /// The cases in `folder`, by name.
    pub fn all_in(folder: &Path) -> Result<Vec<Case>> {
        let files = files_in(folder, "in")?;
        files
            .iter()
            .map(|file| Case::read(file).with_context(|| file.display().to_string()))
            .collect()
    }

    fn read(file: &Path) -> Result<Case> {
        let beside = |extension| {
            let file = file.with_extension(extension);
            let text = file.exists().then(|| fs::read_to_string(&file)).transpose();
            let text = text.with_context(|| format!("cannot read its .{extension} file"))?;
            anyhow::Ok(
                text.map(|text| String::from_utf8_lossy(&tidied(text.as_bytes())).into_owned()),
            )
        };
        let expected = match (beside("out")?, beside("err")?) {
            (Some(output), None) => Expected::Output(output),
            (None, Some(refusal)) => {
                let (status, reason) = refusal.trim().split_once('\n').unwrap_or((&refusal, ""));
                let status = status
                    .trim()
                    .parse()
                    .context("its .err file must begin with an exit status")?;
                Expected::Refusal { status, reason: reason.trim().to_owned() }
            }
            _ => anyhow::bail!("expected either a .out or a .err file beside it"),
        };
        let arguments = shlex::split(&beside("args")?.unwrap_or_default())
            .context("its .args file has an open quote")?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Case { name, input: fs::read(file)?, arguments, expected })
    }
}

/// The files with this extension, by name. A folder that does not exist has none.
pub fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    Ok(files)
}

/// Text as a judge would send it: no byte-order mark, and LF after every line.
pub fn tidied(text: &[u8]) -> Vec<u8> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut tidy = Vec::with_capacity(text.len() + 1);
    for (index, &byte) in text.iter().enumerate() {
        match byte {
            b'\r' if text.get(index + 1) == Some(&b'\n') => {}
            b'\r' => tidy.push(b'\n'),
            _ => tidy.push(byte),
        }
    }
    tidy.extend(tidy.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    tidy
}
