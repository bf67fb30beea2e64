//! Work for guided searches and their tables. A search returns its cost, and a table its sum.

use super::sparse_spaces::{for_each_neighbour, hills, manhattan, TilesInWord};
use super::Method::{self, *};
use super::{Run, Work};
use search_core::{sparse, Arrangement, Search, Space};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::hint::black_box;

const BESIDE_PATHFINDING: &[Method] = &[OneThread, Pathfinding];

pub const WORK: &[Work] = &[
    ("idastar-tiles", &[OneThread, TwoThreads, Pathfinding], |method| {
        idastar(TilesInWord, TilesInWord::KORF_6, |_| 1, |&board| manhattan(board), method)
    }),
    ("astar-tiles", BESIDE_PATHFINDING, |method| {
        astar(TilesInWord, TilesInWord::KORF_6, |_| 1, |&board| manhattan(board), method)
    }),
    ("astar-hills", BESIDE_PATHFINDING, |method| {
        let left = |&(x, y): &(i32, i32)| (2 * 1999 - x - y) as u64;
        astar(hills(black_box(2000)), (0, 0), |climb| climb, left, method)
    }),
    ("solutions-hills", &[OneThread, Pathfinding, Astar], |method| {
        let left = |&(x, y): &(i32, i32)| (2 * 999 - x - y) as u64;
        solutions(hills(black_box(1000)), (0, 0), left, method)
    }),
    ("pancakes", &[OneThread, BothEnds], pancakes),
    ("six-tiles", &[OneThread, Textbook], |method| pattern::<16>(SixTiles, 0x765_3210, method)),
    ("six-tiles-ranked", &[OneThread, Textbook], |method| {
        let ranker = Arrangement::new(16, 7).unwrap();
        let goal = ranker.rank(&[7, 6, 5, 3, 2, 1, 0]);
        pattern::<10>(RankedSixTiles(ranker), goal, method)
    }),
];

fn listed<S: sparse::Space>(
    space: &S,
    state: &S::State,
    cost_of: impl Fn(S::Move) -> u32,
) -> SmallVec<[(S::State, u64); 4]> {
    let mut list = SmallVec::new();
    space.successors(state, |step, next| list.push((next, cost_of(step).into())));
    list
}

/// The goal is where the bound is zero.
macro_rules! guided {
    ($name:ident) => {
        fn $name<S: sparse::Space + 'static>(
            space: S,
            start: S::State,
            cost_of: impl Fn(S::Move) -> u32 + Copy + Sync + 'static,
            bound: impl Fn(&S::State) -> u64 + Copy + Sync + 'static,
            method: Method,
        ) -> Run {
            Box::new(move || {
                let (start, is_goal) = (black_box(start.clone()), |state: &_| bound(state) == 0);
                if method != Pathfinding {
                    let threads = if method == TwoThreads { 2 } else { 1 };
                    let mut search = sparse::Search::new(&space).with_threads(threads);
                    return search.$name([start], cost_of, bound, is_goal).unwrap().unwrap().0;
                }
                let successors = |state: &_| listed(&space, state, cost_of);
                pathfinding::prelude::$name(&start, successors, bound, is_goal).unwrap().1
            })
        }
    };
}

guided!(astar);
guided!(idastar);

/// The goal is where the bound is zero, and a move is its cost.
fn solutions<S: sparse::Space<Move = u32> + 'static>(
    space: S,
    start: S::State,
    bound: impl Fn(&S::State) -> u64 + Copy + Sync + 'static,
    method: Method,
) -> Run {
    if method == Astar {
        return astar(space, start, |cost| cost, bound, OneThread);
    }
    Box::new(move || {
        let (start, is_goal) = (black_box(start.clone()), |state: &_| bound(state) == 0);
        if method == OneThread {
            let found = sparse::Search::new(&space).solutions([start], |cost| cost, bound, is_goal);
            return found.unwrap().unwrap().cost();
        }
        let successors = |state: &_| listed(&space, state, |cost| cost);
        pathfinding::prelude::astar_bag(&start, successors, bound, is_goal).unwrap().1
    })
}

/// Sorts 20 random stacks of 12, by a `perimeter` or by `path_between`. It returns all their moves.
fn pancakes(method: Method) -> Run {
    let flips = sparse::from_fn(|stack: &[u8; 12], emit| {
        for count in 2..=12 {
            let mut next = *stack;
            next[..count].reverse();
            emit(count as u8, next);
        }
    });
    let flips = sparse::Reversible(flips.with_may_follow(|previous, next| previous != next));
    let (sorted, mut rng) = (std::array::from_fn(|size| size as u8), fastrand::Rng::with_seed(1));
    let mut stacks = [sorted; 20];
    stacks.iter_mut().for_each(|stack| rng.shuffle(stack));
    Box::new(move || {
        let mut search = sparse::Search::new(flips);
        let paths = if method == BothEnds {
            stacks.map(|stack| search.path_between(stack, sorted))
        } else {
            let mut perimeter = search.perimeter([sorted]).unwrap();
            stacks.map(|stack| perimeter.path(stack))
        };
        paths.into_iter().map(|path| u64::from(path.unwrap().unwrap().distance())).sum()
    })
}

/// Four bits for the cell of each of six tiles of the 15-puzzle, and then of the gap. A move is its cost.
struct SixTiles;

impl Space for SixTiles {
    type Move = u32;

    fn state_count(&self) -> u64 {
        1 << 28
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(u32, u32)) {
        let gap = state % 16;
        for_each_neighbour(
            gap as usize,
            #[inline(always)]
            |cell| {
                let apart = state ^ (cell as u32 * 0x111_1111);
                let tile = !(apart | apart >> 1 | apart >> 2 | apart >> 3) & 0x111_1110;
                emit((tile != 0).into(), state ^ ((tile | 1) * (gap ^ cell as u32)));
            },
        );
    }
}

/// The same with no gaps between the states, at the price of a rank for each move.
struct RankedSixTiles(Arrangement);

impl Space for RankedSixTiles {
    type Move = u32;

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(u32, u32)) {
        let mut places = [0; 7];
        self.0.unrank(state, &mut places);
        let gap = places[6];
        for_each_neighbour(
            gap as usize,
            #[inline(always)]
            |cell| {
                let mut next = places.map(|place| if place == cell as u32 { gap } else { place });
                next[6] = cell as u32;
                emit(places.contains(&(cell as u32)).into(), self.0.rank(&next));
            },
        );
    }
}

/// Each run of `GAPS` states is one entry.
fn pattern<const GAPS: u32>(
    space: impl Space<Move = u32> + 'static,
    goal: u32,
    method: Method,
) -> Run {
    Box::new(move || {
        if method == Textbook {
            let costs = zero_one_search(&space, goal);
            let least = costs.chunks(GAPS as usize).filter_map(|entry| entry.iter().min());
            return least.filter(|&&cost| cost < u8::MAX).map(|&cost| u64::from(cost)).sum();
        }
        let entries = space.state_count() / u64::from(GAPS);
        let table = Search::new(&space)
            .cost_table([goal], |cost| cost, entries, |state| state / GAPS)
            .unwrap();
        (0..entries as u32).filter_map(|entry| table.cost(entry)).map(u64::from).sum()
    })
}

/// A byte for each state, and a queue that takes free moves at its front.
fn zero_one_search(space: &impl Space<Move = u32>, goal: u32) -> Vec<u8> {
    let mut costs = vec![u8::MAX; space.state_count() as usize];
    let mut queue = VecDeque::from([(goal, 0)]);
    costs[goal as usize] = 0;
    while let Some((state, cost)) = queue.pop_front() {
        if costs[state as usize] < cost {
            continue;
        }
        space.successors(state, |more, next| {
            let cost = cost + more as u8;
            if cost < costs[next as usize] {
                costs[next as usize] = cost;
                if more == 0 {
                    queue.push_front((next, cost))
                } else {
                    queue.push_back((next, cost))
                }
            }
        });
    }
    costs
}
