//! The rules of the examples.

#![allow(dead_code)]

#[path = "../../crates/search-core/examples/rules/chess.rs"]
pub mod chess;
#[path = "../../crates/search-core/examples/rules/cube.rs"]
pub mod cube;
#[path = "../../crates/search-core/examples/rules/hanoi.rs"]
pub mod hanoi;
#[path = "../../crates/search-core/examples/rules/klotski.rs"]
pub mod klotski;
#[path = "../../crates/search-core/examples/rules/rush_hour.rs"]
pub mod rush_hour;
#[path = "../../crates/search-core/examples/rules/tiles.rs"]
pub mod tiles;
