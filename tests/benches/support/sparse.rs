//! Work for the sparse search. Each run returns the length of a shortest path.

use super::klotski::{is_solved, Klotski, CLASSIC};
use super::sparse_spaces::{bytes_of, corridor, lattice, TilesInBytes, TilesInWord};
use super::Method::{self, *};
use super::{Run, Work};
use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxHashSet;
use search_core::sparse::{Search, Space};
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::hint::black_box;

const ALL: &[Method] = &[OneThread, TwoThreads, Textbook, Pathfinding, Hashbrown];
const SERIAL: &[Method] = &[OneThread, Textbook, Pathfinding];

pub const WORK: &[Work] = &[
    ("tiles-word", ALL, |method| {
        path(TilesInWord, TilesInWord::SOLVED, |&board| board == TilesInWord::FAR, 1, method)
    }),
    ("tiles-bytes", ALL, |method| {
        let far = bytes_of(TilesInWord::FAR);
        path(TilesInBytes, bytes_of(TilesInWord::SOLVED), move |board| *board == far, 1, method)
    }),
    ("lattice", ALL, |method| {
        path(lattice(black_box(220)), (0, 0, 0), |&cell| cell == (219, 219, 219), 1, method)
    }),
    ("klotski", SERIAL, |method| path(Klotski, CLASSIC, is_solved, 100, method)),
    ("small-lattice", SERIAL, |method| {
        path(lattice(black_box(12)), (0, 0, 0), |&cell| cell == (11, 11, 11), 1000, method)
    }),
    ("sparse-corridor", SERIAL, |method| {
        path(corridor(), 0, |&state| state == 10_000_000, 1, method)
    }),
];

/// Finds a path `times` over, each time from nothing.
fn path<S: Space + 'static>(
    space: S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool + Sync + 'static,
    times: usize,
    method: Method,
) -> Run {
    let core = |space: &S, start, is_goal: &_, threads| {
        Search::new(space)
            .with_threads(threads)
            .path([start], is_goal)
            .unwrap()
            .unwrap()
            .distance()
            .into()
    };
    Box::new(move || {
        let once = |start| match method {
            OneThread => core(&space, start, &is_goal, 1),
            TwoThreads => core(&space, start, &is_goal, 2),
            Textbook => textbook(&space, start, &is_goal),
            Pathfinding => pathfinding(&space, start, &is_goal),
            Hashbrown => hashbrown(&space, start, &is_goal),
            _ => unreachable!("not a method for a sparse space"),
        };
        (0..times).map(|_| once(black_box(start.clone()))).sum()
    })
}

/// It finds only the distance, and so has less to do.
fn textbook<S: Space>(space: &S, start: S::State, is_goal: impl Fn(&S::State) -> bool) -> u64 {
    let (mut seen, mut queue) = (FxHashSet::from_iter([start.clone()]), VecDeque::from([start]));
    let (mut depth, mut arrived) = (0, false);
    while !arrived {
        depth += 1;
        for _ in 0..queue.len() {
            space.successors(&queue.pop_front().unwrap(), |_, next| {
                if seen.insert(next.clone()) {
                    arrived |= is_goal(&next);
                    queue.push_back(next);
                }
            });
            if arrived {
                break;
            }
        }
    }
    depth
}

fn pathfinding<S: Space>(space: &S, start: S::State, is_goal: impl Fn(&S::State) -> bool) -> u64 {
    let successors = |state: &S::State| {
        let mut list = smallvec::SmallVec::<[S::State; 8]>::new();
        space.successors(state, |_, next| list.push(next));
        list
    };
    pathfinding::prelude::bfs(&start, successors, is_goal).unwrap().len() as u64 - 1
}

/// The core's own layout, a list of states and a table of their numbers, on hashbrown's table.
fn hashbrown<S: Space>(space: &S, start: S::State, is_goal: impl Fn(&S::State) -> bool) -> u64 {
    let hasher = foldhash::fast::FixedState::default();
    let mut table = HashTable::new();
    table.insert_unique(hasher.hash_one(&start), 0u32, |_| 0);
    let (mut states, mut head, mut depth, mut arrived) = (vec![start], 0, 0, false);
    while !arrived {
        depth += 1;
        let end = states.len();
        while head < end && !arrived {
            space.successors(&states[head].clone(), |_, next| {
                let is_it = |&number: &u32| states[number as usize] == next;
                let rehash = |&number: &u32| hasher.hash_one(&states[number as usize]);
                if let Entry::Vacant(slot) = table.entry(hasher.hash_one(&next), is_it, rehash) {
                    slot.insert(states.len() as u32);
                    arrived |= is_goal(&next);
                    states.push(next);
                }
            });
            head += 1;
        }
    }
    depth
}
