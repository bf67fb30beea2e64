//! Baekjoon 13460: tilt a board at most ten times so that the red marble drops and the blue stays.
//! Reads `ROWS COLUMNS`, then a walled board of `#`, `.`, `R`, `B` and the hole `O`.

use search_core::{from_fn, Radix, Search};
use std::process::ExitCode;

/// The cells row by row, and the places of the red marble, the blue one and the hole.
struct Board {
    cells: Vec<u8>,
    width: i32,
    places: [u32; 3],
}

fn read_board(input: &str) -> Result<Board, String> {
    let input = input.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut words = Vec::new();
    for (line, text) in (1..).zip(input.split(['\n', '\r'])) {
        words.extend(text.split_whitespace().map(|word| (line, word)));
    }
    let [(first, height), (_, width), rows @ ..] = &words[..] else {
        return Err("line 1: expected ROWS COLUMNS, and then the board".into());
    };
    let width: usize = width.parse().unwrap_or(0);
    if height.parse() != Ok(rows.len()) || width == 0 {
        return Err(format!("line {first} must give the rows and columns of the board below it"));
    }
    let (mut cells, mut places) = (Vec::new(), [None; 3]);
    for (index, &(line, row)) in rows.iter().enumerate() {
        for (column, mark) in (1..).zip(row.chars()) {
            let refuse =
                |cause| Err(format!("line {line}, cell {column}: found {mark:?}; {cause}"));
            let is_edge = index == 0 || index == rows.len() - 1 || column == 1 || column == width;
            if !"#.RBO".contains(mark) {
                return refuse("a cell is #, ., R, B or O");
            } else if is_edge && mark != '#' {
                return refuse("the board must have walls all round");
            } else if let Some(piece) = "RBO".find(mark) {
                if places[piece].replace(cells.len() as u32).is_some() {
                    return refuse("the board has one already");
                }
            }
            cells.push(mark as u8);
        }
        if row.len() != width {
            let found = row.len();
            return Err(format!("line {line}: found {found} cells, but line {first} says {width}"));
        }
    }
    let [Some(red), Some(blue), Some(hole)] = places else {
        return Err(format!("line {first}: this board lacks R, B or O"));
    };
    Ok(Board { cells, width: width as i32, places: [red, blue, hole] })
}

fn fewest_tilts(board: &Board) -> Result<Option<u32>, search_core::Error> {
    let &Board { ref cells, width, places: [red, blue, hole] } = board;
    let roll = |mut cell: u32, step: i32, other: u32| loop {
        let next = cell.wrapping_add_signed(step);
        if cell == hole || cells[next as usize] == b'#' || (next == other && other != hole) {
            break cell;
        }
        cell = next;
    };
    let radix = &Radix::new([cells.len() as u32; 2])?;
    let space = from_fn(radix.state_count(), |state| {
        let [red, blue] = radix.unpack(state);
        [-width, 1, width, -1].into_iter().filter_map(move |step| {
            // Red rolls twice, because blue may have been in its way.
            let red = roll(red, step, blue);
            let blue = roll(blue, step, red);
            (blue != hole).then(|| (step, radix.pack([roll(red, step, blue), blue])))
        })
    });

    let start = radix.pack([red, blue]);
    Search::new(space).distance([start], |state| radix.unpack(state)[0] == hole)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let board = read_board(&std::io::read_to_string(std::io::stdin())?)?;
    println!("{}", fewest_tilts(&board)?.filter(|&tilts| tilts <= 10).map_or(-1, i64::from));
    Ok(())
}

fn main() -> ExitCode {
    let Err(cause) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {cause}");
    ExitCode::from(if cause.is::<search_core::Error>() { 3 } else { 2 })
}
