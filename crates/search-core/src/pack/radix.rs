//! Fields of given sizes, packed as the digits of one number.

use crate::Error;

/// Packs `N` fields into a state and back, so that nobody sizes a space by hand.
///
/// The first field is the most significant. Put last the field that changes most often: neighbours
/// in the puzzle are then neighbours in memory. Packing and unpacking cost a multiplication or two
/// for each field.
///
/// ```
/// use search_core::Radix;
///
/// // 64 key sets, on a map of 50 by 50.
/// let radix = Radix::new([64, 50, 50])?;
/// assert_eq!(radix.state_count(), 160_000);
/// assert_eq!(radix.pack([63, 49, 49]), 159_999);
/// assert_eq!(radix.unpack(2_551), [1, 1, 1]);
/// assert!(Radix::new([65_536, 65_537]).is_err());
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Radix<const N: usize> {
    sizes: [u32; N],
    /// `u64::MAX / size`, which turns a division into a multiplication.
    reciprocals: [u64; N],
    state_count: u64,
}

impl<const N: usize> Radix<N> {
    /// Field `i` takes the values `0..sizes[i]`. Fails with [`Error::TooManyStates`] if the product
    /// of the sizes is over 2^32.
    pub fn new(sizes: [u32; N]) -> Result<Self, Error> {
        let state_count =
            sizes.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
        Error::check_size(state_count)?;
        let reciprocals = sizes.map(|size| u64::MAX / u64::from(size.max(1)));
        Ok(Radix { sizes, reciprocals, state_count })
    }

    /// The product of the sizes: what [`Space::state_count`](crate::Space::state_count) returns.
    pub fn state_count(&self) -> u64 {
        self.state_count
    }

    /// The state with these fields.
    ///
    /// # Panics
    /// If a field is not below its size, as it would be mistaken for another state.
    #[inline]
    #[track_caller]
    pub fn pack(&self, fields: [u32; N]) -> u32 {
        let mut state = 0u32;
        for (field, size) in fields.into_iter().zip(self.sizes) {
            if field >= size {
                out_of_range("field", field, size.into());
            }
            state = state.wrapping_mul(size).wrapping_add(field);
        }
        state
    }

    /// The fields of `state`.
    ///
    /// # Panics
    /// If `state` is not below [`state_count`](Self::state_count).
    #[inline]
    #[track_caller]
    pub fn unpack(&self, mut state: u32) -> [u32; N] {
        if u64::from(state) >= self.state_count {
            out_of_range("state", state, self.state_count);
        }
        let mut fields = [0; N];
        for index in (1..N).rev() {
            let product = u128::from(self.reciprocals[index]) * (u128::from(state) + 1);
            let quotient = (product >> 64) as u32;
            (fields[index], state) = (state - quotient * self.sizes[index], quotient);
        }
        fields.iter_mut().take(1).for_each(|first| *first = state);
        fields
    }
}

#[cold]
#[track_caller]
fn out_of_range(what: &str, value: u32, size: u64) -> ! {
    panic!("{what} {value} is outside 0..{size}")
}
