//! Work for the packed search. Each run returns the number of states that it visited.

use super::cube::Cube;
use super::hanoi::Hanoi;
use super::spaces::{corridor, mixer, Dials, WithoutBlocks};
use super::Method::{self, *};
use super::{Run, Work};
use search_core::{Reversible, Search, Space};
use std::collections::VecDeque;
use std::hint::black_box;

const USUAL: &[Method] = &[OneThread, TwoThreads, Textbook];

pub const WORK: &[Work] = &[
    ("pocket-cube", &[OneThread, TwoThreads, Textbook, Pathfinding, BottomUp], |method| {
        all_layers(Cube::<9>::pocket(&[1, 2, 3]), method)
    }),
    ("corners", &[OneThread, TwoThreads, Textbook, SuccessorsOnly, BottomUp], |method| {
        all_layers(Cube::<18>::corners(&[1, 2, 3]), method)
    }),
    ("hanoi-14", USUAL, |method| all_layers(WithoutBlocks(Hanoi::new(14)), method)),
    ("hanoi-14-blocks", USUAL, |method| all_layers(Hanoi::new(14), method)),
    ("dials", USUAL, |method| all_layers(Dials::new(), method)),
    ("corridor", USUAL, |method| all_layers(corridor(black_box(10_000_000)), method)),
    ("three-moves-small", &[OneThread], |_| three_moves(10_000)),
    ("three-moves-huge", &[OneThread], |_| three_moves(1 << 32)),
];

fn core(space: &impl Space, threads: usize) -> Vec<u64> {
    Search::new(space).with_threads(threads).layer_sizes([0]).unwrap()
}

fn all_layers(space: impl Space + 'static, method: Method) -> Run {
    Box::new(move || match method {
        OneThread => core(&space, 1).iter().sum(),
        TwoThreads => core(&space, 2).iter().sum(),
        // Only the cubes have this method, and their turns can be undone.
        BottomUp => {
            Search::new(Reversible(&space)).with_bottom_up().layer_sizes([0]).unwrap().iter().sum()
        }
        Textbook => textbook(&space).iter().sum(),
        Pathfinding => pathfinding(&space),
        SuccessorsOnly => successors_only(&space),
        _ => unreachable!("not a method for a packed space"),
    })
}

/// A hundred thousand three-move queries on one `Search`.
fn three_moves(state_count: u64) -> Run {
    let space = mixer(black_box(state_count));
    let mut goal = 1;
    for _ in 0..3 {
        space.successors(goal, |_, next| goal = next);
    }
    let mut search = Search::new(space);
    Box::new(move || {
        let mut query = || search.distance([black_box(1)], |state| state == goal).unwrap().unwrap();
        (0..100_000).map(|_| u64::from(query())).sum()
    })
}

fn textbook(space: &impl Space) -> Vec<u64> {
    let mut seen = vec![false; space.state_count() as usize];
    let (mut queue, mut sizes) = (VecDeque::from([0u32]), Vec::new());
    seen[0] = true;
    while !queue.is_empty() {
        sizes.push(queue.len() as u64);
        for _ in 0..queue.len() {
            space.successors(queue.pop_front().unwrap(), |_, next| {
                if !seen[next as usize] {
                    seen[next as usize] = true;
                    queue.push_back(next);
                }
            });
        }
    }
    sizes
}

fn pathfinding(space: &impl Space) -> u64 {
    let successors = |&state: &u32| {
        let mut list = smallvec::SmallVec::<[u32; 18]>::new();
        space.successors(state, |_, next| list.push(next));
        list
    };
    pathfinding::prelude::bfs_reach(0, successors).count() as u64
}

/// Generates each successor of each state, in index order, and does nothing with it.
fn successors_only(space: &impl Space) -> u64 {
    for state in 0..space.state_count() {
        space.successors(state as u32, |_, next| {
            black_box(next);
        });
    }
    space.state_count()
}
