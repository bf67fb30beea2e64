//! One answer, as text or as JSON.

use super::Console;
use search_core::Count;
use serde_json::{json, Value};
use std::io::{self, Write};

/// An answer that can be printed either way.
pub trait Answer {
    /// The length of the solution, if there is one.
    fn moves(&self) -> Option<u64>;

    /// The line that the judge wants.
    fn write_verdict(&self, out: &mut impl Write) -> io::Result<()> {
        match self.moves() {
            Some(moves) => writeln!(out, "{moves}"),
            None => writeln!(out, "-1"),
        }
    }

    /// What `--route` adds, without the last newline. Asked for only when there is a solution.
    fn route_text(&self) -> String;

    /// The `"route"` of the JSON. Asked for only when there is a solution.
    fn route_json(&self) -> Value {
        self.route_text().into()
    }
}

impl Console<'_> {
    pub fn answer(&mut self, answer: &impl Answer, count: Option<Count>) -> io::Result<()> {
        let moves = answer.moves();
        if self.flags.json {
            let mut object = json!({ "moves": moves, "route": moves.map(|_| answer.route_json()) });
            if let Some(count) = count {
                object["count"] = count.to_string().into();
            }
            return writeln!(self.out, "{object}");
        }
        answer.write_verdict(&mut self.out)?;
        if self.flags.route && moves.is_some() {
            writeln!(self.out, "{}", answer.route_text())?;
        }
        count.map_or(Ok(()), |count| writeln!(self.out, "{count}"))
    }
}
