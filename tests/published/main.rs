//! Published figures that take little work, in a package that is not optimised. The others are among the
//! core's own tests.

mod chess;
mod packed;
mod rules;
mod sparse;
