//! The contenders of one row, run in turn, and their lines of the table.

use super::rows::{Contender, Row, YARDSTICKS};
use crate::limits::Limits;
use crate::program::Program;
use anyhow::{ensure, Context, Result};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};
use trials::cargo::Built;

const MAX_ROUNDS: usize = 301;
/// Quick rows get further rounds until they have taken this long.
const ROW_TIME: Duration = Duration::from_secs(4);

struct Lap {
    seconds: f64,
    memory: u64,
    /// A hash of the answer.
    answer: u64,
}

pub struct Race {
    name: &'static str,
    seconds: f64,
    mebibytes: u64,
    rivals: Vec<(&'static str, f64)>,
}

impl Race {
    pub fn run(row: &Row, built: &Built) -> Result<Race> {
        let inputs: Vec<String> = row.contenders().map(Contender::input).collect();
        let (mut laps, began) = (Vec::<Vec<Lap>>::new(), Instant::now());
        while laps.len() < row.min_rounds || (laps.len() < MAX_ROUNDS && began.elapsed() < ROW_TIME)
        {
            let round = row
                .contenders()
                .zip(&inputs)
                .map(|(contender, input)| lap(contender, input, built));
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
        let memory = laps.iter().map(|round| round[0].memory).max().unwrap_or(0);
        let rivals =
            row.rivals.iter().zip(1..).map(|(rival, index)| (rival.0, median(index))).collect();
        Ok(Race { name: row.name, seconds: median(0), mebibytes: memory.div_ceil(1 << 20), rivals })
    }

    /// One line for each rival.
    pub fn lines(&self) -> String {
        let mut ours =
            format!("| {} | {} | {} MiB", self.name, duration(self.seconds), self.mebibytes);
        let mut lines = String::new();
        for &(name, time) in &self.rivals {
            lines += &format!(
                "{ours} | {name} | {} | {} |\n",
                duration(time),
                rounded(time / self.seconds)
            );
            ours = "| | |".to_owned();
        }
        if lines.is_empty() {
            format!("{ours} | | | |\n")
        } else {
            lines
        }
    }

    /// The README's line, beside the strongest rival.
    pub fn headline(&self) -> Option<String> {
        let rivals = self.rivals.iter().filter(|rival| !YARDSTICKS.contains(&rival.0));
        let (rival, time) = rivals.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (ours, ratio) = (duration(self.seconds), rounded(time / self.seconds));
        Some(format!("| {} | {ours} | {rival} | {ratio} |\n", self.name))
    }
}

fn lap(contender: &Contender, input: &str, built: &Built) -> Result<Lap> {
    let words: Vec<&str> = contender.command.split(' ').collect();
    let run = Program::at(built.path(words[0])?)
        .with(&words[1..])
        .run(input.as_bytes(), Limits::GENEROUS)?;
    ensure!(run.status.success(), "`{}` failed: {}", contender.command, run.stderr);
    if !["lap", "contest", "bundle"].contains(&words[0]) {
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
