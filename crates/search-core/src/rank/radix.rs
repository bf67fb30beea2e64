//! Fields of given sizes, packed as the digits of one number.

use super::digit::{check_below, state_count, Digit};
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
    digits: [Digit; N],
    state_count: u64,
}

impl<const N: usize> Radix<N> {
    /// Field `i` takes the values `0..sizes[i]`. Fails with [`Error::TooManyStates`] if the product
    /// of the sizes is over 2^32.
    pub fn new(sizes: [u32; N]) -> Result<Self, Error> {
        Ok(Radix { state_count: state_count(&sizes)?, digits: sizes.map(Digit::new) })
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
        let mut state = 0;
        for (field, digit) in fields.into_iter().zip(self.digits) {
            state = digit.append(state, field);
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
        check_below("state", state, self.state_count);
        let mut fields = [0; N];
        for index in (1..N).rev() {
            fields[index] = self.digits[index].remove(&mut state);
        }
        fields.iter_mut().take(1).for_each(|first| *first = state);
        fields
    }
}

/// A [`Radix`] whose number of fields is chosen at run time.
///
/// ```
/// use search_core::DynRadix;
///
/// let jugs = DynRadix::new(&[9, 6, 4])?;
/// let mut levels = [0; 3];
/// jugs.unpack(jugs.pack(&[8, 0, 3]), &mut levels);
/// assert_eq!((jugs.state_count(), levels), (216, [8, 0, 3]));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DynRadix {
    digits: Vec<Digit>,
    state_count: u64,
}

impl DynRadix {
    /// Field `i` takes the values `0..sizes[i]`. Fails with [`Error::TooManyStates`] if the product
    /// of the sizes is over 2^32.
    pub fn new(sizes: &[u32]) -> Result<Self, Error> {
        let state_count = state_count(sizes)?;
        Ok(DynRadix { state_count, digits: sizes.iter().copied().map(Digit::new).collect() })
    }

    /// The product of the sizes.
    pub fn state_count(&self) -> u64 {
        self.state_count
    }

    /// The state with these fields.
    ///
    /// # Panics
    /// Unless there is one field for each size, and below it.
    #[inline]
    #[track_caller]
    pub fn pack(&self, fields: &[u32]) -> u32 {
        assert_eq!(fields.len(), self.digits.len(), "the number of fields is wrong");
        let mut state = 0;
        for (&field, digit) in fields.iter().zip(&self.digits) {
            state = digit.append(state, field);
        }
        state
    }

    /// Writes the fields of `state`.
    ///
    /// # Panics
    /// Unless there is one field for each size, and `state` is below [`state_count`](Self::state_count).
    #[inline]
    #[track_caller]
    pub fn unpack(&self, mut state: u32, fields: &mut [u32]) {
        assert_eq!(fields.len(), self.digits.len(), "the number of fields is wrong");
        check_below("state", state, self.state_count);
        for (field, digit) in fields.iter_mut().zip(&self.digits).rev() {
            *field = digit.remove(&mut state);
        }
    }
}
