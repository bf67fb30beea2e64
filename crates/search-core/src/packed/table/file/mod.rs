//! Tables on disk. Every later release must open format 1 of each kind, which is, in little-endian
//! order:
//!
//! | Bytes | `Table` | `CostTable` | `OutcomeTable` |
//! |---|---|---|---|
//! | 8 | `SRCHTABL` | `SRCHCOST` | `SRCHGAME` |
//! | 4 | the format, 1 | the same | the same |
//! | 8 | the number of states | the number of entries | the number of states |
//! | 4 | the number of planes | the bytes of an entry: 1, 2, 4 or 8 | the bytes of a depth, likewise |
//! | 4 | the length of the name | the same | the same |
//! | | the name, in UTF-8 | the same | the same |
//! | 4 | CRC-32 of all the above | the same | the same |
//! | | each plane, lowest digit of `distance + 1` first | each `cost + 1`, or zero | each `depth + 1`, or zero for a draw; a plane of the wins; a plane of the states with an ending |
//! | 4 | CRC-32 of that body | the same | the same |
//!
//! A plane is a bit a state, padded to 8 bytes.

mod error;
mod frame;
mod replace;

pub use error::LoadError;
pub use replace::replace_file;

use super::{CostTable, OutcomeTable, Table};
use crate::budget::Budget;
use crate::store::{Bits, Cells, Outcomes, Planes, CHUNK_WORDS};
use crate::Space;
use frame::{Body, Label};
use std::borrow::Cow;
use std::io;
use std::path::Path;

const DISTANCES: &[u8; 8] = b"SRCHTABL";
const COSTS: &[u8; 8] = b"SRCHCOST";
const OUTCOMES: &[u8; 8] = b"SRCHGAME";
/// The largest number stored is 2^32.
const MAX_PLANES: u32 = 33;

impl Table {
    /// Writes the table to `file`. An existing file is replaced only once the new one is whole, and
    /// keeps its mode. Links are followed, and a pipe or a device is written to in place. It fails
    /// if the folder takes no new file, and the earlier one then stays as it was.
    ///
    /// Two spaces can have the same size, so `name` (up to 64 KiB) stands for the rules and the
    /// goals. Change it when they change.
    ///
    /// ```
    #[doc = include_str!("../../../dial.doc")]
    /// # use search_core::{LoadError, Table};
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("dial.table");
    /// Search::new(Dial).distance_table([21])?.save(&file, "dial to 21")?;
    ///
    /// let table = Table::load(&file, "dial to 21", &Dial)?;
    /// assert_eq!(table.distance(0)?, Some(3));
    /// assert!(matches!(Table::load(&file, "dial to 7", &Dial), Err(LoadError::WrongName(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, file: impl AsRef<Path>, name: &str) -> io::Result<()> {
        let body = self.planes.0.iter().flat_map(|plane| plane_bytes(plane, self.state_count));
        let label = Label { magic: DISTANCES, name, size: self.state_count };
        label.save(file.as_ref(), self.planes.0.len() as u32, body)
    }

    /// Reads a table that was [saved](Self::save) under `name`, for the rules `space`.
    ///
    /// It reads and checks the whole file, and takes no memory for it until the header and the
    /// length have passed. It then tests a sample of the entries against the moves of `space`, and fails
    /// with [`LoadError::Stale`] if they disagree. Files from every earlier release can be read.
    pub fn load(
        file: impl AsRef<Path>,
        name: &str,
        space: &impl Space,
    ) -> Result<Table, LoadError> {
        let state_count = space.state_count();
        let words = state_count.div_ceil(64);
        let length = |planes| (planes <= MAX_PLANES).then(|| u64::from(planes) * words * 8);
        let (plane_count, mut body) =
            Label { magic: DISTANCES, name, size: state_count }.open(file.as_ref(), length)?;
        let mut planes = Planes::default();
        for _ in 0..plane_count {
            planes.0.push(read_plane(&mut body, state_count)?);
        }
        body.check()?;
        let table = Table { state_count, planes };
        match table.stale_state(space) {
            Some(state) => Err(LoadError::Stale(state)),
            None => Ok(table),
        }
    }
}

impl CostTable {
    /// Writes the table to `file`, as [`Table::save`] does. `name` stands for the rules, the starts,
    /// the costs and the entries.
    ///
    /// ```
    #[doc = include_str!("../../../dial.doc")]
    /// # use search_core::CostTable;
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("dial.costs");
    /// Search::new(Dial).cost_table([0], |_| 1, 10, |n| n % 10)?.save(&file, "last digit")?;
    /// assert_eq!(CostTable::load(&file, "last digit", 10)?.cost(7), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, file: impl AsRef<Path>, name: &str) -> io::Result<()> {
        let label = Label { magic: COSTS, name, size: self.cells.entries() };
        label.save(file.as_ref(), self.cells.width as u32, [&self.cells.bytes[..]].into_iter())
    }

    /// Reads a table of this many `entries` that was [saved](Self::save) under `name`, with the
    /// checks of [`Table::load`]. It is given no rules, so only `name` tells that they have changed.
    pub fn load(file: impl AsRef<Path>, name: &str, entries: u64) -> Result<CostTable, LoadError> {
        let length = |width| cell_bytes(entries, width);
        let (width, mut body) =
            Label { magic: COSTS, name, size: entries }.open(file.as_ref(), length)?;
        let cells = read_cells(&mut body, entries, width)?;
        body.check().map(|()| CostTable { cells })
    }
}

impl OutcomeTable {
    /// Writes the table to `file`, as [`Table::save`] does. `name` stands for the rules and the endings.
    ///
    /// ```
    #[doc = include_str!("../../../dial.doc")]
    /// # use search_core::{Outcome, OutcomeTable};
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("dial.outcomes");
    /// let ending = |n| (n == 0).then_some(Outcome::Loss(0));
    /// Search::new(Dial).outcome_table(ending)?.save(&file, "first to 0")?;
    /// assert_eq!(OutcomeTable::load(&file, "first to 0", &Dial)?.outcome(90), Some(Outcome::Win(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, file: impl AsRef<Path>, name: &str) -> io::Result<()> {
        let Outcomes { depths, won } = &self.outcomes;
        let planes =
            [won, &self.stopped].into_iter().flat_map(|it| plane_bytes(it, depths.entries()));
        let body = [Cow::from(&depths.bytes[..])].into_iter().chain(planes.map(Cow::from));
        Label { magic: OUTCOMES, name, size: depths.entries() }.save(
            file.as_ref(),
            depths.width as u32,
            body,
        )
    }

    /// Reads a table that was [saved](Self::save) under `name`, for the rules `space`, with
    /// the checks of [`Table::load`].
    pub fn load(
        file: impl AsRef<Path>,
        name: &str,
        space: &impl Space,
    ) -> Result<OutcomeTable, LoadError> {
        let size = space.state_count();
        let length = |width| Some(cell_bytes(size, width)? + 2 * size.div_ceil(64) * 8);
        let (width, mut body) =
            Label { magic: OUTCOMES, name, size }.open(file.as_ref(), length)?;
        let depths = read_cells(&mut body, size, width)?;
        let (won, stopped) = (read_plane(&mut body, size)?, read_plane(&mut body, size)?);
        body.check()?;
        let table = OutcomeTable { outcomes: Outcomes { depths, won }, stopped };
        match table.stale_state(space) {
            Some(state) => Err(LoadError::Stale(state)),
            None => Ok(table),
        }
    }
}

fn plane_bytes(plane: &Bits, state_count: u64) -> impl Iterator<Item = Vec<u8>> + '_ {
    let runs = plane.words()[..state_count.div_ceil(64) as usize].chunks(1 << 14);
    runs.map(|run| run.iter().flat_map(|word| word.to_le_bytes()).collect())
}

fn read_plane(body: &mut Body, state_count: u64) -> io::Result<Bits> {
    let plane = Bits::zeroed(Bits::chunks_for(state_count) * CHUNK_WORDS);
    let mut plane = plane.ok_or(io::ErrorKind::OutOfMemory)?;
    let words = &mut plane.words_mut()[..state_count.div_ceil(64) as usize];
    body.read(bytemuck::cast_slice_mut(words))?;
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    Ok(plane)
}

fn cell_bytes(entries: u64, width: u32) -> Option<u64> {
    matches!(width, 1 | 2 | 4 | 8).then(|| entries * u64::from(width))
}

fn read_cells(body: &mut Body, entries: u64, width: u32) -> io::Result<Cells> {
    let cells = Cells::new(&mut Budget::default(), entries, width as usize);
    let mut cells = cells.map_err(|_| io::ErrorKind::OutOfMemory)?;
    body.read(&mut cells.bytes).map(|()| cells)
}
