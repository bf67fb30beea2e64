//! What a query returns, in either search.

mod count;
mod error;
mod path;
mod progress;

pub use count::Count;
pub use error::{Error, Fault};
pub use path::Path;
pub use progress::Progress;
