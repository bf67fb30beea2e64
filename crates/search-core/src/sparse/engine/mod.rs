//! The loops of the sparse search.

mod best_first;
mod breadth_first;
mod deepening;
mod game;
mod meet;
mod numbering;
mod optimal;
mod perimeter;
mod replay;
mod slots;
mod subtrees;
mod trail;

pub(super) use best_first::{cheapest_first, visit_cheapest_first, Order};
pub(super) use breadth_first::{BreadthFirst, Step};
pub(super) use deepening::deepen;
pub(super) use game::{solve_game, Solved};
pub(super) use meet::search_both_ends;
pub(super) use numbering::Numbering;
pub(super) use optimal::{find_optimal, Optimal};
pub(super) use perimeter::{Surround, Wanted};

use super::Space;
use crate::{Error, Path};

/// A path through the space `S`.
pub(super) type PathIn<S> = Path<<S as Space>::Move, <S as Space>::State>;

/// What a search by cost gives.
pub(super) type Cheapest<S> = Result<Option<(u64, PathIn<S>)>, Error>;
