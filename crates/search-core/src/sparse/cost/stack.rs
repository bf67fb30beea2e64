//! The path that IDA* is on, with a hash table that tells at once whether it holds a state.

use crate::budget::Budget;
use crate::store::{heap_bytes, HeapCharge, List};
use crate::Error;
use std::cmp::Reverse;
use std::hash::Hash;

/// A state within the threshold.
#[derive(Clone)]
pub(super) struct Node<T, R, M> {
    pub representative: T,
    pub real: R,
    pub hash: u32,
    /// The move to it, unless it is a start.
    pub step: Option<M>,
    pub cost: u64,
    pub total: u64,
    /// The moves to it.
    pub depth: u32,
    /// Its place among the children of its parent.
    pub sibling: u32,
}

impl<T: Hash, R: Hash, M> Node<T, R, M> {
    pub fn heap_bytes(&self) -> u64 {
        heap_bytes(&self.representative) + heap_bytes(&self.real)
    }

    /// A key to sort siblings by. With a closure, the sort would be compiled again for each query.
    pub fn priority(&self) -> Reverse<(u64, u32)> {
        Reverse((self.total, self.sibling))
    }
}

/// A depth on the path, in a chain of the table.
#[derive(Clone, Copy)]
struct Chain(u32);

impl Chain {
    const END: Chain = Chain(u32::MAX);
}

pub(super) struct Stack<T, R, M> {
    nodes: List<Node<T, R, M>>,
    heap: HeapCharge,
    /// By the low bits of a hash, the deepest node that has them.
    heads: List<Chain>,
    /// For each node, the last one before it with the same bits. The table is a quarter full when this is.
    earlier: List<Chain>,
}

impl<T: Eq + Hash, R: Hash, M> Stack<T, R, M> {
    pub fn new(budget: &mut Budget) -> Result<Self, Error> {
        let (nodes, heap, heads, earlier) = Default::default();
        let mut stack = Stack { nodes, heap, heads, earlier };
        stack.rehash(budget, 1024)?;
        Ok(stack)
    }

    /// From the start on.
    #[inline(always)]
    pub fn nodes(&self) -> &[Node<T, R, M>] {
        &self.nodes
    }

    #[inline(always)]
    pub fn contains(&self, hash: u32, representative: &T) -> bool {
        let mut chain = self.heads[hash as usize & (self.heads.len() - 1)];
        while let Some(node) = self.nodes.get(chain.0 as usize) {
            if node.hash == hash && node.representative == *representative {
                return true;
            }
            chain = self.earlier[chain.0 as usize];
        }
        false
    }

    /// Backs up to the parent of `node`, and puts it on the path.
    #[inline(always)]
    pub fn step_onto(&mut self, budget: &mut Budget, node: Node<T, R, M>) -> Result<(), Error> {
        let (depth, mask) = (node.depth as usize, self.heads.len() - 1);
        for (left, &earlier) in self.nodes[depth..].iter().zip(&self.earlier[depth..]).rev() {
            self.heads[left.hash as usize & mask] = earlier;
        }
        self.nodes.truncate(depth);
        let head = &mut self.heads[node.hash as usize & mask];
        self.earlier[depth] = std::mem::replace(head, Chain(node.depth));
        self.nodes.try_push(budget, node)?;
        if self.nodes.len() == self.earlier.len() {
            self.rehash(budget, 2 * self.heads.len())?;
        }
        self.heap.cover(budget, &self.nodes, Node::heap_bytes)
    }

    #[cold]
    fn rehash(&mut self, budget: &mut Budget, length: usize) -> Result<(), Error> {
        Error::check_size(length as u64)?;
        self.heads.clear();
        self.heads.try_resize(budget, length, Chain::END)?;
        self.earlier.try_resize(budget, length / 4, Chain::END)?;
        for (node, earlier) in self.nodes.iter().zip(self.earlier.iter_mut()) {
            let head = &mut self.heads[node.hash as usize & (length - 1)];
            *earlier = std::mem::replace(head, Chain(node.depth));
        }
        Ok(())
    }
}
