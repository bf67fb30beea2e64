//! Everything around the answer: flags, progress, JSON and pictures. Bundles leave it out.

mod answer;
mod blocks;
mod canvas;
mod census;
mod edits;
mod flags;
mod grids;
mod json_grid;
mod progress;
mod rows;
mod run;
mod spellings;
mod svg;
mod svg_target;

pub use answer::Answer;
pub use canvas::{Canvas, Ink};
pub use census::{histogram, write_census};
pub use flags::Flags;
pub use grids::{GridFlags, GridFormat};
pub use run::{run, Console, Report};
pub use serde_json::Value;
pub use spellings::{parse_numbers, Cells};
pub use svg::{save_svg, Svg};
