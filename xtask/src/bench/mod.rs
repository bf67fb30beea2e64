//! `bench`: times pairs of contenders in alternation, and tabulates their medians.

mod race;
mod rows;

use crate::bundle::{self, SizeLimit};
use crate::output::Output;
use crate::Outcome;
use anyhow::{ensure, Context, Result};
use race::Race;
use rows::{Contender, Row};
use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use trials::cargo::{root, Built};

const BEGIN: &str = "<!-- bench: begin -->\n";
const END: &str = "<!-- bench: end -->";

#[derive(clap::Args)]
pub struct Options {
    /// Run only the rows whose name contains this, and leave the docs alone
    filter: Option<String>,
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let mut rows = rows::all();
        rows.retain(|row| {
            self.filter
                .as_ref()
                .is_none_or(|filter| row.name.to_lowercase().contains(&filter.to_lowercase()))
        });
        ensure!(!rows.is_empty(), "no row has that in its name; see docs/performance.md");
        let (mut built, folder) = (build(&rows)?, tempfile::tempdir()?);
        if rows.iter().any(|row| row.ours.program() == "bundle") {
            let source = root().join("tests/benches/contest.rs");
            let bundle = bundle::executable(&source, &SizeLimit::NONE, folder.path())?;
            built.add("bundle", bundle.context("the bench cannot be bundled")?);
        }
        let mut table = format!("{}\n\n| Work | Time | Peak memory | Beside | Its time | Ratio |\n|---|--:|--:|---|--:|--:|\n", machine());
        write!(Output, "{table}")?;
        let mut headlines =
            "| Work | Time | Beside | Times as fast |\n|---|--:|---|--:|\n".to_owned();
        for row in &rows {
            let race = Race::run(row, &built).with_context(|| row.name)?;
            write!(Output, "{}", race.lines())?;
            table += &race.lines();
            headlines.extend(race.headline().filter(|_| rows::HEADLINES.contains(&row.name)));
        }
        if self.filter.is_none() {
            rewrite("docs/performance.md", &table)?;
            rewrite("README.md", &headlines)?;
        }
        Ok(Outcome::Passed)
    }
}

/// Builds only the examples and benches that `rows` run, as each takes long to link.
fn build(rows: &[Row]) -> Result<Built> {
    let mut flags = BTreeSet::from(["--release", "--exclude=xtask", "--bins"].map(String::from));
    for name in rows.iter().flat_map(Row::contenders).map(Contender::program) {
        for (folder, flag) in
            [("crates/search-core/examples", "--example"), ("tests/benches", "--bench")]
        {
            let source = root().join(format!("{folder}/{name}.rs"));
            flags.extend(source.exists().then(|| format!("{flag}={name}")));
        }
    }
    Built::with(&Vec::from_iter(flags.iter().map(String::as_str)))
}

/// Puts `table` between the markers of a page.
fn rewrite(name: &str, table: &str) -> Result<()> {
    let page = fs::read_to_string(root().join(name))?;
    let parts = page.split_once(BEGIN).zip(page.split_once(END));
    let ((before, _), (_, after)) =
        parts.with_context(|| format!("{name} has lost its markers"))?;
    Ok(fs::write(root().join(name), format!("{before}{BEGIN}{table}{END}{after}"))?)
}

fn machine() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let processor = system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand().trim());
    let compiler =
        std::process::Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let compiler = String::from_utf8_lossy(&compiler.unwrap_or_default())
        .split(' ')
        .take(2)
        .collect::<Vec<_>>()
        .join(" ");
    format!(
        "Measured on {processor}, {} cores, {}, with {compiler}.",
        system.cpus().len(),
        std::env::consts::OS
    )
}
