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

#[test]
fn cost_tables_and_designers_questions() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    use search_core::{check_reachable, CostTable};
    let mut search: Search<Line> = Search::new(Line).with_bottom_up().with_max_cost(18u64);
    let costs: CostTable = search.cost_table([0], |_: char| 2u32, 5u64, |state: u32| state / 2)?;
    let folder = tempfile::tempdir()?;
    let saved: std::io::Result<()> = costs.save(folder.path().join("line"), "line");
    let loaded: Result<CostTable, LoadError> =
        saved.map(|()| CostTable::load(folder.path().join("line"), "line", 5u64))?;
    assert_eq!(loaded?.cost(4u32), Some(16u32));
    let number = |error| match error {
        Error::CostLimit { limit, progress, .. } => limit + progress.expanded,
        Error::EntryOutOfRange { entry, entries, .. } => u64::from(entry) + entries,
        _ => 0,
    };
    assert_eq!(search.cost_table([0], |_| 99, 1, |_| 0).map(drop).map_err(number), Err(19));
    assert_eq!(search.cost_table([0], |_| 1, 1, |_| 7).map(drop).map_err(number), Err(8));

    let table = search.distance_table([5])?;
    assert_eq!(
        (table.max_distance(), Vec::from_iter(table.states_at(2u32))),
        (Some(5u32), vec![3u32])
    );
    let paths: Result<Vec<Path<char, u32>>, Error> = table.paths(&Line, 3u32).collect();
    assert_eq!(paths?.len(), 1);
    let mut count = Count::from(1);
    count += count;
    assert!(count > Count::from(1) && std::collections::HashSet::from([count]).contains(&count));
    Ok(check_reachable(&Line, [0u32])?)
}

#[test]
fn rankers() -> Result<(), Error> {
    use search_core::{Arrangement, Combination, DynRadix};
    let (ordered, unordered) = (Arrangement::new(4u32, 2u32)?, Combination::new(4u32, 2u32)?);
    let (radix, mut found) = (DynRadix::new(&[3u32, 5])?, [[0u32; 2]; 3]);
    assert_eq!(
        [ordered.state_count(), unordered.state_count(), radix.state_count()],
        [12u64, 6, 15]
    );
    assert_eq!([ordered.rank(&[1, 2]), unordered.rank(&[1, 2]), radix.pack(&[1, 2])], [4u32, 2, 7]);
    ordered.unrank(4u32, &mut found[0]);
    unordered.unrank(2u32, &mut found[1]);
    radix.unpack(7u32, &mut found[2]);
    assert_eq!(found, [[1, 2]; 3]);
    assert_eq!((ordered.clone(), unordered.clone(), radix.clone()), (ordered, unordered, radix));
    Ok(())
}

mod sparse {
    use search_core::sparse::*;
    use search_core::{Count, Error, Path, Progress};
    use std::ops::ControlFlow;

    /// Adds a letter, up to three. It has only the required methods.
    struct Words;

    impl Space for Words {
        type State = String;
        type Move = char;

        fn successors(&self, word: &String, mut emit: impl FnMut(char, String)) {
            (word.len() < 3).then(|| emit('a', format!("{word}a")));
        }
    }

    impl Predecessors for Words {
        fn predecessors(&self, word: &String, emit: impl FnMut(String)) {
            word.strip_suffix('a').map(String::from).into_iter().for_each(emit);
        }
    }

    #[test]
    fn queries() -> Result<(), Error> {
        let mut search: Search<&Words, NoSymmetry> = Search::new(&Words)
            .with_threads(2usize)
            .with_memory_limit(1u64 << 20)
            .with_max_depth(100u32)
            .with_max_cost(100u64)
            .with_progress(|_: Progress| ControlFlow::Continue(()));
        let (start, is_goal) = (|| [String::new()], |word: &String| word == "aa");
        assert_eq!((search.distance(start(), is_goal)?, search.progress().depth), (Some(2u32), 2));
        let path: Path<char, String> = search.path(start(), is_goal)?.unwrap();
        assert_eq!((path.moves(), &path.states()[2][..]), (&['a'; 2][..], "aa"));
        assert_eq!(search.path_between(String::new(), "aa".into())?, Some(path.clone()));
        assert_eq!(search.count_paths(start(), is_goal)?, Count::from(1));
        let cheapest = Some((10u64, path));
        assert_eq!(search.cheapest_path(start(), |_: char| 5u32, is_goal)?, cheapest);
        assert_eq!(search.astar(start(), |_| 5, |_: &String| 0u64, is_goal)?, cheapest);
        assert_eq!(search.idastar(start(), |_| 5, |_: &String| 0u64, is_goal)?, cheapest);
        let mut layers: Layers<'_, &Words> = search.layers(start())?;
        assert_eq!((layers.advance()?, layers.depth(), layers.size()), (true, 1u32, 1u64));
        assert_eq!(layers.states().next(), Some(&String::from("a")));
        Ok(())
    }

    fn depth<S: Space, Y: Symmetry<S::State>>(mut search: Search<S, Y>, start: S::State) -> usize {
        search.layer_sizes([start]).unwrap().len() - 1
    }

    #[test]
    fn rules_symmetry_and_graphs() -> Result<(), Box<dyn std::error::Error>> {
        let ring: FromFn<u8, (), _> =
            from_fn(|&n: &u8, emit: &mut dyn FnMut((), u8)| emit((), n ^ 1));
        assert!(Search::new(Reversible(ring)).path_between(0, 1)?.is_some());
        assert_eq!(depth(Search::new(ring).with_symmetry(|_: &u8| 0), 1), 0);
        let graph: Graph<String, char> = Search::new(Words).graph([String::new()])?;
        assert_eq!((graph.number(&"a".into()), graph.state(2u32).len()), (Some(1u32), 2));
        assert_eq!(Vec::from_iter(graph.numbers_where(|word: &String| word.len() > 2)), [3u32]);
        assert_eq!(search_core::Search::new(&graph).dead_ends([0], |number| number == 2)?, [3]);
        Ok(graph.write_dot(Vec::new(), |word: &String| word.clone(), |step: char| step.into())?)
    }

    /// These only have to compile.
    const _: () = {
        use search_core::{Arrangement, Combination, CostTable, DynRadix};
        const fn shared<T: std::fmt::Debug + Send + Sync>() {}
        const fn movable<T: std::fmt::Debug + Send>() {}
        shared::<(Graph<String, char>, CostTable, Arrangement, Combination, DynRadix)>();
        movable::<(Search<Words>, Layers<'_, Words>)>();
    };
}

/// A search over a longer borrow is one over a shorter.
const _: for<'a> fn(Search<&'static Line>, &'a ()) -> Search<&'a Line> = |search, _| search;

mod solutions_games_and_perimeters {
    use search_core::sparse::{self, check_may_follow, Perimeter, Solutions, WithMayFollow};
    use search_core::{from_fn, Backwards, Count, Error, Fault, LoadError, Outcome, OutcomeTable};
    use search_core::{Path, Progress, Reversible, Search};
    use std::ops::ControlFlow;

    struct Switches;

    impl sparse::Space for Switches {
        type State = u8;
        type Move = u32;

        fn successors(&self, on: &u8, mut emit: impl FnMut(u32, u8)) {
            (0..2).for_each(|bit| emit(bit, on ^ 1 << bit));
        }

        fn may_follow(&self, previous: u32, next: u32) -> bool {
            previous < next
        }
    }

    #[test]
    fn solutions() -> Result<(), Box<dyn std::error::Error>> {
        let mut search = sparse::Search::new(Switches);
        let all: Solutions<u8, u32> =
            search.solutions([0], |_: u32| 1u32, |_: &u8| 0u64, |&on: &u8| on == 3)?.unwrap();
        assert_eq!((all.cost(), all.count(), all.states().len()), (2u64, Count::from(2), 4));
        assert_eq!(all.paths().next().map(|path: Path<u32, u8>| path.moves()[0]), Some(0));
        assert_eq!(Vec::from_iter(all.moves_from(&1)), [(1u32, &3u8)]);
        all.write_dot(Vec::new(), |on: &u8| on.to_string(), |bit: u32| bit.to_string())?;
        search.visit_by_cost([0], |bit: u32| bit, |_: &u8, _: u64| ControlFlow::Break(()))?;
        let endless = search.solutions([0], |_| 0, |_| 0, |&on| on == 3);
        assert!(matches!(endless, Err(Error::EndlessSolutions { progress: Progress { .. }, .. })));
        let backwards: sparse::Backwards<_> = Backwards(Reversible(Switches));
        assert_eq!(
            sparse::Search::new(&backwards).path([3], |&on| on == 1)?.unwrap().moves(),
            [()]
        );
        let Backwards(Reversible(Switches)) = backwards;
        Ok(())
    }

    #[test]
    fn games() -> Result<(), Box<dyn std::error::Error>> {
        let (space, folder) = (Reversible(from_fn(2, |on| [('x', on ^ 1)])), tempfile::tempdir()?);
        assert_eq!(Search::new(Backwards(&space)).distance([0], |on| on == 1)?, Some(1));
        let ending = |on: u32| (on == 0).then_some(Outcome::Loss(0u32));
        Search::new(&space).outcome_table(ending)?.save(folder.path().join("game"), "game")?;
        let table: Result<_, LoadError> =
            OutcomeTable::load(folder.path().join("game"), "game", &space);
        let table: OutcomeTable = table?;
        assert_eq!(
            (table.outcome(1u32), table.best_move(&space, 1u32)),
            (Some(Outcome::Win(1)), Some(('x', 0u32)))
        );

        let mut search = sparse::Search::new(Switches).with_symmetry(|&on| on);
        let table: sparse::OutcomeTable<'_, Switches, _, _> =
            search.outcome_table([0], |&on: &u8| (on == 3).then_some(Outcome::Draw))?;
        assert_eq!(
            (table.outcome(&0), table.best_move(&0)),
            (Some(Outcome::Draw), Some((0u32, 1u8)))
        );
        assert_eq!(table.iter().next(), Some((&0u8, Outcome::Draw)));
        Ok(())
    }

    #[test]
    fn perimeters() -> Result<(), Error> {
        let mut search = sparse::Search::new(Reversible(Switches));
        let mut perimeter: Perimeter<'_, Reversible<Switches>> = search.perimeter([3u8])?;
        let (first, all): (Option<Path<u32, u8>>, Vec<_>) =
            (perimeter.path(0)?, perimeter.paths(0)?);
        assert_eq!((Vec::from_iter(first), perimeter.progress().depth), (all, 2));
        let line = sparse::from_fn(|&n: &u8, emit| emit((), n + 1));
        let stuck: WithMayFollow<_, _> = line.with_may_follow(|(), ()| false);
        assert!(matches!(
            check_may_follow(&stuck, [0], 2u32),
            Err(Error::BadRules { fault: Fault::NoAllowedPath, .. })
        ));
        Ok(())
    }

    /// These only have to compile.
    const _: () = {
        const fn shared<T: std::fmt::Debug + Send + Sync>() {}
        const fn movable<T: std::fmt::Debug + Send>() {}
        const fn plain<T: Copy + Eq + std::hash::Hash + std::fmt::Debug>() {}
        shared::<(Solutions<String, char>, OutcomeTable, Backwards<()>)>();
        movable::<Perimeter<'_, Switches>>();
        plain::<Outcome>();
    };
}

/// `with_bottom_up` keeps the type of a search, whose rules may be borrowed.
const _: for<'a> fn(&mut Option<Search<Reversible<&'a Line>>>) =
    |search| *search = search.take().map(Search::with_bottom_up);
