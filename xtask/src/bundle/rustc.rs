//! Asks the compiler about a bundle.

use anyhow::{ensure, Context, Result};
use serde_json::Value;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Edition {
    E2021,
    E2024,
}

pub struct Diagnostic {
    pub is_error: bool,
    /// The name of a lint, or a code such as `E0432`.
    pub code: String,
    /// The bytes that it is about, and those that its notes point to.
    pub spans: Vec<Range<usize>>,
    pub noted: Vec<Range<usize>>,
    pub rendered: String,
}

fn rustc(source: &str, edition: Edition, folder: &Path) -> Result<Command> {
    std::fs::write(folder.join("bundle.rs"), source)?;
    let edition = match edition {
        Edition::E2021 => "--edition=2021",
        Edition::E2024 => "--edition=2024",
    };
    let mut rustc = Command::new("rustc");
    rustc.args([edition, "bundle.rs"]).current_dir(folder);
    // A judge has none of these for `env!` to read.
    let set_by_cargo = std::env::vars_os().filter(|(name, _)| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|it| name.to_string_lossy().starts_with(it))
    });
    set_by_cargo.for_each(|(name, _)| _ = rustc.env_remove(name));
    Ok(rustc)
}

/// Checks `source` without building it.
pub fn diagnose(source: &str, edition: Edition) -> Result<Vec<Diagnostic>> {
    let folder = tempfile::tempdir()?;
    let mut rustc = rustc(source, edition, folder.path())?;
    let output = rustc.args(["--emit=metadata", "--error-format=json"]).output();
    let output = output.context("cannot run rustc")?;
    let messages = serde_json::Deserializer::from_slice(&output.stderr).into_iter();
    let diagnostics: Vec<_> = messages.flatten().map(|message| diagnostic(&message)).collect();
    let explained = output.status.success() || diagnostics.iter().any(|found| found.is_error);
    ensure!(explained, "rustc failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(diagnostics)
}

fn diagnostic(message: &Value) -> Diagnostic {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let notes = message["children"].as_array().into_iter().flatten();
    Diagnostic {
        is_error: message["level"] == "error",
        code: text(&message["code"]["code"]),
        spans: main_spans(message).collect(),
        noted: notes.flat_map(main_spans).collect(),
        rendered: text(&message["rendered"]),
    }
}

fn main_spans(message: &Value) -> impl Iterator<Item = Range<usize>> + '_ {
    let spans = message["spans"].as_array().into_iter().flatten();
    let main = spans.filter(|span| span["is_primary"] == true && span["file_name"] == "bundle.rs");
    let byte = |offset: &Value| Some(offset.as_u64()? as usize);
    main.filter_map(move |span| Some(byte(&span["byte_start"])?..byte(&span["byte_end"])?))
}

/// Builds `source` in `folder` as a judge would, and returns the executable.
pub fn build(source: &str, edition: Edition, folder: &Path) -> Result<PathBuf> {
    let output = rustc(source, edition, folder)?.arg("-O").output().context("cannot run rustc")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(folder.join("bundle").with_extension(std::env::consts::EXE_EXTENSION))
}
