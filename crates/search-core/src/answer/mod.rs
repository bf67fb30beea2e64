//! What a query returns, in either search.

mod count;
mod error;
mod inline;
mod outcome;
mod path;
mod progress;
mod turn;

pub use count::Count;
pub use error::{Error, Fault};
pub(crate) use inline::Inline;
pub use outcome::Outcome;
pub use path::Path;
pub use progress::Progress;
pub use turn::Turn;
