//! The library as a user sees it. It is one program, so that it is linked once.

/// Begins a test that is too slow for debug assertions. With those, the rest of it is not compiled.
macro_rules! needs_release {
    () => {
        if cfg!(debug_assertions) {
            panic!("run this test with --release");
        }
    };
}

mod endless;
mod everyday;
mod hypercube;
mod packing;
mod published_games;
mod published_solvers;
mod published_sparse;
mod rules;
mod solvers;
mod wide_spaces;
