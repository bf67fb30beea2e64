//! The rules of the examples and the benchmarks.

#![allow(dead_code)]

#[path = "../../examples/rules/chess.rs"]
pub mod chess;
#[path = "../../examples/rules/connect_four.rs"]
pub mod connect_four;
#[path = "../../examples/rules/connect_four_expert.rs"]
pub mod connect_four_expert;
#[path = "../../examples/rules/cube.rs"]
pub mod cube;
#[path = "../../examples/rules/dobutsu.rs"]
pub mod dobutsu;
#[path = "../../examples/rules/domineering.rs"]
pub mod domineering;
#[path = "../../examples/rules/hanoi.rs"]
pub mod hanoi;
#[path = "../../examples/rules/kalah.rs"]
pub mod kalah;
#[path = "../../examples/rules/klotski.rs"]
pub mod klotski;
#[path = "../../examples/rules/pegs.rs"]
pub mod pegs;
#[path = "../../examples/rules/rubiks.rs"]
pub mod rubiks;
#[path = "../../examples/rules/rush_hour.rs"]
pub mod rush_hour;
#[path = "../../benches/support/sparse_spaces.rs"]
pub mod spaces;
#[path = "../../examples/rules/tiles.rs"]
pub mod tiles;
