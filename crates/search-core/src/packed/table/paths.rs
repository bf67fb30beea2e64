//! Shortest paths, read from a table: each move goes to a state one nearer to the goals.

use super::Table;
use crate::budget::Budget;
use crate::{Error, Path, Space};

impl Table {
    /// The path that [`Search::path`](crate::Search::path) gives from `start` to the goals, for one
    /// expansion a move.
    ///
    /// # Errors
    /// [`Error::BadRules`] if `space` lacks a move that the table counts on, and
    /// [`Error::OutOfRange`] if `start` or that move is outside `space`.
    pub fn path<S: Space>(&self, space: &S, start: u32) -> Result<Option<Path<S::Move>>, Error> {
        let Some((mut path, distance)) = self.begin_path(space, start)? else { return Ok(None) };
        for _ in 0..distance {
            self.take_nearer(space, &mut path, distance, 0)?;
        }
        Ok(Some(path))
    }

    /// Every shortest path from `start` to the goals, one at a time, in the order in which ties are
    /// broken: the first is that of [`path`](Self::path). It holds only the latest, and ends after an
    /// error.
    ///
    /// # Errors
    /// Those of [`path`](Self::path).
    ///
    /// # Example
    /// ```
    #[doc = include_str!("../../dial.doc")]
    /// let table = Search::new(Dial).distance_table([21])?;
    /// let mut solutions = Vec::new();
    /// for path in table.paths(&Dial, 0) {
    ///     solutions.push(path?.moves().to_vec());
    /// }
    /// assert_eq!(solutions, [[1, 10, 10], [10, 1, 10], [10, 10, 1]]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn paths<'a, S: Space>(
        &'a self,
        space: &'a S,
        start: u32,
    ) -> impl Iterator<Item = Result<Path<S::Move>, Error>> + 'a {
        let (mut walk, mut failure) = match self.begin_path(space, start) {
            Ok(begun) => (begun.map(Walk::new), None),
            Err(error) => (None, Some(error)),
        };
        std::iter::from_fn(move || {
            let next = match &mut walk {
                Some(walk) => walk.next_path(self, space).transpose(),
                None => failure.take().map(Err),
            };
            if !matches!(next, Some(Ok(_))) {
                walk = None;
            }
            next
        })
    }

    /// The empty path at `start`, with its distance.
    fn begin_path<S: Space>(&self, space: &S, start: u32) -> Result<Option<Begun<S::Move>>, Error> {
        Error::check_range(start, space.state_count())?;
        let Some(distance) = self.distance(start)? else { return Ok(None) };
        let mut path = Budget::default().path(distance)?;
        path.begin_at(start);
        Ok(Some((path, distance)))
    }

    /// Extends a path that will have `distance` moves by a move nearer to the goals, after passing
    /// over `passed` others. False if there are only those.
    fn take_nearer<S: Space>(
        &self,
        space: &S,
        path: &mut Path<S::Move>,
        distance: u32,
        passed: u64,
    ) -> Result<bool, Error> {
        let (state, left) = (*path.end(), distance - path.distance() - 1);
        let (mut nearer, mut taken) = (0, None);
        space.successors(state, |step, next| {
            if taken.is_none() && self.distance(next) == Ok(Some(left)) {
                taken = (nearer == passed).then_some((step, next));
                nearer += 1;
            }
        });
        let Some((step, next)) = taken else {
            return if nearer == 0 { Err(Error::broken_path(state)) } else { Ok(false) };
        };
        Error::check_range(next, space.state_count())?;
        path.extend_by(step, next);
        Ok(true)
    }
}

type Begun<M> = (Path<M>, u32);

/// A depth-first walk over the shortest paths from one start.
struct Walk<M> {
    path: Path<M>,
    distance: u32,
    /// For each move of `path`, how many other moves nearer to the goals were passed over.
    choices: Vec<u64>,
    has_begun: bool,
}

impl<M: Copy> Walk<M> {
    fn new((path, distance): Begun<M>) -> Self {
        Walk { path, distance, choices: Vec::new(), has_begun: false }
    }

    fn next_path<S: Space<Move = M>>(
        &mut self,
        table: &Table,
        space: &S,
    ) -> Result<Option<Path<M>>, Error> {
        if self.has_begun && !self.change_last_choice(table, space)? {
            return Ok(None);
        }
        self.has_begun = true;
        while self.path.distance() < self.distance {
            table.take_nearer(space, &mut self.path, self.distance, 0)?;
            self.choices.push(0);
        }
        Ok(Some(self.path.clone()))
    }

    /// Backs up to the last move that has an alternative, and takes that. False if none has.
    fn change_last_choice<S: Space<Move = M>>(
        &mut self,
        table: &Table,
        space: &S,
    ) -> Result<bool, Error> {
        while let Some(passed) = self.choices.pop() {
            self.path.shorten_to(self.choices.len());
            if table.take_nearer(space, &mut self.path, self.distance, passed + 1)? {
                self.choices.push(passed + 1);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
