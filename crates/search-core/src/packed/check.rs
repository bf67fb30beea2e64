//! The sampled checks of packed rules: their predecessors and their block method.

use super::rules::{block_agrees, overrides_blocks};
use crate::budget::{Budget, Calls, Promise};
use crate::check::{scattered, some_ones, Origin, TwoWay, Walk};
use crate::{Error, Fault, Predecessors, Space};

/// The predecessors of a state under rules of type `S`.
pub(crate) type PredecessorsOf<S> = fn(&S, u32, &mut dyn FnMut(u32));

pub(crate) fn predecessors_of<S: Predecessors>(space: &S, state: u32, emit: &mut dyn FnMut(u32)) {
    space.predecessors(state, emit);
}

/// The moves of a packed space, read both ways.
pub(crate) struct BothWays<'a, S> {
    space: &'a S,
    /// The caller's `successors`, and then `predecessors`.
    rules: [PredecessorsOf<S>; 2],
    may_ask: &'a dyn Fn(u32) -> bool,
}

fn successors_of<S: Space>(space: &S, state: u32, emit: &mut dyn FnMut(u32)) {
    space.successors(state, |_, next| emit(next));
}

impl<'a, S: Space> BothWays<'a, S> {
    pub fn new(space: &'a S, predecessors: PredecessorsOf<S>) -> Self {
        BothWays { space, rules: [successors_of, predecessors], may_ask: &|_| true }
    }

    pub fn of(space: &'a S) -> Self
    where
        S: Predecessors,
    {
        BothWays::new(space, predecessors_of)
    }

    /// The rules inside a [`Backwards`](crate::Backwards).
    pub fn turned_back(space: &'a S) -> Self {
        BothWays { space, rules: [S::forward_successors, successors_of], may_ask: &|_| true }
    }

    /// Keeps from the rules every state that `may_ask` refuses.
    pub fn within(self, may_ask: &'a dyn Fn(u32) -> bool) -> Self {
        BothWays { may_ask, ..self }
    }

    pub fn run(&self, check: impl FnOnce(&TwoWay<u32>) -> Result<(), Error>) -> Result<(), Error> {
        let (space, [successors, predecessors]) = (self.space, self.rules);
        check(&TwoWay {
            successors: &|&state, emit| successors(space, state, emit),
            predecessors: &|&state, emit| predecessors(space, state, emit),
            // The search itself reports a state that is out of range, if it comes to one.
            may_ask: &|&state| u64::from(state) < space.state_count() && (self.may_ask)(state),
            number: Some(|&state| state),
        })
    }

    /// Checks the states nearest `first`.
    pub fn check_round(&self, budget: &mut Budget, first: &[u32], walk: Walk) -> Result<(), Error> {
        self.run(|rules| rules.check_round(budget, first, walk))
    }

    /// Checks some of the `count` states that a search has reached. `sample` picks up to so many.
    #[inline]
    pub fn check_reached(
        &self,
        budget: &mut Budget,
        count: u64,
        origin: Origin,
        sample: impl FnOnce(u64) -> Vec<u32>,
    ) -> Result<(), Error> {
        budget.check_sample(Promise::Predecessors, count, |calls| {
            let states = sample(calls.left() / 2).into_iter().map(|state| (state, state));
            self.run(|rules| rules.check_each(calls, states, origin))
        })
    }

    /// The error for a state whose result its moves contradict: a wrong predecessor near it, if there
    /// is one to name.
    #[cold]
    pub fn blame(&self, state: u32) -> Error {
        let calls = &mut Calls::for_table(0);
        let named =
            self.run(|rules| rules.check_each(calls, [(state, state)].into_iter(), Origin::Goal));
        named.err().unwrap_or(Error::BadRules { state, fault: Fault::PredecessorMismatch })
    }
}

/// Compares the block method with `successors`, on some of the `width` states of a wide layer. `words`
/// has a sample of its blocks, each with its states.
pub(crate) fn check_blocks<S: Space>(
    space: &S,
    budget: &mut Budget,
    width: u64,
    mut words: impl Iterator<Item = (u32, u64)>,
) -> Result<(), Error> {
    if !overrides_blocks(space) {
        return Ok(());
    }
    let mut compare = |calls: &mut Calls| {
        while let Some((block, states)) = words.next().filter(|_| !calls.is_spent()) {
            if !block_agrees(space, block, states) {
                let state = block << 6 | states.trailing_zeros();
                return Err(Error::BadRules { state, fault: Fault::BlockMismatch });
            }
            (0..=states.count_ones()).for_each(|_| calls.spend(0));
        }
        Ok(())
    };
    budget.check_first(Promise::Blocks, 25, |calls, _| compare(calls))?;
    // The block method may take a tenth of the time that these calls do.
    budget.check_sample(Promise::Blocks, width / 8, compare)
}

/// Checks the predecessors inside a [`Backwards`](crate::Backwards), at some of the `count` states that
/// a search by cost has expanded. `state_at` gives what it has reached, at some of so many `places`.
#[inline]
pub(crate) fn check_backwards<S: Space>(
    space: &S,
    budget: &mut Budget,
    count: u64,
    places: usize,
    state_at: impl Fn(usize) -> Option<u32>,
) -> Result<(), Error> {
    if !S::IS_BACKWARDS {
        return Ok(());
    }
    BothWays::turned_back(space).check_reached(budget, count, Origin::Goal, |most| {
        let states = scattered(places as u64).filter_map(|place| state_at(place as usize));
        states.take(most as usize).collect()
    })
}

/// The same for the states in a bitset.
#[inline]
pub(crate) fn check_backwards_in<S: Space>(
    space: &S,
    budget: &mut Budget,
    words: &[u64],
) -> Result<(), Error> {
    if !S::IS_BACKWARDS {
        return Ok(());
    }
    let count = words.iter().map(|word| u64::from(word.count_ones())).sum();
    let sample = |most| some_ones(words.iter().copied(), count, most);
    BothWays::turned_back(space).check_reached(budget, count, Origin::Goal, sample)
}
