//! Sets of keys, and a distance for each key.

/// Room for 27 keys and one more place.
pub const KEYS: usize = 28;
/// Stands for no way. It is further than any walk, with its penalties.
pub const FAR: i32 = 1 << 29;

/// A distance for each key, by the index of its bit: at most 2^25, or [`FAR`].
pub type ToKeys = [i32; KEYS];
pub(crate) type Between = [ToKeys; KEYS];

/// A set of keys, one bit each. A set sorts after its subsets.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keys(pub u32);

impl Keys {
    /// The empty set.
    pub const NONE: Keys = Keys(0);

    /// The union.
    pub fn with(self, other: Keys) -> Keys {
        Keys(self.0 | other.0)
    }

    /// The difference.
    pub fn without(self, other: Keys) -> Keys {
        Keys(self.0 & !other.0)
    }

    /// The intersection.
    pub fn among(self, other: Keys) -> Keys {
        Keys(self.0 & other.0)
    }

    /// Whether it has all of `other`.
    #[inline]
    pub fn covers(self, other: Keys) -> bool {
        other.without(self) == Keys::NONE
    }

    /// The index of a single key's bit.
    pub fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// Each key as a set of its own.
    #[inline]
    pub fn singles(self) -> impl Iterator<Item = Keys> + Clone {
        let remains = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        remains.take_while(|&bits| bits != 0).map(|bits| Keys(bits & bits.wrapping_neg()))
    }

    /// The keys that `wanted` accepts.
    #[inline]
    pub fn filter(self, wanted: impl Fn(Keys) -> bool) -> Keys {
        self.singles().filter(|&key| wanted(key)).fold(Keys::NONE, Keys::with)
    }
}
