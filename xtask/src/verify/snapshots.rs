//! Holds a right answer to its exact bytes: which of several answers, and each word of a message.

use crate::case::Case;
use crate::diff::same_lines;
use crate::program::Run;
use crate::verdict::{Fault, Rejection};
use anyhow::Result;
use std::path::PathBuf;
use std::{env, fs, panic};

const ADVICE: &str = "if this is intended, run `cargo xtask verify --accept`";

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    Never,
    Rewrite,
}

pub struct Snapshots {
    folder: PathBuf,
    update: Update,
}

impl Snapshots {
    pub fn new(folder: PathBuf, update: Update) -> Snapshots {
        // insta takes its settings from the environment, and only `--accept` may decide them here.
        env::set_var("INSTA_UPDATE", if update == Update::Rewrite { "always" } else { "no" });
        env::set_var("INSTA_FORCE_PASS", "0");
        env::set_var("INSTA_FORCE_UPDATE", "0");
        env::set_var("INSTA_OUTPUT", "none");
        env::set_var("INSTA_WORKSPACE_ROOT", trials::cargo::root());
        Snapshots { folder: std::path::absolute(&folder).unwrap_or(folder), update }
    }

    pub fn hold(&self, name: &str, run: &Run) -> Result<(), Rejection> {
        let name = &*flat(name);
        let status = run.status.code().unwrap_or(-1);
        let record =
            format!("[stdout]\n{}[stderr]\n{}[exit status {status}]", run.stdout, run.stderr);
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(&self.folder);
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        // insta reports a mismatch by panicking.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(|_| ()));
        let check =
            panic::AssertUnwindSafe(|| settings.bind(|| insta::assert_snapshot!(name, record)));
        let matched = panic::catch_unwind(check).is_ok();
        panic::set_hook(usual_hook);
        if matched {
            return Ok(());
        }
        let saved = insta::Snapshot::from_file(&self.folder.join(format!("{name}.snap")));
        let Some(saved) = saved.ok().and_then(|saved| Some(saved.as_text()?.to_string())) else {
            return Err(Fault::MissingSnapshot.because(ADVICE));
        };
        let difference =
            same_lines(&saved.lines().collect::<Vec<_>>(), &record.lines().collect::<Vec<_>>());
        Err(Fault::StaleSnapshot.because(difference.err().unwrap_or_default() + ADVICE))
    }

    /// The snapshots whose case is gone. When rewriting, they are deleted instead.
    pub fn orphans(&self, cases: &[Case]) -> Result<Vec<(String, Rejection)>> {
        let mut orphans = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten() {
            let file = entry?.path();
            let name = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".snap"));
            match name.filter(|name| cases.iter().all(|case| flat(&case.name) != *name)) {
                Some(_) if self.update == Update::Rewrite => fs::remove_file(&file)?,
                Some(name) => orphans.push((
                    name.to_owned(),
                    Fault::StaleSnapshot.because(format!("it has no case; {ADVICE}")),
                )),
                None => {}
            }
        }
        Ok(orphans)
    }
}

/// The name of a case's snapshot, in which insta would spell a folder so.
fn flat(name: &str) -> String {
    name.replace(['/', '\\'], "__")
}
