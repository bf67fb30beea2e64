//! Builds the workspace's executables, and finds where they went.

use anyhow::{ensure, Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is in a workspace")
}

/// Executables by name.
pub struct Built(HashMap<String, PathBuf>);

impl Built {
    /// Every program, in the profile that `cargo run` uses.
    pub fn programs() -> Result<Built> {
        Built::with(&["--exclude=benches", "--exclude=xtask", "--bins"])
    }

    /// These and every example. Selected apart, the examples have the features that `cargo test`
    /// built them with, and are not compiled again.
    pub fn and_examples(mut self) -> Result<Built> {
        self.0.extend(Built::with(&["--exclude=benches", "--examples"])?.0);
        Ok(self)
    }

    /// The targets that `arguments` to `cargo build` select.
    pub fn with(arguments: &[&str]) -> Result<Built> {
        let output = Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--workspace"])
            .args(arguments)
            .arg("--message-format=json-render-diagnostics")
            .current_dir(root())
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "the programs do not build");
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let executable = |message: serde_json::Value| {
            Some((
                message["target"]["name"].as_str()?.into(),
                message["executable"].as_str()?.into(),
            ))
        };
        Ok(Built(messages.flatten().filter_map(executable).collect()))
    }

    /// Adds one that was built some other way.
    pub fn add(&mut self, name: &str, executable: PathBuf) {
        self.0.insert(name.to_owned(), executable);
    }

    /// Where the executable `name` is.
    pub fn path(&self, name: &str) -> Result<&Path> {
        self.0
            .get(name)
            .map(PathBuf::as_path)
            .with_context(|| format!("no program is named {name}"))
    }
}
