//! Everything around the answer: flags, progress, JSON and pictures. Bundles leave it out.

mod answer;
mod canvas;
mod census;
mod flags;
mod progress;
mod run;
mod svg;

pub use answer::Answer;
pub use canvas::{Canvas, Ink};
pub use census::{histogram, write_census};
pub use flags::Flags;
pub use run::{run, Console, Report};
pub use serde_json::Value;
pub use svg::Svg;
