//! Files of grids as people have them: several in one file, or as a JSON array.

use super::json_grid::{self, Cells};
use super::{Console, Flags};
use crate::{lines, reserve, Failure};
use std::io;
use std::path::PathBuf;

const EACH: &str = "if the blank lines are between puzzles, add --each";

/// The options of a program that reads grids.
#[derive(clap::Args)]
pub struct GridFlags {
    /// Save the picture as SVG
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Answer each of several puzzles, with blank lines between them
    #[arg(long, conflicts_with = "svg")]
    pub each: bool,
}

pub struct Grids<T> {
    pub puzzles: Vec<T>,
    /// Whether the one puzzle looks like several.
    is_joined: bool,
}

impl<T> Grids<T> {
    pub fn note_if_joined(&self, console: &mut Console) -> io::Result<()> {
        if self.is_joined {
            console.note(&format!("this was read as one puzzle; {EACH}"))
        } else {
            Ok(())
        }
    }
}

/// Lines with no blank one among them.
struct Block<'a> {
    text: &'a str,
    first_line: usize,
    lines: usize,
}

fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let mut lines = lines(text).peekable();
    std::iter::from_fn(move || {
        let (first, mut count) = (lines.next()?, 1);
        // A size line may be set off from its rows.
        let is_size = first.words().count() <= 2
            && first.words().all(|word| word.number().is_some())
            && first.text.contains(|digit| ('2'..='9').contains(&digit));
        let mut last = first;
        while let Some(line) = lines
            .next_if(|line| line.line_number() == last.line_number() + 1 || (is_size && count == 1))
        {
            (last, count) = (line, count + 1);
        }
        Some(Block {
            text: &text[first.line_in(text).start..last.line_in(text).end],
            first_line: first.line_number(),
            lines: count,
        })
    })
}

impl GridFlags {
    /// Reads the input's puzzles. `what` tells someone at a terminal what to type.
    pub fn read<T>(
        &self,
        flags: &Flags,
        (what, cells): (&str, Cells),
        parse: impl Fn(&str) -> Result<T, Failure>,
        rows_of: impl Fn(&T) -> usize,
    ) -> Result<Grids<T>, Failure> {
        let parse =
            |text: &str| json_grid::parse(text, cells, &parse).unwrap_or_else(|| parse(text));
        flags.check_svg(self.svg.as_deref())?;
        flags.read(what, |text| {
            let mut grids = Grids { puzzles: Vec::new(), is_joined: false };
            for block in self.each.then(|| blocks(text)).into_iter().flatten() {
                // A message must count the lines of the whole file.
                let in_place = |_| parse(&("\n".repeat(block.first_line - 1) + block.text));
                reserve(&mut grids.puzzles, 1)?;
                grids.puzzles.push(parse(block.text).or_else(in_place)?);
            }
            if grids.puzzles.is_empty() {
                let (count, longest, all) =
                    blocks(text).take(1 << 13).fold((0, 0, 0), |(count, longest, all), block| {
                        (count + 1, block.lines.max(longest), all + block.lines)
                    });
                let is_parted = count > 1 && longest > 1 && json_grid::array_in(text).is_none();
                let puzzle = parse(text).map_err(|failure| {
                    if is_parted {
                        failure.with_hint(EACH)
                    } else {
                        failure
                    }
                })?;
                grids.is_joined = is_parted && rows_of(&puzzle) == all;
                grids.puzzles.push(puzzle);
            }
            Ok(grids)
        })
    }
}
