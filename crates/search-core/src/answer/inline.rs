//! A list that stays off the heap while it is short, as most paths are.

pub(crate) type Inline<T> = smallvec::SmallVec<[T; 16]>;
