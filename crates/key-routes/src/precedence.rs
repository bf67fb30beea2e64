//! The keys that must come before each key, and before the exit.
//!
//! With one key and its doors shut, a flood from the starts misses just the keys that need it.

use crate::flooder::Flooder;
use crate::hand_over::{Attempt, HandOver};
use crate::keys::KEYS;
use crate::memory::collect;
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Shortage, Ways};
use std::ops::ControlFlow::{Break, Continue};

pub(crate) struct Precedence {
    /// By the index of a key, or of the exit.
    pub before: [Keys; KEYS],
    /// The keys that every solution holds.
    pub required: Keys,
    /// All the keys, and the exit if there is one.
    sought: Keys,
}

impl Precedence {
    pub fn find(
        stops: &Stops,
        flooder: &mut Flooder<impl Ways>,
    ) -> Result<Attempt<Precedence>, Shortage> {
        let starts = collect(stops.starts())?;
        let keys = stops.copies().map(|stop| stops.key_at(stop)).fold(Keys::NONE, Keys::with);
        let keys = Features::new(Keys::NONE, keys);
        let no_key_waits = missed(stops, flooder, &starts, Keys::NONE, keys)? == Features::NONE;
        let exit_waits = !stops.exit_places.is_empty() && !stops.has_open_exit;
        let mut before = [Keys::NONE; KEYS];
        for key in stops.keys.singles() {
            if flooder.is_past_fallback() {
                return Ok(Attempt::HandOver(HandOver::Fallback));
            }
            let held = stops.keys.without(key);
            let mut later = Keys::NONE;
            if !no_key_waits {
                later = missed(stops, flooder, &starts, held, keys)?.keys();
            }
            // From the exit, as that side is small when it is shut in.
            if exit_waits
                && missed(stops, flooder, &[stops.exit], held, Features::START)? == Features::START
            {
                later = later.with(Keys::EXIT);
            }
            for index in later.indices() {
                before[index] = before[index].with(key);
            }
        }
        if stops.exit_places.is_empty() {
            return Ok(Attempt::Done(Precedence {
                before,
                required: stops.keys,
                sought: stops.keys,
            }));
        }
        // What a needed key needs, the exit needs too.
        let mut required = Keys::EXIT;
        for _ in 0..stops.keys.count() {
            required = required.indices().map(|key| before[key]).fold(required, Keys::with);
        }
        before[Keys::EXIT.index()] = required.without(Keys::EXIT);
        Ok(Attempt::Done(Precedence { before, required, sought: stops.keys.with(Keys::EXIT) }))
    }

    /// What may come next after the keys `held`: keys, and the exit if there is one.
    #[inline]
    pub fn next_after(&self, held: Keys) -> Keys {
        self.sought.without(held).filter(|key| held.covers(self.before[key.index()]))
    }
}

/// Those of `sought` that a flood from `from` misses, if it passes only `held` and their doors.
fn missed(
    stops: &Stops,
    flooder: &mut Flooder<impl Ways>,
    from: &[Stop],
    held: Keys,
    mut sought: Features,
) -> Result<Features, Shortage> {
    flooder.flood(from, Features::passable(held, held), stops.exit, |stop, _| {
        sought = sought.without(stops.features[stop]);
        if sought == Features::NONE {
            Break(())
        } else {
            Continue(())
        }
    })?;
    Ok(sought)
}
