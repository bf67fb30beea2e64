//! The moves of a game's undecided positions, as runs of words.
//!
//! A record is a position's number, the count of its children, and a [`Link`] to each. Records are
//! struck out in place as the game is decided.

use crate::budget::Budget;
use crate::store::{List, SharedBits, Side};
use crate::Error;

/// The words of a record before its links.
const HEAD: usize = 2;
/// The most words in a list, unless one task's records have more.
const MOST_WORDS: usize = 1 << 20;

/// A child: a position, or one of the distinct endings that moves lead to.
///
/// The nodes of the graph are the endings and then the positions, but how many endings there are is
/// known only at the end. So positions count up from 0, and endings down from -1.
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

/// How many endings there are, which turns a [`Link`] into a node.
#[derive(Clone, Copy)]
pub(super) struct FirstPosition(pub u32);

impl Link {
    pub fn to_ending(number: u32) -> Link {
        Link(u32::MAX - number)
    }
}

impl FirstPosition {
    #[inline(always)]
    pub fn node_of(self, Link(word): Link) -> u32 {
        word.wrapping_add(self.0)
    }

    #[inline(always)]
    pub fn node_of_position(self, number: u32) -> u32 {
        self.node_of(Link(number))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub position: u32,
    links: &'a [u32],
}

impl<'a> Record<'a> {
    pub fn children(self) -> impl ExactSizeIterator<Item = Link> + Clone + 'a {
        self.links.iter().map(|&word| Link(word))
    }
}

pub(super) struct Records(List<u32>);

impl Records {
    pub fn words_for(positions: usize, links: usize) -> usize {
        HEAD * positions + links
    }

    /// An empty list with room for `words`, and for twice as many as the `last` if that is not long.
    pub fn after(budget: &mut Budget, last: Option<&Records>, words: usize) -> Result<Self, Error> {
        let doubled = last.map_or(0, |last| 2 * last.0.capacity());
        List::with_room(budget, words.max(doubled.clamp(64, MOST_WORDS))).map(Records)
    }

    pub fn word_count(&self) -> usize {
        self.0.len()
    }

    pub fn has_room(&self, words: usize) -> bool {
        self.0.len() + words <= self.0.capacity()
    }

    /// Gives back its room, if it uses less than half.
    pub fn shrink(&mut self) {
        if self.0.len() < self.0.capacity() / 2 {
            self.0.shrink();
        }
    }

    #[inline(always)]
    pub fn push(&mut self, position: u32, children: &[u32], ending: Option<Link>) {
        self.0.extend([position, children.len() as u32 + u32::from(ending.is_some())]);
        self.0.extend_from_slice(children);
        if let Some(Link(word)) = ending {
            self.0.push(word);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        let mut words = &self.0[..];
        std::iter::from_fn(move || {
            let [position, count, rest @ ..] = words else { return None };
            let links;
            (links, words) = rest.split_at(*count as usize);
            Some(Record { position: *position, links })
        })
    }

    /// Strikes the nodes of `ply`, which are all on one `side`, out of the records. The positions that
    /// this decides lose their records, and go to `decided`. Returns the records read.
    pub fn strike(
        &mut self,
        side: Side,
        first: FirstPosition,
        ply: &SharedBits,
        decided: &SharedBits,
    ) -> u64 {
        let (words, mut read, mut kept, mut records) = (&mut self.0[..], 0, 0, 0);
        while read < words.len() {
            let (position, count) = (words[read], words[read + 1] as usize);
            let mut end = kept + HEAD;
            for place in read + HEAD..read + HEAD + count {
                let child = words[place];
                words[end] = child;
                end += usize::from(!ply.contains(first.node_of(Link(child))));
            }
            let left = end - kept - HEAD;
            let is_decided = match side {
                Side::Losses => left < count,
                Side::Wins => left == 0,
            };
            if is_decided {
                decided.insert(first.node_of_position(position), false);
            } else {
                (words[kept], words[kept + 1]) = (position, left as u32);
                kept = end;
            }
            read += HEAD + count;
            records += 1;
        }
        self.0.truncate(kept);
        records
    }
}
