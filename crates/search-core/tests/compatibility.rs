//! Every public item, as a user would write it. This file is only ever added to: if a line has to
//! change, a release has been broken.

use search_core::{
    check_predecessors, check_space, from_fn, Count, Error, Fault, FromFn, Layers, LoadError, Path,
    Permutation, Predecessors, Progress, Radix, Reversible, Search, Space, Table,
};
use std::fmt::Debug;
use std::ops::ControlFlow;

/// Counts from 0 up to 9. It has only the required methods.
struct Line;

impl Space for Line {
    type Move = char;

    fn state_count(&self) -> u64 {
        10
    }

    fn successors(&self, state: u32, mut emit: impl FnMut(char, u32)) {
        (state < 9).then(|| emit('+', state + 1));
    }
}

impl Predecessors for Line {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        state.checked_sub(1).into_iter().for_each(emit);
    }
}

#[test]
fn queries() -> Result<(), Error> {
    let mut search: Search<&Line> = Search::new(&Line)
        .with_threads(2usize)
        .with_memory_limit(1u64 << 20)
        .with_max_depth(100u32)
        .with_progress(|_: Progress| ControlFlow::Continue(()));
    assert_eq!(search.distance(vec![0, 1], |state| state == 3)?, Some(2u32));
    let Progress { depth, expanded, .. } = search.progress();
    assert_eq!((depth, expanded), (2u32, 3u64));
    let path: Path<char> = search.path(1..2, |state| state == 3)?.unwrap();
    assert_eq!(
        (path.moves(), path.states(), path.distance()),
        (&['+'; 2][..], &[1u32, 2, 3][..], 2u32)
    );
    assert_eq!(search.path_between(1, 3)?, Some(path.clone()));
    let mut paths = Vec::new();
    search.paths_between(&[(1, 3)], |index: usize, path: Option<&Path<char>>| {
        paths.push((index, path.cloned()))
    })?;
    assert_eq!(paths, [(0, Some(path.clone()))]);
    assert_eq!(search.layer_sizes([8])?, vec![1u64, 1]);
    let mut layers: Layers<'_, &Line> = search.layers([8])?;
    assert_eq!(
        (layers.advance()?, layers.depth(), layers.size(), layers.states().next()),
        (true, 1u32, 1u64, Some(9u32))
    );
    assert_eq!(
        (search.count_paths([1], |state| state == 3)?, search.count_between(3, 1)?),
        (Count::from(1), Count::from(0))
    );
    assert_eq!(search.dead_ends([0], |state| state == 7)?, vec![8u32, 9]);
    assert_eq!(search.cheapest_path([1], |_: char| 5u32, |state| state == 3)?, Some((10u64, path)));
    let mut visits = Vec::new();
    search.visit_by_cost(
        [4],
        |_| 1,
        |state: u32, cost: u64| {
            visits.push((state, cost));
            ControlFlow::Break(())
        },
    )?;
    assert_eq!(visits, [(4, 0)]);
    Ok(())
}

#[test]
fn tables() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let folder = tempfile::tempdir()?;
    let table: Table = Search::new(Line).distance_table([5])?;
    let saved: std::io::Result<()> = table.save(folder.path().join("line"), "line");
    saved?;
    let table = Table::load(folder.path().join("line"), "line", &Line)?;
    assert_eq!((table.distance(2)?, table.path(&Line, 6)?), (Some(3u32), None));
    let errors = [
        LoadError::Io(std::io::ErrorKind::NotFound.into()),
        LoadError::NotATable,
        LoadError::UnknownFormat(2u32),
        LoadError::Truncated,
        LoadError::Damaged,
        LoadError::WrongName(String::new()),
        LoadError::WrongSize(3u64),
    ];
    assert!(errors.iter().all(|error| error.to_string().contains("table")));
    Ok(())
}

#[test]
fn rules_and_packing() -> Result<(), Error> {
    let space: FromFn<_> = from_fn(4u64, |state| vec![("swap", state ^ 1)]);
    let mut blocks = Vec::new();
    space.block_successors(0u32, 1u64, |block: u32, states: u64| blocks.push((block, states)));
    assert_eq!(blocks, [(0, 2)]);
    check_space(&space, 0..4)?;
    check_predecessors(&Reversible(Reversible(space).0), 0..4)?;
    check_predecessors(&&Line, [0, 9])?;
    let radix: Radix<2> = Radix::new([3u32, 5])?;
    assert_eq!(
        (radix.state_count(), radix.pack([2, 1]), radix.unpack(11)),
        (15u64, 11u32, [2u32, 1])
    );
    assert_eq!(
        (Permutation::<3>::COUNT, Permutation::rank([2u8, 1, 0]), Permutation::unrank(0)),
        (6u32, 5u32, [0u8, 1, 2])
    );
    let count: Count =
        [Count::from(2u128) * Count::from(3), Count::from(1) + Count::from(1)].into_iter().sum();
    assert_eq!((count.exact(), count.to_string()), (Some(8u128), "8".to_owned()));
    Ok(())
}

#[test]
fn errors() {
    let number = |error| match error {
        Error::OutOfRange { state, state_count, .. } => u64::from(state) + state_count,
        Error::TooManyStates { state_count, .. } => state_count,
        Error::DepthLimit { limit, progress, .. } => u64::from(limit + progress.depth),
        Error::MemoryLimit { limit, needed, progress, .. } => limit + needed + progress.expanded,
        Error::OutOfMemory { bytes, progress, .. } => bytes + progress.expanded,
        Error::Cancelled { progress, .. } => progress.to_string().len() as u64,
        Error::BadRules { state, fault: Fault::SuccessorOutOfRange(other), .. } => {
            (state + other).into()
        }
        _ => 0,
    };
    assert_eq!(Search::new(Line).layer_sizes([12]).map_err(number), Err(22));
    assert_eq!(Search::new(Line).with_max_depth(2).layer_sizes([0]).map_err(number), Err(4));
    let faults = [
        Fault::Unsteady,
        Fault::BlockMismatch,
        Fault::MissingPredecessor(1),
        Fault::FalsePredecessor(1),
        Fault::BrokenPath,
    ];
    assert!(faults.iter().all(|fault| !fault.to_string().is_empty()));
}

/// These only have to compile.
const _: () = {
    const fn plain<T: Copy + Debug + Eq + Send + Sync>() {}
    const fn shared<T: Debug + Send + Sync>() {}
    const fn movable<T: Debug + Send>() {}
    plain::<(Error, Fault, Progress, Count, Radix<2>)>();
    shared::<(Table, LoadError, Path<char>)>();
    movable::<(Search<Line>, Layers<'_, Line>)>();
};
