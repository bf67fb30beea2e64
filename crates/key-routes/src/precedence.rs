//! The keys that must come before each key, and before the exit.
//!
//! With one key and its doors shut, a flood from the starts misses just the keys that need it.

use crate::keys::KEYS;
use crate::limits::Halt;
use crate::links::Survey;
use crate::stops::Stops;
use crate::{Features, Keys, Ways};
use std::ops::ControlFlow::{Break, Continue};

pub(crate) struct Precedence {
    pub before: [Keys; KEYS],
    /// The keys that every solution holds.
    pub required: Keys,
}

impl Precedence {
    pub fn find(stops: &Stops, survey: &mut Survey<impl Ways>) -> Result<Precedence, Halt> {
        let starts = Vec::from_iter(0..stops.walkers);
        let keys = (0..stops.exit).map(|stop| stops.gives(stop)).fold(Keys::NONE, Keys::with);
        let mut cut_off = |from: &[_], held, mut left: Features| {
            survey.flood(from, Features::past(held, held), stops.exit, |stop, _| {
                left = left.without(stops.features[stop]);
                if left == Features::NONE {
                    Break(())
                } else {
                    Continue(())
                }
            })?;
            Ok::<_, Halt>(left)
        };
        let (wanted, mut before) = (Features::new(Keys::NONE, keys), [Keys::NONE; KEYS]);
        let is_open = cut_off(&starts, Keys::NONE, wanted)? == Features::NONE;
        let has_shut_exit = !stops.exits.is_empty() && !stops.has_open_exit;
        for key in stops.keys.singles() {
            let held = stops.keys.without(key);
            let mut later =
                if is_open { Keys::NONE } else { cut_off(&starts, held, wanted)?.keys() };
            // From the exit, as that side is small when it is shut in.
            if has_shut_exit && cut_off(&[stops.exit], held, Features::START)? == Features::START {
                later = later.with(Keys::EXIT);
            }
            for later in later.singles().map(Keys::index) {
                before[later] = before[later].with(key);
            }
        }
        if stops.exits.is_empty() {
            return Ok(Precedence { before, required: stops.keys });
        }
        // What a needed key needs, the exit needs too.
        let mut required = Keys::EXIT;
        for _ in stops.keys.singles() {
            required = required.singles().map(|key| before[key.index()]).fold(required, Keys::with);
        }
        before[Keys::EXIT.index()] = required.without(Keys::EXIT);
        Ok(Precedence { before, required })
    }

    /// Whether a walker with `held` may make `key` its next.
    #[inline]
    pub fn allows(&self, held: Keys, key: Keys) -> bool {
        !held.covers(key) && held.covers(self.before[key.index()])
    }
}
