//! Runs a program on one input, under limits, and leaves nothing of it running.
//!
//! Its three streams are files, so a program that never reads or never stops writing cannot block
//! the judge. This process runs one program at a time, so all its descendants are that program's.

use crate::limits::{Limits, Stack};
use anyhow::{Context, Result};
use rustix::process::{getgid, getrlimit, setrlimit, wait, Resource, Rlimit, WaitOptions};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;

const MAX_OUTPUT: u64 = 16 << 20;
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
    /// Peak resident bytes, with a page that processes share counted once. The system counts at
    /// least this process's heap.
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

    pub fn with(&self, arguments: &[impl AsRef<str>]) -> Program {
        Program(
            self.0
                .iter()
                .cloned()
                .chain(arguments.iter().map(|word| word.as_ref().into()))
                .collect(),
        )
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        // Orphans then become our children, even those that leave their process group.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.0[0]);
        command
            .args(&self.0[1..])
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let written = || {
            [&stdout, &stderr]
                .map(|file| file.metadata().map_or(0, |data| data.len()))
                .iter()
                .sum::<u64>()
        };
        let breach_of = |time, memory| {
            let breaches = [
                (memory > limits.memory, Breach::Memory),
                (written() > MAX_OUTPUT, Breach::Output),
                (time > limits.time, Breach::Time),
            ];
            breaches.into_iter().find(|breach| breach.0).map(|breach| breach.1)
        };

        // A child's peak starts from the memory that it is born with. Naming a group makes `spawn`
        // fork, which hands on only the heap, where it would otherwise lend all of ours.
        command.gid(getgid().as_raw());
        if limits.stack == Stack::WholeMemory {
            let maximum = getrlimit(Resource::Stack).maximum;
            let current = Some(limits.memory.max(8 << 20).min(maximum.unwrap_or(u64::MAX)));
            setrlimit(Resource::Stack, Rlimit { current, maximum })?;
        }
        let (sender, ended) = mpsc::channel();
        let began = Instant::now();
        thread::spawn(move || {
            let began = Instant::now();
            let usage = command.spawn().and_then(|mut child| child.wait4());
            sender.send(usage.map(|usage| (usage, began.elapsed())))
        });
        let (mut system, mut memory, mut breach) = (System::new(), 0, None);
        let (usage, time) = loop {
            if let Ok(end) = ended.recv_timeout((limits.time / LOOKS).min(Duration::from_secs(1))) {
                break end.with_context(|| format!("cannot run {:?}", self.0[0]))?;
            }
            let family = descendants(&mut system);
            memory = memory.max(family.iter().map(|process| own_memory(process)).sum());
            breach = breach.or_else(|| breach_of(began.elapsed(), memory));
            family.iter().filter(|_| breach.is_some()).for_each(|process| _ = process.kill());
        };
        let memory = memory.max(usage.rusage.maxrss);
        let left_children = stop_survivors(&mut system).then_some(Breach::LeftChildren);
        let breach = breach.or(breach_of(time, memory)).or(left_children);
        Ok(Run {
            status: usage.status,
            breach,
            stdout: contents(stdout)?,
            stderr: contents(stderr)?,
            time,
            memory,
        })
    }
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
    // Waiting fails once there are no children at all.
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            found = true;
            descendants(system).iter().for_each(|process| _ = process.kill());
        }
    }
    found
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
