//! Spaces of shapes that the examples do not have.

use search_core::{from_fn, Space};

/// A space with its block method hidden.
pub struct WithoutBlocks<S>(pub S);

impl<S: Space> Space for WithoutBlocks<S> {
    type Move = S::Move;

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    #[inline(always)]
    fn successors(&self, state: u32, emit: impl FnMut(S::Move, u32)) {
        self.0.successors(state, emit);
    }
}

/// One state in each layer.
pub fn corridor(length: u32) -> impl Space {
    from_fn(length.into(), move |state| (state + 1 < length).then_some(((), state + 1)))
}

/// Four moves that land all over the space.
pub fn mixer(state_count: u64) -> impl Space {
    from_fn(state_count, move |state| {
        [1, 2, 3, 4].map(|salt| {
            let hash = (state ^ salt << 20).wrapping_mul(0x9E37_79B1);
            ((), ((u64::from(hash) * state_count) >> 32) as u32)
        })
    })
}

/// A lock of seven ten-digit dials. Turning one either way drags the next one along.
pub struct Dials {
    /// Each move's effect on the upper four dials, and on the lower three.
    upper: Vec<[u32; 14]>,
    lower: Vec<[u32; 14]>,
}

impl Dials {
    pub fn new() -> Dials {
        let effect = |state: u32, dials: std::ops::Range<u32>| {
            std::array::from_fn(|number| {
                let (turned, by) = (number as u32 / 2, [1, 9][number % 2]);
                let digit = |dial| {
                    let by = if dial == turned || dial == turned + 1 { by } else { 0 };
                    (state / 10u32.pow(dial) + by) % 10 * 10u32.pow(dial)
                };
                dials.clone().map(digit).sum()
            })
        };
        Dials {
            upper: (0..10_000).map(|upper| effect(upper * 1000, 3..7)).collect(),
            lower: (0..1000).map(|lower| effect(lower, 0..3)).collect(),
        }
    }
}

impl Space for Dials {
    type Move = usize;

    fn state_count(&self) -> u64 {
        10_000_000
    }

    #[inline(always)]
    fn successors(&self, state: u32, mut emit: impl FnMut(usize, u32)) {
        let (upper, lower) =
            (&self.upper[state as usize / 1000], &self.lower[state as usize % 1000]);
        for number in 0..14 {
            emit(number, upper[number] + lower[number]);
        }
    }
}
