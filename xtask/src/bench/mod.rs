//! `bench`: times pairs of contenders in alternation, and tabulates their medians.

mod rows;

use crate::limits::Limits;
use crate::program::Program;
use crate::Outcome;
use anyhow::{ensure, Context, Result};
use rows::{Contender, Row};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{stdout, Write};
use std::time::{Duration, Instant};
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use trials::cargo::{root, Built};

const BEGIN: &str = "<!-- bench: begin -->\n";
const END: &str = "<!-- bench: end -->";
const MAX_ROUNDS: usize = 301;
/// Quick rows get further rounds until they have taken this long.
const ROW_TIME: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub struct Options {
    /// Run only the rows whose name contains this, and leave the docs alone
    filter: Option<String>,
}

struct Lap {
    seconds: f64,
    memory: u64,
    /// A hash of the answer; keeping them all would raise every later peak of memory.
    answer: u64,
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
        let built = Built::with(&[
            "--release",
            "--exclude=xtask",
            "--bins",
            "--example=hanoi",
            "--example=fifteen_puzzle",
            "--bench=lap",
        ])?;
        let mut table = format!("{}\n\n| Work | Time | Peak memory | Beside | Its time | Ratio |\n|---|--:|--:|---|--:|--:|\n", machine());
        write!(stdout(), "{table}")?;
        let mut headlines =
            "| Work | Time | Beside | Times as fast |\n|---|--:|---|--:|\n".to_owned();
        for row in &rows {
            let lines = race(row, &built).with_context(|| row.name)?;
            write!(stdout(), "{lines}")?;
            table += &lines;
            if rows::HEADLINES.contains(&row.name) {
                let cells: Vec<&str> = lines.split('|').collect();
                headlines += &format!("|{}|\n", [1, 2, 4, 6].map(|cell| cells[cell]).join("|"));
            }
        }
        if self.filter.is_none() {
            rewrite("docs/performance.md", &table)?;
            rewrite("README.md", &headlines)?;
        }
        Ok(Outcome::Passed)
    }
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

/// The table's lines for one row: one for each rival.
fn race(row: &Row, built: &Built) -> Result<String> {
    let contenders: Vec<&Contender> =
        [&row.ours].into_iter().chain(row.rivals.iter().map(|rival| &rival.1)).collect();
    let inputs: Vec<String> = contenders.iter().map(|contender| contender.input()).collect();
    let (mut laps, began) = (Vec::<Vec<Lap>>::new(), Instant::now());
    while laps.len() < row.min_rounds || (laps.len() < MAX_ROUNDS && began.elapsed() < ROW_TIME) {
        let round =
            contenders.iter().zip(&inputs).map(|(contender, input)| lap(contender, input, built));
        let round = round.collect::<Result<Vec<_>>>()?;
        let agree = round
            .iter()
            .zip(&inputs)
            .all(|(lap, input)| *input != inputs[0] || lap.answer == round[0].answer);
        ensure!(agree, "the contenders' answers differ");
        laps.push(round);
    }
    let median = |index: usize| {
        let mut times: Vec<f64> = laps.iter().map(|round| round[index].seconds).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    let memory = laps.iter().map(|round| round[0].memory).max().unwrap_or(0).div_ceil(1 << 20);
    let mut ours = format!("| {} | {} | {memory} MiB", row.name, duration(median(0)));
    let mut lines = String::new();
    for (index, (name, _)) in row.rivals.iter().enumerate() {
        let (time, ratio) = (median(index + 1), median(index + 1) / median(0));
        lines += &format!("{ours} | {name} | {} | {} |\n", duration(time), rounded(ratio));
        ours = "| | |".to_owned();
    }
    Ok(if lines.is_empty() { format!("{ours} | | | |\n") } else { lines })
}

fn lap(contender: &Contender, input: &str, built: &Built) -> Result<Lap> {
    let words: Vec<&str> = contender.command.split(' ').collect();
    let run = Program::at(built.path(words[0])?)
        .with(&words[1..])
        .run(input.as_bytes(), Limits::GENEROUS)?;
    ensure!(run.status.success(), "`{}` failed: {}", contender.command, run.stderr);
    if words[0] != "lap" {
        return Ok(Lap {
            seconds: run.time.as_secs_f64(),
            memory: run.memory,
            answer: hash(&run.stdout),
        });
    }
    // A lap times itself, to leave out the building of its move tables.
    let (seconds, states) = run.stdout.split_once(' ').context("no such lap")?;
    Ok(Lap { seconds: seconds.parse()?, memory: run.memory, answer: hash(states) })
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{} ms", rounded(seconds * 1e3))
    } else {
        format!("{} s", rounded(seconds))
    }
}

/// To about three figures.
fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
