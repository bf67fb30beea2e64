//! Many narrow layers in one loop.
//!
//! In a corridor, the upkeep of [`Queue::grow`] costs several times the work. The layer that ends the
//! run, by a goal, a state out of range or a lack of room, is undone and left to `grow`.

use super::Queue;
use crate::store::set_bit;
use crate::Space;
use std::ops::Range;

/// The widest layer of a corridor.
pub const NARROW: usize = 16;

impl Queue {
    /// Runs through up to `most` narrow layers in which nothing happens, and shows `note` the width
    /// of each. Returns how many, and the states expanded.
    #[inline(never)]
    pub fn skip_corridor<S: Space>(
        &mut self,
        space: &S,
        most: u32,
        is_goal: impl Fn(u32) -> bool,
        mut note: impl FnMut(u64),
    ) -> (u32, u64) {
        let needs_full_clear = std::mem::replace(&mut self.needs_full_clear, true);
        let (states, last_child, seen) =
            (&mut self.states[..], &mut self.last_child[..], self.seen.words_mut());
        let Range { start: first, mut end } = self.layer;
        let (mut start, mut head, mut tail, mut layers) = (first, first, end, 0);
        let mut uneventful = true;
        while layers < most {
            space.successors(states[head], |_, next| {
                if u64::from(next) >= space.state_count() || tail >= states.len() {
                    uneventful = false;
                } else if set_bit(seen, next) {
                    states[tail] = next;
                    tail += 1;
                    uneventful &= !is_goal(next);
                }
            });
            if let Some(last) = last_child.get_mut(head) {
                *last = (tail - 1) as u32;
            }
            head += 1;
            if head == end {
                if !uneventful || tail == end || tail - end > NARROW {
                    break;
                }
                note((tail - end) as u64);
                (start, end, layers) = (end, tail, layers + 1);
            }
        }
        self.unmark(end..tail);
        (self.layer, self.tail, self.needs_full_clear) = (start..end, end, needs_full_clear);
        (layers, (start - first) as u64)
    }
}
