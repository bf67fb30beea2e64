//! Layers wide enough that threads do nearly all the work, and the table grows under them.

use super::{Form, StateOf, Text, Unpacked};
use crate::sparse::Search;
use crate::tests::closures::{goal_test, Goal};
use crate::tests::graph::Graph;
use crate::Error;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::LazyLock;

/// Fourteen of them. A move flips one.
static SWITCHES: LazyLock<Graph> =
    LazyLock::new(|| Graph::listing(1 << 14, |on| (0..14).map(move |bit| (on ^ 1 << bit, 1))));

#[test]
fn rounds_are_kept_and_give_the_first_goal() {
    let calls = AtomicU32::new(0);
    let counted = Unpacked::<u32> { calls: Some(&calls), ..Unpacked::new(&SWITCHES) };
    let mut search = Search::new(counted).with_threads(2);
    (search.budget.tuning.task_length, search.budget.tuning.shared_width) = (1024, 8);
    let binomials = [1, 14, 91, 364, 1001, 2002, 3003, 3432, 3003, 2002, 1001, 364, 91, 14, 1];
    assert_eq!(search.layer_sizes([0]).unwrap(), binomials);
    assert!(calls.load(Relaxed) < (1 << 14) * 9 / 8, "a round that is undone expands twice");
    for goal in [0x007F, 0x1555, 0x2AAA, 0x3F80, 0x3C07] {
        let path = search.path([0], goal_test(&|&on| on == goal)).unwrap().unwrap();
        let flips = (0..14).filter(|bit| goal >> bit & 1 == 1).map(|bit| (bit, 1));
        assert_eq!(path.moves(), Vec::from_iter(flips));
        assert_eq!(search.path_between(0, goal), Ok(Some(path)));
    }
}

/// A few moves from each of `count` states, to anywhere. Most successors are then met by several tasks.
pub fn check_scattered<T: Form>(state_of: StateOf<T>, seed: u64, count: u32) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let most_moves = rng.usize(3..9);
    let moves: Vec<Vec<u32>> = (0..count)
        .map(|_| (0..rng.usize(1..most_moves)).map(|_| rng.u32(..count)).collect())
        .collect();
    let (mut order, mut parents) = (vec![0], vec![None; count as usize]);
    for head in 0..count as usize {
        let Some(&state) = order.get(head) else { break };
        for &next in &moves[state as usize] {
            if next != 0 && parents[next as usize].is_none() {
                parents[next as usize] = Some(state);
                order.push(next);
            }
        }
    }
    let graph = Graph::listing(count, |state| moves[state as usize].iter().map(|&next| (next, 1)));
    let mut search =
        Search::new(Unpacked { state_of, ..Unpacked::new(&graph) }).with_threads(rng.usize(2..5));
    let tuning = &mut search.budget.tuning;
    (tuning.task_length, tuning.shared_width) = (64 << rng.u32(..3), 8);
    let (mut layers, mut met) = (search.layers([state_of(0)]).unwrap(), vec![0]);
    while layers.advance().unwrap() {
        met.extend(layers.states().map(T::number));
    }
    assert_eq!(met, order, "seed {seed}");
    drop(layers);
    let goals = &order[rng.usize(..order.len())..];
    let is_goal: Goal<T> = &|state| goals.iter().step_by(40).any(|&goal| goal == state.number());
    let path = search.path([state_of(0)], is_goal).unwrap().unwrap();
    let ancestry = std::iter::successors(Some(goals[0]), |&state| parents[state as usize]);
    assert!(path.states().iter().rev().map(T::number).eq(ancestry), "seed {seed}");
}

#[test]
fn states_met_by_several_tasks_keep_the_order_of_a_queue() {
    for seed in 0..20 {
        check_scattered(u32::of, seed, 6000);
        check_scattered(Text::of, seed, 2000);
        check_scattered(Text::colliding, seed, 1500);
    }
}

/// The switches, on short tasks. The symmetry is none, but makes the search keep real states.
fn switches(threads: usize) -> Search<Unpacked<'static, u32>, fn(&u32) -> u32> {
    let mut search = Search::new(Unpacked::new(&SWITCHES))
        .with_symmetry::<fn(&u32) -> u32>(|&on| !on)
        .with_threads(threads);
    (search.budget.tuning.task_length, search.budget.tuning.shared_width) = (128, 8);
    search
}

/// One thread asks about each state once, and tasks each ask about those that they share.
#[test]
fn rounds_run_with_and_without_a_memory_limit() {
    let searches = [switches(1), switches(2), switches(2).with_memory_limit(2 << 20)];
    let [alone, free, limited] = searches.map(|mut search| {
        search.budget.tuning.skips_samples = true;
        let asked = AtomicU32::new(0);
        let is_goal: Goal<u32> = &|_| asked.fetch_add(1, Relaxed) == u32::MAX;
        assert_eq!(search.distance([0], is_goal), Ok(None));
        asked.into_inner()
    });
    assert!(alone == 1 << 14 && free.min(limited) > alone + 500, "{free} {limited}");
}

#[test]
fn memory_limit_strikes_between_rounds_as_on_one_thread() {
    let mut refusals = 0;
    for limit in (0..24).map(|step| 20_000 + step * 15_000) {
        let [alone, shared] = [1, 2].map(|threads| {
            match switches(threads).with_memory_limit(limit).layer_sizes([0]) {
                Err(Error::MemoryLimit { needed, progress, .. }) => Err((needed, progress.depth)),
                sizes => Ok(sizes.unwrap()),
            }
        });
        assert_eq!(alone, shared, "{limit}");
        refusals += usize::from(alone.is_err());
    }
    assert!((5..24).contains(&refusals));
}

/// A few thousand of these fill many pages.
impl Form for [u32; 1024] {
    fn of(number: u32) -> Self {
        [number; 1024]
    }

    fn number(&self) -> u32 {
        self[1023]
    }
}

#[test]
fn pages_taken_ahead_hold_no_states() {
    check_scattered(<[u32; 1024]>::of, 1, 5000);
}
