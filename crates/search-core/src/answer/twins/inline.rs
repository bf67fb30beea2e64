//! The std-only twin of `inline`.

pub(crate) type Inline<T> = Vec<T>;
