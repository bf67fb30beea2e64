//! Standard output, for a task whose exit status must not depend on who is reading.

use std::io::{self, ErrorKind, Write};

/// Takes a closed pipe for a reader who has seen enough, so that the checks go on to their verdict.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write(bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(bytes.len()),
            written => written,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
