//! The keys that matter, and what each kind of cell asks for and gives.

use crate::maze::Mark;
use key_routes::Keys;

/// What a wall, or a door with no key, asks for: a key that nobody has.
const IMPOSSIBLE: Keys = Keys(1 << 31);

/// The doors that a walk may go through in the low half, and the keys that it may go past in the high.
#[derive(Clone, Copy)]
pub(crate) struct Pass(pub u64);

impl Pass {
    pub fn new(doors: Keys, keys: Keys) -> Pass {
        Pass(u64::from(doors.0) | u64::from(keys.0) << 32)
    }
}

pub(crate) struct Locks {
    /// What it takes to go on from each mark.
    tolls: [Pass; 256],
    pub all: Keys,
}

impl Locks {
    /// The locks when the keys with these lower-case `letters` matter. Other doors are walls, and
    /// other keys are floor.
    pub fn new(letters: impl Iterator<Item = u8>) -> Locks {
        let mut locks = Locks { tolls: [Pass(0); 256], all: Keys::NONE };
        for barrier in (b'A'..=b'Z').chain([Mark::WALL.0]) {
            locks.tolls[usize::from(barrier)] = Pass::new(IMPOSSIBLE, Keys::NONE);
        }
        for (index, letter) in letters.enumerate() {
            let key = Keys(1 << index);
            locks.tolls[usize::from(letter)] = Pass::new(Keys::NONE, key);
            locks.tolls[usize::from(letter.to_ascii_uppercase())] = Pass::new(key, Keys::NONE);
            locks.all = locks.all.with(key);
        }
        locks
    }

    /// One more key, which the exit gives.
    pub fn exit(&self) -> Keys {
        Keys(self.all.0 + 1)
    }

    #[inline(always)]
    pub fn key_on(&self, mark: Mark) -> Keys {
        Keys((self.tolls[usize::from(mark.0)].0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn key_for(&self, mark: Mark) -> Keys {
        Keys(self.tolls[usize::from(mark.0)].0 as u32)
    }

    #[inline(always)]
    pub fn lets_by(&self, pass: Pass, mark: Mark) -> bool {
        self.tolls[usize::from(mark.0)].0 & !pass.0 == 0
    }
}
