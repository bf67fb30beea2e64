//! What `--svg` does to the file that it is given.

use crate::{command, feed};
use std::fs::{self, File};
use std::os::unix::fs::symlink;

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
