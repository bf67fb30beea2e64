//! Searches as a good contest programmer writes them, on flat arrays. A move is its own cost.

use search_core::Space;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::black_box;

pub const UNSEEN: u32 = u32::MAX;

fn traced(parents: &[u32], mut state: u32) -> Vec<u32> {
    let mut path = vec![state];
    while parents[state as usize] != state {
        state = parents[state as usize];
        path.push(state);
    }
    path.reverse();
    path
}

pub fn shortest_path(space: &impl Space, start: u32, is_goal: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut parents = vec![UNSEEN; space.state_count() as usize];
    let mut queue = VecDeque::from([start]);
    parents[start as usize] = start;
    loop {
        let state = queue.pop_front().expect("a goal can be reached");
        if is_goal(state) {
            return traced(&parents, state);
        }
        space.successors(state, |_, next| {
            if parents[next as usize] == UNSEEN {
                parents[next as usize] = state;
                queue.push_back(next);
            }
        });
    }
}

pub fn distances(space: &impl Space, start: u32) -> Vec<u32> {
    let mut distances = vec![UNSEEN; space.state_count() as usize];
    let mut queue = VecDeque::from([start]);
    distances[start as usize] = 0;
    while let Some(state) = queue.pop_front() {
        let distance = distances[state as usize] + 1;
        space.successors(state, |_, next| {
            if distances[next as usize] == UNSEEN {
                distances[next as usize] = distance;
                queue.push_back(next);
            }
        });
    }
    distances
}

/// Each region is its own queue.
pub fn regions(space: &impl Space, starts: impl Iterator<Item = u32>) -> Vec<Vec<u32>> {
    let (mut seen, mut regions) = (vec![false; space.state_count() as usize], Vec::new());
    for start in starts {
        if std::mem::replace(&mut seen[start as usize], true) {
            continue;
        }
        let (mut region, mut head) = (vec![start], 0);
        while let Some(&state) = region.get(head) {
            space.successors(state, |_, next| {
                if !seen[next as usize] {
                    seen[next as usize] = true;
                    region.push(next);
                }
            });
            head += 1;
        }
        regions.push(region);
    }
    regions
}

/// A queue of states by cost.
pub trait Queue: Default {
    fn add(&mut self, cost: u32, state: u32);

    /// It is never empty.
    fn take(&mut self) -> (u32, u32);
}

pub type Heap = BinaryHeap<Reverse<u64>>;

impl Queue for Heap {
    fn add(&mut self, cost: u32, state: u32) {
        self.push(Reverse(u64::from(cost) << 32 | u64::from(state)));
    }

    fn take(&mut self) -> (u32, u32) {
        let Reverse(entry) = self.pop().expect("the goal can be reached");
        ((entry >> 32) as u32, entry as u32)
    }
}

/// Dial's buckets, for moves that cost less than 16.
#[derive(Default)]
pub struct Buckets {
    ring: [Vec<u32>; 16],
    cost: u32,
}

impl Queue for Buckets {
    fn add(&mut self, cost: u32, state: u32) {
        self.ring[cost as usize % 16].push(state);
    }

    fn take(&mut self) -> (u32, u32) {
        loop {
            match self.ring[self.cost as usize % 16].pop() {
                Some(state) => return (self.cost, state),
                None => self.cost += 1,
            }
        }
    }
}

/// Dijkstra's search. It traces the path too.
pub fn lowest_cost<Q: Queue>(space: &impl Space<Move = u32>, start: u32, goal: u32) -> u64 {
    let mut costs = vec![UNSEEN; space.state_count() as usize];
    let (mut parents, mut queue) = (vec![0; costs.len()], Q::default());
    (costs[start as usize], parents[start as usize]) = (0, start);
    queue.add(0, start);
    loop {
        let (cost, state) = queue.take();
        if state == goal {
            black_box(traced(&parents, goal));
            return cost.into();
        } else if cost > costs[state as usize] {
            continue;
        }
        space.successors(state, |more, next| {
            if cost + more < costs[next as usize] {
                (costs[next as usize], parents[next as usize]) = (cost + more, state);
                queue.add(cost + more, next);
            }
        });
    }
}
