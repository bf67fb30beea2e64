//! Whatever comes in, an answer or a message comes out.

#[cfg(target_os = "linux")]
use crate::capped;
use crate::{answer, assert_refused, command, feed, for_seeds, run};
use keymaze::{Effort, Failure, Goal};
use std::process::Stdio;

const SAMPLES: [(&str, &str); 3] = [
    ("keymaze", "3 6\na.0.A1\n.##b.#\nB....1\n"),
    ("dslr", "3\n1234 3412\n0 9999\n70 7\n"),
    ("lightsout", "4 3\nO#O\n#OO\nOO#\n###\n"),
];

#[test]
fn ways_of_saving_change_nothing() {
    for (program, clean) in SAMPLES {
        let line = format!("{program} --route --count");
        let spaced = clean.replace(' ', " \t ").replace('\n', " \t\n\n  ");
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let without_size = clean.split_once('\n').unwrap().1;
        for saved in [&spaced, &windows, &clean.replace('\n', "\r"), clean.trim_end(), without_size]
        {
            assert_eq!(answer(&line, saved), answer(&line, clean), "{saved:?}");
        }
    }
}

#[test]
fn foreign_files_are_refused() {
    for (program, _) in SAMPLES {
        assert_refused(&run(program, ""), 2, "empty");
        assert_refused(&run(program, b"1\r\n\x89PNG\0"), 2, "<stdin>:2:1: byte 0x89 is not UTF-8");
        assert_refused(&run(program, "\0\x1b[2J"), 2, "`\\0");
        assert_refused(
            &run(&format!("{program} no-such-file"), ""),
            2,
            "no-such-file: cannot be read",
        );
        assert_refused(&run(&format!("{program} ."), ""), 2, "cannot be read");
        for (_, foreign) in SAMPLES.iter().filter(|(other, _)| *other != program) {
            assert_refused(&run(program, foreign), 2, "error: <stdin>:");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_input_and_refused_memory_are_limits() {
    for (program, _) in SAMPLES {
        assert_refused(&capped(program, 400_000, "< /dev/zero", ""), 3, "128 MiB");
        assert_refused(&capped(program, 60_000, "/dev/zero", ""), 3, "memory");
    }
    assert_refused(&capped("dslr", 100_000, "--digits 9", "1 2"), 3, "memory");
    assert_refused(&capped("lightsout", 300_000, "census 4x8", ""), 3, "memory");
}

#[test]
fn sides_stop_at_4096() {
    for (program, first, cell) in [("keymaze", "0", "."), ("lightsout", "#", "#")] {
        for between in ["", "\n"] {
            let line =
                |length: usize| format!("{first}{}", format!("{between}{cell}").repeat(length - 1));
            assert_eq!(run(program, line(4096)).status, 0);
            assert_refused(&run(program, line(4097)), 3, "4096");
        }
    }
}

#[test]
fn closed_output_is_no_error() {
    for (program, input) in SAMPLES {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = feed(command(program).stdout(Stdio::from(writer)), input);
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    }
}

#[test]
fn mutated_input_never_panics() {
    let collect = |text: &str| {
        keymaze::solve(&keymaze::parse(text, Goal::Collect)?, &Effort::default())
            .map(|route| format!("{route:?}"))
    };
    type Solve = fn(&str) -> Result<String, Failure>;
    let solvers: [Solve; 4] = [keymaze::judge, dslr::judge, lightsout::judge, collect];
    let pieces = [
        "",
        "\n",
        "\r",
        " ",
        "\t",
        "0",
        "1",
        "@",
        "O",
        "#",
        "z",
        "Z",
        "-",
        "é",
        "\u{feff}",
        "\u{a0}",
        "\0",
        "4096",
        "18446744073709551616",
    ];
    let mut outcomes = [0, 0];
    for_seeds(20_000, |rng| {
        let mut text: Vec<String> =
            SAMPLES[rng.usize(..3)].1.chars().skip(rng.usize(..2) * 4).map(String::from).collect();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..text.len());
            text[place] = pieces[rng.usize(..pieces.len())].to_owned();
            text.truncate(if rng.u8(..8) == 0 { place + 1 } else { usize::MAX });
        }
        let text = text.concat();
        for solve in solvers {
            let outcome = solve(&text);
            outcomes[usize::from(outcome.is_ok())] += 1;
            if let Err(failure) = outcome {
                assert!(
                    failure.position().is_some() || failure.to_string().contains("empty"),
                    "{text:?}: {failure}"
                );
            }
        }
    });
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
