//! The keys that matter, and what each mark therefore is.

use crate::maze::{Goal, Mark};
use key_routes::{Features, Keys};

/// A key that nobody ever holds.
const NO_KEY_FITS: Keys = Keys(1 << 31);

pub(crate) struct Locks {
    /// By the byte of a mark.
    features: [Features; 256],
    /// The keys that matter. They are the lowest bits.
    pub all: Keys,
}

impl Locks {
    /// The locks when the keys with these lower-case `letters` matter. Other keys are floor, and other
    /// doors, like walls, ask for a key that nobody has.
    pub fn new(goal: Goal, letters: impl Iterator<Item = u8>) -> Locks {
        let mut features = [Features::NONE; 256];
        let mut set = |mark: u8, to| features[usize::from(mark)] = to;
        for barrier in (b'A'..=b'Z').chain([Mark::WALL.0]) {
            set(barrier, Features::new(NO_KEY_FITS, Keys::NONE));
        }
        let mut all = Keys::NONE;
        for (index, letter) in letters.enumerate() {
            let key = Keys(1 << index);
            set(letter, Features::new(Keys::NONE, key));
            set(letter.to_ascii_uppercase(), Features::new(key, Keys::NONE));
            all = all.with(key);
        }
        set(b'0', Features::START);
        set(b'@', Features::START);
        if goal == Goal::Exit {
            set(Mark::EXIT.0, Features::EXIT);
        }
        Locks { features, all }
    }

    #[inline(always)]
    pub fn on(&self, mark: Mark) -> Features {
        self.features[usize::from(mark.0)]
    }
}
