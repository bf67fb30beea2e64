//! A graph in Graphviz's DOT language.

use super::{Graph, Solutions};
use crate::store::Rows;
use std::hash::Hash;
use std::io::{self, Write};

/// Graphviz refuses a string of over 16,384 bytes, but joins shorter ones with a `+` between them.
const STRING_BYTES: usize = 16_000;

impl<T: Eq + Hash + Sync, M: Copy> Graph<T, M> {
    /// Writes the graph for Graphviz's `dot` to draw. Labels are shown as they are, whatever they
    /// hold, and may have several lines. Pass a buffered writer for a file.
    ///
    /// ```
    /// use search_core::sparse::{from_fn, Search};
    ///
    /// let graph = Search::new(from_fn(|&on: &bool, emit| emit("flip", !on))).graph([false])?;
    /// let mut dot = Vec::new();
    /// graph.write_dot(&mut dot, |on| on.to_string(), |step| step.to_string())?;
    /// assert!(String::from_utf8(dot)?.contains("0 -> 1 [label=\"flip\"];"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_dot(
        &self,
        out: impl Write,
        state_label: impl FnMut(&T) -> String,
        move_label: impl FnMut(M) -> String,
    ) -> io::Result<()> {
        write_digraph(out, self.states.states(), &self.moves, state_label, move_label)
    }
}

impl<T: Eq + Hash + Sync, M: Copy> Solutions<T, M> {
    /// Writes the states and moves of the solutions, as [`Graph::write_dot`] does.
    pub fn write_dot(
        &self,
        out: impl Write,
        state_label: impl FnMut(&T) -> String,
        move_label: impl FnMut(M) -> String,
    ) -> io::Result<()> {
        let (states, moves) = (self.optimal.states.states(), &self.optimal.moves);
        write_digraph(out, states, moves, state_label, move_label)
    }
}

fn write_digraph<T, M: Copy>(
    mut out: impl Write,
    states: &[T],
    moves: &Rows<(M, u32)>,
    mut state_label: impl FnMut(&T) -> String,
    mut move_label: impl FnMut(M) -> String,
) -> io::Result<()> {
    writeln!(out, "digraph {{")?;
    for (state, number) in states.iter().zip(0..) {
        writeln!(out, "  {number} [label=\"{}\"];", escaped(&state_label(state)))?;
        for &(step, next) in moves.of(number) {
            writeln!(out, "  {number} -> {next} [label=\"{}\"];", escaped(&move_label(step)))?;
        }
    }
    writeln!(out, "}}")?;
    out.flush()
}

/// What goes between the quotes of a label.
#[inline]
fn escaped(label: &str) -> String {
    let (mut text, mut string_start) = (String::new(), 0);
    for mark in label.replace("\r\n", "\n").chars() {
        if text.len() - string_start >= STRING_BYTES {
            text += "\" + \"";
            string_start = text.len();
        }
        // Graphviz expands backslash codes and HTML entities in a label.
        match mark {
            '\\' => text += "\\\\",
            '"' => text += "\\\"",
            '&' => text += "&amp;",
            '\n' => text += "\\n",
            '\t' => text.push(' '),
            _ if mark.is_control() => text.push('\u{fffd}'),
            _ => text.push(mark),
        }
    }
    text
}

#[test]
fn label_cannot_end_its_string_or_become_a_code() {
    assert_eq!(escaped("\"];\\N&lt;\r\n\0é"), "\\\"];\\\\N&amp;lt;\\n\u{fffd}é");
}

#[test]
fn long_label_is_split_between_its_characters() {
    for (mark, code) in [("\\", "\\\\"), ("&", "&amp;"), ("\n", "\\n"), ("→", "→")] {
        let text = escaped(&format!("a{}", mark.repeat(20_000)));
        let strings = Vec::from_iter(text[1..].split("\" + \""));
        assert_eq!(strings.concat(), code.repeat(20_000));
        for string in strings {
            assert!(string.len() < 16_380 && string.len() % code.len() == 0);
        }
    }
}
