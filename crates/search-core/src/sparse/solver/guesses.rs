//! The thresholds whose tests close in on a score.

use super::interval::Interval;

pub(super) enum Guesses {
    /// Between the caller's bounds, by halves, but from the ends inwards. A test far from zero is
    /// cheap, as the bounds cut off all but the first plies.
    Inwards,
    /// With no bounds, the first is that the player to move is ahead.
    First,
    /// Each later one is just past what the last proved, as in Plaat's MTD(f). The stride doubles, so a
    /// score that is far off takes few tests.
    Outwards { was_reached: bool, count: u32 },
}

impl Guesses {
    pub fn new(bounds: Interval) -> Guesses {
        match bounds.low == Interval::ANY.low || bounds.high == Interval::ANY.high {
            true => Guesses::First,
            false => Guesses::Inwards,
        }
    }

    /// A threshold that is not decided by what is `known`.
    pub fn next(&self, Interval { low, high }: Interval) -> i64 {
        let half = (high - low - 1) / 2;
        match *self {
            Guesses::Inwards => match low + (high - low) / 2 {
                middle @ ..=0 => middle.min(low / 2) + 1,
                middle => middle.max(high / 2) + 1,
            },
            Guesses::First => 1.clamp(low + 1, high),
            Guesses::Outwards { was_reached, count } => {
                let stride = half.min((1 << count.min(40)) - 1);
                match was_reached {
                    true => low + 1 + stride,
                    false => high - stride,
                }
            }
        }
    }

    pub fn record(&mut self, was_reached: bool) {
        *self = match *self {
            Guesses::Inwards => Guesses::Inwards,
            Guesses::First => Guesses::Outwards { was_reached, count: 0 },
            Guesses::Outwards { count, .. } => Guesses::Outwards { was_reached, count: count + 1 },
        };
    }
}
