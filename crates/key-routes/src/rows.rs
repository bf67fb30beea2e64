//! A cache of distances. A row has those from one origin to every stop before the exit, with some doors
//! open. It serves every set of doors that agrees on the ones that its flood met.

use crate::memory::{collect, push, Memory};
use crate::stops::{Stop, Stops};
use crate::{Keys, Length, Shortage};
use std::collections::HashMap;
use std::ops::Index;

/// Among many doors, a row seldom serves another set, so only an origin's first few are tried for that.
const SHARED_ROWS: usize = 16;
const CACHE_BYTES: u64 = 64 << 20;
/// What a row takes besides its distances.
const ROW_BYTES: u64 = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Stop(Stop),
    /// The nearest of the starts.
    AnyStart,
}

impl Origin {
    fn index(self) -> usize {
        match self {
            Origin::AnyStart => 0,
            Origin::Stop(stop) => stop + 1,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RowId(usize);

/// A row that there is no room to keep lasts until the next of its kind: with every door shut, with
/// every door open, or with some. So one of each can be read together.
const LATEST_SHUT: RowId = RowId(0);
const LATEST_OPEN: RowId = RowId(1);
const LATEST_OTHER: RowId = RowId(2);

struct SharedRow {
    doors_met: Keys,
    /// Those of them that were open.
    open: Keys,
    id: RowId,
}

/// What a flood found.
pub(crate) struct Measured {
    pub lengths: Vec<Length>,
    pub doors_met: Keys,
}

pub(crate) struct Rows {
    all_doors: Keys,
    rows: Vec<Vec<Length>>,
    /// By the index of an origin.
    shared: Vec<Vec<SharedRow>>,
    /// The rows after those, by the index of their origin and their open doors.
    unshared: HashMap<(usize, Keys), RowId>,
    memory: Memory,
}

impl Rows {
    pub fn new(stops: &Stops, memory: &mut Memory) -> Result<Rows, Shortage> {
        Ok(Rows {
            all_doors: stops.keys,
            rows: collect([LATEST_SHUT, LATEST_OPEN, LATEST_OTHER].iter().map(|_| Vec::new()))?,
            shared: memory.list((0..=Origin::Stop(stops.exit).index()).map(|_| Vec::new()))?,
            unshared: HashMap::new(),
            memory: Memory { left: memory.set_aside(CACHE_BYTES).left.or(Some(CACHE_BYTES)) },
        })
    }

    #[inline]
    pub fn find(&self, from: Origin, doors: Keys) -> Option<RowId> {
        let from = from.index();
        match self.shared[from].iter().find(|row| doors.among(row.doors_met) == row.open) {
            Some(row) => Some(row.id),
            None => self.unshared.get(&(from, doors)).copied(),
        }
    }

    pub fn add(&mut self, from: Origin, doors: Keys, row: Measured) -> Result<RowId, Shortage> {
        let from = from.index();
        let Measured { lengths, doors_met } = row;
        if !self.memory.try_take(size_of_val(&lengths[..]) as u64 + ROW_BYTES) {
            let id = match doors {
                Keys::NONE => LATEST_SHUT,
                _ if doors == self.all_doors => LATEST_OPEN,
                _ => LATEST_OTHER,
            };
            self.rows[id.0] = lengths;
            return Ok(id);
        }
        let id = RowId(self.rows.len());
        push(&mut self.rows, lengths)?;
        if self.shared[from].len() < SHARED_ROWS {
            let open = doors.among(doors_met);
            push(&mut self.shared[from], SharedRow { doors_met, open, id })?;
        } else {
            self.unshared.try_reserve(1)?;
            self.unshared.insert((from, doors), id);
        }
        Ok(id)
    }
}

impl Index<RowId> for Rows {
    type Output = [Length];

    #[inline]
    fn index(&self, id: RowId) -> &[Length] {
        &self.rows[id.0]
    }
}
