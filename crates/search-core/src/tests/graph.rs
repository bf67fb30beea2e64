//! Random directed graphs, and the settings that force each engine on them.

use crate::budget::Tuning;
use crate::{Predecessors, Search, Space};
use fastrand::Rng;
use std::sync::Mutex;

/// A move is its place among the state's moves, with a cost.
pub type Move = (usize, u32);

pub struct Graph {
    pub moves: Vec<Vec<(u32, u32)>>,
    sources: Vec<Vec<u32>>,
    /// Whether the block method gathers successors into words.
    pub blocks: bool,
    /// The states that have no entry in `moves` are never reached.
    pub state_count: u64,
    /// The states whose successors and predecessors have been asked for, if the graph is watched.
    asked: Option<[Mutex<Vec<u32>>; 2]>,
}

/// Both sides of a word, of a chunk, and of several tasks.
const SIZES: [u32; 15] = [1, 2, 3, 7, 20, 63, 64, 65, 129, 700, 4095, 4096, 4097, 12_289, 24_577];

impl Graph {
    pub fn new(moves: Vec<Vec<(u32, u32)>>) -> Graph {
        let mut sources = vec![Vec::new(); moves.len()];
        for (state, moves) in (0..).zip(&moves) {
            for &(next, _) in moves {
                if let Some(list) = sources.get_mut(next as usize) {
                    list.push(state);
                }
            }
        }
        Graph { state_count: moves.len() as u64, moves, sources, blocks: false, asked: None }
    }

    /// The states up to `size`, each with the `(next state, cost)` that `moves` gives.
    pub fn listing<I: IntoIterator<Item = (u32, u32)>>(
        size: u32,
        moves: impl Fn(u32) -> I,
    ) -> Graph {
        Graph::new((0..size).map(|state| Vec::from_iter(moves(state))).collect())
    }

    /// Short hops make deep graphs with many ties, self-loops and parallel moves; long ones and the
    /// odd hub make layers that swell and shrink.
    pub fn random(rng: &mut Rng) -> Graph {
        // The two largest take most of the time, so they come half as often.
        let size = SIZES[rng.usize(..2 * SIZES.len() - 2) % SIZES.len()];
        let reach = [3, 40, size][rng.usize(..3)];
        let degree = rng.usize(2..6);
        let moves = (0..size).map(|state| {
            let (count, reach) =
                if rng.u32(..400) == 0 { (300, size) } else { (rng.usize(..=degree), reach) };
            let cost = |rng: &mut Rng| [0, 1, 1, 2, 5, 1000, u32::MAX][rng.usize(..7)];
            (0..count).map(|_| ((state + size - 1 + rng.u32(..=reach)) % size, cost(rng))).collect()
        });
        Graph { blocks: size % 2 == degree as u32 % 2, ..Graph::new(moves.collect()) }
    }

    pub fn some_states(&self, rng: &mut Rng) -> Vec<u32> {
        let count = [0, 1, 1, 1, 1, 2, 3, 9][rng.usize(..8)];
        (0..count).map(|_| self.any_state(rng)).collect()
    }

    /// A copy that notes what it is asked. A wrapper type would compile the engines a second time.
    pub fn watched(&self) -> Graph {
        let (moves, sources) = (self.moves.clone(), self.sources.clone());
        Graph { moves, sources, asked: Some(Default::default()), ..*self }
    }

    /// The states whose successors, and those whose predecessors, were asked for since this was last
    /// called, once for each time.
    pub fn take_asked(&self) -> [Vec<u32>; 2] {
        let asked = self.asked.as_ref().expect("a watched graph");
        asked.each_ref().map(|states| std::mem::take(&mut *states.lock().unwrap()))
    }

    #[inline(never)]
    fn moves_of(&self, state: u32) -> &[(u32, u32)] {
        if let Some([forwards, _]) = &self.asked {
            forwards.lock().unwrap().push(state);
        }
        &self.moves[state as usize]
    }

    #[inline(never)]
    fn sources_of(&self, state: u32) -> &[u32] {
        if let Some([_, backwards]) = &self.asked {
            backwards.lock().unwrap().push(state);
        }
        &self.sources[state as usize]
    }

    pub fn any_state(&self, rng: &mut Rng) -> u32 {
        rng.u32(..self.moves.len() as u32)
    }
}

impl Space for Graph {
    type Move = Move;

    fn state_count(&self) -> u64 {
        self.state_count
    }

    fn successors(&self, state: u32, mut emit: impl FnMut(Move, u32)) {
        for (place, &(next, cost)) in self.moves_of(state).iter().enumerate() {
            emit((place, cost), next);
        }
    }

    fn block_successors(&self, block: u32, states: u64, mut emit: impl FnMut(u32, u64)) {
        let mut pending = (u32::MAX, 0);
        for bit in (0..64).filter(|bit| states >> bit & 1 == 1) {
            for &(next, _) in self.moves_of(block * 64 + bit) {
                if !self.blocks || next / 64 != pending.0 {
                    emit(pending.0, pending.1);
                    pending = (next / 64, 0);
                }
                pending.1 |= 1 << (next % 64);
            }
        }
        emit(pending.0, pending.1);
    }
}

impl Predecessors for Graph {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        self.sources_of(state).iter().copied().for_each(emit);
    }
}

/// A search for each way through the engines: the queue alone, dense alone, and changing between
/// them; with and without threads, bottom-up layers, shared batches and a meeting that gives up.
pub fn forced<S: Predecessors>(space: &S) -> Vec<Search<&S>> {
    let bottom_up =
        forced_top_down(space).into_iter().zip([0, u64::MAX, u64::MAX, 40, 1]).skip(1).map(
            |(mut search, unseen_per_state)| {
                search.budget.tuning.unseen_per_state = unseen_per_state;
                search.with_bottom_up()
            },
        );
    forced_top_down(space).into_iter().chain(bottom_up).collect()
}

pub fn forced_top_down<S: Space>(space: &S) -> Vec<Search<&S>> {
    let settings = [
        (usize::MAX, 1, usize::MAX, 0),
        (0, 1, 0, u64::MAX),
        (0, 3, 40, 0),
        (9, 2, usize::MAX, u64::MAX),
        (70, 1, 500, 8),
    ];
    let search = |(thin_width, threads, meet_length, states_per_pair)| {
        let mut search = Search::new(space).with_threads(threads);
        search.budget.tuning = Tuning {
            thin_width,
            states_per_chunk: [thin_width % 4; 2],

            corridor_depth: if thin_width == 0 { u32::MAX } else { 0 },
            shared_width: 3,
            tasks: 1 + threads,
            ply_blocks: if threads > 1 { 1 } else { 256 },
            meet_length,
            states_per_pair,
            queue_slack: thin_width.min(1 << 15),
            ..Tuning::default()
        };
        search
    };
    settings.into_iter().map(search).collect()
}

/// Runs `check` on `rounds` graphs, each from its own seed.
pub fn for_random_graphs(rounds: u64, check: impl Fn(&Graph, &mut Rng)) {
    for seed in 0..rounds {
        // Shown only when the test fails.
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        check(&Graph::random(&mut rng), &mut rng);
    }
}
