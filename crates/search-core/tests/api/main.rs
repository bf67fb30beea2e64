//! The library as a user sees it. It is one program, so that it is linked once.

mod endless;
mod everyday;
mod packing;
mod published;
mod published_games;
mod published_solvers;
mod published_sparse;
mod rules;
mod saved_tables;
mod solvers;
mod wide_spaces;
