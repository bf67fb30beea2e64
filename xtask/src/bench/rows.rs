//! What is measured, and beside what.

use fastrand::Rng;
use trials::inputs::{lights, pairs, room, vault, Crew};

type Input = fn(&mut Rng) -> String;

pub struct Contender {
    /// An executable of the workspace, and its arguments.
    pub command: String,
    input: Input,
}

impl Contender {
    pub fn input(&self) -> String {
        (self.input)(&mut Rng::with_seed(1))
    }
}

pub struct Row {
    pub name: &'static str,
    pub ours: Contender,
    pub rivals: Vec<(&'static str, Contender)>,
}

fn alone(name: &'static str, command: &str, input: Input) -> Row {
    Row { name, ours: Contender { command: command.to_owned(), input }, rivals: Vec::new() }
}

fn beside_textbook(name: &'static str, problem: &str, input: Input) -> Row {
    alone(name, problem, input).beside("textbook", &format!("textbook {problem}"), input)
}

/// For work that no textbook solver finishes, a fixed job serves as a clock.
fn beside_clock(name: &'static str, command: &str, input: Input) -> Row {
    alone(name, command, input).beside("the clock", "textbook dslr", |rng| pairs(1000, rng))
}

fn all_layers(name: &'static str, work: &str, others: &[(&'static str, &str)]) -> Row {
    let row = alone(name, &format!("lap {work} OneThread"), nothing);
    let methods = others.iter().chain(&[("textbook", "Textbook"), ("two threads", "TwoThreads")]);
    methods.fold(row, |row, (label, method)| {
        row.beside(label, &format!("lap {work} {method}"), nothing)
    })
}

fn nothing(_: &mut Rng) -> String {
    String::new()
}

impl Row {
    fn beside(mut self, label: &'static str, command: &str, input: Input) -> Row {
        self.rivals.push((label, Contender { command: command.to_owned(), input }));
        self
    }
}

pub fn all() -> Vec<Row> {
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
        all_layers("Pocket cube", "pocket-cube", &[("`pathfinding`", "Pathfinding")]),
        all_layers("Rubik's corners", "corners", &[("successors only", "SuccessorsOnly")]),
        all_layers("Hanoi, 14 discs", "hanoi-14", &[]),
        all_layers("Hanoi, 14 discs, blocks", "hanoi-14-blocks", &[]),
        all_layers("Linked dials, 10^7 states", "dials", &[]),
        all_layers("Corridor, 10^7 layers", "corridor", &[]),
        alone("100,000 three-move queries, 2^32 states", "lap three-moves-huge OneThread", nothing)
            .beside("10,000 states", "lap three-moves-small OneThread", nothing),
        alone("Hanoi, 16 discs (2^32 states), blocks", "hanoi 16", nothing),
    ]
}
