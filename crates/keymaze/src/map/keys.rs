//! The keys that matter, and what each kind of cell asks for and gives.

use crate::map::maze::Mark;

/// A set of keys. Only keys that matter have a bit: with three of them, all is `111`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Keys(pub u32);

impl Keys {
    pub const NONE: Keys = Keys(0);
    /// What a wall asks for: a key that nobody has.
    const IMPOSSIBLE: Keys = Keys(1 << 31);

    pub fn with(self, other: Keys) -> Keys {
        Keys(self.0 | other.0)
    }

    pub fn without(self, other: Keys) -> Keys {
        Keys(self.0 & !other.0)
    }

    pub fn covers(self, other: Keys) -> bool {
        other.without(self) == Keys::NONE
    }

    /// The index of a single key's bit.
    pub fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// Each key as a set of its own.
    pub fn singles(self) -> impl Iterator<Item = Keys> {
        let remains = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        remains.take_while(|&bits| bits != 0).map(|bits| Keys(bits & bits.wrapping_neg()))
    }
}

#[derive(Clone)]
pub(crate) struct Locks {
    needs: [Keys; 256],
    gives: [Keys; 256],
    pub all: Keys,
}

impl Locks {
    /// The locks when the keys with these lower-case `letters` matter. Other doors are walls, and
    /// other keys are floor.
    pub fn new(letters: impl Iterator<Item = u8>) -> Locks {
        let mut locks =
            Locks { needs: [Keys::NONE; 256], gives: [Keys::NONE; 256], all: Keys::NONE };
        for barrier in (b'A'..=b'Z').chain([Mark::WALL.0]) {
            locks.needs[usize::from(barrier)] = Keys::IMPOSSIBLE;
        }
        for (index, letter) in letters.enumerate() {
            let key = Keys(1 << index);
            locks.gives[usize::from(letter)] = key;
            locks.needs[usize::from(letter.to_ascii_uppercase())] = key;
            locks.all = locks.all.with(key);
        }
        locks
    }

    #[inline(always)]
    pub fn admits(&self, keys: Keys, mark: Mark) -> bool {
        keys.covers(self.needs[usize::from(mark.0)])
    }

    #[inline(always)]
    pub fn key_on(&self, mark: Mark) -> Keys {
        self.gives[usize::from(mark.0)]
    }

    /// The key that must be held to cross `mark` without being stopped or gaining anything.
    #[inline(always)]
    pub fn toll(&self, mark: Mark) -> Keys {
        self.needs[usize::from(mark.0)].with(self.key_on(mark))
    }
}
