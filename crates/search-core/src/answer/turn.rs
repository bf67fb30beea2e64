//! What a move does in a game with points.

/// The points that a move gains for its player, and who moves next.
/// [`score_solver`](crate::sparse::Search::score_solver) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The other player moves next. The move is worth these points less the next position's score.
    Ends(i32),
    /// The same player moves again. The move is worth these points plus the next position's score.
    Continues(i32),
}
