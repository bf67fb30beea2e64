//! Work for two-player games. Each run returns the sum of a sample of the depths.

use super::chess::{material, Endgame};
use super::Method::{self, *};
use super::{Run, Work};
use search_core::{Outcome, Predecessors, Search, Space};
use std::collections::VecDeque;

pub const WORK: &[Work] = &[
    ("kqkr", &[OneThread, TwoThreads, Textbook], |method| endgame("KQKR", method)),
    ("kbnk", &[OneThread, TwoThreads, Textbook], |method| endgame("KBNK", method)),
    ("krkb", &[OneThread, TwoThreads, Textbook], |method| endgame("KRKB", method)),
];

const SAMPLE: usize = 61;

fn endgame(name: &str, method: Method) -> Run {
    let solve = |game: &Endgame, threads| {
        Search::new(game).with_threads(threads).outcome_table(|state| game.ending(state))
    };
    let game = Endgame::new(material(name).unwrap(), &|game| solve(game, 1)).unwrap();
    Box::new(move || {
        if method == Textbook {
            return textbook(&game).iter().step_by(SAMPLE).map(|&cell| u64::from(cell)).sum();
        }
        let table = solve(&game, if method == TwoThreads { 2 } else { 1 }).unwrap();
        let cell = |state| match table.outcome(state) {
            Some(Outcome::Win(depth) | Outcome::Loss(depth)) => u64::from(depth) + 1,
            _ => 0,
        };
        (0..game.state_count() as u32).step_by(SAMPLE).map(cell).sum()
    })
}

/// Counters and a queue. It relies on rules that never repeat, and on wins being odd. Returns one more
/// than each depth, or zero.
fn textbook(game: &Endgame) -> Vec<u8> {
    let count = game.state_count() as usize;
    let (mut cells, mut moves_left) = (vec![0u8; count], vec![0u8; count]);
    let (mut endings, mut queue) = (vec![Vec::new(); 255], VecDeque::new());
    for state in 0..count as u32 {
        match game.ending(state) {
            Some(Outcome::Win(depth) | Outcome::Loss(depth)) => endings[depth as usize].push(state),
            Some(Outcome::Draw) => {}
            None => {
                let mut moves = 0;
                game.successors(state, |_, _| moves += 1);
                moves_left[state as usize] = moves;
                endings[0].extend((moves == 0).then_some(state));
            }
        }
    }
    for (depth, endings) in (0..=254).zip(endings) {
        queue.extend(endings);
        for _ in 0..queue.len() {
            let state = queue.pop_front().unwrap();
            cells[state as usize] = depth + 1;
            game.predecessors(state, |previous| {
                let left = &mut moves_left[previous as usize];
                if *left > 0 {
                    *left = if depth % 2 == 1 { *left - 1 } else { 0 };
                    if *left == 0 {
                        queue.push_back(previous);
                    }
                }
            });
        }
    }
    cells
}
