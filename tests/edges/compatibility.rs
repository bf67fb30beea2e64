//! The traits that users' code relies on, and no example shows. These only have to compile.

use search_core::sparse::{self, Graph, Perimeter, Solutions};
use search_core::{
    Arrangement, Backwards, Combination, CostTable, Count, DynRadix, Error, Fault, FromFn, Layers,
    LoadError, Outcome, OutcomeTable, Path, Progress, Radix, Search, StateMap, Table,
};
use std::fmt::Debug;
use std::hash::Hash;

type Packed = FromFn<fn(u32) -> [(char, u32); 1]>;
type Sparse = sparse::FromFn<String, char, fn(&String, &mut dyn FnMut(char, String))>;

const fn plain<T: Copy + Debug + Eq + Send + Sync>() {}
const fn hashed<T: Copy + Eq + Hash>() {}
const fn shared<T: Debug + Send + Sync>() {}
const fn movable<T: Debug + Send>() {}

const _: () = {
    plain::<(Error, Fault, Progress, Count, Outcome, Radix<2>)>();
    hashed::<(Count, Outcome)>();
    shared::<(Table, CostTable, OutcomeTable, LoadError, Path<char>, StateMap<u32>)>();
    shared::<(Graph<String, char>, Solutions<String, char>, sparse::StateMap<String, u64>)>();
    shared::<(Arrangement, Combination, DynRadix, Backwards<()>)>();
    movable::<(Search<Packed>, Layers<'_, Packed>)>();
    movable::<(sparse::Search<Sparse>, sparse::Layers<'_, Sparse>, Perimeter<'_, Sparse>)>();
};
