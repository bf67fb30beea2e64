use crate::{check, xtask};
use std::fs::{self, File};
use std::process::Command;
use tempfile::TempDir;

/// Bundles `solution` and compiles it as a judge would, to `solution` in the folder returned.
fn compiled(solution: &str) -> (TempDir, String) {
    let (folder, (status, source)) = (tempfile::tempdir().unwrap(), xtask(&["bundle", solution]));
    assert!(status == 0 && source.len() < 64 << 10, "{source}");
    assert!(!source.contains("///") && !source.contains("#[test]") && !source.contains("#[doc"));
    fs::write(folder.path().join("solution.rs"), &source).unwrap();
    let flags = ["-O", "--edition", "2021", "-D", "warnings", "solution.rs"];
    assert!(Command::new("rustc").args(flags).current_dir(&folder).status().unwrap().success());
    (folder, source)
}

fn output(folder: &TempDir, input: &str) -> String {
    let file = folder.path().join("input");
    fs::write(&file, input).unwrap();
    let output =
        Command::new(folder.path().join("solution")).stdin(File::open(file).unwrap()).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn problems_pass_the_judge() {
    for problem in ["keymaze", "dslr", "lightsout"] {
        let (folder, _) = compiled(problem);
        let command = shlex::try_join(folder.path().join("solution").to_str()).unwrap();
        check(&["verify", problem, "--cmd", &command], 0, " 0 failed");
    }
}

#[test]
fn marbles_example_takes_only_what_it_needs() {
    let file = trials::cargo::root().join("crates/search-core/examples/marbles.rs");
    let (folder, source) = compiled(file.to_str().unwrap());
    assert_eq!(output(&folder, "4 5\n#####\n#R.B#\n##O##\n#####\n"), "2\n");
    assert!(
        source.contains("fn sweep")
            && !source.contains("mod table")
            && !source.contains("mod history")
    );
}

#[test]
fn any_way_of_importing_works() {
    let source = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(source.path().join(name), text).unwrap();
    write("rules.rs", "pub fn ring() -> impl search_core::Space { ::search_core::from_fn(9, |n| [((), (n + 1) % 9)]) }");
    let main = r#"
        //! Docs go.
        extern crate search_core;
        mod rules;
        use search_core as core;
        use search_core::*;
        type Finder<S> = core::Search<S>;
        fn main() {
            let text = "search_core::Search
                stays text";
            let cost = Finder::new(crate::rules::ring()).cheapest_path([0], |_| 2, |n| n == 4);
            println!("{} {} {}", text.len(), cost.unwrap().unwrap().0, search_core::Permutation::<4>::COUNT);
            println!("{:?}", Search::new(rules::ring()).with_threads(2).layer_sizes([0]).map(|sizes| sizes.len()));
        }
        #[test]
        fn tests_go() {}
    "#;
    write("main.rs", main);
    let (folder, _) = compiled(source.path().join("main.rs").to_str().unwrap());
    assert_eq!(output(&folder, ""), "46 8 24\nOk(9)\n");
}

#[test]
fn what_cannot_be_bundled_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.rs");
    let bundle = ["bundle", file.to_str().unwrap()];
    check(&bundle, 2, "cannot read");
    check(&["bundle", "sudoku"], 2, "expected one of keymaze, dslr, lightsout, or a FILE.rs");
    let saves =
        "fn main() {} fn keep(table: search_core::Table) { table.save(\"a\", \"b\").unwrap() }";
    let huge = format!("fn main() {{ print!(\"{}\") }}", "x".repeat(70_000));
    for (text, status, phrase) in
        [("\nfn main() { let }", 2, "mine.rs:2:"), (saves, 1, "saved tables"), (&huge, 1, "64 KiB")]
    {
        fs::write(&file, text).unwrap();
        check(&bundle, status, phrase);
    }
}
