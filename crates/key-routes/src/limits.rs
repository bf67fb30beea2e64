//! What a plan may spend, and the ways in which it stops early.

use search_core::Error;
use std::mem::size_of;
use std::sync::Arc;

/// How a route is searched for. Each hands over to the next, once its work shows that to be less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A move is a leg to a new key, measured by a flood of the graph.
    Legs,
    /// The same, but a flood runs from landmark to landmark.
    LegsOverLinks,
    /// A move is a link between two landmarks. It is for one walker.
    Links,
}

/// What a plan may spend.
pub struct Limits {
    /// In bytes.
    pub memory: Option<u64>,
    /// What the caller's own method would cost, in places visited. The plan hands over to that once
    /// it has cost as much, or has used its memory.
    pub fallback_work: Option<u64>,
    /// For tests: the only method to use.
    pub method: Option<Method>,
    /// Is told each number of states expanded, with the depth reached.
    pub report: Arc<dyn Fn(u64, u32) + Send + Sync>,
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// It needs at least so many bytes more than its limit.
    PastLimit(u64),
    /// The system refused memory for a table.
    Refused,
    /// A search failed for another reason.
    Search(Error),
}

/// Why a method gave no answer.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    Short(Shortage),
    /// To a search with other moves.
    Switch(Moves),
    /// To the caller's own method.
    HandOver,
}

/// What the moves of a search are. The direct legs are enough for one shortest solution.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moves {
    EveryLeg,
    /// Every leg, until it pays to find the direct ones.
    LegsAtFirst,
    DirectLegs,
    Links,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Short(match error {
            Error::MemoryLimit { limit, needed, .. } => Shortage::PastLimit(needed - limit),
            _ => Shortage::Search(error),
        })
    }
}

/// The bytes that are left, if there is a limit.
#[derive(Clone, Copy)]
pub(crate) struct Room(pub Option<u64>);

impl Room {
    /// Takes `bytes` if they are there.
    pub fn grants(&mut self, bytes: u64) -> bool {
        let fits = self.0.is_none_or(|left| bytes <= left);
        self.0 = self.0.map(|left| if fits { left - bytes } else { left });
        fits
    }

    /// Takes up to `bytes`, and no more than a third, for work that runs beside this.
    pub fn set_aside(&mut self, bytes: u64) -> Room {
        let share = self.0.map(|left| bytes.min(left / 3));
        self.grants(share.unwrap_or(0));
        Room(share)
    }

    /// Collects `items`, and takes their memory.
    pub fn list<T>(&mut self, items: impl Iterator<Item = T> + Clone) -> Result<Vec<T>, Halt> {
        let (mut list, length) = (Vec::new(), items.clone().count());
        let bytes = length as u64 * size_of::<T>() as u64;
        if !self.grants(bytes) {
            return Err(Halt::Short(Shortage::PastLimit(bytes - self.0.unwrap_or(0))));
        }
        list.try_reserve_exact(length).map_err(|_| Halt::Short(Shortage::Refused))?;
        list.extend(items);
        Ok(list)
    }
}

#[test]
fn room_is_taken_by_the_byte() {
    let mut room = Room(Some(100));
    assert!(room.grants(10) && !room.grants(91) && room.list(0..3u32).is_ok());
    assert_eq!((room.set_aside(6).0, room.set_aside(99).0, room.0), (Some(6), Some(24), Some(48)));
    assert!(matches!(room.list(0..13u32), Err(Halt::Short(Shortage::PastLimit(4)))));
}
