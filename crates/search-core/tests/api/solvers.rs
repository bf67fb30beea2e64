//! The solvers on random games, beside `outcome_table` and plain minimax.

use fastrand::Rng;
use search_core::sparse::{Search, Space, Symmetry};
use search_core::{Error, Outcome, Turn};
use std::ops::RangeInclusive;

/// A node of the game, and which of its two mirror images this is.
type State = (u32, bool);

struct Node {
    moves: Vec<(Turn, u32, bool)>,
    score: Option<i32>,
    outcome: Option<Outcome>,
}

struct Game(Vec<Node>);

impl Space for Game {
    type State = State;
    type Move = (usize, Turn);

    /// A mirror image has the same moves, in the reverse order.
    fn successors(&self, &(node, is_mirrored): &State, mut emit: impl FnMut(Self::Move, State)) {
        let Node { moves, score, .. } = &self.0[node as usize];
        assert!(score.is_none(), "the moves of a position that has ended");
        for place in 0..moves.len() {
            let (turn, next, flips) =
                moves[if is_mirrored { moves.len() - 1 - place } else { place }];
            emit((place, turn), (next, is_mirrored ^ flips));
        }
    }
}

impl Game {
    /// Moves lead to earlier nodes, but for one in `cycles` if that is given.
    fn random(rng: &mut Rng, size: u32, cycles: Option<u32>) -> Game {
        // Past 16 moves, the solver asks the table in several batches.
        let widest = if size < 200 && size % 3 == 0 { 40 } else { 14 };
        let (width, reach) = (rng.usize(2..=widest), rng.u32(size / 5 + 1..=size / 2 + 1));
        let (most, extra_turns) = ([0, 2, 1000][rng.usize(..3)], [0, 0, 3, 10][rng.usize(..4)]);
        let node = |node: u32| {
            let count = if node == 0 { 0 } else { rng.usize(..=width) };
            let mut moves = Vec::new();
            for _ in 0..count {
                let turn = if rng.u8(..10) < extra_turns { Turn::Continues } else { Turn::Ends };
                let next = match cycles {
                    Some(share) if rng.u32(..share) == 0 => rng.u32(..size),
                    _ => rng.u32(node.saturating_sub(reach)..node),
                };
                moves.push((turn(rng.i32(-most..=most)), next, rng.bool()));
            }
            let depth = [0, 0, 0, 1, 7][rng.usize(..5)];
            let outcome =
                [Outcome::Win(depth), Outcome::Loss(depth), Outcome::Draw][rng.usize(..3)];
            let ends = rng.u8(..12) == 0;
            Node { moves, score: ends.then(|| rng.i32(-9..=9)), outcome: ends.then_some(outcome) }
        };
        Game((0..size).map(node).collect())
    }

    fn starts(&self, rng: &mut Rng) -> Vec<State> {
        let size = self.0.len() as u32;
        Vec::from_iter((0..6).map(|_| (rng.u32(size / 2..size), rng.bool())))
    }

    fn ending(&self) -> impl Fn(&State) -> Option<i32> + Sync + '_ {
        |state| self.0[state.0 as usize].score
    }

    /// Each node's score. There must be no cycle.
    fn minimax(&self) -> Vec<i32> {
        let mut scores = Vec::new();
        for node in &self.0 {
            let best = node.moves.iter().map(|&(turn, next, _)| worth(turn, scores[next as usize]));
            scores.push(node.score.or(best.max()).unwrap_or(0));
        }
        scores
    }
}

fn turn_of((_, turn): (usize, Turn)) -> Turn {
    turn
}

fn worth(turn: Turn, next: i32) -> i32 {
    match turn {
        Turn::Ends(points) => points - next,
        Turn::Continues(points) => points + next,
    }
}

/// Plain, on two threads, and each of those with a table that overflows.
fn searches(game: &Game) -> [Search<&Game>; 4] {
    let search = |threads| Search::new(game).with_threads(threads);
    let small = 80_000;
    [
        search(1),
        search(2),
        search(1).with_memory_limit(small),
        search(2).with_memory_limit(3 * small),
    ]
}

fn mirrored(search: Search<&Game>) -> Search<&Game, impl Fn(&State) -> State + Sync> {
    // No node has this number, so the rules would panic if they were shown a representative.
    search.with_symmetry(|&(node, _)| (!node, false))
}

/// Most are small. The rest are large enough for threads, trials and a full table.
fn for_games(count: u64, cycles: Option<u32>, check: impl Fn(&Game, &mut Rng)) {
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let size = if seed % 10 == 9 { rng.u32(4000..9000) } else { rng.u32(1..200) };
        check(&Game::random(rng, size, cycles), rng);
    }
}

/// Returns how many queries ended in a cycle.
fn check_outcomes<Y: Symmetry<State>>(
    mut search: Search<&Game, Y>,
    game: &Game,
    starts: &[State],
) -> usize {
    let ending = |state: &State| game.0[state.0 as usize].outcome;
    let mut plain = Search::new(game);
    let table = plain.outcome_table(starts.iter().copied(), ending).unwrap();
    let mut solver = search.outcome_solver(ending);
    let mut cycles = 0;
    for start in starts {
        let outcome = table.outcome(start).unwrap();
        for agrees in [
            solver.wins(start).map(|wins| wins == matches!(outcome, Outcome::Win(_))),
            solver.outcome(start).map(|found| found == outcome),
            solver.best_move(start).map(|found| found == table.best_move(start)),
        ] {
            assert!(matches!(agrees, Ok(true) | Err(Error::Cycle)), "{start:?}: {agrees:?}");
            cycles += usize::from(agrees.is_err());
        }
    }
    cycles
}

#[test]
fn outcomes_are_those_of_the_table() {
    for_games(200, None, |game, rng| {
        let starts = game.starts(rng);
        for (plain, other) in searches(game).into_iter().zip(searches(game)) {
            assert_eq!(check_outcomes(plain, game, &starts), 0);
            assert_eq!(check_outcomes(mirrored(other), game, &starts), 0);
        }
    });
}

#[test]
fn games_that_repeat_give_the_right_outcome_or_a_cycle() {
    let (cycles, queries) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_games(200, Some(5), |game, rng| {
        let starts = game.starts(rng);
        let [one, two, ..] = searches(game);
        let met = check_outcomes(one, game, &starts) + check_outcomes(mirrored(two), game, &starts);
        cycles.set(cycles.get() + met);
        queries.set(queries.get() + 2 * 3 * starts.len());
    });
    assert!((1..queries.get() / 3).contains(&cycles.get()), "{cycles:?} of {queries:?}");
}

fn check_scores<Y: Symmetry<State>>(mut search: Search<&Game, Y>, game: &Game, rng: &mut Rng) {
    let scores = game.minimax();
    let slack = [0, 1, 5, 1 << 20][rng.usize(..4)];
    let bounds = |&(node, _): &State| -> RangeInclusive<i32> {
        assert!(game.0[node as usize].score.is_none(), "the bounds of a position that has ended");
        let (score, mut own) = (scores[node as usize], Rng::with_seed(node.into()));
        score - own.i32(0..=slack)..=score + own.i32(0..=slack)
    };
    let best_move = |start: &State| {
        let mut moves = Vec::new();
        if game.ending()(start).is_none() {
            game.successors(start, |step, next| moves.push((step, next)));
        }
        let score = scores[start.0 as usize];
        moves.into_iter().find(|&((_, turn), next)| worth(turn, scores[next.0 as usize]) == score)
    };
    macro_rules! check {
        ($solver:expr) => {{
            let mut solver = $solver;
            for start in &game.starts(rng) {
                let (score, offset) = (scores[start.0 as usize], rng.i32(-1..=2));
                assert_eq!(solver.reaches(start, score + offset), Ok(offset <= 0));
                assert_eq!(solver.score(start), Ok(score));
                assert_eq!(solver.best_move(start), Ok(best_move(start)));
            }
        }};
    }
    check!(search.score_solver(turn_of, game.ending()));
    check!(search.score_solver(turn_of, game.ending()).with_bounds(bounds));
}

#[test]
fn scores_are_those_of_minimax() {
    for_games(200, None, |game, rng| {
        searches(game).into_iter().for_each(|search| check_scores(search, game, rng));
    });
}

#[test]
fn scores_under_symmetry_are_those_of_minimax() {
    for_games(200, None, |game, rng| {
        searches(game).into_iter().for_each(|search| check_scores(mirrored(search), game, rng));
    });
}

#[test]
fn maximum_depth_gives_the_right_score_or_its_error() {
    let stopped = std::cell::Cell::new(0);
    for_games(100, None, |game, rng| {
        let (scores, limit) = (game.minimax(), rng.u32(..12));
        let mut search = Search::new(game).with_max_depth(limit).with_threads(2);
        let mut solver = search.score_solver(turn_of, game.ending());
        for start in &game.starts(rng) {
            match solver.score(start) {
                Err(Error::DepthLimit { .. }) if limit < start.0 => stopped.set(stopped.get() + 1),
                score => assert_eq!(score, Ok(scores[start.0 as usize])),
            }
        }
    });
    assert!((1..500).contains(&stopped.get()), "{stopped:?}");
}
