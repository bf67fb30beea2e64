//! Legs: the shortest walks from a stop to a new key or the exit, through the doors that are open.
//!
//! A stop is measured when it is first left, with every door shut and with every door open. Where
//! the two agree, that is the length whatever is held. Elsewhere it takes another flood, which then
//! serves all key sets that agree on the doors it met.
//!
//! A leg may go past other new keys. Picking them up could only help, so no answer comes out too low.

use super::flood::Flood;
use super::{Length, Stop, Stops, Terrain};
use crate::locks::{Locks, Pass};
use crate::reach::Reach;
use judge_io::{Effort, Failure};
use key_routes::Keys;
use std::sync::{Arc, Mutex, OnceLock};

const NO_WAY: Length = Length::MAX;
/// Among many doors, a flood is seldom of use again.
const ROWS_PER_STOP: usize = 16;

/// The distance to each start and key.
struct Row {
    lengths: Arc<Vec<Length>>,
    met: Keys,
    opened: Keys,
}

struct Survey<'a> {
    flood: Flood<'a>,
    /// For each stop.
    rows: Vec<Vec<Row>>,
    /// The memory that is left for more.
    room: Effort,
}

pub(crate) struct Legs<'a> {
    pub stops: Stops<'a>,
    pub locks: &'a Locks,
    survey: Mutex<Survey<'a>>,
    /// Rules cannot return an error, so they leave it here, and the search takes that for its goal.
    failure: OnceLock<Failure>,
}

impl<'a> Legs<'a> {
    /// It fails once its work passes `allowance`, counted in steps of a flood.
    pub fn new(
        terrain: &'a Terrain<'a>,
        reach: &Reach,
        effort: &mut Effort,
        allowance: u64,
    ) -> Result<Self, Failure> {
        let area = terrain.cells.maze.marks.len() as u64;
        let mut flood = Flood::new(terrain, effort.set_aside(16 * area + (1 << 16)), allowance);
        let stops = Stops::new(&mut flood, reach, effort)?;
        let rows = effort.list(stops.gives.iter().map(|_| Vec::new()))?;
        let room = effort.set_aside((rows.len() as u64 + 20).pow(2) * 4 * ROWS_PER_STOP as u64);
        let survey = Mutex::new(Survey { flood, rows, room });
        Ok(Legs { stops, locks: terrain.cells.locks, survey, failure: OnceLock::new() })
    }

    /// From the nearest of `from`, with `doors` open.
    fn measure(&self, from: &[Stop], doors: Keys) -> Result<Arc<Vec<Length>>, Failure> {
        let Survey { flood, rows, room } =
            &mut *self.survey.lock().expect("a flood does not panic");
        let (stops, maze, rows) = (&self.stops, flood.terrain.cells.maze, &mut rows[from[0]]);
        let (mut left, mut met) = (stops.cells.len(), Keys::NONE);
        flood.spend(4 * left as u64)?;
        if let (Some(row), [_]) = (rows.iter().find(|row| doors.among(row.met) == row.opened), from)
        {
            return Ok(Arc::clone(&row.lengths));
        }
        let mut lengths = room.clone().list(stops.gives.iter().map(|_| NO_WAY))?;
        let exits = (Some(from[0]) == stops.exit).then(|| maze.exits()).into_iter().flatten();
        let origins = from.iter().filter_map(|&stop| stops.cells.get(stop).copied()).chain(exits);
        flood.run(origins, Pass::new(doors, self.locks.all), |cell, length| {
            if !maze.mark(cell).is_plain() {
                met = met.with(self.locks.key_for(maze.mark(cell)));
                if let Some(stop) = stops.on(cell).filter(|&stop| Some(stop) != stops.exit) {
                    (lengths[stop], left) = (length, left - 1);
                }
            }
            left == 0
        })?;
        flood.spend(16 * lengths.len() as u64)?;
        let lengths = Arc::new(lengths);
        if from.len() == 1
            && rows.len() < ROWS_PER_STOP
            && room.take(4 * lengths.len() as u64 + 80).is_ok()
        {
            rows.push(Row { lengths: Arc::clone(&lengths), met, opened: doors.among(met) });
        }
        Ok(lengths)
    }

    /// Each stop's distance to the nearest copy of `key`, with every door open.
    pub fn distances_to(&self, key: Keys) -> Result<Arc<Vec<Length>>, Failure> {
        let copies = (0..self.stops.gives.len()).filter(|&stop| self.stops.gives[stop] == key);
        self.measure(&Vec::from_iter(copies), self.locks.all)
    }

    /// Shows `emit` the length of the leg between `stop` and each of `others` that has one.
    #[inline]
    pub fn between(
        &self,
        stop: Stop,
        others: impl Iterator<Item = Stop> + Clone,
        doors: Keys,
        mut emit: impl FnMut(Length, Stop),
    ) {
        let measured = || {
            let shut = self.measure(&[stop], Keys::NONE)?;
            let open = self.measure(&[stop], self.locks.all)?;
            match others.clone().all(|other| shut[other] == open[other]) {
                true => Ok(shut),
                false => self.measure(&[stop], doors),
            }
        };
        match others.clone().next().map(|_| measured()) {
            Some(Ok(row)) => {
                others.filter(|&to| row[to] != NO_WAY).for_each(|to| emit(row[to], to))
            }
            Some(Err(failure)) => drop(self.failure.set(failure)),
            None => {}
        }
    }

    /// The legs from `stop`. Those to the exit are measured from there, once for all stops.
    #[inline]
    pub fn from(&self, stop: Stop, keys: Keys, doors: Keys, mut emit: impl FnMut(Length, Stop)) {
        let stops = &self.stops;
        self.between(stop, stops.on_offer(stops.robots..stops.cells.len(), keys), doors, &mut emit);
        for exit in stops.on_offer(stops.cells.len()..stops.gives.len(), keys) {
            self.between(exit, [stop].into_iter(), doors, |length, _| emit(length, exit));
        }
    }

    /// The same, less those that are as short by way of another new key.
    pub fn direct_from(
        &self,
        stop: Stop,
        keys: Keys,
        doors: Keys,
        mut emit: impl FnMut(Length, Stop),
    ) {
        let mut legs = Vec::new();
        self.from(stop, keys, doors, |length, to| legs.push((length, to)));
        while let Some(&(first, by)) = legs.iter().min() {
            emit(first, by);
            match self.measure(&[by], Keys::NONE) {
                Ok(row) => legs.retain(|&(length, to)| to != by && row[to] > length - first),
                Err(failure) => return drop(self.failure.set(failure)),
            }
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// `answer`, unless some legs could not be measured.
    pub fn checked<T>(&self, answer: Result<T, Failure>) -> Result<T, Failure> {
        self.failure.get().cloned().map_or(answer, Err)
    }
}
