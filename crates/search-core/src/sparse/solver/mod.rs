//! One position of a game, by alpha-beta.
//!
//! Every search is a *test*: is the position's value at least some threshold? A few tests close in on
//! the value, and each finds most of its work in the table. What a test learns is an interval that
//! holds the true value, whatever the path to the position. So an entry may be lost, shared among
//! threads or kept for the next query, and no answer changes. A repeated position is one about which
//! nothing is known, and spoils only the answers that depend on it.
//!
//! Some games gain nothing from tests or from an order of moves. A *plain search* takes those.

mod access;
mod allowance;
mod alpha_beta;
#[cfg(not(bundled))]
mod check;
mod engine;
mod expand;
mod game;
mod guesses;
mod interval;
mod order;
mod outcome;
mod plain;
mod record;
mod refutations;
mod repeats;
mod sample;
mod score;
#[cfg(feature = "rayon")]
mod shared;
mod table;
#[cfg(feature = "rayon")]
mod threads;
mod trials;
mod window;

pub use outcome::OutcomeSolver;
pub use score::ScoreSolver;
