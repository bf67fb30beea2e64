//! For each open position, how many of its children are not yet wins.
//!
//! The count takes no room: it is the byte that will hold the depth. An *exact* count that reaches
//! zero makes a loss. If predecessors may have repeated, or the count did not fit, it is only a *hint*
//! of when to look at the position's moves, and is then made afresh. If moves repeat, a count may never
//! reach zero. That shows at the end, as a draw whose children are all wins, and the game is then
//! solved again with no count above one. A draw whose count is *fresh*, or never lowered, is not
//! looked at for this.

use crate::store::atomic::{AtomicU8, Ordering::Relaxed};
use crate::store::{as_atomic_bytes, has_bit, ones, prefetch, Cells};
use crate::Space;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    /// As far as a byte holds.
    ByMoves,
    /// A position is looked at whenever a child is won, which is right even if moves repeat.
    ToOne,
}

/// The byte of an open position: a count, above two flags.
#[derive(Clone, Copy, PartialEq)]
struct Count(u8);

impl Count {
    const IS_HINT: u8 = 1;
    const IS_FRESH: u8 = 2;
    const ONE: u8 = 4;

    /// It needs no look at the moves: they all lead to wins.
    const EXACTLY_ZERO: Count = Count(0);
    const HINT_OF_ONE: Count = Count(Count::ONE | Count::IS_HINT);

    #[inline(always)]
    fn new(children: u64, counting: Counting) -> Count {
        let most = if counting == Counting::ByMoves { u64::from(u8::MAX / Count::ONE) } else { 1 };
        Count(children.min(most) as u8 * Count::ONE + u8::from(children > most) * Count::IS_HINT)
    }

    #[inline(always)]
    fn fresh(self) -> Count {
        Count(self.0 | Count::IS_FRESH)
    }

    #[inline(always)]
    fn lowered(self, becomes_hint: bool) -> Count {
        let left = self.0.wrapping_sub(Count::ONE) & !Count::IS_FRESH;
        Count(left | (u8::from(becomes_hint) * Count::IS_HINT))
    }

    #[inline(always)]
    fn is_fresh(self) -> bool {
        self.0 & Count::IS_FRESH != 0
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 < Count::ONE
    }
}

/// A table's depths, while the cells of its open positions hold a [`Count`] each.
#[derive(Clone, Copy)]
pub(super) struct Counts<'a> {
    cells: &'a [AtomicU8],
    /// A state's count is the first of its `1 << shift` bytes.
    shift: u32,
    counting: Counting,
}

impl<'a> Counts<'a> {
    #[inline(always)]
    pub fn new(depths: &'a mut Cells, counting: Counting) -> Self {
        let (cells, width) = (&mut depths.bytes, depths.width);
        Counts { cells: as_atomic_bytes(cells), shift: width.trailing_zeros(), counting }
    }

    #[inline(always)]
    fn cell(self, state: u32) -> &'a AtomicU8 {
        &self.cells[(state as usize) << self.shift]
    }

    #[inline(always)]
    fn get(self, state: u32) -> Count {
        Count(self.cell(state).load(Relaxed))
    }

    #[inline(always)]
    fn set(self, state: u32, Count(byte): Count) {
        self.cell(state).store(byte, Relaxed);
    }

    #[inline(always)]
    pub fn set_fresh(self, state: u32, moves: u64) {
        self.set(state, Count::new(moves, self.counting).fresh());
    }

    /// Replaces the count by no depth at all, in the form of a [`Cells`].
    #[inline(always)]
    fn record_draw(self, state: u32) {
        self.cell(state).store(0, Relaxed);
    }

    /// Replaces the count by the depth, in the form of a [`Cells`].
    #[inline(always)]
    pub fn record_depth(self, state: u32, depth: u32) {
        let stored = u64::from(depth) + 1;
        self.cell(state).store(stored as u8, Relaxed);
        for place in 1..1 << self.shift {
            let byte = (stored >> (8 * place)) as u8;
            self.cells[((state as usize) << self.shift) + place].store(byte, Relaxed);
        }
    }

    /// Has `state` looked at when its next child is won.
    pub fn set_hint_of_one(self, state: u32) {
        self.set(state, Count::HINT_OF_ONE);
    }

    /// These counts, if each is a byte. Once inlined, the compiler knows it.
    #[inline(always)]
    pub fn in_bytes(self) -> Option<Self> {
        (self.shift == 0).then_some(Counts { shift: 0, ..self })
    }

    #[inline(always)]
    pub fn prefetch(self, state: u32) {
        prefetch(self.cell(state));
    }

    /// Whether the count of an open state has just reached zero. If the state may have been named twice
    /// as a predecessor of one child, its count becomes a hint. No other thread may be at that count.
    #[inline(always)]
    pub fn lower(self, state: u32, may_repeat: bool) -> bool {
        let left = self.get(state).lowered(may_repeat);
        self.set(state, left);
        left.is_zero()
    }

    /// Returns the losses among `suspects`. The others are counted afresh, and shown to `note`.
    /// `greatest` is raised to their greatest child.
    #[inline(always)]
    pub fn losses_among(
        self,
        space: &impl Space,
        won: &[u64],
        block: usize,
        suspects: u64,
        greatest: &mut u32,
        mut note: impl FnMut(u32, u64),
    ) -> u64 {
        let mut losses = 0;
        for bit in ones(suspects) {
            let (state, mut count) = ((block as u32) << 6 | bit, 0);
            if self.get(state) != Count::EXACTLY_ZERO {
                space.successors(state, |_, next| {
                    count += u64::from(!has_bit(won, next));
                    *greatest = next.max(*greatest);
                });
            }
            if count == 0 {
                losses |= 1 << bit;
            } else {
                self.set(state, Count::new(count, self.counting));
                note(state, count);
            }
        }
        losses
    }
}

/// Leaves the losses in `suspects`, which begin at the block `first`. Returns how many they were, and
/// their greatest child.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn keep_losses<S: Space>(
    space: &S,
    counts: Counts,
    won: &[u64],
    first: usize,
    suspects: &mut [u64],
) -> (u64, u32) {
    let (mut count, mut greatest) = (0, 0);
    for (suspects, block) in suspects.iter_mut().zip(first..).filter(|it| *it.0 != 0) {
        count += u64::from(suspects.count_ones());
        *suspects = counts.losses_among(space, won, block, *suspects, &mut greatest, |_, _| ());
    }
    (count, greatest)
}

/// Clears the counts of the states that are still open, from the block `first` on. Returns how many they
/// are, and whether any count was too high, so that a loss was missed.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn clear_draws<S: Space>(
    space: &S,
    counts: Counts,
    won: &[u64],
    first: usize,
    closed: &[u64],
) -> (u64, bool) {
    let (mut count, mut missed_loss) = (0, false);
    for (&closed, block) in closed.iter().zip(first..) {
        let mut lowered = 0;
        for bit in ones(!closed) {
            let state = (block as u32) << 6 | bit;
            lowered |= u64::from(!counts.get(state).is_fresh()) << bit;
            counts.record_draw(state);
        }
        count += u64::from(closed.count_zeros());
        for bit in ones(lowered) {
            let mut is_loss = true;
            space.successors((block as u32) << 6 | bit, |_, next| {
                is_loss = is_loss && has_bit(won, next);
            });
            missed_loss |= is_loss;
        }
    }
    (count, missed_loss)
}
