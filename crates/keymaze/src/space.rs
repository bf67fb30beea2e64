//! The maze as a search space.
//!
//! Walking back over a place only helps with a new key in hand, so a state is a key set and a
//! place. The places are either all the cells, or only the landmarks with legs between them.

use crate::key_sets::KeySets;
use crate::map::keys::{Keys, Locks};
use crate::map::maze::Mark;
use crate::{Direction, Goal, Maze};
use search_core::{Error, Radix, Search, Space};

/// Places, and the ways between them.
pub(crate) trait Terrain: Sync {
    type Way: Copy;
    fn places(&self) -> u32;
    fn mark_of(&self, place: u32) -> Mark;
    fn ways(&self, place: u32, emit: impl FnMut(Self::Way, u32));
}

impl Terrain for &Maze {
    type Way = Direction;

    fn places(&self) -> u32 {
        self.marks.len() as u32
    }

    #[inline(always)]
    fn mark_of(&self, cell: u32) -> Mark {
        self.mark(cell)
    }

    #[inline(always)]
    fn ways(&self, cell: u32, mut emit: impl FnMut(Direction, u32)) {
        self.neighbours(cell).into_iter().for_each(|(direction, next)| emit(direction, next));
    }
}

/// One walker, who picks up keys. Key set 0 is the empty one, so a start's state is its place.
pub(crate) struct Quest<T> {
    pub terrain: T,
    pub locks: Locks,
    pub key_sets: KeySets,
    /// Packs the number of a key set and a place.
    pub radix: Radix<2>,
    pub goal: Goal,
    pub start: u32,
}

impl<T: Terrain> Quest<T> {
    #[inline]
    pub fn is_goal(&self, state: u32) -> bool {
        let [set, place] = self.radix.unpack(state);
        match self.goal {
            Goal::Exit => self.terrain.mark_of(place) == Mark::EXIT,
            Goal::Collect => self.key_sets.keys(set) == self.locks.all,
        }
    }
}

impl<T: Terrain> Space for Quest<T> {
    type Move = T::Way;

    fn state_count(&self) -> u64 {
        self.radix.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(T::Way, u32)) {
        let [set, place] = self.radix.unpack(state);
        let keys = self.key_sets.keys(set);
        self.terrain.ways(place, |way, next| {
            let mark = self.terrain.mark_of(next);
            if keys.covers(self.locks.toll(mark)) {
                emit(way, state - place + next);
            } else if self.locks.admits(keys, mark) {
                let set = self.key_sets.number(keys.with(self.locks.key_on(mark)));
                emit(way, self.radix.pack([set, next]));
            }
        });
    }
}

/// A walk with a fixed key set, which ends on the first new key.
pub(crate) struct Errand<'a, T> {
    pub terrain: &'a T,
    pub locks: &'a Locks,
    pub keys: Keys,
}

impl<T: Terrain> Errand<'_, T> {
    /// The keys that can be picked up next.
    pub fn keys_on_offer(&self, start: u32) -> Result<Keys, Error> {
        let (mut search, mut found) = (Search::new(self), Keys::NONE);
        let mut layers = search.layers([start])?;
        while layers.advance()? {
            let keys = layers.states().map(|place| self.locks.key_on(self.terrain.mark_of(place)));
            found = keys.fold(found, Keys::with);
        }
        Ok(found.without(self.keys))
    }
}

impl<T: Terrain> Space for Errand<'_, T> {
    type Move = T::Way;

    fn state_count(&self) -> u64 {
        self.terrain.places().into()
    }

    #[inline(always)]
    fn successors(&self, place: u32, mut emit: impl FnMut(T::Way, u32)) {
        if self.keys.covers(self.locks.key_on(self.terrain.mark_of(place))) {
            self.terrain.ways(place, |way, next| {
                if self.locks.admits(self.keys, self.terrain.mark_of(next)) {
                    emit(way, next);
                }
            });
        }
    }
}
