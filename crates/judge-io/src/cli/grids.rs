//! Files of grids as people have them: several in one file, or as a JSON array.

use super::blocks::{blocks, counted_blocks};
use super::json_grid::{self, Cells};
use super::svg_target::check_svg_target;
use super::{Console, Flags};
use crate::{reserve, Failure};
use std::io;
use std::path::PathBuf;

const EACH: &str = "if these are several puzzles, add --each";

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
        if let Some(target) = &self.svg {
            check_svg_target(target, flags)?;
        }
        flags.read(what, |text| {
            let mut grids = Grids { puzzles: Vec::new(), is_joined: false };
            for block in self.each.then(|| counted_blocks(text, cells)).into_iter().flatten() {
                // A message must count the lines of the whole file.
                let in_place = |_| parse(&("\n".repeat(block.first_line - 1) + block.text));
                reserve(&mut grids.puzzles, 1)?;
                grids.puzzles.push(parse(block.text).or_else(in_place)?);
            }
            if grids.puzzles.is_empty() {
                let (count, longest, all) = blocks(text, cells).take(1 << 13).fold(
                    (0, 0, 0),
                    |(count, longest, all), block| {
                        (count + 1, block.lines.max(longest), all + block.lines)
                    },
                );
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
