//! A board to its presses.
//!
//! The solutions are one solution plus any sum of quiet patterns: press sets that change nothing.
//! A narrow board with no quiet pattern, such as the judge's, has exactly one, and the core's path
//! from its residue to zero gives the seed. Elsewhere the fewest presses in the seed are not the
//! fewest in all, so elimination finds the quiet patterns and every sum of them is weighed.

use crate::chase::Chase;
use crate::gf2::{add, ones, Echelon, Vector};
use crate::space::Toggles;
use crate::walsh::{lightest, Signature};
use crate::{Board, Edges};
use judge_io::{Effort, Failure};
use search_core::{Count, Reversible};
use std::collections::HashMap;

/// Up to this width, searching every residue takes microseconds.
const SEARCHED_COLUMNS: usize = 10;
const MAX_QUIET_PATTERNS: usize = 36;

/// Presses that turn every light off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The cells to press, in any order.
    pub presses: Board,
    /// How many press sets are this small, or `None` if there may be a smaller one.
    pub ties: Option<Count>,
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Fewest,
    Any,
}

/// The fewest presses, the same on every run, or `None` if the board cannot be solved.
///
/// It fails on a solvable board whose size has over 2^36 solutions, or for want of memory.
pub fn solve(lights: &Board, edges: Edges, effort: &Effort) -> Result<Option<Solution>, Failure> {
    along_shorter_side(lights, edges, Aim::Fewest, effort)
}

/// Some solution, however many there are, or `None` if there is none. It fails only for want of
/// memory.
pub fn solve_any(
    lights: &Board,
    edges: Edges,
    effort: &Effort,
) -> Result<Option<Solution>, Failure> {
    along_shorter_side(lights, edges, Aim::Any, effort)
}

fn along_shorter_side(
    lights: &Board,
    edges: Edges,
    aim: Aim,
    effort: &Effort,
) -> Result<Option<Solution>, Failure> {
    if lights.columns() > lights.rows() {
        let turned = along_shorter_side(&lights.transposed(), edges, aim, effort)?;
        return Ok(turned.map(|turned| Solution { presses: turned.presses.transposed(), ..turned }));
    }
    let chase = Chase::over(lights, edges);
    let residue = chase.run(Some(lights), &vec![0; chase.seed_words()]).1;
    let (mut seed, quiet) = match search_seed(chase, lights.columns(), &residue, effort)? {
        Some(seed) => (seed, Vec::new()),
        None => {
            effort.afford((residue.len() * residue.len()) as u64 * 64 * 16)?;
            let mut map = Echelon::new(residue.len());
            chase.effects(|index, effect| map.learn(index, effect));
            let Some(seed) = map.preimage(&residue) else { return Ok(None) };
            (seed, map.kernel)
        }
    };
    let mut ties = quiet.is_empty().then_some(Count::from(1));
    if aim == Aim::Fewest && !quiet.is_empty() {
        let best =
            lightest(&signatures(chase, lights, &seed, &quiet, effort)?, quiet.len(), effort);
        ones(&[best.choice]).for_each(|index| add(&mut seed, &quiet[index]));
        ties = Some(Count::from(u128::from(best.ties)));
    }
    Ok(Some(Solution { presses: chase.run(Some(lights), &seed).0, ties }))
}

/// The only seed that clears `residue`, if the board is narrow and has no quiet pattern.
fn search_seed(
    chase: Chase,
    columns: usize,
    residue: &[u64],
    effort: &Effort,
) -> Result<Option<Vector>, Failure> {
    let (&[residue], true) = (residue, columns <= SEARCHED_COLUMNS) else { return Ok(None) };
    let mut patterns = Vec::new();
    chase.effects(|_, effect| patterns.push(effect[0] as u32));
    let space = Reversible(Toggles { lights: columns, patterns });
    let table = effort.ask(&mut effort.search(&space), |search| search.distance_table([0]))?;
    // Some residue takes every press only if no presses cancel out.
    if table.max_distance() != Some(columns as u32) {
        return Ok(None);
    }
    let path = table.path(&space, residue as u32)?;
    Ok(path.map(|path| vec![path.moves().iter().map(|column| 1 << column).sum()]))
}

/// Groups the cells by which quiet patterns press them.
fn signatures(
    chase: Chase,
    lights: &Board,
    seed: &[u64],
    quiet: &[Vector],
    effort: &Effort,
) -> Result<Vec<Signature>, Failure> {
    if quiet.len() > MAX_QUIET_PATTERNS {
        return Err(Failure::limit(format!(
            "this board has 2^{} solutions, past the limit of 2^36 for a proven minimum; --any prints one of them",
            quiet.len()
        )));
    }
    effort.afford(((quiet.len() + 1) * lights.words.len()) as u64 * 8)?;
    let presses = chase.run(Some(lights), seed).0;
    let patterns: Vec<Board> = quiet.iter().map(|seed| chase.run(None, seed).0).collect();
    let mut weights = HashMap::new();
    for row in 0..lights.rows() {
        let mut members = vec![0u64; lights.columns()];
        for (index, pattern) in patterns.iter().enumerate() {
            ones(pattern.row(row)).for_each(|column| members[column] |= 1 << index);
        }
        for (column, members) in
            members.into_iter().enumerate().filter(|&(_, members)| members != 0)
        {
            *weights.entry(members).or_insert(0) += if presses.get(row, column) { -1 } else { 1 };
        }
    }
    let signatures = weights.into_iter().map(|(members, weight)| Signature { members, weight });
    Ok(signatures.filter(|signature| signature.weight != 0).collect())
}
