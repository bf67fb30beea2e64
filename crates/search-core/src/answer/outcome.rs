//! Who wins a two-player game.

/// How a game ends under best play, for the player to move. A depth counts plies: single moves of
/// either player.
///
/// Every move passes the turn. A position is `Win(n + 1)` for its least `Loss(n)` child. If all its
/// children are wins, it is `Loss(n + 1)` for the greatest, and with no move it is `Loss(0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins in so many plies at most.
    Win(u32),
    /// The player to move loses, and can hold out for so many.
    Loss(u32),
    /// Neither can force a win. Play may go on for ever.
    Draw,
}

impl Outcome {
    #[inline]
    pub(crate) fn depth(self) -> Option<u32> {
        match self {
            Outcome::Win(depth) | Outcome::Loss(depth) => Some(depth),
            Outcome::Draw => None,
        }
    }

    #[inline]
    pub(crate) fn is_win(self) -> bool {
        matches!(self, Outcome::Win(_))
    }

    /// The outcome of a position whose best move leads to this one, unless its depth is past `u32::MAX`.
    pub(crate) fn for_parent(self) -> Option<Outcome> {
        match self {
            Outcome::Win(depth) => depth.checked_add(1).map(Outcome::Loss),
            Outcome::Loss(depth) => depth.checked_add(1).map(Outcome::Win),
            Outcome::Draw => Some(Outcome::Draw),
        }
    }

    /// How good it is to move to a position with this outcome.
    #[inline]
    pub(crate) fn merit(self) -> i64 {
        match self {
            Outcome::Loss(depth) => (1 << 32) - i64::from(depth),
            Outcome::Draw => 0,
            Outcome::Win(depth) => i64::from(depth) - (1 << 32),
        }
    }

    /// Makes `best` the move `offered` to a position with this outcome, if that is better.
    pub(crate) fn offer<T>(self, best: &mut Option<(Outcome, T)>, offered: T) {
        if best.as_ref().map_or(true, |best| self.merit() > best.0.merit()) {
            *best = Some((self, offered));
        }
    }
}
