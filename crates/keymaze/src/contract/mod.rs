//! The maze with its floor contracted away: the stops where a walker's keys change, and the legs
//! between them.

mod corridors;
mod flood;
mod legs;
mod space;
mod stops;

pub(crate) use flood::Terrain;
pub(crate) use legs::Legs;
pub(crate) use space::LegSpace;
pub(crate) use stops::{Stop, Stops};

/// A number of steps.
pub(crate) type Length = u32;
