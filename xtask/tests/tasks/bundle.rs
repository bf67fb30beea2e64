use crate::{check, xtask};
use std::fs::{self, File};
use std::process::Command;
use tempfile::TempDir;

/// The size with CRLF line ends, as a browser submits it.
fn submitted_bytes(source: &str) -> usize {
    source.replace('\n', "\r\n").len()
}

fn bundled(solution: &str) -> String {
    let (status, source) = xtask(&["bundle", solution]);
    assert!(status == 0 && submitted_bytes(&source) < 64 << 10, "{source}");
    assert!(!source.contains("///") && !source.contains("#[test]") && !source.contains("#[doc"));
    source
}

/// Compiles `source` as a judge would, to `solution` in the folder returned.
fn rustc(source: &str, flags: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("solution.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(flags).args(["-D", "warnings", "solution.rs"]).current_dir(&folder);
    assert!(rustc.status().unwrap().success());
    folder
}

/// Both editions must take it.
fn built(source: &str) -> TempDir {
    rustc(source, &["--edition=2024", "--emit=metadata"]);
    rustc(source, &["--edition=2021"])
}

fn compiled(solution: &str) -> (TempDir, String) {
    let source = bundled(solution);
    (built(&source), source)
}

fn bundled_text(code: &str) -> String {
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    fs::write(&file, code).unwrap();
    bundled(file.path().to_str().unwrap())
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
    for entry in fs::read_dir(trials::cargo::root().join("tests/cases")).unwrap() {
        let problem = &entry.unwrap().file_name().into_string().unwrap();
        let (folder, source) = compiled(problem);
        assert!(submitted_bytes(&source) <= 60 << 10, "{problem}: {}", source.len());
        let command = shlex::try_join(folder.path().join("solution").to_str()).unwrap();
        // It is not optimised, so the judge's time limit does not apply.
        check(&["verify", problem, "--cmd", &command, "--time-limit=20"], 0, " 0 failed");
    }
}

#[test]
fn marbles_example_takes_only_what_it_needs() {
    let file = trials::cargo::root().join("crates/search-core/examples/marbles.rs");
    let (folder, source) = compiled(file.to_str().unwrap());
    assert_eq!(output(&folder, "4 5\n#####\n#R.B#\n##O##\n#####\n"), "2\n");
    assert!(!source.contains("macro_rules"), "a macro is kept for a trait that is gone");
    assert!(submitted_bytes(&source) < 36 << 10, "{}", source.len());
}

#[test]
fn short_solutions_have_room_to_grow() {
    for query in ["path([0], |on| on == ALL)", "path_between(0, ALL)"] {
        // The middle layers of this space are wide.
        let source = bundled_text(&format!(
            "use search_core::{{from_fn, Reversible, Search}};
            const ALL: u32 = (1 << 18) - 1;
            fn main() {{
                let switches = from_fn(1 << 18, |on| (0..18).map(move |bit| (bit, on ^ 1 << bit)));
                print!(\"{{}}\", Search::new(Reversible(switches)).{query}.unwrap().unwrap().distance());
            }}"
        ));
        assert!(submitted_bytes(&source) <= 48 << 10, "{query}: {}", source.len());
        assert_eq!(output(&built(&source), ""), "18");
    }
}

#[test]
fn solution_without_main_is_ready_for_leetcode() {
    let source = bundled_text(
        "use search_core::{from_fn, Search};
        struct Solution;
        impl Solution {
            pub fn turns(goal: u32) -> u32 {
                let dial = from_fn(10, |n| [((), (n + 3) % 10)]);
                Search::new(dial).distance([0], |n| n == goal).unwrap().unwrap()
            }
        }",
    );
    assert!(source.contains("\nimpl Solution {\n    pub fn turns(goal: u32) -> u32 {\n"));
    let harness = "struct Solution; fn main() { print!(\"{}\", Solution::turns(2)) }";
    assert_eq!(output(&built(&format!("{source}{harness}")), ""), "4");
}

#[test]
fn main_may_be_imported() {
    for import in ["use solver::main;", "use solver::{main as main};"] {
        let source = bundled_text(&format!(
            "#[derive(Debug)] struct Solution;
            mod solver {{ pub fn main() {{ print!(\"{{:?}}\", crate::Solution) }} }}
            {import}"
        ));
        assert_eq!(output(&built(&source), ""), "Solution");
    }
}

#[test]
fn what_is_imported_or_implemented_stays_though_it_is_unused() {
    let source = bundled_text(
        "#![allow(warnings)]
        use search_core::{Permutation, Predecessors, Search, Space};
        struct Ring;
        impl Space for Ring {
            type Move = ();
            fn state_count(&self) -> u64 { 64 }
            fn successors(&self, n: u32, mut emit: impl FnMut((), u32)) { emit((), (n + 1) % 64) }
            fn block_successors(&self, _: u32, all: u64, mut emit: impl FnMut(u32, u64)) { emit(0, all.rotate_left(1)) }
        }
        impl Predecessors for Ring {
            fn predecessors(&self, n: u32, mut emit: impl FnMut(u32)) { emit((n + 63) % 64) }
        }
        fn never_called() { Search::new(Ring).cheapest_path([0], |_| 1, |_| true); }
        fn main() { print!(\"{}\", Ring.state_count()) }",
    );
    assert!(submitted_bytes(&source) < 36 << 10, "{}", source.len());
    assert_eq!(output(&built(&source), ""), "64");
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

fn solution(name: &str) -> String {
    format!("{}/tests/solutions/{name}.rs", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn any_path_to_the_library_works() {
    let (folder, _) = compiled(&solution("library_names"));
    assert_eq!(output(&folder, ""), format!("{:?}", [3; 18]));
}

#[test]
fn nothing_else_with_the_librarys_name_is_touched() {
    let folder = rustc(&bundled(&solution("own_names")), &["--edition=2024"]);
    assert_eq!(output(&folder, ""), "1 5 4 3 1 ::search_core::Radix");
}

#[test]
fn cfg_bundled_holds_wherever_it_stands() {
    let (folder, source) = compiled(&solution("conditions"));
    assert_eq!(output(&folder, ""), "Pair { kept: 1 } 2 3 true [4] 5");
    assert!(!source.contains("absent"), "{source}");
}

#[test]
fn what_cannot_be_bundled_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.rs");
    let bundle = ["bundle", file.to_str().unwrap()];
    check(&bundle, 2, "cannot read");
    check(&["bundle", "sudoku"], 2, ", or a FILE.rs");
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

#[test]
fn bundle_holds_every_file_and_stands_apart_from_the_solutions_macros() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    let main = r#"
        #![forbid(unsafe_code)]
        macro_rules! write { ($value:expr) => { print!("{:?} ", $value) } }
        macro_rules! Default { () => { 0 } }
        macro_rules! vec { () => { Default!() } }
        include!("parts/included.rs");
        #[cfg(windows)] mod absent;
        #[cfg_attr(unix, path = "parts/move.rs")] #[cfg_attr(windows, path = "absent.rs")] mod system;
        mod parts { pub mod r#move; }
        #[path = "parts"] mod pieces { pub mod r#move; }
        fn main() {
            #[path = "parts/move.rs"] mod inner;
            write!([system::ONE, parts::r#move::ONE, pieces::r#move::ONE, r#move::ONE, inner::ONE, vec!()]);
            write!((TEXT, std::include_bytes!(concat!("parts/", "sum")), 2 * include!("parts/sum")));
            let line = search_core::sparse::from_fn(|&at: &u32, emit| emit((), at + 1));
            write!(search_core::sparse::Search::new(line).distance([0], |&at| at == 3).map_err(|error| error.to_string()));
        }"#;
    let files = [
        ("main.rs", main),
        ("parts/included.rs", "mod r#move; const TEXT: &str = include_str!(\"sum\");"),
        ("parts/move.rs", "pub const ONE: u32 = 1;"),
        ("parts/sum", "1+2"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let source = bundled(folder.path().join("main.rs").to_str().unwrap());
    drop(folder);
    let printed = output(&built(&format!("#![allow(unused_parens)]{source}")), "");
    assert_eq!(printed, "[1, 1, 1, 1, 1, 0] (\"1+2\", [49, 43, 50], 6) Ok(Some(3)) ");
}

#[test]
fn leetcodes_nodes_are_known_and_the_size_limit_can_be_raised() {
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    let nodes = "(TreeNode::new(1).left.map(|node| node.borrow().val), ListNode::new(2).next)";
    let long = "x".repeat(70_000);
    fs::write(&file, format!("impl Solution {{ fn f() {{ {nodes}; \"{long}\"; }} }}")).unwrap();
    let source = check(&["bundle", file.path().to_str().unwrap(), "--max-size=80K"], 0, &long);
    assert!(!source.contains("struct TreeNode"));
}
