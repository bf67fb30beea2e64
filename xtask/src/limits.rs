//! The time and memory that a program is allowed.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub stack: Stack,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stack {
    /// What the system gives any program.
    Usual,
    /// As large as the memory limit, as on most judges.
    WholeMemory,
}

impl Limits {
    /// For our own programs, whose speed is a matter for benchmarks.
    pub const GENEROUS: Limits =
        Limits { time: Duration::from_secs(600), memory: 8 << 30, stack: Stack::Usual };

    /// For a problem that is known only by its cases.
    pub const TYPICAL: Limits = Limits::judge(2, 256);

    pub const fn judge(seconds: u64, megabytes: u64) -> Limits {
        Limits {
            time: Duration::from_secs(seconds),
            memory: megabytes << 20,
            stack: Stack::WholeMemory,
        }
    }
}

#[derive(clap::Args)]
pub struct Overrides {
    /// Replace the problem's time limit; 2 without a problem
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Replace the problem's memory limit; 256M without a problem
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
}

impl Overrides {
    pub fn applied_to(&self, limits: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(limits.time),
            memory: self.memory_limit.unwrap_or(limits.memory),
            ..limits
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above zero, such as 2.5")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = parse_size::Config::new().with_binary().parse_size(text).ok();
    // A bare `256` is far more likely to be meant as megabytes than as bytes.
    size.filter(|&bytes| bytes >= 1 << 20).ok_or("expected a size of 1M or more, such as 256M")
}
