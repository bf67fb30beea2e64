//! Key mazes by the book, and by brute force.

use crate::{grid, verdict, Grid};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// A row and a column.
pub type Spot = (usize, usize);

/// The cells that hold one of `marks`, in reading order.
pub fn find(map: &Grid, marks: &[u8]) -> Vec<Spot> {
    let spots = (0..map.len()).flat_map(|row| (0..map[row].len()).map(move |column| (row, column)));
    spots.filter(|&(row, column)| marks.contains(&map[row][column])).collect()
}

/// The spot and keys after the step `letter`, if it is allowed.
#[inline]
pub fn step(map: &Grid, (row, column): Spot, keys: u32, letter: u8) -> Option<(Spot, u32)> {
    let to = match letter {
        b'U' => (row.checked_sub(1)?, column),
        b'R' => (row, column + 1),
        b'D' => (row + 1, column),
        b'L' => (row, column.checked_sub(1)?),
        _ => return None,
    };
    match *map.get(to.0)?.get(to.1)? {
        b'#' => None,
        door @ b'A'..=b'Z' => (keys >> (door - b'A') & 1 == 1).then_some((to, keys)),
        key @ b'a'..=b'z' => Some((to, keys | 1 << (key - b'a'))),
        _ => Some((to, keys)),
    }
}

/// The judge's output, by a queue over cells and the sets of six keys.
pub fn textbook(input: &str) -> String {
    let map = grid(input);
    let mut seen = vec![false; map.len() * map[0].len() * 64];
    let mut queue = VecDeque::from([(find(&map, b"0")[0], 0, 0)]);
    while let Some((spot, keys, moves)) = queue.pop_front() {
        if map[spot.0][spot.1] == b'1' {
            return verdict(Some(moves));
        }
        for (to, keys) in b"URDL".iter().filter_map(|&letter| step(&map, spot, keys, letter)) {
            if !std::mem::replace(
                &mut seen[(to.0 * map[0].len() + to.1) * 64 + keys as usize],
                true,
            ) {
                queue.push_back((to, keys, moves + 1));
            }
        }
    }
    verdict(None)
}

/// The fewest moves to an exit, by a depth-first search that revisits a state whenever it finds a
/// shorter way there. For small maps.
pub fn relaxed(map: &Grid) -> Option<u64> {
    let (mut best, mut stack) = (FxHashMap::default(), vec![(find(map, b"0@")[0], 0, 0)]);
    while let Some((spot, keys, moves)) = stack.pop() {
        if best.get(&(spot, keys)).is_none_or(|&known| moves < known) {
            best.insert((spot, keys), moves);
            let steps = b"URDL".iter().filter_map(|&letter| step(map, spot, keys, letter));
            stack.extend(steps.map(|(to, keys)| (to, keys, moves + 1)));
        }
    }
    best.into_iter()
        .filter(|((spot, _), _)| map[spot.0][spot.1] == b'1')
        .map(|(_, moves)| moves)
        .min()
}

/// The alphabetically first shortest route to an exit, reading U < R < D < L, and how many there
/// are. It carries both along for every state, layer by layer.
pub fn shortest_routes(map: &Grid) -> Option<(String, u128)> {
    type Ways = (Vec<u8>, u128);
    let merge = |a: Ways, b: Ways| (a.0.min(b.0), a.1.saturating_add(b.1));
    let mut layer = FxHashMap::from_iter([((find(map, b"0@")[0], 0), (Vec::new(), 1))]);
    let mut seen = FxHashSet::default();
    while !layer.is_empty() {
        let exits = layer.iter().filter(|((spot, _), _)| map[spot.0][spot.1] == b'1');
        if let Some((route, count)) = exits.map(|(_, ways)| ways.clone()).reduce(merge) {
            return Some((
                route.iter().map(|&rank| char::from(b"URDL"[usize::from(rank)])).collect(),
                count,
            ));
        }
        seen.extend(layer.keys().copied());
        for ((spot, keys), (route, count)) in std::mem::take(&mut layer) {
            for (rank, letter) in (0..).zip(*b"URDL") {
                if let Some(next) =
                    step(map, spot, keys, letter).filter(|next| !seen.contains(next))
                {
                    let ways = ([&route[..], &[rank]].concat(), count);
                    let merged = layer.remove(&next).into_iter().fold(ways, merge);
                    layer.insert(next, merged);
                }
            }
        }
    }
    None
}

fn all_keys(map: &Grid) -> u32 {
    map.iter()
        .flatten()
        .filter(|mark| mark.is_ascii_lowercase())
        .fold(0, |all, key| all | 1 << (key - b'a'))
}

/// The fewest moves to hold every key, trying each single step of each robot.
pub fn collect(map: &Grid) -> Option<u64> {
    let (start, all) = ((find(map, b"0@"), 0), all_keys(map));
    let (mut seen, mut queue) =
        (FxHashSet::from_iter([start.clone()]), VecDeque::from([(start, 0)]));
    while let Some(((robots, keys), moves)) = queue.pop_front() {
        if keys == all {
            return Some(moves);
        }
        for (robot, &spot) in robots.iter().enumerate() {
            let mut next = (robots.clone(), keys);
            for (to, keys) in b"URDL".iter().filter_map(|&letter| step(map, spot, keys, letter)) {
                (next.0[robot], next.1) = (to, keys);
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    queue.push_back((next.clone(), moves + 1));
                }
            }
        }
    }
    None
}

/// What a printed route achieves.
#[derive(Debug, PartialEq)]
pub struct Replayed {
    /// The number of steps.
    pub moves: u64,
    /// Whether the first walker ends on an exit.
    pub escapes: bool,
    /// Whether every key is held.
    pub collects: bool,
}

/// Walks `route`, with or without robots' numbers. `None` if a step is not allowed.
pub fn replay(map: &Grid, route: &str) -> Option<Replayed> {
    let (mut robots, mut keys, mut moves) = (find(map, b"0@"), 0, 0);
    for walk in route.split_whitespace() {
        let (robot, letters) = walk.split_once(':').unwrap_or(("1", walk));
        let spot = robots.get_mut(robot.parse::<usize>().ok()?.checked_sub(1)?)?;
        for letter in letters.bytes() {
            (*spot, keys) = step(map, *spot, keys, letter)?;
            moves += 1;
        }
    }
    Some(Replayed {
        moves,
        escapes: map[robots[0].0][robots[0].1] == b'1',
        collects: keys == all_keys(map),
    })
}
