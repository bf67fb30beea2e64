//! A picture for the terminal, which reads the same without its colours.

use anstyle::{AnsiColor, Style};
use std::io::{self, Write};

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

#[derive(Default)]
pub struct Canvas {
    text: String,
    /// The ink of each byte.
    inks: Vec<Ink>,
}

impl Canvas {
    pub fn write(&mut self, ink: Ink, text: &str) {
        self.text.push_str(text);
        self.inks.resize(self.text.len(), ink);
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

    /// Writes a blank line, then the picture.
    pub(super) fn write_to(&self, out: &mut impl Write, colour: bool) -> io::Result<()> {
        let mut rest = self.text.as_str();
        writeln!(out)?;
        for run in self.inks.chunk_by(|a, b| !colour || a == b) {
            let style = if colour { run[0].style() } else { Style::new() };
            let (text, after) = rest.split_at(run.len());
            write!(out, "{style}{text}{style:#}")?;
            rest = after;
        }
        out.flush()
    }
}
