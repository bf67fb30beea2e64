//! Everything around the answer: flags, progress, JSON and pictures. Bundles leave it out.

mod answer;
mod blocks;
mod canvas;
mod census;
mod flags;
mod grids;
mod json_grid;
mod progress;
mod run;
mod svg;
mod svg_target;

pub use answer::Answer;
pub use canvas::{Canvas, Ink};
pub use census::{histogram, write_census};
pub use flags::Flags;
pub use grids::{GridFlags, Grids};
pub use json_grid::Cells;
pub use run::{run, Console, Report};
pub use serde_json::Value;
pub use svg::{save_svg, Svg};
