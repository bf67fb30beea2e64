//! Every move sequence from a state, in the order of the one answer.
//!
//! The trees are so small that listing a state again is faster than remembering it. Each state has
//! exactly `WIDTH` children, so the digits of a leaf's index are its moves.

use super::Moves;
use crate::Path;

/// The leaves of the tree that leads from one ball to the next.
pub(super) const LEAP_LEAVES: usize = 64;
/// A pair that needs more leaves than this is left to a search of its own.
const MAX_LEAVES: usize = 4096;

/// Room for the levels of a tree, one after another.
pub(super) const TREE_LENGTH: usize = 2 * MAX_LEAVES;

impl<M: Copy, const WIDTH: usize> Moves<M, WIDTH> {
    /// Extends `path` by the earliest of the shortest sequences that end `inside`, unless the tree
    /// grows too large. None of fewer than `fewest` moves does.
    #[inline(always)]
    pub(super) fn enter(
        &self,
        tree: &mut [u16; TREE_LENGTH],
        path: &mut Path<M>,
        fewest: u32,
        inside: impl Fn(u16) -> bool,
    ) -> bool {
        tree[0] = *path.end() as u16;
        if fewest == 0 && inside(tree[0]) {
            return true;
        }
        let (mut level, mut depth, targets) = (0..1, 1, &self.targets[..]);
        while level.len() * WIDTH <= targets.len().clamp(LEAP_LEAVES, MAX_LEAVES) {
            if depth >= fewest {
                for (parent, &state) in tree[level.clone()].iter().enumerate() {
                    let next = &targets[usize::from(state)];
                    if let Some(choice) = next.iter().position(|&next| inside(next)) {
                        self.follow(path, parent * WIDTH + choice, depth);
                        return true;
                    }
                }
            }
            for (parent, index) in level.clone().enumerate() {
                let children = targets[usize::from(tree[index])];
                tree[level.end + parent * WIDTH..][..WIDTH].copy_from_slice(&children);
            }
            (level, depth) = (level.end..level.end + level.len() * WIDTH, depth + 1);
        }
        false
    }

    #[inline(always)]
    fn follow(&self, path: &mut Path<M>, leaf: usize, depth: u32) {
        let mut state = *path.end() as usize;
        for place in (0..depth).rev() {
            let choice = (leaf >> (place * WIDTH.ilog2())) % WIDTH;
            let step = self.labels[state][choice].expect("a shortest path takes no padding");
            state = self.targets[state][choice].into();
            path.extend_by(step, state as u32);
        }
    }
}
