//! The keys that matter, and what each mark therefore is.

use crate::maze::{Goal, Mark};
use key_routes::{Features, Keys};

pub(crate) struct Locks {
    features: [Features; 256],
    pub all: Keys,
}

impl Locks {
    /// The locks when the keys with these lower-case `letters` matter. Other keys are floor, and other
    /// doors, like walls, ask for a key that nobody has.
    pub fn new(goal: Goal, letters: impl Iterator<Item = u8>) -> Locks {
        let (mut features, mut all) = ([Features::NONE; 256], Keys::NONE);
        let mut set = |mark: u8, to| features[usize::from(mark)] = to;
        for barrier in (b'A'..=b'Z').chain([Mark::WALL.0]) {
            set(barrier, Features::new(Keys(1 << 31), Keys::NONE));
        }
        for (letter, key) in letters.zip((0..26).map(|index| Keys(1 << index))) {
            set(letter, Features::new(Keys::NONE, key));
            set(letter.to_ascii_uppercase(), Features::new(key, Keys::NONE));
            all = all.with(key);
        }
        b"0@".iter().for_each(|&start| set(start, Features::START));
        set(Mark::EXIT.0, if goal == Goal::Exit { Features::EXIT } else { Features::NONE });
        Locks { features, all }
    }

    #[inline(always)]
    pub fn on(&self, mark: Mark) -> Features {
        self.features[usize::from(mark.0)]
    }
}
