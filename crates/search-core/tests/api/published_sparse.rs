//! The sparse examples' rules reproduce published figures. An A-number is an entry of the On-Line
//! Encyclopedia of Integer Sequences.

use crate::rules::pegs::{representative, Pegs, CENTRE, START};
use crate::rules::spaces::TilesInWord;
use search_core::sparse::{check_may_follow, from_fn, Search, Space, Symmetry};

/// The 15-puzzle, to depth 25.
const A089484: [u64; 26] = [
    1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842, 119000, 231844,
    447342, 859744, 1637383, 3098270, 5802411, 10783780, 19826318, 36142146,
];
/// English peg solitaire.
const A335656: [u64; 32] = [
    1, 4, 12, 60, 296, 1338, 5648, 21842, 77559, 249690, 717788, 1834379, 4138302, 8171208,
    14020166, 20773236, 26482824, 28994876, 27286330, 22106348, 15425572, 9274496, 4792664,
    2120101, 800152, 255544, 68236, 14727, 2529, 334, 32, 5,
];
/// The same, up to symmetry.
const A112737: [u64; 32] = [
    1, 1, 2, 8, 39, 171, 719, 2757, 9751, 31312, 89927, 229614, 517854, 1022224, 1753737, 2598215,
    3312423, 3626632, 3413313, 2765623, 1930324, 1160977, 600372, 265865, 100565, 32250, 8688,
    1917, 348, 50, 7, 2,
];

/// Rubik's cube, to depth 7. A half turn is one move.
const A080601: [u64; 8] = [1, 18, 243, 3240, 43239, 574908, 7618438, 100803036];

fn check<S: Space, Y: Symmetry<S::State>>(
    mut search: Search<S, Y>,
    start: S::State,
    sizes: &[u64],
) {
    let mut layers = search.layers([start]).unwrap();
    for size in &sizes[1..] {
        assert_eq!((layers.advance(), layers.size()), (Ok(true), *size));
    }
}

#[test]
fn first_layers() {
    for threads in [1, 2] {
        check(Search::new(TilesInWord).with_threads(threads), TilesInWord::SOLVED, &A089484[..20]);
        check(Search::new(Pegs).with_threads(threads), START, &A335656[..11]);
        check(
            Search::new(Pegs).with_threads(threads).with_symmetry(representative),
            START,
            &A112737[..12],
        );
    }
}

#[test]
#[ignore = "takes minutes, and 3 GiB"]
fn big_spaces() {
    needs_release!();
    check(Search::new(TilesInWord).with_threads(2), TilesInWord::SOLVED, &A089484);
    check(Search::new(Pegs).with_threads(2), START, &A335656);
    let mut search = Search::new(Pegs).with_threads(2).with_symmetry(representative);
    assert_eq!(search.layer_sizes([START]).unwrap(), A112737);
    // This figure comes from an independent program.
    let solutions = search.count_paths([START], |&pegs| pegs == CENTRE).unwrap();
    assert_eq!(solutions.exact(), Some(40_861_647_040_079_968));
}

#[test]
fn shortest_solutions_of_four_peg_hanoi() {
    let a007664 = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65];
    let a143807 = [1, 2, 2, 22, 40, 18, 2468, 11698, 11426, 2178, 74056628];
    for ((discs, moves), count) in (1..).zip(a007664).zip(a143807) {
        let tower = crate::rules::hanoi::Hanoi::new(discs);
        let space = from_fn(|&state: &u32, emit| {
            search_core::Space::successors(&tower, state, emit);
        });
        let found = Search::new(space).solutions([0], |_| 1, |_| 0, |&at| at == tower.goal());
        let found = found.unwrap().unwrap();
        assert_eq!((found.cost(), found.count().exact()), (moves, Some(count)));
    }
}

#[test]
fn first_layers_of_the_cube() {
    check(Search::new(&crate::rules::rubiks::Rubiks), crate::rules::rubiks::SOLVED, &A080601[..6]);
    assert_eq!(
        check_may_follow(&crate::rules::rubiks::Rubiks, [crate::rules::rubiks::SOLVED], 4),
        Ok(())
    );
}

#[test]
#[ignore = "takes 3 GiB"]
fn seven_layers_of_the_cube() {
    needs_release!();
    check(
        Search::new(&crate::rules::rubiks::Rubiks).with_threads(2),
        crate::rules::rubiks::SOLVED,
        &A080601,
    );
}
