//! `bundle`: a solution and the library code that it needs, as one file for a contest judge.
//!
//! Each crate is parsed and becomes a module. Tests, docs and optional features go first, then every
//! item that the solution does not lead to. The result is compiled before it is printed.

mod compact;
mod includes;
mod leetcode;
mod load;
mod locals;
mod names;
mod prune;
mod reroot;
mod rustc;
mod solution;
mod strip;

use crate::output::Output;
use crate::problems::{self, Subject};
use crate::Outcome;
use anyhow::{ensure, Result};
use names::Names;
use proc_macro2::TokenStream;
use prune::Pruned;
use quote::format_ident;
use rustc::{Check, Edition};
use solution::Solution;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use syn::{File, Item};
use trials::cargo::root;

const HEADER: &str =
    "// Made by `cargo xtask bundle`. The library code is under MIT OR Apache-2.0.\n";

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_name = "PROBLEM|FILE.rs", value_parser = Subject::parse)]
    #[arg(help = format!("One of {}; or your own FILE.rs, which imports search_core", problems::names()))]
    subject: Subject,
    #[command(flatten)]
    size: SizeLimit,
}

#[derive(clap::Args)]
pub struct SizeLimit {
    /// Refuse a bundle of this size or more; many judges take far more than the default
    #[arg(long, value_name = "SIZE", default_value = "64K", value_parser = size)]
    max_size: u64,
}

impl SizeLimit {
    pub const NONE: SizeLimit = SizeLimit { max_size: u64::MAX };
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = parse_size::Config::new().with_binary().parse_size(text).ok();
    size.filter(|&bytes| bytes >= 1 << 10).ok_or("expected a size of 1K or more, such as 256K")
}

struct Bundle {
    text: String,
    /// The earliest edition in which the solution compiles.
    edition: Edition,
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let solution = match &self.subject {
            Subject::Problem(problem) => {
                Solution::of_problem(problem.name(), problem.bundled_function())?
            }
            Subject::Source(file) => Solution::read(file)?,
        };
        let Some(bundle) = bundle(&solution, &self.size)? else { return Ok(Outcome::Failed) };
        Output.write_all(bundle.text.as_bytes())?;
        Ok(Outcome::Passed)
    }
}

/// Bundles `file` and builds it in `folder`. If it cannot be bundled, that has been reported.
pub fn executable(file: &Path, size: &SizeLimit, folder: &Path) -> Result<Option<PathBuf>> {
    let solution = Solution::read(file)?;
    ensure!(solution.has_main(), "{} has no `main` to read the cases", file.display());
    bundle(&solution, size)?
        .map(|bundle| rustc::build(&bundle.text, bundle.edition, folder))
        .transpose()
}

/// `None` once the reason has been reported.
fn bundle(solution: &Solution, &SizeLimit { max_size }: &SizeLimit) -> Result<Option<Bundle>> {
    let (libraries, program, names) = (libraries(solution)?, solution.program(), solution.names());
    let mut first_errors = None;
    for edition in [Edition::E2021, Edition::E2024] {
        let items = match prune::prune(&program, &names, libraries.clone(), edition)? {
            Pruned::Libraries(items) => items,
            Pruned::Broken(errors) => {
                first_errors.get_or_insert(errors);
                continue;
            }
        };
        let libraries = compacted(items, &program, &names, edition)?;
        let text = format!("{HEADER}{}{libraries}", solution.text());
        // A browser submits a form with CRLF line ends.
        let bytes = text.len() + text.lines().count();
        if bytes as u64 >= max_size {
            eprintln!("error: the bundle has {bytes} bytes, past the limit of {} KiB; raise --max-size, or use fewer kinds of query", max_size >> 10);
            return Ok(None);
        }
        return Ok(Some(Bundle { text, edition }));
    }
    let errors = first_errors.unwrap_or_default();
    eprintln!("{errors}error: the bundle does not compile; it can use only std and search_core, without saved tables");
    Ok(None)
}

/// The libraries as short text, which compiles after `program`.
fn compacted(
    items: Vec<Item>,
    program: &str,
    kept: &HashSet<String>,
    edition: Edition,
) -> Result<String> {
    let file = |items| File { shebang: None, attrs: Vec::new(), items };
    let mut whole = file(items);
    locals::shorten(&mut whole);
    let mut names = Names::of(&whole, kept);
    loop {
        let items = names.shortened(whole.clone()).items.into_iter();
        let text: String = items
            .map(|item| format!("\n#[allow(unused)]\n{}\n", compact::compacted(file(vec![item]))))
            .collect();
        let mut errors = rustc::diagnose(&format!("{program}{text}"), edition, Check::Everything)?;
        errors.retain(|found| found.is_error);
        let Some(first) = errors.first() else { return Ok(text) };
        let mended = errors.iter().filter(|error| names.keep_those_in(&error.rendered)).count();
        ensure!(mended > 0, "the bundler broke the library:\n{}", first.rendered);
    }
}

/// The packages as modules. Each comes after those that use it, and is left out unless they name it.
fn libraries(solution: &Solution) -> Result<File> {
    let (crates, mut named, mut modules) =
        (solution.crates(), solution.names(), TokenStream::new());
    for (package, name) in solution.packages.iter().zip(&crates) {
        if !named.contains(name) {
            continue;
        }
        let source = root().join("crates").join(package).join("src/lib.rs");
        // It is half of the core, and nothing else there needs it.
        let skipped = (name == "search_core" && !named.contains("sparse")).then_some("sparse");
        let mut content = load::crate_at(&source, skipped)?.items;
        let path = format!("::{name}");
        content.iter_mut().for_each(|item| leave_out_modules_with_dependencies(item, &path));
        let module = reroot::library(&format_ident!("{name}"), &content, &crates);
        named.extend(locals::words_in(&module));
        modules.extend(module);
    }
    Ok(syn::parse2(reroot::std_macros(modules, &solution.macros()))?)
}

/// These need other crates, and have no std-only twin.
const LEFT_OUT: [&str; 2] = ["::judge_io::cli", "::search_core::packed::table::file"];

fn leave_out_modules_with_dependencies(item: &mut Item, parent: &str) {
    let Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) = item else { return };
    let path = format!("{parent}::{ident}");
    if LEFT_OUT.contains(&path.as_str()) {
        items.clear();
    }
    items.iter_mut().for_each(|item| leave_out_modules_with_dependencies(item, &path));
}
