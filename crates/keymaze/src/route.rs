//! A solution, step by step.

use crate::maze::{Direction, Position};
use judge_io::{reserve, Failure};
use std::fmt::{self, Write};

/// Steps that one walker takes while any others wait.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// Which walker: the starts are numbered from zero, in reading order.
    pub robot: usize,
    /// Where it stands before the first step.
    pub from: Position,
    /// The steps, first to last.
    pub steps: Vec<Direction>,
}

/// A shortest route. It displays as letters, such as `LRRR`; with several starts, each walk has its
/// robot's number in front, counted from one: `1:LLL 2:RR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) walks: Vec<Walk>,
    pub(crate) robots: usize,
}

impl Route {
    /// The walks, in the order in which they happen.
    pub fn walks(&self) -> &[Walk] {
        &self.walks
    }

    /// Adds steps to the last walk if that is the same robot's, or else as a new one.
    pub(crate) fn add(
        &mut self,
        robot: usize,
        from: Position,
        steps: &[Direction],
    ) -> Result<(), Failure> {
        if steps.is_empty() {
            return Ok(());
        }
        if self.walks.last().is_none_or(|walk| walk.robot != robot) {
            reserve(&mut self.walks, 1)?;
            self.walks.push(Walk { robot, from, steps: Vec::new() });
        }
        let walk = self.walks.last_mut().expect("the robot has a walk");
        reserve(&mut walk.steps, steps.len())?;
        walk.steps.extend_from_slice(steps);
        Ok(())
    }

    /// The number of steps in all.
    pub fn moves(&self) -> u64 {
        self.walks.iter().map(|walk| walk.steps.len() as u64).sum()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, walk) in self.walks.iter().enumerate() {
            if self.robots > 1 {
                write!(f, "{}{}:", if index == 0 { "" } else { " " }, walk.robot + 1)?;
            }
            for step in &walk.steps {
                f.write_char(step.letter())?;
            }
        }
        Ok(())
    }
}
