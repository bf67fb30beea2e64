//! `verify --cmd` and `stress --cmd` on right, wrong and unruly programs.

use crate::{check, cmd};
use std::fs;

#[test]
fn right_programs_are_accepted() {
    for problem in ["keymaze", "dslr", "lightsout"] {
        let textbook = cmd("textbook", problem);
        check(&["verify", problem, "--cmd", &textbook, "--time-limit=60"], 0, "largest-2\n");
        check(
            &["stress", problem, "--seed", "7", "--rounds", "60"],
            0,
            "seed 7\n60 rounds, no difference",
        );
    }
}

fn check_caught(problem: &str, mistakes: &[&str], most_lines: usize) {
    for mistake in mistakes {
        let flawed = cmd("flawed", mistake);
        let verdict = if *mistake == "63-key-sets" { "runtime error" } else { "wrong answer" };
        check(&["verify", problem, "--cmd", &flawed, "--largest=0"], 1, verdict);
        for seed in ["1", "2", "3"] {
            let report = check(&["stress", problem, "--cmd", &flawed, "--seed", seed], 1, verdict);
            let file =
                trials::cargo::root().join(report.trim_end().rsplit_once("saved as ").unwrap().1);
            let input = fs::read_to_string(&file).unwrap();
            assert!(report.contains(&input) && input.lines().count() <= most_lines, "{report}");
            fs::remove_file(file.with_extension("out"))
                .and_then(|()| fs::remove_file(file))
                .unwrap();
        }
    }
}

#[test]
fn maze_mistakes_are_caught() {
    check_caught(
        "keymaze",
        &["63-key-sets", "start-is-a-wall", "first-exit-only", "shared-visits"],
        4,
    );
}

#[test]
fn register_mistakes_are_caught() {
    check_caught("dslr", &["no-leading-zeros", "zero-minus-one", "longer-answer"], 2);
}

#[test]
fn board_mistake_is_caught() {
    check_caught("lightsout", &["first-row-unpressed"], 10);
}

/// Judges `script` on the two generated boards and one more, which is all dark.
fn check_script(script: &str, phrase: &str) -> String {
    let own = tempfile::tempdir().unwrap();
    let cases = own.path().join("cases/lightsout");
    fs::create_dir_all(&cases).unwrap();
    fs::write(cases.join("dark.in"), "##########\n".repeat(10)).unwrap();
    fs::write(cases.join("dark.out"), "0\n").unwrap();
    let command = shlex::try_join(["sh", "-c", script]).unwrap();
    check(
        &["verify", "lightsout", "--own", own.path().to_str().unwrap(), "--cmd", &command],
        1,
        phrase,
    )
}

#[test]
fn unruly_programs_are_stopped() {
    // Both of these last until their time is up, on each of three cases.
    std::thread::scope(|scope| {
        scope.spawn(|| check_script("sleep 100", "time limit"));
        check_script("yes >&2", "time limit");
    });
    check_script("yes", "output limit");
    check_script("dd if=/dev/zero of=/dev/null bs=200M", "memory limit");
    check_script("echo 0; kill -9 $$", "runtime error");
    check_script("printf '0 '", "1 accepted, 2 failed");
}

#[test]
#[cfg(target_os = "linux")]
fn children_left_behind_are_stopped() {
    let list = tempfile::NamedTempFile::new().unwrap();
    let script = format!("setsid sleep 100 & echo $! >> '{}'; echo 0", list.path().display());
    assert!(check_script(&script, "left processes running").contains("0 accepted"));
    let children = fs::read_to_string(&list).unwrap();
    assert_eq!(children.lines().count(), 3);
    assert!(children.lines().all(|child| !fs::exists(format!("/proc/{child}")).unwrap()));
}

#[test]
fn command_never_meets_a_shell() {
    check(&["verify", "lightsout", "--cmd", "echo $HOME; true"], 1, "+$HOME; true");
    check(
        &["verify", "lightsout", "--cmd", "no-such-program"],
        2,
        "cannot run \"no-such-program\"",
    );
    check(&["verify", "lightsout", "--cmd", "'open"], 2, "quote");
    check(&["verify", "--cmd", "true"], 2, "PROBLEM");
}
