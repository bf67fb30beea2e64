use crate::for_seeds;
use fastrand::Rng;
use key_routes::Method::{Legs, LegsOverLinks, Links, Subsets};
use keymaze::{judge, judge_packed, parse, Count, Effort, Goal, Method, Solver};
use trials::inputs::{room, vault, Crew};
use trials::keymaze::{collect, find, relaxed, replay, shortest_routes, textbook};
use trials::{grid, text, verdict, Grid};

/// A map of cells drawn from `palette`, with `marks` on distinct cells.
fn map(rng: &mut Rng, (rows, columns): (usize, usize), palette: &str, marks: &str) -> Grid {
    let mut cells: Vec<u8> = marks.bytes().collect();
    cells.resize_with(rows * columns, || palette.as_bytes()[rng.usize(..palette.len())]);
    rng.shuffle(&mut cells);
    cells.chunks(columns).map(<[u8]>::to_vec).collect()
}

/// The same puzzle beside an area that cannot be reached. Floods run over cells if that is a room,
/// and over corridors if it is those.
fn padded(map: &Grid, stripe: usize) -> String {
    let mut map = map.clone();
    map.iter_mut().for_each(|row| row.resize(100, b'#'));
    map.extend((0..100).map(|row| vec![if row % stripe == 0 { b'#' } else { b'.' }; 100]));
    text(&map)
}

/// Shows `check` a solver that chooses for itself, and one for each method that suits the map.
fn for_each_method(map: &Grid, goal: Goal, mut check: impl FnMut(&Solver)) {
    let robots = find(map, b"0@").len();
    // The search over cells has no room for 20 keys.
    let is_small = map.len() < 100 && !text(map).contains('t');
    let planned = [Legs, LegsOverLinks, Links, Subsets].into_iter().filter(|method| match method {
        Legs => true,
        LegsOverLinks => map.len() < 100,
        Links => robots == 1 && map.len() < 100,
        Subsets => robots > 1 && is_small,
    });
    let shapes = [padded(map, 100), padded(map, 2)];
    let forced =
        planned.flat_map(|it| shapes.clone().map(|shape| (shape, Some(Method::Planned(it)))));
    let cells = (robots == 1 && is_small).then(|| (text(map), Some(Method::Cells)));
    for (input, method) in forced.chain(cells).chain([(text(map), None)]) {
        println!("{method:?}");
        let (maze, effort) = (parse(&input, goal).unwrap(), Effort::default());
        let mut solver = Solver::new(&maze, &effort).unwrap();
        solver.forced = method;
        check(&solver);
        if method.is_some() && solver.fewest_moves() != Ok(None) {
            assert_eq!(solver.answered_by.get(), method.as_ref());
        }
    }
}

/// Returns whether there is a way out.
fn check_exit(map: &Grid) -> bool {
    let (route, count) =
        shortest_routes(map).map_or((None, 0), |(route, count)| (Some(route), count));
    let (moves, input) = (route.as_ref().map(|route| route.len() as u64), text(map));
    for_each_method(map, Goal::Exit, |solver| {
        assert_eq!(solver.fewest_moves(), Ok(moves), "{input}");
        assert_eq!(solver.route().unwrap().map(|route| route.to_string()), route, "{input}");
        let (first, counted) = solver.route_and_count().unwrap();
        assert_eq!(
            (first.map(|it| it.to_string()), counted),
            (route.clone(), Count::from(count)),
            "{input}"
        );
    });
    assert_eq!(judge(&input), Ok(verdict(moves)));
    if !input.contains('t') {
        assert_eq!(judge_packed(&input), Ok(verdict(moves)));
    }
    assert!(route.iter().all(|route| replay(map, route).unwrap().escapes));
    route.is_some()
}

/// Replays each method's route, and returns the length on which they agree.
fn collected(map: &Grid) -> Option<u64> {
    let mut answers = Vec::new();
    for_each_method(map, Goal::Collect, |solver| {
        let replayed =
            solver.route().unwrap().map(|route| replay(map, &route.to_string()).unwrap());
        assert!(replayed.iter().all(|replayed| replayed.collects));
        answers.extend([replayed.map(|replayed| replayed.moves), solver.fewest_moves().unwrap()]);
    });
    assert!(answers.iter().all(|&answer| answer == answers[0]), "{}", text(map));
    answers[0]
}

#[test]
fn small_mazes_agree_with_relaxation() {
    for_seeds(1500, |rng| {
        let size = (rng.usize(1..=5), rng.usize(2..=6));
        let map = map(rng, size, "........###abcABC", "01");
        assert_eq!(judge(&text(&map)), Ok(verdict(relaxed(&map))), "{}", text(&map));
        check_exit(&map);
    });
}

#[test]
fn exits_behind_many_doors() {
    let mut solved = 0;
    for_seeds(600, |rng| {
        let keys = &"abcdefghiz"[..rng.usize(4..=10)];
        let size = (rng.usize(4..=7), rng.usize(6..=8));
        let mut map = map(rng, size, "......#", &format!("0{keys}{}", keys.to_uppercase()));
        // Exits behind a row of doors make the keys worth fetching.
        let doors =
            (0..size.1).map(|_| keys.as_bytes()[rng.usize(..keys.len())].to_ascii_uppercase());
        map.extend([doors.collect(), (0..size.1).map(|_| b"#1"[rng.usize(..2)]).collect()]);
        solved += usize::from(check_exit(&map));
    });
    assert!(solved > 300);
}

#[test]
fn maps_strewn_with_doors() {
    let mut solved = 0;
    for_seeds(120, |rng| {
        let keys = &"abcdefghijk"[..rng.usize(7..=11)];
        let palette = format!("{}#{}", ".".repeat(rng.usize(8..20)), keys.to_uppercase());
        let map = map(rng, (18, 20), &palette, &format!("01{keys}{keys}"));
        solved += usize::from(check_exit(&map));
        assert_eq!(collected(&map), collect(&map), "{}", text(&map));
    });
    assert!(solved > 30);
}

#[test]
fn rooms_agree_with_the_textbook() {
    for_seeds(6, |rng| {
        let input = room(50, rng);
        assert_eq!(judge(&input), Ok(textbook(&input)));
        check_exit(&grid(&room(20, rng)));
    });
}

#[test]
fn robots_agree_with_single_steps() {
    let mut solved = 0;
    for_seeds(900, |rng| {
        let robots = rng.usize(1..=3);
        let size = [(6, 7), (4, 6), (3, 5)][robots - 1];
        let palette = ["......##", ".......###abABC1", "......####ABCD"][rng.usize(..3)];
        let marks = format!("{}{}", "@".repeat(robots), &"abcdABe"[..rng.usize(..=7)]);
        let map = map(rng, size, palette, &marks);
        let moves = collected(&map);
        assert_eq!(moves, collect(&map), "{}", text(&map));
        solved += usize::from(moves.is_some());
    });
    assert!(solved > 300);
}

/// Robots that are walled in change no answer, but they change how a state is held.
#[test]
fn teams_and_crowds_agree_with_single_steps() {
    for_seeds(400, |rng| {
        let (marks, size) =
            [("@@abcAB", (4, 6)), ("@@@abcdA", (3, 5)), ("@@@@@abcB", (2, 6))][rng.usize(..3)];
        let mut map = map(rng, size, ".......##abAC", marks);
        let moves = collect(&map);
        map.extend([vec![b'#'; size.1], vec![b'@'; size.1]]);
        assert_eq!(collected(&map), moves, "{}", text(&map));
        map.extend(vec![vec![b'@'; size.1]; 5]);
        assert_eq!(collected(&map), moves, "{}", text(&map));
    });
}

/// With no door left they go in turn. A crowd that is walled in comes first here, and so has its turn.
#[test]
fn robots_that_go_in_turn_agree_with_single_steps() {
    for_seeds(200, |rng| {
        let (marks, size) = [("@@abcdeA", (3, 5)), ("@@@abcda", (3, 4))][rng.usize(..2)];
        let map = map(rng, size, ".........#", marks);
        let moves = collect(&map);
        // Among thousands of stops, legs by way of another key are not left out.
        for rows in [0, 1, 7].into_iter().chain((rng.u8(..20) == 0).then_some(2100)) {
            let mut crowded = vec![vec![b'@'; size.1]; rows];
            crowded.push(vec![b'#'; size.1]);
            crowded.extend(map.clone());
            assert_eq!(collected(&crowded), moves, "{}", text(&crowded));
        }
    });
}

/// A limit never changes an answer. A flood's bitset alone is a bit a cell.
#[test]
fn memory_limit_holds_for_every_question() {
    let (mut answered, mut refused) = (0, 0);
    for_seeds(300, |rng| {
        let map = map(rng, (6, 7), "......#abcdABCD", "01");
        let maze = parse(&padded(&map, [2, 100][rng.usize(..2)]), Goal::Exit).unwrap();
        let ask = |effort: Effort| {
            let solver = Solver::new(&maze, &effort)?;
            Ok::<_, keymaze::Failure>((solver.fewest_moves()?, solver.route()?, solver.count()?))
        };
        let limit = rng.u64(..60_000);
        match ask(Effort::default().with_memory_limit(limit)) {
            Ok(answers) => {
                assert!(limit > 11_000 && Ok(answers) == ask(Effort::default()));
                answered += 1;
            }
            Err(failure) => {
                assert!(failure.to_string().contains(&format!("memory limit of {limit};")));
                refused += 1;
            }
        }
    });
    assert!(answered > 50 && refused > 50);
}

#[test]
fn robots_among_many_copies() {
    for_seeds(4, |rng| {
        let map = map(rng, (9, 10), "aaaaaaaaaaaaaaaabB#", "@@c");
        assert_eq!(collected(&map), collect(&map), "{}", text(&map));
    });
}

/// Wherever the limit falls, the program answers or says that memory ran out. It never aborts.
#[test]
#[cfg(target_os = "linux")]
fn refused_memory_is_a_limit() {
    let side = 800;
    let mut map = vec![vec![b'a'; side]; side];
    map[0].fill(b'.');
    map[0][..30].fill(b'@');
    map[side - 1].fill(b'b');
    let (mut answered, mut refused) = (0, 0);
    for mebibytes in (14..52).step_by(3) {
        let ran = crate::capped("keymaze", mebibytes << 10, "--collect", &text(&map));
        if ran.status == 0 {
            assert_eq!(ran.stdout, format!("{}\n", side - 1));
            answered += 1;
        } else {
            crate::assert_refused(&ran, 3, "memory");
            refused += 1;
        }
    }
    assert!(answered > 0 && refused > 0, "{answered} answered, {refused} refused");
}

#[test]
fn vaults_of_26_keys() {
    for_seeds(3, |rng| {
        let mut map = grid(&vault(21, Crew::Walker, rng));
        assert_eq!(collected(&map), collect(&map));
        // A few loops.
        for _ in 0..3 {
            let cell = &mut map[rng.usize(1..20)][rng.usize(1..20)];
            *cell = if *cell == b'#' { b'.' } else { *cell };
        }
        assert_eq!(collected(&map), collect(&map));
        assert!(collected(&grid(&vault(81, Crew::Robots, rng))).is_some());
    });
}

#[test]
fn near_exit_is_found_among_all_26_keys_and_doors() {
    let floor = ".".repeat(26);
    let map = format!(
        "0{}1\n{floor}\nabcdefghijklmnopqrstuvwxyz\n{floor}\nABCDEFGHIJKLMNOPQRSTUVWXYZ\n",
        &floor[2..]
    );
    let map = map.replacen("0....", "0...1", 1);
    assert!(check_exit(&grid(&map)));
}
