//! Pairs to answers.

use crate::space::Rules;
use crate::{Puzzle, Routes};
use judge_io::{reserve, Effort, Failure};
use search_core::Count;

/// The shortest commands for each pair, first in the order `D`, `S`, `L`, `R`. Every pair has an
/// answer, since `S` alone reaches every value.
///
/// It fails only for want of memory: two bits for each value of the register, and a few megabytes.
pub fn solve(puzzle: &Puzzle, effort: &Effort) -> Result<Routes, Failure> {
    let rules = Rules::of(puzzle.register);
    let mut routes = Routes { rules, commands: Vec::new(), entries: Vec::new() };
    reserve(&mut routes.entries, puzzle.pairs.len())?;
    routes.entries.extend(puzzle.pairs.iter().map(|&(start, _)| (start, 0..0)));
    let mut room = Ok(());
    effort.plan(puzzle.pairs.len() as u64);
    effort.ask(&mut effort.search(rules), |search| {
        search.paths_between(&puzzle.pairs, |index, path| {
            let (commands, first) =
                (path.expect("S reaches every value").moves(), routes.commands.len());
            match reserve(&mut routes.commands, commands.len()) {
                Ok(()) => routes.commands.extend(commands),
                refusal => room = refusal,
            }
            routes.entries[index].1 = first as u32..routes.commands.len() as u32;
            effort.complete(1);
        })
    })?;
    room.map(|()| routes)
}

/// The number of shortest command strings for each pair. It fails as [`solve`] does.
pub fn count(puzzle: &Puzzle, effort: &Effort) -> Result<Vec<Count>, Failure> {
    let (mut search, mut counts) = (effort.search(Rules::of(puzzle.register)), Vec::new());
    reserve(&mut counts, puzzle.pairs.len())?;
    effort.plan(puzzle.pairs.len() as u64);
    for &(start, goal) in &puzzle.pairs {
        counts.push(effort.ask(&mut search, |search| search.count_between(start, goal))?);
        effort.complete(1);
    }
    Ok(counts)
}
