//! Runs a program on one input, under limits, and leaves nothing of it running.
//!
//! Its input and output are files, so a program that never reads or never stops writing cannot block
//! the judge. Its standard error is read as it comes, and only the start is kept. This process
//! runs one program at a time, so all its descendants are that program's.

use crate::launcher;
use crate::limits::{Limits, Stack};
use crate::system::{adopt_orphans, allow_stack, has_running_child};
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

const MAX_OUTPUT: u64 = 16 << 20;
const KEPT_ERRORS: u64 = 64 << 10;
/// How often in its time limit a program is looked at. Looking takes time from it.
const LOOKS: u32 = 50;

/// A program and its arguments. No shell is involved.
#[derive(Clone)]
pub struct Program(Vec<OsString>);

#[derive(Clone, Copy, PartialEq)]
pub enum Breach {
    Time,
    Memory,
    Output,
    LeftChildren,
}

pub struct Run {
    pub status: ExitStatus,
    pub breach: Option<Breach>,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
    /// Peak resident bytes, with a page that processes share counted once.
    pub memory: u64,
}

impl Program {
    /// Splits a command into words as a shell would, and expands nothing.
    pub fn from_words(command: &str) -> Result<Program, &'static str> {
        let words = shlex::split(command).ok_or("a quote is not closed")?;
        if words.is_empty() {
            return Err("expected a program to run");
        }
        Ok(Program(words.into_iter().map(OsString::from).collect()))
    }

    pub fn at(path: &Path) -> Program {
        Program(vec![path.into()])
    }

    pub fn with(&self, arguments: &[impl AsRef<OsStr>]) -> Program {
        Program(
            self.0
                .iter()
                .cloned()
                .chain(arguments.iter().map(|word| word.as_ref().into()))
                .collect(),
        )
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        adopt_orphans()?;
        let (mut stdin, stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (report, (errors, stderr)) = (tempfile::NamedTempFile::new()?, io::pipe()?);
        let written = || stdout.metadata().map_or(0, |data| data.len());
        let breach_of = |time, memory| {
            let breaches = [
                (memory > limits.memory, Breach::Memory),
                (written() > MAX_OUTPUT, Breach::Output),
                (time > limits.time, Breach::Time),
            ];
            breaches.into_iter().find(|breach| breach.0).map(|breach| breach.1)
        };

        if limits.stack == Stack::WholeMemory {
            allow_stack(limits.memory.max(8 << 20))?;
        }
        let mut launcher = launcher::command(&self.0, report.path())?
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr)
            .spawn()?;
        let (began, launcher_pid) = (Instant::now(), Pid::from_u32(launcher.id()));
        let errors = in_background(move || start_of(errors));
        let ended = in_background(move || launcher.wait());
        let (mut system, mut memory, mut breach) = (System::new(), 0, None);
        while ended.recv_timeout((limits.time / LOOKS).min(Duration::from_secs(1))).is_err() {
            let mut family = descendants(&mut system);
            family.retain(|process| process.pid() != launcher_pid);
            memory = memory.max(family.iter().map(|process| own_memory(process)).sum());
            breach = breach.or_else(|| breach_of(began.elapsed(), memory));
            family.iter().filter(|_| breach.is_some()).for_each(|process| _ = process.kill());
        }
        let left_children = stop_survivors(&mut system).then_some(Breach::LeftChildren);
        let launcher::Usage { status, time, peak_memory } = launcher::usage(report.path())
            .with_context(|| format!("cannot run {:?}", self.0[0]))?;
        let memory = memory.max(peak_memory);
        let breach = breach.or(breach_of(time, memory)).or(left_children);
        // Where orphans cannot be found, one may hold the pipe open.
        let stderr = errors.recv_timeout(Duration::from_secs(5)).unwrap_or(Ok(String::new()))?;
        Ok(Run { status, breach, stdout: contents(stdout)?, stderr, time, memory })
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()).is_ok());
    receiver
}

/// Reads a stream to its end, and keeps the start.
fn start_of(mut stream: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    stream.by_ref().take(KEPT_ERRORS).read_to_end(&mut bytes)?;
    io::copy(&mut stream, &mut io::sink())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Resident bytes. Where the system tells, a shared page is divided among its users.
fn own_memory(process: &Process) -> u64 {
    let proportional = || {
        let summary =
            std::fs::read_to_string(format!("/proc/{}/smaps_rollup", process.pid())).ok()?;
        let kibibytes = summary.split_once("\nPss:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    };
    // A process that has just ended has no summary, and no memory.
    proportional().unwrap_or_else(|| if cfg!(target_os = "linux") { 0 } else { process.memory() })
}

fn descendants(system: &mut System) -> Vec<&Process> {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let (system, this) = (&*system, Pid::from_u32(std::process::id()));
    let is_ours = |process: &&Process| {
        let ancestors =
            std::iter::successors(process.parent(), |&pid| system.process(pid)?.parent());
        ancestors.take(system.processes().len()).any(|pid| pid == this)
    };
    system.processes().values().filter(is_ours).collect()
}

/// Kills whatever the program left running, and tells whether there was anything.
fn stop_survivors(system: &mut System) -> bool {
    let mut found = false;
    while has_running_child() {
        found = true;
        descendants(system).iter().for_each(|process| _ = process.kill());
    }
    found
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
