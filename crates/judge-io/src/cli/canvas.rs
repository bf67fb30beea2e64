//! A picture for the terminal, which reads the same without its colours.

use anstyle::{AnsiColor, Style};
use std::io::{self, BufWriter, Write};

/// What a mark means; the colour follows from that.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Plain,
    Faint,
    Route,
    Bright,
    Barrier,
    Goal,
}

impl Ink {
    fn style(self) -> Style {
        match self {
            Ink::Plain => Style::new(),
            Ink::Faint => Style::new().dimmed(),
            Ink::Route => AnsiColor::Cyan.on_default().bold(),
            Ink::Bright => AnsiColor::Yellow.on_default().bold(),
            Ink::Barrier => AnsiColor::Red.on_default().bold(),
            Ink::Goal => AnsiColor::Green.on_default().bold(),
        }
    }
}

/// Writes a picture as it is drawn. After an error it writes no more.
pub struct Canvas<'a> {
    out: BufWriter<&'a mut dyn Write>,
    ink: Ink,
    outcome: io::Result<()>,
}

impl Canvas<'_> {
    /// Writes a blank line, then the picture. `out` drops the colours where they are not wanted.
    pub(super) fn draw(mut out: impl Write, picture: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let mut canvas = Canvas { out: BufWriter::new(&mut out), ink: Ink::Plain, outcome: Ok(()) };
        canvas.write(Ink::Plain, "\n");
        picture(&mut canvas);
        canvas.outcome.and_then(|()| canvas.out.flush())
    }

    pub fn write(&mut self, ink: Ink, text: &str) {
        let before = std::mem::replace(&mut self.ink, ink);
        if self.outcome.is_ok() {
            self.outcome = match before == ink {
                true => self.out.write_all(text.as_bytes()),
                false => write!(self.out, "{:#}{}{text}", before.style(), ink.style()),
            };
        }
    }

    /// Adds a grid, asking `cell` about each row and column.
    pub fn grid(
        &mut self,
        rows: usize,
        columns: usize,
        cell: impl Fn(usize, usize) -> (Ink, char),
    ) {
        for row in 0..rows {
            for (ink, mark) in (0..columns).map(|column| cell(row, column)) {
                self.write(ink, mark.encode_utf8(&mut [0; 4]));
            }
            self.write(Ink::Plain, "\n");
        }
    }
}
