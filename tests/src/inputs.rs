//! Large seeded inputs, for benchmarks and tests.

use crate::keymaze::Spot;
use crate::lightsout::Shape;
use crate::{dslr, sized_text, text, Grid};
use fastrand::Rng;

/// Random pairs of different four-digit values.
pub fn pairs(count: usize, rng: &mut Rng) -> String {
    let pair = |_| {
        let from = rng.usize(..10_000);
        (from, (from + rng.usize(1..10_000)) % 10_000)
    };
    dslr::input(&(0..count).map(pair).collect::<Vec<_>>())
}

/// A square room, one tenth walls, whose six keys lie near the start and whose exit lies behind all
/// six doors in the far corner. Every key set spreads over the whole room.
pub fn room(side: usize, rng: &mut Rng) -> String {
    let mut cell = |_| if rng.u8(..10) == 0 { b'#' } else { b'.' };
    let mut map: Grid = (0..side).map(|_| (0..side).map(&mut cell).collect()).collect();
    let corner = (side / 8).max(4);
    for (mark, place) in b"0abcdef".iter().zip(rng.choose_multiple(0..corner * corner, 7)) {
        map[place / corner][place % corner] = *mark;
    }
    for (row, ending) in map[side - 2..].iter_mut().zip([b".#######", b".ABCDEF1"]) {
        row[side - 8..].copy_from_slice(ending);
    }
    sized_text(&map)
}

/// A flat square board that can be solved.
pub fn lights(side: usize, rng: &mut Rng) -> String {
    text(&Shape { rows: side, columns: side, torus: false }.lit_by(|_, _| rng.bool()))
}

/// Random 15-puzzles that can be solved, one on each line.
pub fn fifteens(count: usize, rng: &mut Rng) -> String {
    let board = |_| {
        let (mut tiles, mut gap) = (Vec::from_iter(0..16), 0usize);
        for _ in 0..10_000 {
            let cell = rng.usize(..16);
            if (gap / 4).abs_diff(cell / 4) + (gap % 4).abs_diff(cell % 4) == 1 {
                tiles.swap(std::mem::replace(&mut gap, cell), cell);
            }
        }
        String::from_iter(tiles.iter().map(|tile| format!("{tile} "))) + "\n"
    };
    (0..count).map(board).collect()
}

/// Who is in a [`vault`].
#[derive(Clone, Copy)]
pub enum Crew {
    /// One walker in the middle.
    Walker,
    /// A robot in each quarter.
    Robots,
}

/// Four trees of corridors round a centre, with 26 keys and up to 13 doors. It can be cleared.
/// `side` is one more than a multiple of four, and at least 21.
pub fn vault(side: usize, crew: Crew, rng: &mut Rng) -> String {
    let (mut map, middle) = (vec![vec![b'#'; side]; side], side / 2);
    let mut ways: Vec<Vec<Spot>> = Vec::new();
    for row in [middle - 1, middle + 1] {
        for column in [middle - 1, middle + 1] {
            ways.extend(dig(&mut map, (row, column), rng));
        }
    }
    let mut ways = rng.choose_multiple(ways, 26);
    ways.sort_by_key(Vec::len);
    let mut letters: Vec<u8> = (b'a'..=b'z').collect();
    rng.shuffle(&mut letters);
    for (way, &letter) in ways.iter().zip(&letters) {
        let (row, column) = way[way.len() - 1];
        map[row][column] = letter;
    }
    for index in (0..25).step_by(2) {
        // A door stands on the way to a later key, and to no key up to its own.
        let (earlier, later) = ways.split_at(index + 1);
        let is_free = |&&(row, column): &&Spot| {
            map[row][column] == b'.' && !earlier.iter().any(|way| way.contains(&(row, column)))
        };
        if let Some(&(row, column)) =
            rng.choice(later.iter().flatten().filter(is_free).collect::<Vec<_>>())
        {
            map[row][column] = letters[index].to_ascii_uppercase();
        }
    }
    let centre = match crew {
        Crew::Walker => [b"...", b".@.", b"..."],
        Crew::Robots => [b"@#@", b"###", b"@#@"],
    };
    for (row, cells) in map[middle - 1..].iter_mut().zip(centre) {
        row[middle - 1..=middle + 1].copy_from_slice(cells);
    }
    text(&map)
}

/// Digs winding corridors through the quarter of `root`. Returns the way to each junction.
fn dig(map: &mut Grid, root: Spot, rng: &mut Rng) -> Vec<Vec<Spot>> {
    let side = map.len();
    let within = |place: usize, of: usize| place < side && (place < side / 2) == (of < side / 2);
    let (mut ways, mut way) = (Vec::new(), Vec::new());
    map[root.0][root.1] = b'.';
    loop {
        let (row, column) = way.last().copied().unwrap_or(root);
        let around = [
            (row.wrapping_sub(2), column),
            (row + 2, column),
            (row, column.wrapping_sub(2)),
            (row, column + 2),
        ];
        let is_solid = |&(row, column): &Spot| {
            within(row, root.0) && within(column, root.1) && map[row][column] == b'#'
        };
        if let Some(to) = rng.choice(around.into_iter().filter(is_solid).collect::<Vec<_>>()) {
            for (row, column) in [((row + to.0) / 2, (column + to.1) / 2), to] {
                map[row][column] = b'.';
                way.push((row, column));
            }
            ways.push(way.clone());
        } else if way.is_empty() {
            return ways;
        } else {
            way.truncate(way.len() - 2);
        }
    }
}

/// Scrambles of Rubik's cube, one on each line, in which no two turns could be one.
pub fn scrambles(count: usize, moves: usize, rng: &mut Rng) -> String {
    let mut scramble = |_| {
        let mut faces = vec![rng.usize(..6)];
        while let (Some(&last), true) = (faces.last(), faces.len() < moves) {
            faces.extend(Some(rng.usize(..6)).filter(|&next| last / 2 != next / 2 || last < next));
        }
        let turn =
            |face: usize| format!("{}{}", &"UDRLFB"[face..=face], ["", "2", "'"][rng.usize(..3)]);
        Vec::from_iter(faces.into_iter().map(turn)).join(" ") + "\n"
    };
    (0..count).map(&mut scramble).collect()
}
