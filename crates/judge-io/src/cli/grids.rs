//! Files of grids as people have them: one or several, as text or as JSON arrays.

use super::blocks::{blocks, counted_blocks, double_spaced_blocks, Block};
use super::edits::range_in;
use super::json_grid::{array_in, parse_array};
use super::rows::parse_rows;
use super::spellings::parse_plain;
use super::svg_target::check_svg_target;
use super::{Cells, Flags};
use crate::{reserve, Failure, Place, MAX_SIDE};
use std::path::PathBuf;

/// One puzzle has no more lines, so a look for a second can end here.
const MOST_LINES: usize = 2 * MAX_SIDE;

/// The options of a program that reads grids.
#[derive(clap::Args)]
pub struct GridFlags {
    /// Save the picture as SVG
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Answer each of several puzzles, each after a blank line or from a size line
    #[arg(long, conflicts_with = "svg")]
    pub each: bool,
}

/// How a program reads one puzzle.
pub struct GridFormat<'a, T> {
    /// What the puzzle calls its grid.
    pub noun: &'a str,
    /// Tells someone at a terminal what to type.
    pub prompt: &'a str,
    pub cells: Cells,
    /// Reads plain rows, perhaps under a size line.
    pub parse: &'a dyn Fn(&str) -> Result<T, Failure>,
    pub rows_of: fn(&T) -> usize,
}

impl GridFlags {
    /// Reads the input's puzzles.
    pub fn read<T>(&self, flags: &Flags, format: &GridFormat<T>) -> Result<Vec<T>, Failure> {
        if let Some(target) = &self.svg {
            check_svg_target(target, flags)?;
        }
        flags.read(format.prompt, |text| {
            parse_plain(text, format.cells, |text| {
                if self.each {
                    format.each_puzzle(text)
                } else {
                    Ok(vec![format.only_puzzle(text)?])
                }
            })
        })
    }
}

impl<T> GridFormat<'_, T> {
    fn puzzle(&self, text: &str) -> Result<T, Failure> {
        match array_in(text) {
            Some(start) => parse_array(text, start, self.cells, self.parse),
            None => parse_rows(text, self.cells, self.parse),
        }
    }

    fn each_puzzle(&self, file: &str) -> Result<Vec<T>, Failure> {
        self.check_double_spacing(file)?;
        // Where no light is written as off, a line of blanks may be a row of them.
        let keeps_blanks = self.cells == Cells::Bits && !file.contains(['0', '#']);
        let mut puzzles = Vec::new();
        for block in counted_blocks(file, self.cells)? {
            let text =
                if keeps_blanks { block.text_and_blank_lines(file) } else { block.text(file) };
            // A message must count the lines of the whole file.
            let in_place = |_| {
                let lines_above = Place::of(file, range_in(file, text).start).line - 1;
                self.puzzle(&("\n".repeat(lines_above) + text))
            };
            reserve(&mut puzzles, 1)?;
            puzzles.push(self.puzzle(text).or_else(in_place)?);
        }
        if puzzles.is_empty() {
            // The parser says what an empty input lacks.
            puzzles.push(self.puzzle(file)?);
        }
        Ok(puzzles)
    }

    fn only_puzzle(&self, file: &str) -> Result<T, Failure> {
        let blocks = Vec::from_iter(blocks(file, self.cells).take(MOST_LINES));
        let is_parted = blocks.len() > 1 && blocks.iter().any(|block| block.lines > 1);
        let puzzle = self.puzzle(file).map_err(|failure| {
            if is_parted || self.second_to_parse(file, &blocks).is_some() {
                failure.with_hint("if these are several puzzles, add --each")
            } else {
                failure
            }
        })?;
        let has_size_line =
            (self.rows_of)(&puzzle) != blocks.iter().map(|it| it.lines).sum::<usize>();
        if has_size_line {
            return Ok(puzzle);
        }
        if !is_parted {
            self.check_double_spacing(file)?;
        } else if let Some(second) = self.second_puzzle(file, &blocks) {
            return Err(second.first.bad(format!(
                "this may be a second {}; add --each, or take out the blank line above it",
                self.noun
            )));
        }
        Ok(puzzle)
    }

    /// The second of the `blocks` that could each be a puzzle. Any rows of lights could.
    fn second_puzzle<'a>(&self, file: &str, blocks: &[Block<'a>]) -> Option<Block<'a>> {
        match self.cells {
            Cells::Bits if array_in(file).is_none() => blocks.get(1).copied(),
            _ => self.second_to_parse(file, blocks),
        }
    }

    fn second_to_parse<'a>(&self, file: &str, blocks: &[Block<'a>]) -> Option<Block<'a>> {
        if blocks.len() < 2 {
            return None;
        }
        blocks.iter().copied().filter(|block| self.puzzle(block.text(file)).is_ok()).nth(1)
    }

    /// Double-spaced puzzles would be joined without `--each`, and cut into rows with it.
    fn check_double_spacing(&self, file: &str) -> Result<(), Failure> {
        let blocks = double_spaced_blocks(file, MOST_LINES);
        if blocks.iter().any(|block| block.lines == 1) {
            return Ok(());
        }
        match self.second_puzzle(file, &blocks) {
            Some(second) => Err(second.first.bad(format!(
                "this may be a second {} of double-spaced rows; \
                 take out the blank lines within each, and use --each",
                self.noun
            ))),
            None => Ok(()),
        }
    }
}
