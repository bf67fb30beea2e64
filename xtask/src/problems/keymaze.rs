//! Baekjoon 1194.

use super::{with_runs_removed, Problem};
use crate::limits::Limits;
use fastrand::Rng;
use trials::keymaze::find;
use trials::{grid, sized_text, Grid};

pub struct Keymaze;

impl Problem for Keymaze {
    fn name(&self) -> &'static str {
        "keymaze"
    }

    fn limits(&self) -> Limits {
        Limits::judge(2, 128)
    }

    fn bundled_function(&self) -> &'static str {
        "judge_packed"
    }

    fn is_valid(&self, input: &str) -> bool {
        let map = grid(input);
        let is_row = |row: &Vec<u8>| {
            row.len() == map[0].len()
                && row.len() <= 50
                && row.iter().all(|mark| b".#01abcdefABCDEF".contains(mark))
        };
        let has_ends = find(&map, b"0").len() == 1 && !find(&map, b"1").is_empty();
        sized_text(&map) == input && map.len() <= 50 && map.iter().all(is_row) && has_ends
    }

    fn answer(&self, input: &str) -> String {
        trials::keymaze::textbook(input)
    }

    /// Mostly narrow maps, which force a walker back over its tracks and through doors; often with
    /// all six keys, and with several exits.
    fn generate(&self, rng: &mut Rng) -> String {
        let (rows, columns) = match rng.u8(..8) {
            0 => (rng.usize(1..=50), rng.usize(2..=50)),
            1 => (rng.usize(2..=14), 1),
            2..=4 => (1, rng.usize(2..=14)),
            _ => (rng.usize(2..=5), rng.usize(2..=8)),
        };
        let mut cells = b"01".to_vec();
        cells.extend(b"abcdef".iter().take(rng.usize(..10)));
        let extras: &[u8] =
            [&b"...........#1"[..], b"....aA", b"......###abAB1", b"...........####abcdefABCDEF"]
                [rng.usize(..4)];
        cells.resize_with(rows * columns, || extras[rng.usize(..extras.len())]);
        rng.shuffle(&mut cells);
        sized_text(&cells.chunks(columns).map(<[u8]>::to_vec).collect::<Grid>())
    }

    fn largest(&self, rng: &mut Rng) -> String {
        trials::inputs::room(50, rng)
    }

    fn simpler(&self, input: &str) -> Vec<String> {
        let map = grid(input);
        let mut maps = with_runs_removed(&map);
        maps.extend(with_runs_removed(&turned(&map)).iter().map(turned));
        if map.len() > 1 {
            let mut marks: Vec<u8> =
                map.concat().into_iter().filter(|mark| !b".#".contains(mark)).collect();
            maps.push(vec![marks.clone()]);
            marks.sort_by_key(|&mark| (mark == b'1', mark.is_ascii_uppercase(), mark != b'0'));
            maps.push(vec![marks]);
        }
        maps.extend((map.len() > map[0].len()).then(|| turned(&map)));
        for (row, column) in find(&map, b"#1abcdefABCDEF") {
            let mut cleared = map.clone();
            cleared[row][column] = b'.';
            maps.push(cleared);
        }
        maps.iter().map(|map| sized_text(map)).collect()
    }
}

fn turned(map: &Grid) -> Grid {
    (0..map[0].len()).map(|column| map.iter().map(|row| row[column]).collect()).collect()
}

#[test]
fn validator_is_strict() {
    let (wide, tall) =
        (format!("1 51\n01{}\n", ".".repeat(49)), format!("51 1\n0\n1\n{}", ".\n".repeat(49)));
    assert!(Keymaze.is_valid("2 3\n0a#\nF11\n"));
    for input in [
        "",
        "01\n",
        "1 3\n01\n",
        "1 2\n0.\n",
        "1 2\n.1\n",
        "1 3\n001\n",
        "1 3\n0g1\n",
        "1 2\n@1\n",
        "2 2\n01\n.\n",
        &wide,
        &tall,
    ] {
        assert!(!Keymaze.is_valid(input), "{input:?}");
    }
}
