//! `bundle`: a solution and the library code that it needs, as one file for a contest judge.
//!
//! The crates are parsed, without their tests, docs and optional features, and flattened into one
//! module. Every item that the solution does not lead to goes, and the rest get short names. The
//! result is compiled before it is printed.

mod compact;
mod conditions;
mod extern_names;
mod flatten;
mod includes;
mod leetcode;
mod library;
mod load;
mod locals;
mod macros;
mod merge;
mod names;
mod prelude;
mod prune;
mod reach;
mod rustc;
mod scopes;
mod solution;
mod strip;
mod syntax;
mod variants;

use crate::output::Output;
use crate::problems::{self, Subject};
use crate::Outcome;
use anyhow::{ensure, Result};
use library::Library;
use names::Names;
use prune::Pruned;
use quote::{format_ident, quote};
use rustc::Edition;
use solution::{crate_name, Solution};
use std::io::Write;
use std::path::{Path, PathBuf};
use syn::{parse_quote, File, Item, ItemMod};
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
                Solution::of_problem(problem.name(), problem.bundled_function())
            }
            Subject::Source(file) => Solution::read(file)?,
        };
        let Some(bundle) = bundle(solution, &self.size)? else { return Ok(Outcome::Failed) };
        Output.write_all(bundle.text.as_bytes())?;
        Ok(Outcome::Passed)
    }
}

/// Bundles `file` and builds it in `folder`. If it cannot be bundled, that has been reported.
pub fn executable(file: &Path, size: &SizeLimit, folder: &Path) -> Result<Option<PathBuf>> {
    let solution = Solution::read(file)?;
    ensure!(solution.has_main(), "{} has no `main` to read the cases", file.display());
    bundle(solution, size)?
        .map(|bundle| rustc::build(&bundle.text, bundle.edition, folder))
        .transpose()
}

/// `None` once the reason has been reported.
fn bundle(mut solution: Solution, &SizeLimit { max_size }: &SizeLimit) -> Result<Option<Bundle>> {
    let whole = Library::link(crates(&solution)?, solution.words());
    let mut first_errors = None;
    for edition in [Edition::E2021, Edition::E2024] {
        let library = match pruned(&whole, &mut solution, edition)? {
            Pruned::Library(library) => library,
            Pruned::Broken(errors) => {
                first_errors.get_or_insert(errors);
                continue;
            }
        };
        let text =
            format!("{HEADER}{}{}", solution.text()?, shortened(library, &solution, edition)?);
        // A browser submits a form with CRLF line ends.
        let bytes = text.len() + text.lines().count();
        if bytes as u64 >= max_size {
            eprintln!("error: the bundle has {bytes} bytes, past the limit of {} KiB; raise --max-size, or use fewer kinds of query", max_size >> 10);
            return Ok(None);
        }
        return Ok(Some(Bundle { text, edition }));
    }
    let errors = String::from_iter(first_errors.into_iter().flatten().map(|error| error.rendered));
    eprintln!("{errors}error: the bundle does not compile; it can use only std and search_core, without saved tables");
    Ok(None)
}

/// Prunes, after withdrawing any import of the crates' names that clashes with the solution's own.
fn pruned(whole: &Library, solution: &mut Solution, edition: Edition) -> Result<Pruned> {
    loop {
        let pruned = prune::prune(whole.clone(), solution, edition)?;
        let Pruned::Broken(errors) = &pruned else { return Ok(pruned) };
        let program = solution.program()?;
        if !solution.extern_names.withdraw_ambiguous(&program, errors) {
            return Ok(pruned);
        }
    }
}

/// The library as short text, which compiles after the solution.
fn shortened(mut library: Library, solution: &Solution, edition: Edition) -> Result<String> {
    if library.is_empty() {
        return Ok(String::new());
    }
    let (program, home) = (solution.program()?, &solution.extern_names.module);
    let exports = library.exports(&solution.extern_names);
    locals::shorten(&mut library.items);
    let imported = prelude::import_common_names(&mut library.items);
    merge::alias_common_types(&mut library.items, &imported);
    merge::join_impl_blocks(&mut library.items);
    let mut module: ItemMod = parse_quote!(mod #home { #exports });
    module.content.get_or_insert_default().1.extend(library.items);
    compact::remove_last_commas(&mut module);
    let mut names = Names::of(&mut module, &library.mentioned);
    loop {
        let short = compact::compacted(names.shortened(module.clone()));
        let text = format!("\n#[allow(warnings)]\n{short}\n");
        let mut errors = rustc::diagnose(&format!("{program}{text}"), edition)?;
        errors.retain(|found| found.is_error);
        let Some(first) = errors.first() else { return Ok(text) };
        let mended = errors.iter().filter(|error| names.keep_those_in(&error.rendered)).count();
        ensure!(mended > 0, "the bundler broke the library:\n{}", first.rendered);
    }
}

/// The packages as modules. Each comes after those that use it, and is left out unless they name it.
fn crates(solution: &Solution) -> Result<Vec<Item>> {
    let (mut named, mut crates) = (solution.words(), Vec::new());
    for (place, package) in solution.packages.iter().enumerate() {
        let name = crate_name(package);
        if !named.contains(&name) {
            continue;
        }
        let source = root().join("crates").join(package).join("src/lib.rs");
        let left_out = match name.as_str() {
            // The command line of the programs has no std-only twin.
            "judge_io" => Some("cli"),
            // It is half of the core, and the rest makes no use of it.
            "search_core" if !named.contains("sparse") => Some("sparse"),
            _ => None,
        };
        let content = load::crate_without(&source, left_out)?.items;
        let name = format_ident!("{name}");
        let mut module: ItemMod = parse_quote!(pub mod #name {});
        module.content.get_or_insert_default().1 = content;
        strip::strip_captures(&mut module);
        if place + 1 < solution.packages.len() {
            named.extend(syntax::words_in(&module));
        }
        crates.push(module.into());
    }
    if solution.macros().is_empty() {
        return Ok(crates);
    }
    let crates = quote!(#(#crates)*);
    let hidden = &solution.macros() - &macros::defined_in(&crates);
    Ok(syn::parse2::<File>(macros::qualified(crates, &hidden))?.items)
}
