//! The work that is measured, and the methods that it is measured with. Every method runs the same
//! successor code, and returns a figure on which all must agree.

#![allow(dead_code)]

mod acyclic;
mod by_hand;
#[path = "../../../crates/search-core/examples/rules/chess.rs"]
mod chess;
#[path = "../../../crates/search-core/examples/rules/connect_four.rs"]
mod connect_four;
#[path = "../../../crates/search-core/examples/rules/cube.rs"]
mod cube;
#[path = "../../../crates/search-core/examples/rules/domineering.rs"]
mod domineering;
mod everyday;
mod games;
mod grids;
mod guided;
#[path = "../../../crates/search-core/examples/rules/hanoi.rs"]
mod hanoi;
#[path = "../../../crates/search-core/examples/rules/kalah.rs"]
mod kalah;
#[path = "../../../crates/search-core/examples/rules/klotski.rs"]
mod klotski;
mod packed;
mod spaces;
mod sparse;
#[path = "../../../crates/search-core/examples/rules/sparse_spaces.rs"]
mod sparse_spaces;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    OneThread,
    TwoThreads,
    Textbook,
    Pathfinding,
    SuccessorsOnly,
    Hashbrown,
    BottomUp,
    Astar,
    BothEnds,
    Sparse,
    Cursor,
    ThroughGraph,
}

pub type Run = Box<dyn FnMut() -> u64>;

/// A piece of work by name, with the methods that make sense for it.
pub type Work = (&'static str, &'static [Method], fn(Method) -> Run);

pub fn all_work() -> impl Iterator<Item = Work> {
    let kinds =
        [everyday::WORK, acyclic::WORK, packed::WORK, sparse::WORK, guided::WORK, games::WORK];
    kinds.into_iter().flatten().copied()
}

/// For work that is too quick to time once.
fn repeated(times: usize, mut run: Run) -> Run {
    Box::new(move || (0..times).fold(0, |sum: u64, _| sum.wrapping_add(run())))
}
