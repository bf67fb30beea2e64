//! Every flag of `cargo xtask`, as a user would write it. This file is only ever added to: if a line
//! has to change, a release has been broken.

use crate::check;

#[test]
fn flags() {
    let folder = tempfile::tempdir().unwrap();
    let cases = folder.path().to_str().unwrap();
    for file in ["a.in", "a.out"] {
        std::fs::write(folder.path().join(file), "1\n").unwrap();
    }
    let verify = ["verify", "--cmd", "cat", "--cases", cases];
    let limits = ["--time-limit", "20", "--memory-limit", "64M"];
    for flags in [&limits[..], &["--tolerance", "1e-6"], &["--checker", "true"]] {
        check(&[&verify[..], flags].concat(), 0, "1 accepted");
    }
    check(&[&verify[..], &["--validator", "sh -c 'exit 42'"]].concat(), 0, "1 accepted");
    check(&["stress", "dslr", "--seed", "1", "--rounds", "1"], 0, "no difference");
    check(&["bundle", "absent.rs", "--max-size", "256K"], 2, "cannot read");
    check(&["verify", "absent.rs", "--cases", cases, "--max-size", "256K"], 2, "cannot read");
}
