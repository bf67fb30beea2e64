//! `bundle`: a solution and the library code that it needs, as one file for a contest judge.
//!
//! Each crate is parsed and becomes a module. Tests, docs and optional features go first, then every
//! item that the solution does not lead to. The result is compiled before it is printed.

mod load;
mod names;
mod prune;
mod reroot;
mod strip;

use crate::{problems, Outcome};
use anyhow::{anyhow, Context, Result};
use quote::format_ident;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::Command;
use strip::Engines;
use syn::{parse_quote, File, Item, ItemMod};
use trials::cargo::root;

const MAX_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Options {
    /// keymaze, dslr or lightsout; or your own FILE.rs, which imports search_core
    #[arg(value_name = "PROBLEM|FILE.rs")]
    solution: String,
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let (solution, packages) = if self.solution.ends_with(".rs") {
            (load::crate_at(Path::new(&self.solution), Engines::All)?, vec!["search-core"])
        } else {
            let name = problems::named(&self.solution)
                .map_err(|expected| anyhow!("{expected}, or a FILE.rs"))?
                .name();
            let library = format_ident!("{}", name.replace('-', "_"));
            let main = parse_quote! {
                fn main() -> std::process::ExitCode {
                    judge_io::judge_stdin(#library::judge)
                }
            };
            (main, vec![name, "judge-io", "search-core"])
        };
        let mut text = assemble(solution.clone(), &packages, Engines::All)?;
        if text.len() >= MAX_BYTES {
            text = assemble(solution, &packages, Engines::Compact)?;
        }
        if let Some(errors) = compile_errors(&text)? {
            eprintln!("{errors}error: the bundle does not compile; it can use only std and search_core, without saved tables");
            return Ok(Outcome::Failed);
        }
        if text.len() >= MAX_BYTES {
            eprintln!("error: the bundle has {} bytes, past the limit of 64 KiB; use fewer kinds of query", text.len());
            return Ok(Outcome::Failed);
        }
        stdout().write_all(text.as_bytes())?;
        Ok(Outcome::Passed)
    }
}

fn assemble(mut solution: File, packages: &[&str], engines: Engines) -> Result<String> {
    let crates: Vec<String> = packages.iter().map(|package| package.replace('-', "_")).collect();
    let mut libraries = Vec::new();
    for (package, name) in packages.iter().zip(&crates) {
        let source = root().join("crates").join(package).join("src/lib.rs");
        let (name, items) = (format_ident!("{name}"), load::crate_at(&source, engines)?.items);
        libraries.push(parse_quote!(mod #name { #(#items)* }));
    }
    prune::unused(&mut libraries, &solution);

    reroot::solution(&mut solution, &crates)?;
    let mut text =
        "// Made by `cargo xtask bundle`. The library code is under MIT OR Apache-2.0.\n"
            .to_owned();
    if engines == Engines::Compact {
        text += "// To fit 64 KiB, it has no dense engine: wide layers take four bytes a state.\n";
    }
    text += &prettyplease::unparse(&solution);
    for library in &libraries {
        text += "\n#[allow(unused)]";
        text += &printed(reroot::library(library, &crates)?.items);
    }
    Ok(text)
}

/// Library code, indented by tabs and with each module back at the margin, which saves a third of
/// its size. No string in the libraries depends on its indentation.
fn printed(items: Vec<Item>) -> String {
    let (mut modules, mut others) = (String::new(), Vec::new());
    for item in items {
        match item {
            Item::Mod(ItemMod { ident, content: Some((_, items)), .. }) => {
                modules += &format!("\nmod {ident} {{\n{}}} // {ident}\n", printed(items));
            }
            other => others.push(other),
        }
    }
    let text = prettyplease::unparse(&File { shebang: None, attrs: Vec::new(), items: others });
    let retabbed = text.lines().map(|line| {
        let code = line.trim_start();
        format!("{}{code}\n", "\t".repeat((line.len() - code.len()) / 4))
    });
    retabbed.chain([modules]).collect()
}

fn compile_errors(text: &str) -> Result<Option<String>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("bundle.rs"), text)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--emit=metadata", "bundle.rs"]).current_dir(&folder);
    let output = rustc.output().context("cannot run rustc")?;
    Ok((!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned()))
}
