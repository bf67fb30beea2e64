//! Answers, kept in one flat list because there can be millions.

use crate::space::Rules;
use crate::Command;
use std::fmt::{self, Write};
use std::ops::Range;

/// The answer to each pair of a puzzle.
#[derive(Clone, Debug)]
pub struct Routes {
    pub(crate) rules: Rules,
    pub(crate) commands: Vec<Command>,
    /// For each pair, its first value and its place in `commands`.
    pub(crate) entries: Vec<(u32, Range<u32>)>,
}

impl Routes {
    /// The routes, in the order of the pairs.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Route<'_>> {
        self.entries.iter().map(|(start, place)| Route {
            rules: &self.rules,
            start: *start,
            commands: &self.commands[place.start as usize..place.end as usize],
        })
    }
}

/// The shortest commands for one pair. It displays as their letters.
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    rules: &'a Rules,
    start: u32,
    commands: &'a [Command],
}

impl<'a> Route<'a> {
    /// The commands, first to last.
    pub fn commands(self) -> &'a [Command] {
        self.commands
    }

    /// The first value, then the value after each command.
    pub fn values(self) -> impl Iterator<Item = u32> + 'a {
        let later = self.commands.iter().scan(self.start, move |value, &command| {
            *value = self.rules.apply(command, *value);
            Some(*value)
        });
        std::iter::once(self.start).chain(later)
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commands.iter().try_for_each(|command| f.write_char(command.letter()))
    }
}
