//! Answers as text and pictures.

mod story;
mod svg;
mod terminal;

pub use story::Story;

use judge_io::cli::Answer;
use keymaze::Route;

/// The route is there only if it was asked for.
pub struct Solved {
    pub moves: Option<u64>,
    pub route: Option<Route>,
}

impl Answer for Solved {
    fn moves(&self) -> Option<u64> {
        self.moves
    }

    fn route_text(&self) -> String {
        self.route.iter().map(Route::to_string).collect()
    }
}
