//! Sets of keys, and of the things that stand on places.

/// Room for 26 keys, the exit and one more place.
pub(crate) const KEYS: usize = 28;

/// A set of keys, one bit each. A set sorts after its subsets.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keys(pub u32);

impl Keys {
    /// The empty set.
    pub const NONE: Keys = Keys(0);
    /// Reaching an exit counts as picking up one more key.
    pub(crate) const EXIT: Keys = Keys(1 << 26);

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

    /// How many keys it has.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The index of each key's bit.
    #[inline]
    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        self.singles().map(Keys::index)
    }

    /// Each key as a set of its own.
    #[inline]
    pub fn singles(self) -> impl Iterator<Item = Keys> + Clone {
        let remains = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        remains.take_while(|&bits| bits != 0).map(|bits| Keys(bits & bits.wrapping_neg()))
    }

    /// Each subset but the empty one, in descending order.
    #[inline]
    pub(crate) fn subsets(self) -> impl Iterator<Item = Keys> {
        let all =
            std::iter::successors(Some(self.0), move |bits| Some(bits.wrapping_sub(1) & self.0));
        all.take_while(|&bits| bits != 0).map(Keys)
    }

    /// The keys that `wanted` accepts.
    #[inline]
    pub fn filter(self, wanted: impl Fn(Keys) -> bool) -> Keys {
        self.singles().filter(|&key| wanted(key)).fold(Keys::NONE, Keys::with)
    }
}

/// What stands on a place, or all that a walk may go on from. Doors are the low half, and keys the
/// high. A start is a 27th door that is always open, and an exit is a 27th key.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Features(u64);

impl Features {
    /// Plain floor.
    pub const NONE: Features = Features(0);
    /// Where a walker begins.
    pub const START: Features = Features::new(Keys(1 << 26), Keys::NONE);
    /// No walk goes on from one.
    pub const EXIT: Features = Features::new(Keys::NONE, Keys::EXIT);

    /// The doors of `doors`, and the keys `keys`.
    pub const fn new(doors: Keys, keys: Keys) -> Features {
        Features(doors.0 as u64 | (keys.0 as u64) << 32)
    }

    /// What a walk may go on from, if it may pass those doors and keys. It may always pass a start.
    pub(crate) fn passable(doors: Keys, keys: Keys) -> Features {
        Features::new(doors, keys).with(Features::START)
    }

    /// The keys that its doors need.
    #[inline]
    pub fn doors(self) -> Keys {
        Keys((self.0 & !Features::START.0) as u32)
    }

    /// The keys that lie there.
    #[inline]
    pub fn keys(self) -> Keys {
        Keys((self.0 >> 32) as u32)
    }

    /// Whether it has all of `other`.
    #[inline]
    pub fn covers(self, other: Features) -> bool {
        other.0 & !self.0 == 0
    }

    pub(crate) fn with(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Features) -> Features {
        Features(self.0 & !other.0)
    }
}
