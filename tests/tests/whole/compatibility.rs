//! What users' scripts rely on and no example in the docs checks: every flag, and the formats.

use crate::{answer, command, feed, run};

#[test]
fn failure_can_cross_threads() {
    let failure = keymaze::judge("\n0?").unwrap_err();
    let boxed: Box<dyn std::error::Error + Send + Sync> = failure.into();
    assert!(boxed.to_string().starts_with("2:2: "));
}

#[test]
fn flags_of_every_program() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzle");
    let samples = [
        ("keymaze", "01", "1\nR\n1\n"),
        ("dslr", "1 2", "D\n1 2\n1\n"),
        ("lightsout", "O", "1\nX\n1\n"),
    ];
    for (program, input, printed) in samples {
        std::fs::write(&file, input).unwrap();
        let line = format!("{program} --route --count --threads 2 --max-memory 512M");
        assert_eq!(feed(command(&line).arg(&file), "").stdout, printed);
        assert_eq!(answer(&format!("{line} -"), input), printed);
        assert!(answer(&format!("{line} --show"), input).starts_with(&format!("{printed}\n")));
        assert!(answer(&format!("{program} --json --max-memory 2GiB"), input)
            .starts_with(r#"{"moves":1,"route":"#));
        assert!(run(&format!("{program} --stats"), input).stderr.starts_with("states: "));
        for flag in ["-V", "--version", "-h", "--help"] {
            assert!(answer(&format!("{program} {flag}"), "").contains(program));
        }
    }
    let file = file.with_extension("svg");
    for (program, input) in [("keymaze", "01"), ("lightsout", "O")] {
        assert_eq!(feed(command(program).arg("--svg").arg(&file), input).stdout, "1\n");
        assert!(std::fs::read_to_string(&file).unwrap().starts_with("<svg "));
    }
}

#[test]
fn flags_of_each_program() {
    assert_eq!(answer("keymaze --collect", "a@b"), "3\n");
    assert_eq!(answer("dslr --digits 2", "12 21"), "L\n");
    assert!(
        answer("dslr census --from 5 --digits 1 --show --threads 2", "").starts_with("0 1\n1 2\n")
    );
    assert_eq!(answer("lightsout --torus", "OO#O"), "1\n");
    assert_eq!(answer("lightsout --any", "O"), "1\n");
    assert_eq!(answer("lightsout census 1x3 --torus --max-memory 1M", ""), "0 1\n1 1\n");
    assert!(answer("lightsout census 1x1 --json", "").starts_with(r#"{"depth":0,"count":1}"#));
}

#[test]
fn files_of_grids() {
    assert_eq!(answer("keymaze --each", "01\n\n[\"0.1\"]"), "1\n2\n");
    assert_eq!(answer("lightsout --each", "O\n\n[[0]]"), "1\n0\n");
    assert_eq!(answer("keymaze --collect --split", "a...\n..@.\n...."), "1\n");
}
