//! A progress bar for work that lasts over a second.

use crate::effort::Gauge;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

pub(super) fn with_bar<T>(gauge: &Gauge, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel();
        // Without a thread there is no bar, and the work goes on.
        let _ = thread::Builder::new().spawn_scoped(scope, move || animate(gauge, &finished));
        work()
    })
}

fn animate(gauge: &Gauge, finished: &Receiver<()>) {
    let bar = ProgressBar::new_spinner();
    let mut pause = Duration::from_secs(1);
    while finished.recv_timeout(pause) == Err(Timeout) {
        pause = Duration::from_millis(100);
        let (done, planned) = (gauge.done.load(Relaxed), gauge.planned.load(Relaxed));
        // Most searches cannot know how long they will be.
        let template = match done < planned {
            true => "{bar:30} {percent}% {msg} in {elapsed}",
            false => "{spinner} {msg} in {elapsed}",
        };
        let states = gauge.finished.load(Relaxed) + gauge.running.load(Relaxed);
        bar.set_message(format!("{} states", HumanCount(states)));
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are sound"));
        bar.update(|state| {
            state.set_len(planned);
            state.set_pos(done);
        });
    }
    bar.finish_and_clear();
}
