//! Where pictures go, and what they take.

use crate::{assert_refused, command, feed, BUILT};
use std::fs::{self, File};
use std::os::unix::fs::{symlink, FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

const PUZZLES: [(&str, &str); 2] = [("keymaze", "a0A1\n"), ("lightsout", "OO#\nO##\n")];

#[test]
fn picture_never_replaces_the_puzzle() {
    for (program, puzzle) in PUZZLES {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("puzzle");
        fs::write(&file, puzzle).unwrap();
        fs::hard_link(&file, folder.path().join("hard")).unwrap();
        symlink("puzzle", folder.path().join("soft")).unwrap();
        for name in ["puzzle", "./puzzle", "hard", "soft"] {
            let ran =
                feed(command(&format!("{program} puzzle --svg {name}")).current_dir(&folder), "");
            assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("input file"));
            let mut redirected = command(&format!("{program} --svg {name}"));
            redirected.current_dir(&folder).stdin(File::open(&file).unwrap());
            assert_eq!(redirected.output().unwrap().status.code(), Some(2));
            assert_eq!(fs::read_to_string(&file).unwrap(), puzzle);
        }
    }
}

#[test]
fn picture_replaces_only_a_picture_or_a_file_named_as_one() {
    for (program, puzzle) in PUZZLES {
        let folder = tempfile::tempdir().unwrap();
        symlink("first.txt", folder.path().join("link.svg")).unwrap();
        let draw_over = |name: &str, earlier: &str| {
            fs::write(folder.path().join(name), earlier).unwrap();
            let ran = feed(command(program).args(["--svg", name]).current_dir(&folder), puzzle);
            (ran, fs::read_to_string(folder.path().join(name)).unwrap())
        };
        for (name, earlier) in
            [("first.txt", puzzle), ("link.svg", puzzle), ("page", "<html><svg/></html>")]
        {
            let (ran, after) = draw_over(name, earlier);
            assert_refused(&ran, 2, &format!("{name}: this file holds no picture"));
            assert_eq!(after, earlier);
        }
        let edited = "<?xml version=\"1.0\"?>\n<!-- edited -->\n<svg/>";
        for (name, earlier) in [("a.svg", puzzle), ("A.SVG", puzzle), ("b", ""), ("c", edited)] {
            let (ran, after) = draw_over(name, earlier);
            assert!(ran.status == 0 && after.ends_with("</svg>\n"), "{name}: {ran:?}");
        }
    }
}

#[test]
fn folder_that_takes_no_new_file_is_refused() {
    let (program, puzzle) = PUZZLES[0];
    let folder = tempfile::tempdir().unwrap();
    let [copy, picture] = [program, "picture.svg"].map(|name| folder.path().join(name));
    // A copy made by this process could still be open in a child of another test, and not run.
    let copied = Command::new("cp").arg(BUILT.path(program).unwrap()).arg(&copy).status();
    assert!(copied.unwrap().success());
    fs::write(&picture, "earlier").unwrap();
    for (path, mode) in [(&*copy, 0o755), (&*picture, 0o666), (folder.path(), 0o555)] {
        fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    }
    let mut draw = Command::new(copy);
    if picture.metadata().unwrap().uid() == 0 {
        // No mode stops root. This is the user `nobody`.
        draw.uid(65534);
    }
    let ran = feed(draw.arg("--svg").arg(&picture), puzzle);
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    assert_refused(&ran, 2, "its folder takes no new file");
    assert_eq!(fs::read_to_string(picture).unwrap(), "earlier");
}

#[test]
fn links_are_followed_and_pipes_written_in_place() {
    for (program, puzzle) in PUZZLES {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        let draw =
            |name| assert_eq!(feed(command(program).arg("--svg").arg(at(name)), puzzle).status, 0);
        symlink("picture", at("link")).unwrap();
        draw("link");
        let picture = fs::read_to_string(at("picture")).unwrap();
        fs::write(at("picture"), "<svg/>").unwrap();
        fs::set_permissions(at("picture"), PermissionsExt::from_mode(0o640)).unwrap();
        draw("link");
        assert!(at("link").is_symlink() && picture.ends_with("</svg>\n"));
        assert_eq!(fs::read_to_string(at("picture")).unwrap(), picture);
        assert_eq!(at("picture").metadata().unwrap().permissions().mode() & 0o777, 0o640);

        assert!(Command::new("mkfifo").arg(at("pipe")).status().unwrap().success());
        let pipe = at("pipe");
        let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
        draw("pipe");
        assert!(at("pipe").metadata().unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), picture);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}

#[test]
fn failed_picture_leaves_the_earlier_file_whole() {
    for (program, puzzle) in
        [("keymaze", format!("0{}1", "a".repeat(99))), ("lightsout", "O#O#\n".repeat(99))]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("picture"), "<svg/>").unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" --svg picture"#]);
        assert_refused(
            &feed(shell.arg(BUILT.path(program).unwrap()).current_dir(&folder), puzzle),
            2,
            "cannot be written",
        );
        assert_eq!(fs::read_to_string(folder.path().join("picture")).unwrap(), "<svg/>");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn large_pictures_take_little_memory_and_stay_in_proportion() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture");
    let keys = format!("01{}\n", "a".repeat(2046)) + &("abcd".repeat(512) + "\n").repeat(2047);
    for (program, puzzle) in
        [("keymaze", keys), ("lightsout", ("O#".repeat(1024) + "\n").repeat(2048))]
    {
        let ran =
            crate::capped(program, 60_000, &format!("--show --svg '{}'", file.display()), &puzzle);
        assert!(ran.status == 0 && ran.stdout.len() > puzzle.len(), "{}", ran.stderr);
        assert!(file.metadata().unwrap().len() < 8 * puzzle.len() as u64);
    }
}

/// `script` gives the program a terminal.
#[test]
#[cfg(target_os = "linux")]
fn colour_is_only_for_a_terminal_that_has_it() {
    let has_colour = |settings: &str| {
        let line = format!(
            "echo a0A1 | env -i {settings} '{}' --show",
            BUILT.path("keymaze").unwrap().display()
        );
        let shown = feed(Command::new("script").args(["-qec", &line, "/dev/null"]), "").stdout;
        assert!(shown.contains("4 moves"), "{shown}");
        shown.contains('\x1b')
    };
    assert_eq!(
        ["TERM=xterm", "TERM=dumb", "TERM=xterm NO_COLOR=1"].map(has_colour),
        [true, false, false]
    );
}

#[test]
fn picture_is_added_to_a_file_that_a_stream_goes_to() {
    for (program, puzzle) in PUZZLES {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        symlink("log", folder.path().join("link")).unwrap();
        let logged = |words: &str| {
            fs::write(&log, "earlier\n").unwrap();
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec \"$0\" --svg {words}")]).current_dir(&folder);
            assert_eq!(feed(shell.arg(BUILT.path(program).unwrap()), puzzle).status, 0);
            fs::read_to_string(&log).unwrap()
        };
        let (picture, answer) = (logged("/dev/stderr 2> log"), crate::answer(program, puzzle));
        for name in ["/dev/stdout", "/dev/fd/1", "log", "link"] {
            assert_eq!(logged(&format!("{name} >> log")), format!("earlier\n{picture}{answer}"));
            assert_eq!(logged(&format!("{name} > log")), format!("{picture}{answer}"));
        }
        for words in ["/dev/stderr 2>> log", "log 2>> log", "/dev/fd/3 3>> log"] {
            assert_eq!(logged(words), format!("earlier\n{picture}"), "{words}");
        }
    }
}
