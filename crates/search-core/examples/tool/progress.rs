//! A line on the terminal that shows how far a long search has got.

use indicatif::{HumanCount, ProgressBar, ProgressFinish};
use search_core::Progress;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub fn progress_line() -> ProgressBar {
    ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
}

/// For `with_progress`. It shows nothing in the first half second.
pub fn shown_on(line: &ProgressBar) -> impl FnMut(Progress) -> ControlFlow<()> + Send + 'static {
    let (line, mut due) = (line.clone(), Instant::now() + Duration::from_millis(500));
    move |progress| {
        if Instant::now() >= due {
            line.set_message(format!(
                "depth {}, {} states",
                progress.depth,
                HumanCount(progress.expanded)
            ));
            due = Instant::now() + Duration::from_millis(100);
        }
        ControlFlow::Continue(())
    }
}

/// One for each core.
pub fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
