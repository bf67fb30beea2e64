//! `flawed MISTAKE`: a solution with one well-known mistake, which the judge must catch.

use anyhow::{bail, Result};
use std::collections::VecDeque;
use trials::dslr::{results, search};
use trials::keymaze::{find, step};
use trials::{grid, lightsout, verdict, Grid};

fn main() -> Result<()> {
    let input = &std::io::read_to_string(std::io::stdin())?;
    let map = grid(input);
    let output = match std::env::args().nth(1).unwrap_or_default().as_str() {
        "63-key-sets" => escape::<63>(&map, &map, |keys| keys),
        "shared-visits" => escape::<1>(&map, &map, |_| 0),
        "start-is-a-wall" => escape::<64>(&map, &overwritten(&map, b'0', 0, b'#'), |keys| keys),
        "first-exit-only" => escape::<64>(&map, &overwritten(&map, b'1', 1, b'.'), |keys| keys),
        "no-leading-zeros" => search(input, 10_000, |value| {
            let [double, less, ..] = results(value, 10_000);
            let [.., left, right] = results(value, 10usize.pow(value.to_string().len() as u32));
            [double, less, left, right]
        }),
        "zero-minus-one" => search(input, 10_000, |value| {
            let [double, _, left, right] = results(value, 10_000);
            [double, value.wrapping_sub(1), left, right]
        }),
        "longer-answer" => search(input, 10_000, |value| {
            let [double, less, left, _] = results(value, 10_000);
            [double, less, left, value]
        }),
        "first-row-unpressed" => verdict(lightsout::chase(&map, 0..1).map(|(fewest, _)| fewest)),
        other => bail!("no mistake is named {other:?}"),
    };
    print!("{output}");
    Ok(())
}

/// `map` with every `mark` but the first `kept` turned into `replacement`.
fn overwritten(map: &Grid, mark: u8, kept: usize, replacement: u8) -> Grid {
    let mut changed = map.clone();
    for (row, column) in find(map, &[mark]).into_iter().skip(kept) {
        changed[row][column] = replacement;
    }
    changed
}

/// Searches `believed` from the start of `map`, with `SLOTS` visited flags for each cell.
fn escape<const SLOTS: usize>(map: &Grid, believed: &Grid, slot: fn(usize) -> usize) -> String {
    let mut seen = vec![vec![[false; SLOTS]; map[0].len()]; map.len()];
    let mut queue = VecDeque::from([(find(map, b"0")[0], 0, 0)]);
    while let Some(((row, column), keys, moves)) = queue.pop_front() {
        if believed[row][column] == b'1' {
            return verdict(Some(moves));
        }
        if !std::mem::replace(&mut seen[row][column][slot(keys as usize)], true) {
            let steps =
                b"URDL".iter().filter_map(|&letter| step(believed, (row, column), keys, letter));
            queue.extend(steps.map(|(to, keys)| (to, keys, moves + 1)));
        }
    }
    verdict(None)
}
