//! What is measured, and beside what.

use fastrand::Rng;
use trials::inputs::{fifteens, lights, pairs, room, scrambles, vault, Crew};

const PATHFINDING: (&str, &str) = ("`pathfinding`", "Pathfinding");
const TEXTBOOK: (&str, &str) = ("textbook", "Textbook");
const BY_HAND: (&str, &str) = ("by hand", "Textbook");
const RECURSION: (&str, &str) = ("recursion", "Textbook");
const SPARSE: (&str, &str) = ("our sparse search", "Sparse");
const CURSOR: (&str, &str) = ("our `layers`", "Cursor");
const THROUGH_GRAPH: (&str, &str) = ("our `graph`", "ThroughGraph");
const FLAGS: (&str, &str) = ("`Vec<bool>`", "Textbook");
const HASH_SET: (&str, &str) = ("`FxHashSet`", "Textbook");
const TWO_THREADS: (&str, &str) = ("two threads", "TwoThreads");
const SUCCESSORS: (&str, &str) = ("successors only", "SuccessorsOnly");

/// The rows that the README repeats, each with its strongest rival.
pub const HEADLINES: &[&str] = &[
    "Grid: `path`, 1000×1000, ten walls may be broken",
    "Grid: `cheapest_path`, 1000×1000, costs 1 to 9",
    "Sparse grid: `cheapest_path`, 1000×1000, costs 1 to 9",
    "dslr, 10,000 pairs",
    "keymaze, 1000×1000",
    "Rubik's corners",
    "Sparse: 15-puzzle in a `u64`, 12 million states",
    "Sparse: 1,728 states, 1,000 times",
    "Guided: `idastar`, 15-puzzle",
];

/// What stands beside a row for scale, and is no rival.
pub const YARDSTICKS: [&str; 2] = [TWO_THREADS.0, SUCCESSORS.0];

const SPARSE_ROUNDS: usize = 11;

type Input = fn(&mut Rng) -> String;

pub struct Contender {
    /// An executable of the workspace, and its arguments.
    pub command: String,
    input: Input,
}

impl Contender {
    pub fn program(&self) -> &str {
        self.command.split(' ').next().unwrap_or_default()
    }

    pub fn input(&self) -> String {
        (self.input)(&mut Rng::with_seed(1))
    }
}

pub struct Row {
    pub name: &'static str,
    pub ours: Contender,
    pub rivals: Vec<(&'static str, Contender)>,
    pub min_rounds: usize,
}

fn alone(name: &'static str, command: &str, input: Input) -> Row {
    let ours = Contender { command: command.to_owned(), input };
    Row { name, ours, rivals: Vec::new(), min_rounds: 3 }
}

fn beside_textbook(name: &'static str, problem: &str, input: Input) -> Row {
    alone(name, problem, input).beside("textbook", &format!("textbook {problem}"), input)
}

/// For work that no textbook solver finishes, a fixed job serves as a clock.
fn beside_clock(name: &'static str, command: &str, input: Input) -> Row {
    alone(name, command, input).beside("the clock", "textbook dslr", |rng| pairs(1000, rng))
}

fn one_thread(name: &'static str, work: &str, others: &[(&'static str, &str)]) -> Row {
    laps(name, work, "OneThread", others)
}

/// These wait for memory, whose speed on a shared machine swings too widely for a median of three.
fn sparse(name: &'static str, work: &str, others: &[(&'static str, &str)]) -> Row {
    Row { min_rounds: SPARSE_ROUNDS, ..one_thread(name, work, others) }
}

/// These take turns with nothing between them. What fresh memory costs depends on the process that
/// ran before, so a third contender would favour one of the two.
fn two_threads(name: &'static str, work: &str) -> Row {
    Row {
        min_rounds: SPARSE_ROUNDS,
        ..laps(name, work, "TwoThreads", &[("one thread", "OneThread")])
    }
}

fn laps(name: &'static str, work: &str, ours: &str, others: &[(&'static str, &str)]) -> Row {
    let row = alone(name, &format!("lap {work} {ours}"), nothing);
    others.iter().fold(row, |row, (label, method)| {
        row.beside(label, &format!("lap {work} {method}"), nothing)
    })
}

/// `bundle` is the bench `contest` as one file, built with `rustc -O`.
fn bundled(name: &'static str, work: &str) -> Row {
    let row = alone(name, &format!("bundle {work}"), nothing);
    Row { min_rounds: 5, ..row.beside("the library", &format!("contest {work}"), nothing) }
}

fn nothing(_: &mut Rng) -> String {
    String::new()
}

impl Row {
    /// Ours comes first.
    pub fn contenders(&self) -> impl Iterator<Item = &Contender> {
        [&self.ours].into_iter().chain(self.rivals.iter().map(|rival| &rival.1))
    }

    fn beside(mut self, label: &'static str, command: &str, input: Input) -> Row {
        self.rivals.push((label, Contender { command: command.to_owned(), input }));
        self
    }
}

pub fn all() -> Vec<Row> {
    [everyday(), others()].into_iter().flatten().collect()
}

fn everyday() -> Vec<Row> {
    let sparse_grid = |name, work| laps(name, work, "Sparse", &[PATHFINDING]);
    vec![
        one_thread("Grid: `path`, 1000×1000, ten walls may be broken", "broken-walls", &[BY_HAND]),
        one_thread("Grid: `cheapest_path`, 1000×1000, costs 1 to 9", "small-costs", &[BY_HAND]),
        one_thread("Grid: the same, costs 1 to 100,000", "large-costs", &[BY_HAND]),
        one_thread("Grid: `distance`, a track of 2 million cells", "track", &[BY_HAND, CURSOR]),
        one_thread("Grid: `distances`, 141×141, 50 times", "distances-141", &[BY_HAND]),
        one_thread("Grid: `distances`, 1000×1000", "distances", &[BY_HAND]),
        one_thread("Grid: `regions`, 141×141, 50 times", "regions-141", &[BY_HAND]),
        one_thread("Grid: `regions`, 1000×1000", "regions", &[BY_HAND]),
        one_thread("Grid: `astar`, 141×141, 50 times", "astar-141", &[SPARSE]),
        one_thread("Grid: `astar`, 1000×1000", "astar", &[SPARSE]),
        sparse_grid("Sparse grid: `cheapest_path`, 1000×1000, costs 1 to 9", "small-costs"),
        sparse_grid("Sparse grid: the same, costs 1 to 100,000", "large-costs"),
        sparse_grid("Sparse grid: `distances`, 141×141, 50 times", "distances-141"),
        sparse_grid("Sparse grid: `distances`, 1000×1000", "distances"),
        sparse_grid("Sparse grid: `costs`, 141×141, 50 times", "costs-141"),
        sparse_grid("Sparse grid: `costs`, 1000×1000", "costs"),
        one_thread("Acyclic: `values`, 10,000 states, 100 times", "values-small", &[RECURSION]),
        one_thread("Acyclic: `values`, 10 million states", "values", &[RECURSION]),
        one_thread(
            "Acyclic: `count_all_paths`, 10,000 states, 100 times",
            "all-paths-small",
            &[RECURSION],
        ),
        one_thread("Acyclic: `count_all_paths`, 10 million states", "all-paths", &[RECURSION]),
    ]
}

fn others() -> Vec<Row> {
    vec![
        beside_textbook("keymaze, 50×50", "keymaze", |rng| room(50, rng)),
        beside_textbook("lightsout, 10×10", "lightsout", |rng| lights(10, rng)),
        beside_textbook("lightsout, 18×18", "lightsout", |rng| lights(18, rng)),
        beside_textbook("dslr, 10,000 pairs", "dslr", |rng| pairs(10_000, rng)),
        beside_textbook("keymaze, 1000×1000", "keymaze", |rng| room(1000, rng)),
        beside_clock("keymaze, 81×81 vault", "keymaze --collect", |rng| {
            vault(81, Crew::Walker, rng)
        }),
        beside_clock("keymaze, the same with 4 robots", "keymaze --collect", |rng| {
            vault(81, Crew::Robots, rng)
        }),
        beside_clock("lightsout, 39×39 (2^32 solutions)", "lightsout", |rng| lights(39, rng)),
        beside_clock("lightsout, 1000×1000", "lightsout", |rng| lights(1000, rng)),
        alone("dslr, 100,000 pairs", "dslr", |rng| pairs(100_000, rng)).beside(
            "10,000 pairs",
            "dslr",
            |rng| pairs(10_000, rng),
        ),
        alone("dslr, one pair of 9 digits", "dslr --digits 9", |rng| {
            format!("{} {}", rng.u32(..1_000_000_000), rng.u32(..1_000_000_000))
        }),
        one_thread("Pocket cube", "pocket-cube", &[PATHFINDING, FLAGS, TWO_THREADS]),
        laps("Pocket cube, bottom-up", "pocket-cube", "BottomUp", &[FLAGS]),
        one_thread("Rubik's corners", "corners", &[FLAGS, SUCCESSORS, TWO_THREADS]),
        laps("Rubik's corners, bottom-up", "corners", "BottomUp", &[SUCCESSORS]),
        one_thread("Hanoi, 14 discs", "hanoi-14", &[FLAGS, TWO_THREADS]),
        one_thread("Hanoi, 14 discs, blocks", "hanoi-14-blocks", &[FLAGS, TWO_THREADS]),
        one_thread("Linked dials, 10^7 states", "dials", &[FLAGS, TWO_THREADS]),
        one_thread("Corridor, 10^7 layers", "corridor", &[FLAGS]),
        alone("100,000 three-move queries, 2^32 states", "lap three-moves-huge OneThread", nothing)
            .beside("10,000 states", "lap three-moves-small OneThread", nothing),
        alone("Hanoi, 16 discs (2^32 states), blocks", "hanoi 16", nothing),
        sparse(
            "Sparse: 15-puzzle in a `u64`, 12 million states",
            "tiles-word",
            &[PATHFINDING, HASH_SET, ("hashbrown", "Hashbrown")],
        ),
        sparse("Sparse: the same in 16 bytes", "tiles-bytes", &[PATHFINDING, HASH_SET]),
        sparse("Sparse: lattice of tuples, 11 million states", "lattice", &[PATHFINDING, HASH_SET]),
        two_threads("Sparse, two threads: `u64`", "tiles-word"),
        two_threads("Sparse, two threads: 16 bytes", "tiles-bytes"),
        two_threads("Sparse, two threads: tuples", "lattice"),
        sparse("Sparse: Klotski, 100 times", "klotski", &[PATHFINDING]),
        sparse("Sparse: 1,728 states, 1,000 times", "small-lattice", &[PATHFINDING, HASH_SET]),
        sparse("Sparse: corridor, 10^7 layers", "sparse-corridor", &[PATHFINDING]),
        one_thread("Guided: `astar`, 15-puzzle", "astar-tiles", &[PATHFINDING]),
        one_thread("Guided: `astar`, 4 million cells with costs", "astar-hills", &[PATHFINDING]),
        sparse(
            "Guided: `solutions`, a million cells with costs",
            "solutions-hills",
            &[("`astar_bag`", "Pathfinding"), ("our `astar`", "Astar")],
        ),
        one_thread("Guided: `idastar`, 15-puzzle", "idastar-tiles", &[PATHFINDING, TWO_THREADS]),
        one_thread("Guided: `cost_table`, six tiles and the gap", "six-tiles", &[TEXTBOOK]),
        one_thread("Guided: the same with `Arrangement`", "six-tiles-ranked", &[TEXTBOOK]),
        beside_clock(
            "fifteen_puzzle, 100 random boards and its tables",
            "fifteen_puzzle --gap-first",
            |rng| fifteens(100, rng),
        ),
        one_thread(
            "Perimeter: 20 stacks of 12 pancakes",
            "pancakes",
            &[("`path_between`", "BothEnds")],
        ),
        beside_clock("Perimeter: ten cubes of 13 moves", "rubiks_cube --threads 1", |rng| {
            scrambles(10, 13, rng)
        })
        .beside("two threads", "rubiks_cube --threads 2", |rng| scrambles(10, 13, rng)),
        one_thread("Game: queen against rook", "kqkr", &[TEXTBOOK, TWO_THREADS]),
        one_thread("Game: bishop and knight against king", "kbnk", &[TEXTBOOK]),
        one_thread("Game: rook against bishop, mostly drawn", "krkb", &[TEXTBOOK]),
        one_thread("Game: sparse, Connect Four 5×4", "connect-four", &[THROUGH_GRAPH]),
        // A row of its own, to show its memory.
        laps("Game: the same through `graph`", "connect-four", THROUGH_GRAPH.1, &[]),
        one_thread("Solver: who wins Domineering 6×6", "domineering", &[TEXTBOOK]),
        one_thread("Solver: the score of Kalah(4, 5)", "kalah", &[TEXTBOOK, TWO_THREADS]),
        bundled("Bundled: packed, pocket cube", "packed"),
        bundled("Bundled: sparse, 12 million states", "sparse").beside(
            "`HashSet`",
            "bundle hash-set",
            nothing,
        ),
        bundled("Bundled: `astar`", "astar"),
        bundled("Bundled: `idastar`", "idastar"),
    ]
}
