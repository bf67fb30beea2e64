//! Small puzzles on the sparse search.

use crate::rules::{klotski, rush_hour};
use search_core::sparse::{from_fn, Reversible, Search};

/// The figures come from an independent program.
#[test]
fn classic_klotski() {
    let mut search = Search::new(klotski::Klotski);
    assert_eq!(search.distance([klotski::CLASSIC], klotski::is_solved), Ok(Some(116)));
    assert_eq!(search.layer_sizes([klotski::CLASSIC]).unwrap().iter().sum::<u64>(), 25_955);
}

/// From Michael Fogleman's database.
#[test]
fn hardest_rush_hour_boards() {
    let boards = [
        (b"GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", 51, 4780),
        (b"IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", 60, 2332),
    ];
    let mut search = Search::new(rush_hour::RushHour);
    for (&board, moves, positions) in boards {
        assert_eq!(
            search.distance([board], |board| rush_hour::is_free(board, b'A')),
            Ok(Some(moves))
        );
        assert_eq!(search.layer_sizes([board]).unwrap().iter().sum::<u64>(), positions);
    }
}

/// Half the boards of the 8-puzzle can be solved, and the hardest take 31 moves (A089473).
#[test]
fn perimeter_of_the_eight_puzzle() {
    let tiles = from_fn(|board: &[u8; 9], emit| {
        let gap = board.iter().position(|&tile| tile == 0).unwrap();
        for cell in (0..9usize)
            .filter(|cell| (cell / 3).abs_diff(gap / 3) + (cell % 3).abs_diff(gap % 3) == 1)
        {
            let mut next = *board;
            next.swap(gap, cell);
            emit(board[cell], next);
        }
    });
    let mut search = Search::new(Reversible(tiles));
    let mut perimeter = search.perimeter([[1, 2, 3, 4, 5, 6, 7, 8, 0]]).unwrap();
    assert_eq!(perimeter.path([8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap().unwrap().distance(), 31);
    assert_eq!(perimeter.path([2, 1, 3, 4, 5, 6, 7, 8, 0]), Ok(None));
    assert!(perimeter.progress().expanded < 4 * 181_440);
}

/// The figure is MacMahon's, from Hardy and Ramanujan (1918).
#[test]
fn partitions_of_200() {
    // What is left, and the largest part that may be used.
    let parts = from_fn(|&(left, largest): &(u32, u32), emit| {
        (1..=largest.min(left)).for_each(|part| emit((), (left - part, part)));
    });
    let mut search = Search::new(parts);
    let count = search.count_all_paths([(200, 200)], |&(left, _)| left == 0).unwrap();
    assert_eq!(count.exact(), Some(3_972_999_029_388));
    let sum = |&(left, _): &(u32, u32), after: &[((), u64)]| {
        u64::from(left == 0) + after.iter().map(|&(_, ways)| ways).sum::<u64>()
    };
    assert_eq!(search.values([(200, 200)], sum).unwrap()[&(200, 200)], 3_972_999_029_388);
}
