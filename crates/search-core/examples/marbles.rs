//! Baekjoon 13460: tilt a board at most ten times so that the red marble drops and the blue stays.
//! Reads `ROWS COLUMNS`, then a walled board of `#`, `.`, `R`, `B` and the hole `O`.

use search_core::{from_fn, Radix, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let words = Vec::from_iter(input.trim_start_matches('\u{feff}').split_whitespace());
    let [height, width, rows @ ..] = &words[..] else { return Err("expected ROWS COLUMNS".into()) };
    let (board, width) = (rows.concat().into_bytes(), width.parse().unwrap_or(0));
    if height.parse() != Ok(rows.len()) || rows.iter().any(|row| row.len() as i32 != width) {
        return Err("line 1 must give the rows and columns of the board below it".into());
    } else if !board.iter().all(|mark| b"#.RBO".contains(mark)) {
        return Err("a cell is #, ., R, B or O".into());
    }
    let find = |mark| (0..).zip(&board).find(|cell| *cell.1 == mark).ok_or("R, B or O is missing");
    let (red, blue, hole) = (find(b'R')?.0, find(b'B')?.0, find(b'O')?.0);

    let is_open = |cell: u32| board.get(cell as usize).is_some_and(|&mark| mark != b'#');
    let roll = |mut cell: u32, step: i32, other: u32| loop {
        let next = cell.wrapping_add_signed(step);
        if cell == hole || !is_open(next) || (next == other && other != hole) {
            break cell;
        }
        cell = next;
    };
    let radix = &Radix::new([board.len() as u32; 2])?;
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
    let tilts = Search::new(space).distance([start], |state| radix.unpack(state)[0] == hole)?;
    println!("{}", tilts.filter(|&tilts| tilts <= 10).map_or(-1, i64::from));
    Ok(())
}
