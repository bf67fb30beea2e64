//! A small process between the judge and a program.
//!
//! The system counts the memory that a process is born with towards its peak. So a program is started
//! from a fresh copy of this executable, which holds no cases and has bundled nothing.

use crate::system::{self, RawStatus};
use crate::Outcome;
use anyhow::{bail, Result};
use serde_json::{json, Value};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use wait4::Wait4;

#[derive(clap::Args)]
pub struct Options {
    report: PathBuf,
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

/// How a program ended, and what it took.
pub struct Usage {
    pub status: ExitStatus,
    pub time: Duration,
    pub peak_memory: u64,
}

/// The raw status, the time and the peak. A program that did not start leaves a JSON string of why.
type Report = (RawStatus, Duration, u64);

/// A command that runs `program`, and leaves its [`usage`] in the file `report`.
pub fn command(program: &[OsString], report: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("launch").arg(report).arg("--").args(program);
    Ok(command)
}

pub fn usage(report: &Path) -> Result<Usage> {
    let report: Value = serde_json::from_slice(&std::fs::read(report)?)?;
    if let Value::String(cause) = report {
        bail!(cause);
    }
    let (status, time, peak_memory): Report = serde_json::from_value(report)?;
    Ok(Usage { status: system::status_from(status), time, peak_memory })
}

impl Options {
    pub fn run(&self) -> Result<Outcome> {
        let mut command = Command::new(&self.program[0]);
        system::start_without_our_memory(command.args(&self.program[1..]));
        let began = Instant::now();
        let report = match command.spawn().and_then(|mut child| child.wait4()) {
            Ok(end) => json!((system::raw_status(end.status), began.elapsed(), end.rusage.maxrss)),
            Err(error) => json!(error.to_string()),
        };
        std::fs::write(&self.report, serde_json::to_vec(&report)?)?;
        Ok(Outcome::Passed)
    }
}
