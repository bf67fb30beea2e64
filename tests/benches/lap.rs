//! Times one run of one method, so that `cargo xtask bench` can alternate between methods.
//!
//! Given `WORK METHOD`, it prints the seconds taken and its figure. Given nothing, it lists
//! the choices.

mod support;

use std::time::Instant;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for (name, methods, prepare) in support::all_work() {
        for &method in methods {
            if wanted.is_empty() {
                println!("{name} {method:?}");
            } else if wanted == [name, &format!("{method:?}")] {
                let mut run = prepare(method);
                let began = Instant::now();
                let states = run();
                println!("{} {states}", began.elapsed().as_secs_f64());
            }
        }
    }
}
