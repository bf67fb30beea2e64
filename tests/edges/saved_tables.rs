//! A saved table loads whole, or not at all.

use search_core::{
    from_fn, CostTable, LoadError, Outcome, OutcomeTable, Predecessors, Search, Space, Table,
};
use std::fs;

/// Counts down to zero, except from multiples of 100, which are stuck.
struct Countdown(u32);

impl Space for Countdown {
    type Move = ();

    fn state_count(&self) -> u64 {
        self.0.into()
    }

    fn successors(&self, state: u32, mut emit: impl FnMut((), u32)) {
        if state % 100 != 0 {
            emit((), state - 1);
        }
    }
}

impl Predecessors for Countdown {
    fn predecessors(&self, state: u32, mut emit: impl FnMut(u32)) {
        if state + 1 < self.0 && state % 100 != 99 {
            emit(state + 1);
        }
    }
}

const SPACE: Countdown = Countdown(250);
const NAME: &str = "countdown → 0 or 200";

fn assert_whole(table: &Table) {
    for state in 0..250 {
        assert_eq!(table.distance(state), Ok((state / 100 != 1).then_some(state % 100)));
    }
    assert!(table.distance(250).is_err());
}

/// This file is never replaced. A new format gets a new file and a new test.
#[test]
fn format_1_still_loads() {
    let file =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/search-core/tests/format-1.table");
    assert_whole(&Table::load(file, NAME, &SPACE).unwrap());
}

#[test]
fn every_damage_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("countdown.table");
    fs::write(&file, "an older file").unwrap();
    Search::new(SPACE).distance_table([0, 200]).unwrap().save(&file, NAME).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_whole(&Table::load(&file, NAME, &SPACE).unwrap());
    assert!(
        matches!(Table::load(&file, "other", &SPACE), Err(LoadError::WrongName(name)) if name == NAME)
    );
    assert!(matches!(
        Table::load(&file, NAME, &from_fn(251, |_| [((), 0)])),
        Err(LoadError::WrongSize(250))
    ));
    assert!(matches!(Table::load(folder.path().join("none"), NAME, &SPACE), Err(LoadError::Io(_))));

    damage(&file, || Table::load(&file, NAME, &SPACE).unwrap_err());
}

const SQUARES: &str = "squares → 40";
const SQUARES_FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/search-core/tests/format-1.costs");

/// The odd numbers add up to the squares.
fn squares(count: u32) -> CostTable {
    let odd = from_fn(count.into(), move |n| [(2 * n + 1, (n + 1) % count)]);
    Search::new(odd).cost_table([0], |cost| cost, 41, |n| n).unwrap()
}

fn assert_squares(table: &CostTable, count: u32) {
    (0..50).for_each(|n| assert_eq!(table.cost(n), (n < count).then_some(n * n)));
}

/// This file is never replaced either.
#[test]
fn cost_format_1_still_loads() {
    assert_squares(&CostTable::load(SQUARES_FILE, SQUARES, 41).unwrap(), 40);
}

#[test]
fn every_damage_to_a_cost_table_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("squares.costs");
    for count in [9, 40] {
        squares(count).save(&file, SQUARES).unwrap();
        assert_squares(&CostTable::load(&file, SQUARES, 41).unwrap(), count);
    }
    assert_eq!(fs::read(&file).unwrap(), fs::read(SQUARES_FILE).unwrap());
    assert!(matches!(CostTable::load(&file, "other", 41), Err(LoadError::WrongName(_))));
    assert!(matches!(CostTable::load(&file, SQUARES, u64::MAX), Err(LoadError::WrongSize(41))));
    assert!(matches!(Table::load(&file, SQUARES, &Countdown(41)), Err(LoadError::NotATable)));
    damage(&file, || CostTable::load(&file, SQUARES, 41).unwrap_err());
}

const GAME: &str = "countdown game";
const GAME_FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/search-core/tests/format-1.outcomes");

/// Nor is this one replaced. Play stops at 7, drawn, and at 8, lost in 300 plies.
#[test]
fn outcome_format_1_still_loads() {
    let table = OutcomeTable::load(GAME_FILE, GAME, &SPACE).unwrap();
    for state in (0..250).filter(|&state| state != 7) {
        let depth = if (8..100).contains(&state) { state + 292 } else { state % 100 };
        let outcome = if depth % 2 == 1 { Outcome::Win(depth) } else { Outcome::Loss(depth) };
        assert_eq!(table.outcome(state), Some(outcome));
        assert_eq!(table.best_move(&SPACE, state).is_none(), state == 8 || state % 100 == 0);
    }
    assert_eq!((table.outcome(7), table.best_move(&SPACE, 7)), (Some(Outcome::Draw), None));
}

#[test]
fn every_damage_to_an_outcome_table_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("countdown.outcomes");
    let ending = |state: u32| {
        [Outcome::Draw, Outcome::Loss(300)].get(state.checked_sub(7)? as usize).copied()
    };
    Search::new(SPACE).outcome_table(ending).unwrap().save(&file, GAME).unwrap();
    assert_eq!(fs::read(&file).unwrap(), fs::read(GAME_FILE).unwrap());
    assert!(matches!(OutcomeTable::load(&file, "other", &SPACE), Err(LoadError::WrongName(_))));
    assert!(matches!(
        OutcomeTable::load(&file, GAME, &Countdown(9)),
        Err(LoadError::WrongSize(250))
    ));
    assert!(matches!(CostTable::load(&file, GAME, 250), Err(LoadError::NotATable)));
    assert!(matches!(
        OutcomeTable::load(SQUARES_FILE, SQUARES, &Countdown(41)),
        Err(LoadError::NotATable)
    ));
    damage(&file, || OutcomeTable::load(&file, GAME, &SPACE).unwrap_err());
}

/// Lengthens, shortens and changes a sound `file` in every place.
fn damage(file: &std::path::Path, refusal: impl Fn() -> LoadError) {
    let sound = fs::read(file).unwrap();
    let load = |bytes: &[u8]| {
        fs::write(file, bytes).unwrap();
        refusal()
    };
    assert!(matches!(load(&[&sound[..], &[0]].concat()), LoadError::Damaged));
    for index in 0..sound.len() {
        assert!(matches!(load(&sound[..index]), LoadError::Truncated));
        let mut damaged = sound.clone();
        damaged[index] ^= 1 << (index % 8);
        match (index, load(&damaged)) {
            (0..8, LoadError::NotATable) | (8..12, LoadError::UnknownFormat(_)) => {}
            // A name that is said to be longer runs off the end.
            (12.., LoadError::Damaged) | (24..28, LoadError::Truncated) => {}
            other => panic!("{other:?}"),
        }
    }
}

#[test]
#[cfg(unix)]
fn saving_keeps_links_pipes_and_modes() {
    use std::os::unix::fs::{symlink, FileTypeExt, PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let [file, link, pipe] =
        [&"n".repeat(255), "link", "pipe"].map(|name| folder.path().join(name));
    let table = Search::new(SPACE).distance_table([0, 200]).unwrap();
    symlink(&file, &link).unwrap();
    squares(9).save(&link, SQUARES).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    table.save(&link, NAME).unwrap();
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
    assert_whole(&Table::load(&file, NAME, &SPACE).unwrap());

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        scope.spawn(|| table.save(&pipe, NAME).unwrap());
        assert_whole(&Table::load(&pipe, NAME, &SPACE).unwrap());
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn folder_that_takes_no_new_file_is_refused() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let folder = tempfile::tempdir().unwrap();
    if folder.path().metadata().unwrap().uid() == 0 {
        // No mode stops root, so the test is run again by the user `nobody`.
        let mut again = std::process::Command::new("/proc/self/exe");
        again.arg("folder_that_takes_no_new_file_is_refused").env_remove("TMPDIR").uid(65534);
        let report = String::from_utf8(again.output().unwrap().stdout).unwrap();
        assert!(report.contains("ok. 1 passed"), "{report}");
        return;
    }
    let file = folder.path().join("table");
    Search::new(SPACE).distance_table([0, 200]).unwrap().save(&file, NAME).unwrap();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o555)).unwrap();
    let saved = squares(9).save(&file, SQUARES);
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(saved.unwrap_err().kind(), std::io::ErrorKind::PermissionDenied);
    assert_whole(&Table::load(&file, NAME, &SPACE).unwrap());
}
