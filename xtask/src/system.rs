//! What running a program under limits asks of the operating system.

pub use this::*;

#[cfg(unix)]
mod this {
    use rustix::process::{getgid, getrlimit, setrlimit, wait, Resource, Rlimit, WaitOptions};
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, ExitStatus};

    pub type RawStatus = i32;

    pub fn raw_status(status: ExitStatus) -> RawStatus {
        status.into_raw()
    }

    pub fn status_from(raw: RawStatus) -> ExitStatus {
        ExitStatus::from_raw(raw)
    }

    /// Orphans then become our children, even those that leave their process group.
    pub fn adopt_orphans() -> io::Result<()> {
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(())
    }

    /// For the processes that are started from now on.
    pub fn allow_stack(bytes: u64) -> io::Result<()> {
        let maximum = getrlimit(Resource::Stack).maximum;
        let current = Some(bytes.min(maximum.unwrap_or(u64::MAX)));
        Ok(setrlimit(Resource::Stack, Rlimit { current, maximum })?)
    }

    /// Naming a group makes `spawn` fork, which hands on only the heap, and not all our memory.
    pub fn start_without_our_memory(command: &mut Command) {
        command.gid(getgid().as_raw());
    }

    /// Collects the children that have ended, and tells whether any has not.
    pub fn has_running_child() -> bool {
        // Waiting fails once there are no children at all.
        while let Ok(ended) = wait(WaitOptions::NOHANG) {
            if ended.is_none() {
                return true;
            }
        }
        false
    }
}

/// Here an orphan has no parent, a stack's size is part of the executable, and a new process
/// inherits no memory.
#[cfg(windows)]
mod this {
    use std::io;
    use std::os::windows::process::ExitStatusExt;
    use std::process::{Command, ExitStatus};

    pub type RawStatus = u32;

    pub fn raw_status(status: ExitStatus) -> RawStatus {
        status.code().expect("every process has an exit code on Windows").cast_unsigned()
    }

    pub fn status_from(raw: RawStatus) -> ExitStatus {
        ExitStatus::from_raw(raw)
    }

    pub fn adopt_orphans() -> io::Result<()> {
        Ok(())
    }

    pub fn allow_stack(_bytes: u64) -> io::Result<()> {
        Ok(())
    }

    pub fn start_without_our_memory(_command: &mut Command) {}

    pub fn has_running_child() -> bool {
        false
    }
}
