//! What the sliding puzzles share: how a tile is written, and which goal is meant.

/// Both goals are in wide use, so neither is taken for granted.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Goal {
    /// The goal is the gap, and then the tiles in order
    #[arg(long)]
    gap_first: bool,
    /// The goal is the tiles in order, and then the gap
    #[arg(long)]
    gap_last: bool,
}

impl Goal {
    /// The board that is as far from the goal with the gap first. Turning a board end for end, and
    /// numbering its tiles backwards, makes one goal the other.
    pub fn with_gap_first<const CELLS: usize>(&self, mut board: [u8; CELLS]) -> [u8; CELLS] {
        if self.gap_last {
            board.reverse();
        }
        board.map(|tile| self.renamed(tile, CELLS))
    }

    /// What `tile` is called on the other of those two boards.
    pub fn renamed(&self, tile: u8, cells: usize) -> u8 {
        if self.gap_last && tile != 0 {
            cells as u8 - tile
        } else {
            tile
        }
    }
}

/// Adds `word` to the tiles of a board of so many `cells`. The gap is `0`, `x`, `_` or that number.
pub fn add_tile(tiles: &mut Vec<u8>, word: &str, cells: u8) -> Result<(), String> {
    let tile = match word.strip_suffix(".0").unwrap_or(word).parse::<u8>() {
        Ok(tile) if tile <= cells => tile % cells,
        _ if matches!(word, "x" | "X" | "_") => 0,
        _ => return Err(format!("a tile is 0 to {}, not {word:?}", cells - 1)),
    };
    if tiles.contains(&tile) {
        return Err(format!("tile {tile} comes twice; expected each once"));
    }
    tiles.push(tile);
    Ok(())
}
