//! Solves 15-puzzles in the fewest moves, by IDA* over pattern tables.
//!
//! `echo 14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3 | cargo run --release --example fifteen_puzzle`

#[path = "rules/fifteen.rs"]
mod fifteen;
mod tool;

use clap::Parser;
use fifteen::{lower_bound, Board, Fifteen, Pattern};
use indicatif::ProgressBar;
use search_core::{sparse, CostTable, Search};
use std::io::{stdout, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use tool::Fallible;

/// Reads 15-puzzles from standard input, and prints the tiles to slide.
///
/// A board is 16 numbers, row by row, with 0, 16 or x for the gap. A size line, a number before a
/// board on its line, and comments from # on are passed over. The goal is 0, 1, ..., 15.
#[derive(Parser)]
struct Options {
    /// Keep the tables in this folder, and load them from it next time
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Use patterns of four tiles, not six: ready at once, but slow on hard boards
    #[arg(long)]
    small: bool,
    /// Make the goal 1, 2, ..., 15, 0
    #[arg(long)]
    gap_last: bool,
    /// How many threads search
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

/// Each board, with the line that it ends on.
fn read_boards() -> Fallible<Vec<(usize, [u8; 16])>> {
    let (mut boards, mut tiles) = (Vec::new(), Vec::new());
    let mut lines = tool::read_lines(Some('#'))?.into_iter().peekable();
    while let Some((line, words)) = lines.next() {
        // With one number on each line, a 4 is a tile.
        let has_rows = lines.peek().is_some_and(|(_, below)| matches!(below.len(), 4 | 16));
        if tiles.is_empty() && has_rows && ["4", "4 4", "4x4"].contains(&&words.join(" ")[..]) {
            continue;
        }
        for word in &words[usize::from(words.len() == 17 && tiles.is_empty())..] {
            let tile = match word.parse() {
                Ok(tile @ 0..=16u8) => tile % 16,
                _ if word.eq_ignore_ascii_case("x") => 0,
                _ => Err(format!("line {line}: a tile is 0 to 15, not {word:?}"))?,
            };
            if tiles.contains(&tile) {
                Err(format!("line {line}: tile {tile} comes twice"))?;
            }
            tiles.push(tile);
        }
        if let Ok(board) = <[u8; 16]>::try_from(&tiles[..]) {
            boards.push((line, board));
            tiles.clear();
        } else if lines.peek().is_none() {
            Err(format!("line {line}: the last board has {} tiles, not 16", tiles.len()))?;
        }
    }
    Ok(boards)
}

/// Each move swaps two cells' contents, and takes the gap to the other colour of a chessboard.
fn is_solvable(tiles: [u8; 16]) -> bool {
    let inversions =
        |cell: usize| tiles[cell..].iter().filter(|&&later| later < tiles[cell]).count();
    let gap = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
    ((0..16).map(inversions).sum::<usize>() + gap / 4 + gap % 4) % 2 == 0
}

impl Options {
    /// The table of `TILES` tiles, after the `first` that other tables have.
    fn table<const TILES: u32>(&self, first: u32) -> Fallible<CostTable> {
        let (home, entries) = (Pattern::<TILES>::home(first), Pattern::<TILES>::ENTRIES);
        let name = format!("fifteen-{home:x}");
        let file = self.tables.as_ref().map(|folder| folder.join(&name).with_extension("costs"));
        if let Some(file) = file.as_ref().filter(|file| file.exists()) {
            let loaded = CostTable::load(file, &name, entries.into());
            return Ok(loaded.map_err(|cause| format!("{}: {cause}", file.display()))?);
        }
        eprintln!("building the table of {TILES} tiles, {name}");
        let spinner = ProgressBar::new_spinner();
        let pattern = Pattern::<TILES>::new();
        let mut search = Search::new(&pattern).with_progress(move |progress| {
            spinner.set_message(progress.to_string());
            ControlFlow::Continue(())
        });
        let table = search.cost_table(
            [pattern.goal(first)],
            |()| 1,
            entries.into(),
            |state| state % Pattern::<TILES>::ENTRIES,
        )?;
        self.tables.iter().try_for_each(std::fs::create_dir_all)?;
        file.iter().try_for_each(|file| table.save(file, &name))?;
        Ok(table)
    }

    /// Turning a board over end for end, with tile `t` as `16 - t`, makes one goal the other.
    fn renamed(&self, tile: u8) -> u8 {
        if self.gap_last {
            (16 - tile) % 16
        } else {
            tile
        }
    }

    fn solve_all(
        &self,
        boards: &[(usize, [u8; 16])],
        bound: impl Fn(&Board) -> u64 + Copy + Sync,
    ) -> Fallible<()> {
        let mut search = sparse::Search::new(Fifteen).with_threads(self.threads);
        for &(line, tiles) in boards {
            let starts = is_solvable(tiles).then(|| Board::new(tiles));
            let Some((moves, path)) = search.idastar(starts, |_| 1, bound, Board::is_solved)?
            else {
                writeln!(stdout(), "this board cannot be solved")?;
                // The two goals differ in parity, so every board can reach one of them.
                let with = if self.gap_last { "without" } else { "with" };
                eprintln!("note: line {line}: it can reach the other goal, {with} --gap-last");
                continue;
            };
            let slides = path.moves().iter().map(|&tile| format!(" {}", self.renamed(tile)));
            writeln!(stdout(), "{moves} moves:{}", String::from_iter(slides))?;
        }
        Ok(())
    }

    fn run(&self) -> Fallible<()> {
        let mut boards = read_boards()?;
        for (_, tiles) in boards.iter_mut().filter(|_| self.gap_last) {
            *tiles = std::array::from_fn(|cell| self.renamed(tiles[15 - cell]));
        }
        if !boards.iter().any(|&(_, tiles)| is_solvable(tiles)) {
            self.solve_all(&boards, |_| 0)
        } else if self.small {
            let tables = [
                self.table::<4>(0)?,
                self.table::<4>(4)?,
                self.table::<4>(8)?,
                self.table::<3>(12)?,
            ];
            self.solve_all(&boards, |board| lower_bound::<4, 4>(&tables, board))
        } else {
            let tables = [self.table::<6>(0)?, self.table::<6>(6)?, self.table::<3>(12)?];
            self.solve_all(
                &boards,
                #[inline(always)]
                |board| lower_bound::<6, 3>(&tables, board),
            )
        }
    }
}

fn main() -> ExitCode {
    tool::report(Options::parse().run())
}
