//! The lengths of legs: shortest walks to a new key or the exit, through the doors that are open.
//!
//! A stop is measured when it is first left, with every door shut and with every door open. Where
//! the two agree, that is the length whatever is held. Elsewhere it takes another flood, which then
//! serves all key sets that agree on the doors it met.
//!
//! A leg may go past other new keys. Picking them up could only help, so no answer comes out too low.

use crate::limits::{Halt, Limits, Room};
use crate::links::Survey;
use crate::precedence::Precedence;
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Length, Ways};
use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

const NO_WAY: Length = Length::MAX;
/// Among many doors, a flood seldom serves another key set, so only the first few are tried.
const SHARED_ROWS: usize = 16;
const CACHE_BYTES: u64 = 64 << 20;

/// An index into the rows. The first few hold those that there is no room to keep.
type RowIndex = usize;

pub(crate) struct Legs<'a, G> {
    pub stops: &'a Stops,
    pub precedence: Precedence,
    pub survey: Survey<'a, G>,
    /// Each has the distance to every stop before the exit.
    rows: Vec<Vec<Length>>,
    /// For each stop: the doors that a flood met, those of them that were open, and its row.
    shared: Vec<Vec<(Keys, Keys, RowIndex)>>,
    exact: HashMap<(Stop, Keys), RowIndex>,
    cache_room: Room,
    /// The floods that were made for one set of doors.
    pub special_floods: u64,
}

impl<'a, G: Ways> Legs<'a, G> {
    pub fn new(
        graph: &'a G,
        stops: &'a Stops,
        limits: &'a Limits,
        room: &mut Room,
    ) -> Result<Self, Halt> {
        let mut survey = Survey::new(graph, stops, limits, room);
        survey.spend(16 * stops.exit as u64)?;
        let precedence = Precedence::find(stops, &mut survey)?;
        let shared = room.list((0..=stops.exit).map(|_| Vec::new()))?;
        let cache_room = Room(room.set_aside(CACHE_BYTES).0.or(Some(CACHE_BYTES)));
        let (rows, exact) = (vec![Vec::new(); 3], HashMap::new());
        Ok(Legs { stops, precedence, survey, rows, shared, exact, cache_room, special_floods: 0 })
    }

    /// From the nearest of `from` to each stop before `end`, and the doors met on the way.
    fn measure(
        &mut self,
        from: &[Stop],
        doors: Keys,
        end: Stop,
    ) -> Result<(Vec<Length>, Keys), Halt> {
        let (mut row, mut left) = (Room(None).list((0..end).map(|_| NO_WAY))?, end);
        let through = Features::past(doors, self.stops.keys);
        let met = self.survey.flood(from, through, end, |stop, length| {
            left -= usize::from(row[stop] == NO_WAY);
            row[stop] = row[stop].min(length);
            if left == 0 {
                Break(())
            } else {
                Continue(())
            }
        })?;
        Ok((row, met))
    }

    #[inline]
    fn row(&mut self, from: Stop, doors: Keys) -> Result<RowIndex, Halt> {
        let shared = self.shared[from].iter().find(|(met, open, _)| doors.among(*met) == *open);
        match shared.map(|it| &it.2).or_else(|| self.exact.get(&(from, doors))) {
            Some(&index) => Ok(index),
            None => self.new_row(from, doors),
        }
    }

    fn new_row(&mut self, from: Stop, doors: Keys) -> Result<RowIndex, Halt> {
        let ((row, met), index) = (self.measure(&[from], doors, self.stops.exit)?, self.rows.len());
        let kind = [Keys::NONE, self.stops.keys].iter().position(|&usual| usual == doors);
        self.special_floods += u64::from(kind.is_none());
        if !self.cache_room.grants(4 * row.len() as u64 + 128) {
            self.rows[kind.unwrap_or(2)] = row;
            return Ok(kind.unwrap_or(2));
        } else if self.shared[from].len() < SHARED_ROWS {
            self.shared[from].push((met, doors.among(met), index));
        } else {
            self.exact.insert((from, doors), index);
        }
        self.rows.push(row);
        Ok(index)
    }

    /// The distance of each stop before `end` to the nearest copy of `key`, with every door open.
    pub fn distances_to(&mut self, key: Keys, end: Stop) -> Result<Vec<Length>, Halt> {
        let copies =
            Vec::from_iter((0..=self.stops.exit).filter(|&at| self.stops.gives(at) == key));
        match copies[..] {
            [only] if end == self.stops.exit => {
                self.row(only, self.stops.keys).map(|it| self.rows[it].clone())
            }
            _ => Ok(self.measure(&copies, self.stops.keys, end)?.0),
        }
    }

    /// Whether the starts reach every stop with just `doors` open.
    pub fn reaches_all_through(&mut self, doors: Keys) -> Result<bool, Halt> {
        let starts = Vec::from_iter(0..self.stops.walkers);
        Ok(!self.measure(&starts, doors, self.stops.exit)?.0.contains(&NO_WAY))
    }

    /// Keeps those of `legs` that there are between `stop` and their own, and sets their lengths.
    pub fn between(
        &mut self,
        stop: Stop,
        doors: Keys,
        legs: &mut Vec<(Length, Stop)>,
    ) -> Result<(), Halt> {
        if !legs.is_empty() {
            let shut = self.row(stop, Keys::NONE)?;
            // With every door open, a lone walker gets everywhere.
            let is_cut_off = |&(_, to): &(_, Stop)| self.rows[shut][to] == NO_WAY;
            let is_plain = (self.stops.walkers > 1 || !legs.iter().any(is_cut_off)) && {
                let open = self.row(stop, self.stops.keys)?;
                legs.iter().all(|&(_, to)| self.rows[shut][to] == self.rows[open][to])
            };
            let row = if is_plain { shut } else { self.row(stop, doors)? };
            legs.iter_mut().for_each(|(length, other)| *length = self.rows[row][*other]);
            legs.retain(|&(length, _)| length != NO_WAY);
        }
        Ok(())
    }

    /// The legs from `stop`. Those to the exit are measured from there, once for all stops.
    pub fn from(
        &mut self,
        stop: Stop,
        keys: Keys,
        doors: Keys,
    ) -> Result<Vec<(Length, Stop)>, Halt> {
        let (stops, mut legs) = (self.stops, Vec::with_capacity(self.stops.exit));
        let is_next = |&to: &Stop| self.precedence.allows(keys, stops.gives(to));
        legs.extend((stops.walkers..stops.exit).filter(is_next).map(|to| (0, to)));
        let mut way_out = Vec::from_iter(is_next(&stops.exit).then_some((0, stop)));
        self.survey.spend(4 * legs.len() as u64)?;
        self.between(stop, doors, &mut legs)?;
        self.between(stops.exit, doors, &mut way_out)?;
        legs.extend(way_out.iter().map(|&(length, _)| (length, stops.exit)));
        Ok(legs)
    }

    /// Drops those of `legs` that are as short by way of another.
    pub fn keep_direct(&mut self, legs: &mut Vec<(Length, Stop)>) -> Result<(), Halt> {
        legs.sort_unstable();
        let mut kept = 0;
        while let Some(&(first, by)) = legs.get(kept).filter(|it| it.1 != self.stops.exit) {
            let row = self.row(by, Keys::NONE).map(|index| &self.rows[index])?;
            let onward = |to: Stop| row.get(to).copied().unwrap_or(NO_WAY);
            legs.retain(|&(length, to)| length <= first || onward(to) > length - first);
            kept += 1;
        }
        self.survey.spend((kept * legs.len()) as u64 / 8)
    }
}
