//! Work for two-player games. A table's run returns the sum of a sample of the depths, and a solver's
//! its answer.

use super::chess::{material, Endgame};
use super::connect_four::ConnectFour;
use super::domineering::Domineering;
use super::kalah::{Kalah, Sowing};
use super::Method::{self, *};
use super::{Run, Work};
use rustc_hash::FxHashMap;
use search_core::{sparse, Outcome, Predecessors, Search, Space, Turn};
use smallvec::SmallVec;
use std::collections::VecDeque;

pub const WORK: &[Work] = &[
    ("kqkr", &[OneThread, TwoThreads, Textbook], |method| endgame("KQKR", method)),
    ("kbnk", &[OneThread, TwoThreads, Textbook], |method| endgame("KBNK", method)),
    ("krkb", &[OneThread, TwoThreads, Textbook], |method| endgame("KRKB", method)),
    ("connect-four", &[OneThread, ThroughGraph], connect_four),
    ("domineering", &[OneThread, Textbook], domineering),
    ("kalah", &[OneThread, TwoThreads, Textbook], kalah),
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

/// The sparse table reads through its moves for the first plies. A graph has them all turned round.
fn connect_four(method: Method) -> Run {
    let game = ConnectFour::new(5, 4).unwrap();
    Box::new(move || {
        // A graph knows nothing of endings, so here they have no moves.
        let rules = sparse::from_fn(|board: &u64, emit| {
            if game.ending(board).is_none() {
                sparse::Space::successors(&game, board, emit);
            }
        });
        let (mut search, start) = (sparse::Search::new(rules), game.start());
        let first_column = start | 2;
        let outcome = if method == ThroughGraph {
            let graph = search.graph([start]).unwrap();
            let table = Search::new(&graph).outcome_table(|at| game.ending(graph.state(at)));
            table.unwrap().outcome(graph.number(&first_column).unwrap())
        } else {
            search
                .outcome_table([start], |board| game.ending(board))
                .unwrap()
                .outcome(&first_column)
        };
        match outcome.unwrap() {
            Outcome::Win(depth) | Outcome::Loss(depth) => depth.into(),
            Outcome::Draw => 0,
        }
    })
}

fn domineering(method: Method) -> Run {
    let game = Domineering::new(6, 6);
    Box::new(move || {
        let wins = if method == Textbook {
            let ending = |board: &_| game.ending(board).map(|_| -1);
            AlphaBeta::new(game, |_| Turn::Ends(0), ending).score(&game.start(), -1, 1) > 0
        } else {
            let mut search = sparse::Search::new(game);
            let mut solver = search.outcome_solver(|board| game.ending(board));
            solver.wins(&game.start()).unwrap()
        };
        wins.into()
    })
}

fn kalah(method: Method) -> Run {
    let game = Kalah::new(4, 5).unwrap();
    Box::new(move || {
        let (turn_of, ending) = (|sowing: Sowing| sowing.turn, |board: &_| game.ending(board));
        let threads = if method == TwoThreads { 2 } else { 1 };
        let margin = if method == Textbook {
            AlphaBeta::new(game, turn_of, ending).score(&game.start(), -FAR, FAR)
        } else {
            let mut search = sparse::Search::new(game).with_threads(threads);
            let mut solver = search.score_solver(turn_of, ending);
            solver.score(&game.start()).unwrap()
        };
        margin as u64
    })
}

/// Beyond any score.
const FAR: i32 = 1 << 20;

/// Fail-soft alpha-beta with a map of bounds, which tries moves as they are emitted. It relies on an
/// ending wherever there is no move.
struct AlphaBeta<S: sparse::Space, T, E> {
    game: S,
    turn_of: T,
    ending: E,
    bounds: FxHashMap<S::State, (i32, i32)>,
}

impl<S: sparse::Space, T: Fn(S::Move) -> Turn, E: Fn(&S::State) -> Option<i32>> AlphaBeta<S, T, E> {
    fn new(game: S, turn_of: T, ending: E) -> Self {
        AlphaBeta { game, turn_of, ending, bounds: FxHashMap::default() }
    }

    fn score(&mut self, state: &S::State, alpha: i32, beta: i32) -> i32 {
        if let Some(score) = (self.ending)(state) {
            return score;
        }
        let (low, high) = self.bounds.get(state).copied().unwrap_or((-FAR, FAR));
        if low >= beta || low == high {
            return low;
        } else if high <= alpha {
            return high;
        }
        let (alpha, beta, mut best) = (alpha.max(low), beta.min(high), -FAR);
        let mut moves = SmallVec::<[_; 16]>::new();
        self.game.successors(state, |step, next| moves.push(((self.turn_of)(step), next)));
        for (turn, next) in moves {
            let alpha = alpha.max(best);
            best = best.max(match turn {
                Turn::Ends(points) => points - self.score(&next, points - beta, points - alpha),
                Turn::Continues(points) => {
                    points + self.score(&next, alpha - points, beta - points)
                }
            });
            if best >= beta {
                break;
            }
        }
        let low = if best > alpha { best } else { low };
        self.bounds.insert(state.clone(), (low, if best < beta { best } else { high }));
        best
    }
}
