//! Work over all the paths of a lattice, beside recursion with a memo. The small one is done 100 times.

use super::Method::{self, *};
use super::{repeated, Run, Work};
use rustc_hash::FxHashMap;
use search_core::sparse::{Search, Space};
use std::hint::black_box;

const METHODS: &[Method] = &[OneThread, Textbook];
const PRIME: u64 = 1_000_000_007;

pub const WORK: &[Work] = &[
    ("values-small", METHODS, |method| repeated(100, values(100, method))),
    ("values", METHODS, |method| values(3163, method)),
    ("all-paths-small", METHODS, |method| repeated(100, all_paths(100, method))),
    ("all-paths", METHODS, |method| all_paths(3163, method)),
];

type Corner = (u32, u32);

/// Streets that lead west and south, to the corner at the origin.
struct Streets;

impl Space for Streets {
    type State = Corner;
    type Move = ();

    #[inline(always)]
    fn successors(&self, &(x, y): &Corner, mut emit: impl FnMut((), Corner)) {
        if x > 0 {
            emit((), (x - 1, y));
        }
        if y > 0 {
            emit((), (x, y - 1));
        }
    }
}

fn recurse<V: Copy + From<bool>>(
    memo: &mut FxHashMap<Corner, V>,
    corner: Corner,
    add: impl Fn(V, V) -> V + Copy,
) -> V {
    if let Some(&ways) = memo.get(&corner) {
        return ways;
    }
    let mut ways = V::from(corner == (0, 0));
    Streets.successors(&corner, |(), next| ways = add(ways, recurse(memo, next, add)));
    memo.insert(corner, ways);
    ways
}

/// The number of ways, modulo a prime.
fn values(side: u32, method: Method) -> Run {
    let add = |a: u64, b: u64| (a + b) % PRIME;
    Box::new(move || {
        let start = black_box((side - 1, side - 1));
        if method == Textbook {
            return recurse(&mut FxHashMap::default(), start, add);
        }
        let ways = |&corner: &Corner, after: &[((), u64)]| {
            after.iter().map(|&(_, ways)| ways).fold((corner == (0, 0)).into(), add)
        };
        Search::new(Streets).values([start], ways).unwrap()[&start]
    })
}

/// Both counts stop at `u128::MAX`.
fn all_paths(side: u32, method: Method) -> Run {
    Box::new(move || {
        let start = black_box((side - 1, side - 1));
        if method == Textbook {
            return recurse(&mut FxHashMap::default(), start, u128::saturating_add) as u64;
        }
        let count = Search::new(Streets).count_all_paths([start], |&corner| corner == (0, 0));
        count.unwrap().exact().unwrap_or(u128::MAX) as u64
    })
}
