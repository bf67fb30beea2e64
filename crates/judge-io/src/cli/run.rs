//! The life of a program: read, solve, and only then print, so that a failure prints no answer.

use super::progress::with_bar;
use super::{Canvas, Flags};
use crate::{Effort, Failure};
use anstream::AutoStream;
use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// Prints what has been worked out.
pub type Report<'a> = Box<dyn FnOnce(&mut Console) -> io::Result<()> + 'a>;

/// Standard output, and the flags that shape it.
pub struct Console<'a> {
    pub(super) flags: &'a Flags,
    pub(super) out: BufWriter<StdoutLock<'static>>,
}

impl Console<'_> {
    /// Draws a picture, if `--show` asks for it. With `--json` it goes to standard error, so that the output stays JSON.
    pub fn show(&mut self, picture: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        if !self.flags.show {
            return Ok(());
        }
        self.out.flush()?;
        match self.flags.json {
            true => Canvas::draw(AutoStream::auto(io::stderr().lock()), picture),
            false => Canvas::draw(AutoStream::auto(io::stdout().lock()), picture),
        }
    }

    /// A remark on standard error.
    pub fn note(&mut self, text: &str) -> io::Result<()> {
        self.out.flush().map(|()| tell(format_args!("note: {text}")))
    }
}

/// Writes a line to standard error. If that is closed, there is nowhere left to complain.
pub(super) fn tell(line: fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Solves `puzzle`, which has just been read, prints the report, and returns the exit status.
pub fn run<'a, P>(
    flags: &'a Flags,
    puzzle: &'a Result<P, Failure>,
    solve: impl FnOnce(&'a P, &'a Effort) -> Result<Report<'a>, Failure>,
) -> ExitCode {
    let (effort, began) = (flags.effort(), Instant::now());
    let outcome = puzzle.as_ref().map_err(Failure::clone).and_then(|puzzle| {
        let report = with_bar(&effort.gauge, || solve(puzzle, effort))?;
        let seconds = began.elapsed().as_secs_f64();
        let mut console =
            Console { flags, out: BufWriter::with_capacity(1 << 15, io::stdout().lock()) };
        match report(&mut console).and_then(|()| console.out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::bad(format!("cannot write the answer: {error}")))
            }
            _ => Ok(seconds),
        }
    });
    match outcome {
        Ok(seconds) if flags.stats => {
            let (states, layers) =
                (effort.gauge.finished.load(Relaxed), effort.gauge.layers.load(Relaxed));
            tell(format_args!("states: {states}, layers: {layers}, time: {seconds:.6} s"));
            ExitCode::SUCCESS
        }
        Ok(_) => ExitCode::SUCCESS,
        Err(failure) => {
            tell(format_args!("error: {failure}"));
            ExitCode::from(failure.status() as u8)
        }
    }
}
