use crate::for_seeds;
use lightsout::{
    census, judge, parse, solve, solve_any, Board, Count, Edges, Effort, Solution, Status,
};
use search_core::{from_fn, Search};
use trials::lightsout::{chase, textbook, Shape};
use trials::{text, Grid};

fn edges(shape: Shape) -> Edges {
    if shape.torus {
        Edges::Torus
    } else {
        Edges::Flat
    }
}

fn flat(rows: usize, columns: usize) -> Shape {
    Shape { rows, columns, torus: false }
}

fn assert_clears(shape: Shape, board: &Grid, presses: &Board) {
    assert_eq!(&shape.lit_by(|row, column| presses.get(row, column)), board);
}

/// The fewest presses and their ties, after replaying them.
fn solved(shape: Shape, board: &Grid, effort: &Effort) -> Option<(u64, u128)> {
    let Solution { presses, ties, .. } =
        solve(&parse(&text(board)).unwrap(), edges(shape), effort).unwrap()?;
    assert_clears(shape, board, &presses);
    Some((presses.count(), ties.and_then(Count::exact).unwrap()))
}

#[test]
fn judge_boards_agree_with_all_first_rows() {
    for_seeds(300, |rng| {
        let input = trials::inputs::lights(10, rng);
        assert_eq!(judge(&input), Ok(textbook(&input)));
    });
}

#[test]
fn rectangles_agree_with_all_first_rows() {
    for_seeds(600, |rng| {
        let shape = flat(rng.usize(1..=40), rng.usize(1..=14));
        let mut board = shape.lit_by(|_, _| rng.bool());
        if rng.u8(..4) == 0 {
            board[0][0] ^= b'O' ^ b'#';
        }
        assert_eq!(
            solved(shape, &board, &Effort::default()),
            chase(&board, 0..1 << shape.columns),
            "{shape:?}"
        );
    });
}

/// With eight quiet patterns, the solutions are too many to weigh in turn and too few to fill a table.
#[test]
fn ties_are_counted_once_in_a_table_with_spare_bits() {
    for_seeds(60, |rng| {
        let board = flat(9, 9).lit_by(|_, _| rng.bool());
        assert_eq!(solved(flat(9, 9), &board, &Effort::default()), chase(&board, 0..1 << 9));
    });
}

fn check_every_board(torus: bool) {
    let effort = Effort::default();
    for shape in
        (1..=16).flat_map(|rows| (1..=16 / rows).map(move |columns| Shape { rows, columns, torus }))
    {
        let cells = shape.rows * shape.columns;
        let patterns: Vec<u32> = (0..cells)
            .map(|press| shape.toggled(press).iter().map(|cell| 1 << cell).sum())
            .collect();
        let mut search = Search::new(from_fn(1 << cells, |state| {
            patterns.iter().map(move |pattern| ((), state ^ pattern))
        }));
        let (mut layers, mut depths, mut sizes) =
            (search.layers([0]).unwrap(), vec![None; 1 << cells], Vec::new());
        while sizes.is_empty() || layers.advance().unwrap() {
            layers
                .states()
                .for_each(|state| depths[state as usize] = Some(u64::from(layers.depth())));
            sizes.push(layers.size());
        }
        let mut ties = vec![0; 1 << cells];
        for presses in 0..1u32 << cells {
            let state = (0..cells)
                .filter(|cell| presses >> cell & 1 == 1)
                .fold(0, |state, cell| state ^ patterns[cell]);
            ties[state as usize] +=
                u128::from(depths[state as usize] == Some(presses.count_ones().into()));
        }
        for (state, depth) in depths.iter().enumerate() {
            let marks: Vec<u8> = (0..cells).map(|cell| b"#O"[state >> cell & 1]).collect();
            let board = marks.chunks(shape.columns).map(<[u8]>::to_vec).collect();
            assert_eq!(
                solved(shape, &board, &effort),
                depth.map(|depth| (depth, ties[state])),
                "{shape:?} {state}"
            );
        }
        let census = census(shape.rows, shape.columns, edges(shape), &effort).unwrap();
        let hardest = solve(&census.hardest, edges(shape), &effort).unwrap().unwrap();
        assert_eq!((hardest.presses.count(), census.sizes), (sizes.len() as u64 - 1, sizes));
    }
}

#[test]
fn algebra_agrees_with_search_on_every_small_flat_board() {
    check_every_board(false);
}

#[test]
fn algebra_agrees_with_search_on_every_small_torus() {
    check_every_board(true);
}

#[test]
fn any_solution_clears_boards_across_word_boundaries() {
    for_seeds(150, |rng| {
        let mut side = || [3, 30, 61, 63, 64, 65, 127, 128, 129][rng.usize(..9)];
        let shape = Shape { rows: side(), columns: side(), torus: rng.bool() };
        let board = shape.lit_by(|_, _| rng.bool());
        let solution = solve_any(&parse(&text(&board)).unwrap(), edges(shape), &Effort::default());
        assert_clears(shape, &board, &solution.unwrap().unwrap().presses);
    });
}

#[test]
fn all_lights_on() {
    let a075464 =
        [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224];
    for (side, fewest) in (1..).zip(a075464) {
        let board = vec![vec![b'O'; side]; side];
        assert_eq!(solved(flat(side, side), &board, &Effort::default()).unwrap().0, fewest);
    }
}

#[test]
fn sizes_have_their_published_numbers_of_solutions() {
    let a159257 = [
        0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10,
        20, 0, 20, 16, 4, 6, 0, 0, 0, 32, 0,
    ];
    for (side, nullity) in (1..).zip(a159257) {
        let stats =
            crate::run("lightsout --stats --threads 2", text(&vec![vec![b'#'; side]; side])).stderr;
        let weighed: u64 = stats.split([' ', ',']).nth(1).unwrap().parse().unwrap();
        // Narrow boards add the states of a search, one for each residue.
        let searched = if side <= 10 { 1 << (side - nullity) } else { 0 };
        assert_eq!(weighed, searched + if nullity > 0 { 1 << nullity } else { 0 }, "{side}");
    }
}

#[test]
fn five_by_five_census() {
    // A079873 prints 476104 at depth 7; only 467104 makes its layers add up to 2^23.
    let a079873 = [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934,
        383670, 82614, 7350,
    ];
    assert_eq!(
        census(5, 5, Edges::Flat, &Effort::default().with_threads(2)).unwrap().sizes,
        a079873
    );
}

#[test]
fn more_solutions_than_one_table_holds() {
    for_seeds(3, |rng| {
        let board = flat(19, 19).lit_by(|_, _| rng.bool());
        assert_eq!(solved(flat(19, 19), &board, &Effort::default()), chase(&board, 0..1 << 19));
    });
}

#[test]
fn scores_beyond_sixteen_bits() {
    for_seeds(2, |rng| {
        let shape = flat(4094, 14);
        let board = shape.lit_by(|_, _| rng.u8(..20) == 0);
        assert_eq!(solved(shape, &board, &Effort::default()), chase(&board, 0..1 << 14));
    });
}

#[test]
fn threads_find_the_same_presses_among_four_billion() {
    let planted = flat(39, 39).lit_by(|row, column| (row * 39 + column) % 31 == 0);
    assert_eq!(solved(flat(39, 39), &planted, &Effort::default().with_threads(2)), Some((50, 1)));
    let lights = parse(&trials::inputs::lights(39, &mut fastrand::Rng::with_seed(1))).unwrap();
    let [one, three] =
        [1, 3].map(|threads| solve(&lights, Edges::Flat, &Effort::default().with_threads(threads)));
    assert_eq!(one.unwrap(), three.unwrap());
}

#[test]
fn past_the_limit_an_unsolvable_board_is_still_answered() {
    let mut board = vec![vec![b'#'; 61]; 61];
    let solve =
        |board: &Grid| solve(&parse(&text(board)).unwrap(), Edges::Flat, &Effort::default());
    assert_eq!(solve(&board).unwrap_err().status(), Status::PastLimit);
    board[0][0] = b'O';
    assert_eq!(solve(&board), Ok(None));
}
