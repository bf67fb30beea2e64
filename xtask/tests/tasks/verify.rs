use crate::check;
use std::fs;

#[test]
fn own_cases_pass() {
    check(&["verify"], 0, " accepted, 0 failed\n");
}

#[test]
fn snapshots_come_after_answers() {
    let own = tempfile::tempdir().unwrap();
    let (cases, snapshot) =
        (own.path().join("cases/dslr"), own.path().join("snapshots/dslr/turn.snap"));
    let verify = ["verify", "dslr", "--own", own.path().to_str().unwrap()];
    let accept = [&verify[..], &["--accept"]].concat();
    fs::create_dir_all(&cases).unwrap();
    fs::write(cases.join("turn.in"), "1\n1234 3412\n").unwrap();
    check(&verify, 2, "turn.out or a .err file");

    fs::write(cases.join("turn.out"), "LLLLLL\n").unwrap();
    check(&accept, 1, "2 commands, not 6");
    assert!(!snapshot.exists());

    fs::write(cases.join("turn.out"), "\u{feff}RR\r\n").unwrap();
    check(&verify, 1, "no snapshot");
    check(&accept, 0, "1 accepted");
    check(&verify, 0, "1 accepted");

    fs::write(&snapshot, fs::read_to_string(&snapshot).unwrap().replace("LL", "RR")).unwrap();
    check(&verify, 1, "    -RR\n    +LL\n");
    check(&accept, 0, "1 accepted");

    fs::copy(&snapshot, snapshot.with_file_name("gone.snap")).unwrap();
    check(&verify, 1, "it has no case");
    check(&accept, 0, "1 accepted");
    check(&verify, 0, "1 accepted, 0 failed");
}

#[test]
fn folders_of_cases() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().to_str().unwrap();
    check(&["verify", "--cases", name], 1, "no cases in");
    check(&["verify", "--cases", "no-such-folder"], 1, "no cases in");

    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    write("mine.v2.in", "a@b");
    write("mine.v2.args", "--collect\n");
    write("mine.v2.out", "3");
    check(&["verify", "keymaze", "--cases", name], 0, "mine.v2\n");
    check(&["verify", "--cases", name], 1, "no cases in");
    write("mine.v2.out", "4");
    check(&["verify", "keymaze", "--cases", name], 1, "    -4\n    +3\n");
}
