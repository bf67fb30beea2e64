//! Published figures, in a package that only `--release` optimises. Those that a plain `cargo test` needs
//! optimised are among the core's own tests.

mod chess;
mod packed;
mod rules;
mod sparse;
