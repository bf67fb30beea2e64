//! Criterion benchmarks of each problem, from text to text, beside its textbook solution.

use criterion::Criterion;
use fastrand::Rng;
use trials::inputs;

type Ours = fn(&str) -> Result<String, dslr::Failure>;
type Textbook = fn(&str) -> String;

fn main() {
    let rng = &mut Rng::with_seed(1);
    let races: [(&str, String, Ours, Textbook); 6] = [
        ("dslr-100", inputs::pairs(100, rng), dslr::judge, trials::dslr::textbook),
        ("dslr-10000", inputs::pairs(10_000, rng), dslr::judge, trials::dslr::textbook),
        ("maze-50", inputs::room(50, rng), keymaze::judge, trials::keymaze::textbook),
        ("maze-300", inputs::room(300, rng), keymaze::judge, trials::keymaze::textbook),
        ("lights-10", inputs::lights(10, rng), lightsout::judge, trials::lightsout::textbook),
        ("lights-18", inputs::lights(18, rng), lightsout::judge, trials::lightsout::textbook),
    ];
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (name, input, ours, textbook) in races {
        assert_eq!(ours(&input), Ok(textbook(&input)));
        let mut group = criterion.benchmark_group(name);
        group.bench_function("ours", |bencher| bencher.iter(|| ours(&input)));
        group.bench_function("textbook", |bencher| bencher.iter(|| textbook(&input)));
    }
    criterion.final_summary();
}
