//! Answers as text and pictures.

use dslr::{Census, Register, Route};
use judge_io::cli::{histogram, Answer, Canvas, Ink, Value};
use std::io::{self, Write};

const FARTHEST_SHOWN: usize = 20;

pub struct Printed<'a>(pub Route<'a>);

impl Answer for Printed<'_> {
    fn moves(&self) -> Option<u64> {
        Some(self.0.commands().len() as u64)
    }

    fn write_verdict(&self, out: &mut impl Write) -> io::Result<()> {
        // Whole runs of letters are far quicker to write than single ones.
        let mut letters = [0; 32];
        for run in self.0.commands().chunks(letters.len()) {
            letters.iter_mut().zip(run).for_each(|(letter, &command)| *letter = command as u8);
            out.write_all(&letters[..run.len()])?;
        }
        out.write_all(b"\n")
    }

    fn route_text(&self) -> String {
        self.0.values().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
    }

    fn route_json(&self) -> Value {
        self.0.to_string().into()
    }
}

/// The register after each command, with its leading zeros, so that rotations can be seen.
pub fn route_picture(canvas: &mut Canvas, route: Route, register: Register) {
    let digits = register.digits() as usize;
    let letters =
        std::iter::once(' ').chain(route.commands().iter().map(|command| command.letter()));
    for (step, (letter, value)) in letters.zip(route.values()).enumerate() {
        let ink = if step == route.commands().len() { Ink::Goal } else { Ink::Plain };
        canvas.write(Ink::Route, &format!("{letter} "));
        canvas.write(ink, &format!("{value:0digits$}"));
        canvas.write(Ink::Plain, "\n");
    }
}

pub fn census_picture(canvas: &mut Canvas, census: &Census) {
    histogram(canvas, &census.sizes);
    canvas.write(Ink::Plain, &format!("\nFarthest, at depth {}:", census.sizes.len() - 1));
    for value in census.farthest.iter().take(FARTHEST_SHOWN) {
        canvas.write(Ink::Goal, &format!(" {value}"));
    }
    if census.farthest.len() > FARTHEST_SHOWN {
        canvas.write(Ink::Plain, &format!(" and {} more", census.farthest.len() - FARTHEST_SHOWN));
    }
    canvas.write(Ink::Plain, "\n");
}
