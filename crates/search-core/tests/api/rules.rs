//! The rules of the examples and the benchmarks.

#![allow(dead_code)]

#[path = "../../examples/rules/connect_four.rs"]
pub mod connect_four;
#[path = "../../examples/rules/connect_four_expert.rs"]
pub mod connect_four_expert;
#[path = "../../examples/rules/dobutsu.rs"]
pub mod dobutsu;
#[path = "../../examples/rules/domineering.rs"]
pub mod domineering;
#[path = "../../examples/rules/hanoi.rs"]
pub mod hanoi;
#[path = "../../examples/rules/kalah.rs"]
pub mod kalah;
#[path = "../../examples/rules/pegs.rs"]
pub mod pegs;
#[path = "../../examples/rules/rubiks.rs"]
pub mod rubiks;
#[path = "../../examples/rules/sparse_spaces.rs"]
pub mod spaces;
