//! The packed `outcome_table` against plain iteration, on random games.

use super::closures::{packed_ending, NO_PACKED_ENDING};
use super::graph::{forced_top_down, Graph, Move};
use crate::{Error, Outcome, Predecessors, Search, Space};
use fastrand::Rng;
use std::ops::ControlFlow::Break;
use Outcome::{Draw, Loss, Win};

pub struct Game {
    pub graph: Graph,
    pub endings: Vec<Option<Outcome>>,
    /// By the definition, applied until nothing changes.
    pub outcomes: Vec<Outcome>,
    /// Each predecessor is emitted so many times for each move, or if this is zero, once in all.
    repeats: usize,
}

impl Game {
    pub fn random(rng: &mut Rng) -> Game {
        let size = [1, 2, 5, 9, 30, 64, 65, 300, 300, 1000][rng.usize(..10)]
            * if rng.u8(..60) == 0 { 20 } else { 1 };
        Game::of_size(rng, size)
    }

    pub fn of_size(rng: &mut Rng, size: u32) -> Game {
        let (reach, degree) = ([4, 30, size][rng.usize(..3)], rng.usize(2..6));
        let moves = (0..size).map(|state| {
            let count = if rng.u8(..100) == 0 { 300 } else { rng.usize(..=degree) };
            (0..count)
                .map(|_| {
                    (
                        (state + 1 + 40 * size
                            - rng.u32(..=reach + count as u32 / 8).min(40 * size))
                            % size,
                        1,
                    )
                })
                .collect()
        });
        let graph = Graph::new(moves.collect());
        let depths =
            [&[0][..], &[0, 1, 2, 7], &[0, 253, 254, 70_000, u32::MAX - 30_000]][rng.usize(..3)];
        let mut any = |_| {
            let depth = depths[rng.usize(..depths.len())];
            [Win(depth), Win(depth), Loss(depth), Draw].get(rng.usize(..20)).copied()
        };
        let endings = Vec::from_iter((0..size).map(&mut any));
        Game { outcomes: iterated(&graph, &endings), graph, endings, repeats: rng.usize(..3) }
    }

    pub fn best_move(&self, state: u32) -> Option<(Move, u32)> {
        let moves = self.graph.moves[state as usize].iter().enumerate();
        let keeps_outcome =
            |next: u32| match (self.outcomes[state as usize], self.outcomes[next as usize]) {
                (Win(own), Loss(depth)) | (Loss(own), Win(depth)) => own == depth + 1,
                (own, other) => own == Draw && other == Draw,
            };
        let mut best =
            moves.filter(|it| self.endings[state as usize].is_none() && keeps_outcome(it.1 .0));
        best.next().map(|(place, &(next, cost))| ((place, cost), next))
    }
}

/// Each round decides the positions of the least depth that any would have.
fn iterated(graph: &Graph, endings: &[Option<Outcome>]) -> Vec<Outcome> {
    let mut known = endings.to_vec();
    loop {
        let proposed =
            (0..known.len()).filter(|&state| known[state].is_none()).filter_map(|state| {
                let children = || graph.moves[state].iter().map(|&(next, _)| known[next as usize]);
                let loss = children()
                    .filter_map(
                        |it| if let Some(Loss(depth)) = it { Some(depth + 1) } else { None },
                    )
                    .min();
                let wins = || {
                    children().try_fold(0, |most, it| {
                        if let Some(Win(depth)) = it {
                            Some(most.max(depth + 1))
                        } else {
                            None
                        }
                    })
                };
                loss.map(|depth| (depth, state, Win(depth)))
                    .or_else(|| wins().map(|depth| (depth, state, Loss(depth))))
            });
        let proposed = Vec::from_iter(proposed);
        let Some(least) = proposed.iter().map(|it| it.0).min() else {
            return known.into_iter().map(|outcome| outcome.unwrap_or(Draw)).collect();
        };
        proposed.into_iter().filter(|it| it.0 == least).for_each(|it| known[it.1] = Some(it.2));
    }
}

impl Space for Game {
    type Move = Move;

    fn state_count(&self) -> u64 {
        self.graph.state_count()
    }

    fn successors(&self, state: u32, emit: impl FnMut(Move, u32)) {
        assert_eq!(self.endings[state as usize], None);
        self.graph.successors(state, emit);
    }
}

impl Predecessors for Game {
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        assert_ne!(self.outcomes[state as usize], Draw);
        let mut latest = None;
        self.graph.predecessors(state, |previous| {
            let is_new = latest.replace(previous) != Some(previous);
            (0..self.repeats.max(is_new.into())).for_each(|_| emit(previous));
        });
    }
}

pub fn for_random_games(rounds: u64, check: impl Fn(&Game, &mut Rng)) {
    for seed in 0..rounds {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        check(&Game::random(&mut rng), &mut rng);
    }
}

pub fn check(game: &Game) {
    for mut search in forced_top_down(game) {
        let table =
            search.outcome_table(packed_ending(&|state| game.endings[state as usize])).unwrap();
        for (state, &outcome) in (0..).zip(&game.outcomes) {
            assert_eq!(table.outcome(state), Some(outcome), "state {state}");
            assert_eq!(table.best_move(game, state), game.best_move(state));
        }
        let past = game.outcomes.len() as u32;
        assert_eq!((table.outcome(past), table.best_move(game, past)), (None, None));
    }
}

#[test]
fn every_engine_agrees_with_iteration() {
    for_random_games(400, |game, _| check(game));
}

/// One task has more states, and more moves to them, than its lists hold.
#[test]
fn dense_plies_agree_with_iteration() {
    let (width, mut rng) = (1500u32, Rng::with_seed(1));
    for repeats in 0..3 {
        let mut moves = |state| match state / width {
            0 => Vec::new(),
            ply => Vec::from_iter((0..12).map(|_| ((ply - 1) * width + rng.u32(..width), 1))),
        };
        let graph = Graph::new((0..3 * width).map(&mut moves).collect());
        let rare = [Win(2), Loss(0), Draw];
        let mut ending = || rare.get(rng.usize(..60)).copied().unwrap_or(Win(0));
        let endings = Vec::from_iter((0..3 * width).map(|state| (state < width).then(&mut ending)));
        check(&Game { outcomes: iterated(&graph, &endings), graph, endings, repeats });
    }
}

#[test]
fn limit_gives_an_error_or_the_whole_table() {
    for_random_games(150, |game, rng| {
        let (depth, bytes) = (rng.u32(..12), rng.u64(3000..9000));
        let deepest = game.outcomes.iter().filter_map(|outcome| outcome.depth()).max();
        let ask = |mut search: Search<&Game>| {
            let table =
                search.outcome_table(packed_ending(&|state| game.endings[state as usize]))?;
            assert!((0..).zip(&game.outcomes).all(|(state, &it)| table.outcome(state) == Some(it)));
            Ok(())
        };
        let search = || Search::new(game);
        let too_deep = matches!(ask(search().with_max_depth(depth)), Err(Error::DepthLimit { .. }));
        assert_eq!(too_deep, deepest > Some(depth));
        assert!(matches!(
            ask(search().with_memory_limit(bytes)),
            Ok(()) | Err(Error::MemoryLimit { .. })
        ));
        assert!(matches!(ask(search().with_memory_limit(2000)), Err(Error::MemoryLimit { .. })));
        assert!(matches!(ask(search().with_progress(|_| Break(()))), Err(Error::Cancelled { .. })));
    });
}

#[test]
fn depth_past_32_bits_and_states_out_of_range_are_errors() {
    let graph = &Graph::new(vec![vec![], vec![(0, 1)]]);
    let won_in = |depth| {
        Search::new(graph).outcome_table(packed_ending(&|state| (state == 0).then_some(Win(depth))))
    };
    let table = won_in(u32::MAX);
    assert!(matches!(table, Err(Error::DepthLimit { limit: u32::MAX, .. })));
    let table = won_in(u32::MAX - 1);
    assert_eq!(table.unwrap().outcome(1), Some(Loss(u32::MAX)));
    let astray = &Graph::new(vec![vec![], vec![(0, 1), (7, 1)]]);
    for mut search in forced_top_down(astray) {
        assert!(matches!(
            search.outcome_table(NO_PACKED_ENDING),
            Err(Error::OutOfRange { state: 7, .. })
        ));
    }
    for mut search in forced_top_down(&crate::Backwards(astray)) {
        for ending in [Loss(0), Win(0)] {
            let table =
                search.outcome_table(packed_ending(&|state| (state == 1).then_some(ending)));
            assert!(matches!(table, Err(Error::OutOfRange { state: 7, .. })));
        }
    }
}

#[test]
fn large_game_with_a_move_past_its_last_state_is_an_error() {
    let line = &Graph::new((1..=100_000).map(|next| vec![(next, 1)]).collect());
    let table = Search::new(line).outcome_table(NO_PACKED_ENDING);
    assert!(matches!(table, Err(Error::OutOfRange { state: 100_000, .. })));
}

/// Few states in a ply, and hundreds of moves from each. By Bouton's rule, equal heaps lose.
#[test]
fn nim_with_two_long_heaps_follows_the_theory() {
    let size = 160;
    let moves = |state: u32| {
        let first = (1..=state / size).map(|taken| state - taken * size);
        first.chain(state - state % size..state).map(|next| (next, 1)).collect()
    };
    let nim = &Graph::new((0..size * size).map(moves).collect());
    let table = Search::new(nim).outcome_table(NO_PACKED_ENDING).unwrap();
    for state in 0..size * size {
        let (first, second) = (state / size, state % size);
        let expected =
            if first == second { Loss(2 * first) } else { Win(2 * first.min(second) + 1) };
        assert_eq!(table.outcome(state), Some(expected), "heaps of {first} and {second}");
    }
}

/// A line of positions, and last a hub with a move to each that is won.
pub fn line_with_hub(length: u32) -> Graph {
    let line = (0..length).map(|state| Vec::from_iter(state.checked_sub(1).map(|next| (next, 1))));
    Graph::new(line.chain([(1..length).step_by(2).map(|next| (next, 1)).collect()]).collect())
}

/// How often the moves of the states from a first one on were asked for.
fn expansions(watched: &Graph, first: u32) -> u32 {
    let [expanded, _] = watched.take_asked();
    expanded.into_iter().filter(|&state| state >= first).count() as u32
}

#[test]
fn long_game_with_a_hub_is_expanded_a_few_times() {
    let game = line_with_hub(400_000).watched();
    let table = Search::new(&game).outcome_table(NO_PACKED_ENDING).unwrap();
    assert_eq!(table.outcome(400_000), Some(Loss(400_000)));
    assert!(expansions(&game, 400_000) < 10);
}

/// Ten plies of 10,000 states, each with two moves to the ply before.
#[test]
fn exact_counts_spare_a_second_look_and_every_ply_gives_its_memory_back() {
    let (width, count) = (10_000, 100_000);
    let moves = |state: u32| match state / width {
        0 => Vec::new(),
        ply => Vec::from([0, 1].map(|by| ((ply - 1) * width + (state + by) % width, 1))),
    };
    let (graph, mut kept) = (&Graph::new((0..count).map(moves).collect()), Vec::new());
    for (threads, thin_width) in [(1, 0), (2, 0), (1, usize::MAX)] {
        let game = graph.watched();
        let mut search = Search::new(&game).with_threads(threads);
        let tuning = &mut search.budget.tuning;
        (tuning.thin_width, tuning.shared_width, tuning.ply_blocks) = (thin_width, 0, 16);
        let table = search.outcome_table(NO_PACKED_ENDING).unwrap();
        assert_eq!((table.outcome(80_000), table.outcome(90_000)), (Some(Loss(8)), Some(Win(9))));
        assert!(search.progress().expanded >= 2 * u64::from(count) - u64::from(width));
        assert!(thin_width > 0 || expansions(&game, 0) < count + count / 20);
        kept.push(search.budget.reserved());
    }
    assert_eq!(kept, [kept[0]; 3]);
}

#[test]
fn draw_with_no_won_child_gets_no_second_look() {
    let count = 200_000;
    let graph = &Graph::new((1..=count).map(|next| vec![(next % count, 1)]).collect());
    let game = graph.watched();
    assert_eq!(Search::new(&game).outcome_table(NO_PACKED_ENDING).unwrap().outcome(7), Some(Draw));
    assert!(expansions(&game, 0) < count + count / 40);
}

#[test]
fn best_move_is_none_outside_the_space_that_is_given() {
    let table = Search::new(&line_with_hub(9)).outcome_table(NO_PACKED_ENDING).unwrap();
    assert_eq!(table.best_move(&Graph::new(vec![vec![], vec![(0, 1)]]), 2), None);
}
