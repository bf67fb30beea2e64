//! Criterion benchmarks of the core beside a textbook search and `pathfinding`.
//!
//! The whole set takes several minutes; `cargo bench -p benches --bench layers -- pocket`
//! picks a part.

mod support;

use criterion::{Criterion, SamplingMode};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (name, methods, prepare) in support::all_work() {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for &method in methods {
            let mut run = None;
            group.bench_function(format!("{method:?}"), |bencher| {
                bencher.iter(run.get_or_insert_with(|| prepare(method)));
            });
        }
    }
    criterion.final_summary();
}
