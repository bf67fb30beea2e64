//! An input with what must come of it, and the files that hold one.

use anyhow::{bail, ensure, Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub enum Expected {
    /// The text of `NAME.out`, `NAME.ans` or `out_NAME.txt`.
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

/// The files of one case. Only the input need exist.
pub struct CaseFiles {
    input: PathBuf,
    outputs: Vec<PathBuf>,
}

impl CaseFiles {
    /// The files that go with `input`, if it is `NAME.in` or `in_NAME.txt`.
    pub fn of(input: &Path) -> Option<CaseFiles> {
        let name = input.file_name()?.to_string_lossy();
        let outputs = if name.ends_with(".in") {
            ["out", "ans"].map(|extension| input.with_extension(extension)).to_vec()
        } else {
            let number = name.strip_prefix("in_").filter(|rest| rest.ends_with(".txt"))?;
            vec![input.with_file_name(format!("out_{number}"))]
        };
        (!input.is_dir()).then(|| CaseFiles { input: input.to_owned(), outputs })
    }

    pub fn all(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let others = ["err", "args"].map(|extension| self.input.with_extension(extension));
        self.outputs.iter().cloned().chain(others).chain([self.input.clone()])
    }

    /// The case, named by its path from `folder`.
    pub fn read(&self, folder: &Path) -> Result<Case> {
        let name = self.input.strip_prefix(folder)?.with_extension("").display().to_string();
        self.read_as(name).with_context(|| self.input.display().to_string())
    }

    fn read_as(&self, name: String) -> Result<Case> {
        let beside = |extension| text_of(&self.input.with_extension(extension));
        let outputs = self.outputs.iter().filter_map(|file| text_of(file).transpose());
        let mut outputs = outputs.collect::<Result<Vec<_>>>()?;
        outputs.dedup();
        ensure!(outputs.len() < 2, "its .out and .ans files differ; keep the right one");
        let expected = match (outputs.pop(), beside("err")?) {
            (Some(output), None) => Expected::Output(output),
            (None, Some(refusal)) => {
                let (status, reason) = refusal.trim().split_once('\n').unwrap_or((&refusal, ""));
                let status = status
                    .trim()
                    .parse()
                    .context("its .err file must begin with an exit status")?;
                Expected::Refusal { status, reason: reason.trim().to_owned() }
            }
            _ => bail!("expected either {} or a .err file beside it", self.outputs[0].display()),
        };
        let arguments = shlex::split(&beside("args")?.unwrap_or_default())
            .context("its .args file has an open quote")?;
        Ok(Case { name, input: fs::read(&self.input)?, arguments, expected })
    }
}

impl Case {
    /// The cases in `folder` itself, by name.
    pub fn all_in(folder: &Path) -> Result<Vec<Case>> {
        let entries = entries_of(folder)?;
        entries
            .iter()
            .filter_map(|file| CaseFiles::of(file))
            .map(|case| case.read(folder))
            .collect()
    }
}

fn text_of(file: &Path) -> Result<Option<String>> {
    let text = file.exists().then(|| fs::read_to_string(file)).transpose();
    let text = text.with_context(|| format!("cannot read {}", file.display()))?;
    Ok(text.map(|text| String::from_utf8_lossy(&tidied(text.as_bytes())).into_owned()))
}

/// The files and folders in `folder`, by name. A folder that does not exist has none.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut entries = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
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
