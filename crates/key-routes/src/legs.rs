//! The lengths of legs: shortest walks to a new key or the exit, through the doors that are open.
//!
//! A stop is measured when it is first left, with every door shut and with every door open. Where
//! the two agree, that is the length whatever is held. Elsewhere it takes another flood.
//!
//! A leg may go past other new keys. Picking them up could only help, so no answer comes out too low.

use crate::flooder::Flooder;
use crate::memory::{collect, push, with_capacity, Memory};
use crate::precedence::Precedence;
use crate::rows::{Measured, Origin, RowId, Rows};
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Length, Shortage, Ways};
use std::ops::ControlFlow::{Break, Continue};

pub(crate) const NO_WAY: Length = Length::MAX;
/// The work of listing one leg.
const LISTING_WORK: u64 = 4;

/// The far end of a leg. The nearest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    pub length: Length,
    pub stop: Stop,
}

pub(crate) struct Legs<'a, G> {
    pub stops: &'a Stops,
    pub precedence: Precedence,
    pub flooder: Flooder<'a, G>,
    rows: Rows,
    /// The floods that were made with only some of the doors open.
    pub partly_open_floods: u64,
}

impl<'a, G: Ways> Legs<'a, G> {
    pub fn new(
        stops: &'a Stops,
        precedence: Precedence,
        flooder: Flooder<'a, G>,
        memory: &mut Memory,
    ) -> Result<Self, Shortage> {
        let rows = Rows::new(stops, memory)?;
        Ok(Legs { stops, precedence, flooder, rows, partly_open_floods: 0 })
    }

    /// From the nearest of `from` to each stop before `end`.
    fn measure(&mut self, from: &[Stop], doors: Keys, end: Stop) -> Result<Measured, Shortage> {
        let mut lengths = collect((0..end).map(|_| NO_WAY))?;
        let mut unreached = end;
        let through = Features::passable(doors, self.stops.keys);
        let doors_met = self.flooder.flood(from, through, end, |stop, length| {
            // The exit is shown once for each of its places, nearest first.
            if lengths[stop] == NO_WAY {
                lengths[stop] = length;
                unreached -= 1;
            }
            if unreached == 0 {
                Break(())
            } else {
                Continue(())
            }
        })?;
        Ok(Measured { lengths, doors_met })
    }

    #[inline]
    fn row(&mut self, from: Origin, doors: Keys) -> Result<RowId, Shortage> {
        match self.rows.find(from, doors) {
            Some(id) => Ok(id),
            None => self.new_row(from, doors),
        }
    }

    fn new_row(&mut self, from: Origin, doors: Keys) -> Result<RowId, Shortage> {
        let end = self.stops.exit;
        let measured = match from {
            Origin::Stop(stop) => self.measure(&[stop], doors, end)?,
            Origin::AnyStart => self.measure(&collect(self.stops.starts())?, doors, end)?,
        };
        if doors != Keys::NONE && doors != self.stops.keys {
            self.partly_open_floods += 1;
        }
        self.rows.add(from, doors, measured)
    }

    /// The distance of each stop before `end` to the nearest copy of `key`, with every door open.
    pub fn distances_to(&mut self, key: Keys, end: Stop) -> Result<Vec<Length>, Shortage> {
        let stops = self.stops;
        let copies = collect((0..=stops.exit).filter(|&stop| stops.key_at(stop) == key))?;
        match copies[..] {
            [only] if end == stops.exit => {
                let id = self.row(Origin::Stop(only), stops.keys)?;
                collect(self.rows[id].iter().copied())
            }
            _ => Ok(self.measure(&copies, stops.keys, end)?.lengths),
        }
    }

    /// Whether the starts reach every stop before the exit with just `doors` open.
    pub fn reaches_all_through(&mut self, doors: Keys) -> Result<bool, Shortage> {
        let id = self.row(Origin::AnyStart, doors)?;
        Ok(!self.rows[id].contains(&NO_WAY))
    }

    /// A row that has the distances from `from` to `targets` with `doors` open.
    fn row_for(
        &mut self,
        from: Origin,
        doors: Keys,
        mut targets: impl Iterator<Item = Stop> + Clone,
    ) -> Result<RowId, Shortage> {
        let shut = self.row(from, Keys::NONE)?;
        // With every door open a lone walker gets everywhere, so that row would differ.
        if self.stops.walkers == 1 && targets.clone().any(|to| self.rows[shut][to] == NO_WAY) {
            return self.row(from, doors);
        }
        let open = self.row(from, self.stops.keys)?;
        if targets.all(|to| self.rows[shut][to] == self.rows[open][to]) {
            Ok(shut)
        } else {
            self.row(from, doors)
        }
    }

    /// The length of the leg from `from` to `to`, which is not the exit, if there is one.
    pub fn length(
        &mut self,
        from: Origin,
        to: Stop,
        doors: Keys,
    ) -> Result<Option<Length>, Shortage> {
        let id = self.row_for(from, doors, [to].into_iter())?;
        Ok(Some(self.rows[id][to]).filter(|&length| length != NO_WAY))
    }

    /// The legs that there are from `from` to `targets`, which do not include the exit.
    pub fn ends_among(
        &mut self,
        from: Origin,
        doors: Keys,
        targets: impl Iterator<Item = Stop>,
    ) -> Result<Vec<End>, Shortage> {
        let mut ends = with_capacity(self.stops.exit)?;
        ends.extend(targets.map(|stop| End { length: NO_WAY, stop }));
        if ends.is_empty() {
            return Ok(ends);
        }
        let id = self.row_for(from, doors, ends.iter().map(|end| end.stop))?;
        let row = &self.rows[id];
        for end in &mut ends {
            end.length = row[end.stop];
        }
        ends.retain(|end| end.length != NO_WAY);
        Ok(ends)
    }

    /// The legs from `from` to whatever may come next after the keys `held`.
    pub fn onward(&mut self, from: Origin, held: Keys, doors: Keys) -> Result<Vec<End>, Shortage> {
        let stops = self.stops;
        let next = self.precedence.next_after(held);
        let mut listed = 0;
        let targets = stops.copies().filter(|&stop| next.covers(stops.key_at(stop)));
        let mut ends = self.ends_among(from, doors, targets.inspect(|_| listed += 1))?;
        self.flooder.add_work(LISTING_WORK * listed);
        if let (Origin::Stop(from), true) = (from, next.covers(Keys::EXIT)) {
            // Measured from the exit, so that one flood serves all stops.
            if let Some(length) = self.length(Origin::Stop(stops.exit), from, doors)? {
                push(&mut ends, End { length, stop: stops.exit })?;
            }
        }
        Ok(ends)
    }

    /// Drops those of `ends` that are as near by way of another. The others are the *direct* legs.
    /// Once the plan is due to hand over, it floods no more.
    pub fn keep_direct(&mut self, ends: &mut Vec<End>) -> Result<(), Shortage> {
        ends.sort_unstable();
        let mut kept = 0;
        while let Some(&middle) = ends.get(kept) {
            if middle.stop == self.stops.exit || self.flooder.is_past_fallback() {
                break;
            }
            let id = self.row(Origin::Stop(middle.stop), Keys::NONE)?;
            let row = &self.rows[id];
            ends.retain(|end| {
                let onward = row.get(end.stop).copied().unwrap_or(NO_WAY);
                end.length <= middle.length || onward > end.length - middle.length
            });
            kept += 1;
        }
        self.flooder.add_work((kept * ends.len()) as u64 / 8);
        Ok(())
    }
}
