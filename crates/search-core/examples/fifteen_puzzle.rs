//! Solves 15-puzzles in the fewest moves, by IDA* over pattern tables.
//!
//! `echo 14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3 | cargo run --release --example fifteen_puzzle -- --gap-first`

#[path = "rules/fifteen.rs"]
mod fifteen;
#[path = "tool/tiles.rs"]
mod notation;
mod tool;

use clap::Parser;
use fifteen::{lower_bound, Board, Fifteen, Pattern};
use indicatif::ProgressBar;
use notation::{add_tile, Goal};
use search_core::{sparse, CostTable, Search};
use std::io::{stdout, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use tool::Fallible;

/// Reads 15-puzzles from standard input, and prints the tiles to slide.
///
/// A board is 16 numbers, row by row, with 0, 16, x or _ for the gap: on one line, on four or on
/// sixteen. A size line, a number before a board on its line, and comments from # on are passed over.
#[derive(Parser)]
struct Options {
    /// Keep the tables in this folder, and load them from it next time
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Use patterns of four tiles, not six: ready at once, but slow on hard boards
    #[arg(long)]
    small: bool,
    #[command(flatten)]
    goal: Goal,
    /// How many threads search
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

fn read_boards() -> Fallible<Vec<[u8; 16]>> {
    let lines = tool::read_lines(Some('#'))?;
    check_numbers_come_first(&lines)?;
    let (mut boards, mut tiles, mut widths) = (Vec::new(), Vec::new(), Vec::new());
    let mut lines = lines.into_iter().peekable();
    while let Some((line, words)) = lines.next() {
        // With one number on each line, a 4 is a tile.
        let has_rows = lines.peek().is_some_and(|(_, below)| matches!(below.len(), 4 | 16));
        if tiles.is_empty() && has_rows && ["4", "4 4", "4x4"].contains(&&words.join(" ")[..]) {
            continue;
        }
        let words = &words[usize::from(tiles.is_empty() && is_numbered(&words))..];
        for word in words {
            add_tile(&mut tiles, word, 16).map_err(|cause| format!("line {line}: {cause}"))?;
        }
        widths.push(words.len());
        if let Ok(board) = <[u8; 16]>::try_from(&tiles[..]) {
            if !matches!(words.len(), 1 | 4 | 16) || widths.iter().any(|&it| it != words.len()) {
                Err(format!("line {line}: a board has 4 rows of 4, and this one has {widths:?}"))?;
            }
            boards.push(board);
            tiles.clear();
            widths.clear();
        } else if lines.peek().is_none() {
            Err(format!("line {line}: the last board has {} tiles, not 16", tiles.len()))?;
        }
    }
    if boards.is_empty() {
        return Err("the input is empty; expected a board of 16 numbers".into());
    }
    Ok(boards)
}

/// Whether these may be a number, such as `7` or `7.`, and then a board.
fn is_numbered(words: &[String]) -> bool {
    words.len() == 17 && tool::is_number(words[0].trim_end_matches(['.', ':', ')']))
}

/// A line that ends with its first number is a board with or without either. One line that is not
/// shows where the file has its numbers.
fn check_numbers_come_first(lines: &[(usize, Vec<String>)]) -> Result<(), String> {
    let begins_with_board = |words: &[String]| {
        let mut tiles = Vec::new();
        words[..16].iter().all(|word| add_tile(&mut tiles, word, 16).is_ok())
    };
    let numbered = Vec::from_iter(lines.iter().filter(|(_, words)| is_numbered(words)));
    match numbered.first() {
        Some((line, _)) if numbered.iter().all(|(_, words)| begins_with_board(words)) => {
            Err(format!(
            "line {line}: the last of these 17 numbers may be no tile; take out the one that is not"
        ))
        }
        _ => Ok(()),
    }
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

    fn solve_all(
        &self,
        boards: &[[u8; 16]],
        bound: impl Fn(&Board) -> u64 + Copy + Sync,
    ) -> Fallible<()> {
        let mut search = sparse::Search::new(Fifteen).with_threads(self.threads);
        for &tiles in boards {
            let starts = is_solvable(tiles).then(|| Board::new(tiles));
            let Some((moves, path)) = search.idastar(starts, |_| 1, bound, Board::is_solved)?
            else {
                writeln!(stdout(), "this board cannot be solved")?;
                continue;
            };
            let slides =
                path.moves().iter().map(|&tile| format!(" {}", self.goal.renamed(tile, 16)));
            writeln!(stdout(), "{moves} moves:{}", String::from_iter(slides))?;
        }
        Ok(())
    }

    fn run(&self) -> Fallible<()> {
        let boards = read_boards()?.into_iter().map(|tiles| self.goal.with_gap_first(tiles));
        let boards = Vec::from_iter(boards);
        if !boards.iter().copied().any(is_solvable) {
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
