//! Finds the cases in a folder. Half of one is an error, as a wrong program might fail on it alone.

use super::kattis::{self, Validation};
use super::names::{case_name, Part, Role};
use super::{text_of, Case, Expected};
use anyhow::{bail, ensure, Context, Result};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Whether the folders inside a folder hold cases too.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Top,
    Any,
}

#[derive(Default)]
pub struct Found {
    /// Named by their paths from the folder.
    pub cases: Vec<Case>,
    /// The files and folders that belong to no case.
    pub strays: Vec<PathBuf>,
}

impl Found {
    /// A folder that does not exist has no cases.
    pub fn in_folder(top: &Path, depth: Depth) -> Result<Found> {
        let mut walk = Walk { top, found: Found::default(), visited: HashSet::new() };
        walk.folder(top, depth, None)?;
        Ok(walk.found)
    }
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

/// Whether `file` is named as the input of a case.
pub fn is_input(file: &Path) -> bool {
    let parts = Part::named(&name_of(file));
    !file.is_dir() && parts.iter().any(|part| part.role == Role::Input && part.is_certain)
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

struct Walk<'a> {
    top: &'a Path,
    found: Found,
    /// Links may lead round in a circle.
    visited: HashSet<PathBuf>,
}

impl Walk<'_> {
    /// `package` is for a folder of a Kattis package's data.
    fn folder(&mut self, folder: &Path, depth: Depth, package: Option<&Validation>) -> Result<()> {
        if !folder.is_dir() || !self.visited.insert(folder.canonicalize()?) {
            return Ok(());
        }
        if package.is_none() && kattis::is_package(folder) {
            let validation = Validation::of_package(folder)?;
            for group in groups_of(folder)? {
                self.folder(&group, Depth::Any, Some(&validation))?;
            }
            return Ok(());
        }
        let package = package.map(|outer| outer.within(folder)).transpose()?;
        let (inner, files): (Vec<_>, _) =
            entries_of(folder)?.into_iter().partition(|entry| entry.is_dir());
        self.files(files, package.as_ref())?;
        for folder in inner {
            // A Kattis case keeps the files that its program may open in `NAME.files`.
            let is_attached = package.is_some() && name_of(&folder).ends_with(".files");
            if depth == Depth::Top || is_attached || belongs_to_a_tool(&folder) {
                self.found.strays.push(folder);
            } else {
                self.folder(&folder, depth, package.as_ref())?;
            }
        }
        Ok(())
    }

    fn files(&mut self, files: Vec<PathBuf>, package: Option<&Validation>) -> Result<()> {
        let parts_of = if package.is_some() { Part::in_package } else { Part::named };
        let parts = files.iter().flat_map(|file| {
            parts_of(&name_of(file)).into_iter().map(|part| (file.as_path(), part))
        });
        let parts = Parts::new(parts.filter(|(file, _)| !is_executable(file)).collect());
        let mut used = HashSet::new();
        for (input, part) in parts.all.iter().filter(|(_, part)| part.role == Role::Input) {
            let case = parts.case_of(input, part);
            if case.outputs.is_empty() && case.refusals.is_empty() {
                continue;
            }
            let name = input.with_file_name(case_name(&name_of(input)));
            let name = name.strip_prefix(self.top).unwrap_or(input).display().to_string();
            let read = case.read(name).with_context(|| input.display().to_string())?;
            self.found.cases.push(Case { validation: package.cloned(), ..read });
            used.extend([vec![*input], case.outputs, case.refusals, case.arguments].concat());
        }
        for (file, part) in &parts.all {
            if part.is_certain && !used.contains(file) {
                bail!("{}: this is half of a case; {}", file.display(), lack(file, part, package));
            }
        }
        self.found.strays.extend(files.iter().filter(|it| !used.contains(it.as_path())).cloned());
        Ok(())
    }
}

/// The folders of a Kattis package whose cases run.
fn groups_of(package: &Path) -> Result<Vec<PathBuf>> {
    let mut groups = entries_of(&package.join("data"))?;
    groups.retain(|group| ["sample", "secret"].contains(&&*name_of(group).to_lowercase()));
    for group in &groups {
        ensure!(group.is_dir(), "{}: this leads to no folder of cases", group.display());
    }
    Ok(groups)
}

/// A repository's history or Cargo's `target`, where any file may be named like half of a case.
fn belongs_to_a_tool(folder: &Path) -> bool {
    [".git", ".hg", ".svn"].contains(&&*name_of(folder)) || folder.join("CACHEDIR.TAG").is_file()
}

/// What a file without its partner lacks.
fn lack(file: &Path, part: &Part, package: Option<&Validation>) -> String {
    let name = name_of(file);
    match (part.role, name.strip_suffix(".in")) {
        (Role::Input, Some(case)) if package.is_some() => format!("expected {case}.ans beside it"),
        (Role::Input, Some(case)) => format!("expected {case}.out or a .err file beside it"),
        (Role::Input, None) => "its output is not beside it".to_owned(),
        _ => "its input is not beside it".to_owned(),
    }
}

/// A compiled program is no part of a case, though it be called `a.out` or `1194`.
fn is_executable(file: &Path) -> bool {
    const ELF_AND_MACH_O: [[u8; 4]; 2] = [*b"\x7fELF", [0xcf, 0xfa, 0xed, 0xfe]];
    let mut magic = [0; 4];
    file.is_file()
        && File::open(file).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && ELF_AND_MACH_O.contains(&magic)
}

/// The files of one folder that may be parts of cases.
struct Parts<'a> {
    all: Vec<(&'a Path, Part)>,
    /// Places in `all`, by key in small letters.
    by_key: HashMap<String, Vec<usize>>,
    /// The keys and case names of the inputs, as they are written.
    of_inputs: HashSet<String>,
}

impl<'a> Parts<'a> {
    fn new(all: Vec<(&'a Path, Part)>) -> Parts<'a> {
        let (mut by_key, mut of_inputs) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for (index, (file, part)) in all.iter().enumerate() {
            by_key.entry(part.key.to_lowercase()).or_default().push(index);
            if part.role == Role::Input {
                of_inputs.extend([part.key.clone(), case_name(&name_of(file)).to_owned()]);
            }
        }
        Parts { all, by_key, of_inputs }
    }

    fn case_of(&self, input: &'a Path, part: &Part) -> CaseFiles<'a> {
        let name = name_of(input);
        CaseFiles {
            input,
            outputs: self.with(Role::Output, &part.key),
            refusals: self.with(Role::Refusal, case_name(&name)),
            arguments: self.with(Role::Arguments, case_name(&name)),
        }
    }

    /// `A.out` goes with `a.in`, unless there is an `A.in`.
    fn with(&self, role: Role, key: &str) -> Vec<&'a Path> {
        let alike = self.by_key.get(&key.to_lowercase()).into_iter().flatten();
        alike
            .map(|&index| &self.all[index])
            .filter(|(_, part)| part.role == role)
            .filter(|(_, part)| part.key == key || !self.of_inputs.contains(&part.key))
            .map(|&(file, _)| file)
            .collect()
    }
}

struct CaseFiles<'a> {
    input: &'a Path,
    outputs: Vec<&'a Path>,
    refusals: Vec<&'a Path>,
    arguments: Vec<&'a Path>,
}

impl CaseFiles<'_> {
    fn read(&self, name: String) -> Result<Case> {
        let output = agreed_text(&self.outputs, ".out and .ans")?;
        let expected = match (output, agreed_text(&self.refusals, ".err")?) {
            (Some(output), None) => Expected::Output(output),
            (None, Some(refusal)) => {
                let (status, reason) = refusal.trim().split_once('\n').unwrap_or((&refusal, ""));
                let status = status
                    .trim()
                    .parse()
                    .context("its .err file must begin with an exit status")?;
                Expected::Refusal { status, reason: reason.trim().to_owned() }
            }
            _ => bail!("expected either an output or a .err file beside it, and not both"),
        };
        let arguments = shlex::split(&agreed_text(&self.arguments, ".args")?.unwrap_or_default())
            .context("its .args file has an open quote")?;
        Ok(Case { arguments, ..Case::new(name, fs::read(self.input)?, expected) })
    }
}

fn agreed_text(files: &[&Path], kind: &str) -> Result<Option<String>> {
    let mut texts = files.iter().map(|file| text_of(file)).collect::<Result<Vec<_>>>()?;
    texts.dedup();
    ensure!(texts.len() < 2, "its {kind} files differ; keep the right one");
    Ok(texts.pop())
}
