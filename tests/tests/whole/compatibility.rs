//! Every public item of the solvers' libraries and every flag of their programs, as a user would
//! write them. This file is only ever added to: if a line has to change, a release has been broken.

use crate::{answer, command, feed, run};

#[test]
fn keymaze_library() -> Result<(), keymaze::Failure> {
    use keymaze::{
        judge, parse, solve, Count, Direction, Effort, Goal, Maze, Position, Route, Solver, Status,
        Walk,
    };

    let effort = Effort::default().with_threads(2).with_memory_limit(1 << 20).clone();
    let maze: Maze = parse("a0A1#.", Goal::Exit)?;
    assert_eq!((maze.rows(), maze.columns(), maze.at((0, 2)), maze.at((1, 0))), (1, 6, 'A', '#'));
    let solver = Solver::new(&maze, &effort)?;
    assert_eq!((solver.fewest_moves()?, solver.count()?), (Some(4u64), Count::from(1)));
    assert_eq!((solver.can_reach((0, 3)), solver.can_reach((0, 5))), (true, false));
    let route: Route = solver.route()?.unwrap();
    assert_eq!(solve(&maze, &effort)?, Some(route.clone()));
    assert_eq!((route.moves(), route.to_string()), (4u64, "LRRR".to_owned()));
    let [Walk { robot: 0, from, steps, .. }] = route.walks() else { panic!("{route:?}") };
    assert_eq!((*from as Position, steps[0]), ((0, 1), Direction::Left));
    let directions = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    assert_eq!(directions.map(Direction::letter), ['U', 'R', 'D', 'L']);
    assert_eq!(solve(&parse("@#@a", Goal::Collect)?, &effort)?.unwrap().to_string(), "2:R");
    assert_eq!(judge("1 2\n01\n")?, "1\n");

    let failure = parse("\n0?", Goal::Exit).unwrap_err();
    assert_eq!((failure.status(), failure.position()), (Status::BadInput, Some((2, 2))));
    assert!(Box::<dyn std::error::Error + Send + Sync>::from(failure)
        .to_string()
        .starts_with("2:2: "));
    assert_eq!(parse("9999 1\n0", Goal::Exit).unwrap_err().status(), Status::PastLimit);
    Ok(())
}

#[test]
fn dslr_library() -> Result<(), dslr::Failure> {
    use dslr::{
        census, count, judge, parse, solve, Census, Command, Count, Effort, Puzzle, Register,
        Route, Routes, Status,
    };

    let (effort, register) = (Effort::default(), Register::new(4).unwrap());
    assert_eq!((register, register.digits(), Register::new(0)), (Register::JUDGE, 4, None));
    let puzzle: Puzzle = parse("1234 3412", register)?;
    let routes: Routes = solve(&puzzle, &effort)?;
    let route: Route = routes.iter().next().unwrap();
    assert_eq!(
        (routes.iter().len(), route.commands(), route.to_string()),
        (1, &[Command::Left; 2][..], "LL".into())
    );
    assert!(route.values().eq([1234u32, 2341, 3412]));
    let commands = [Command::Double, Command::Subtract, Command::Left, Command::Right];
    assert_eq!(commands.map(Command::letter), ['D', 'S', 'L', 'R']);
    assert_eq!(count(&puzzle, &effort)?, [Count::from(2)]);
    let Census { sizes, farthest, .. } = census(Register::new(1).unwrap(), 0, &effort)?;
    assert_eq!((sizes, farthest), (vec![1u64, 1, 1, 2, 3, 2], vec![1u32, 3]));
    assert_eq!(
        (judge("1\n1 2\n")?.as_str(), judge("").unwrap_err().status()),
        ("D\n", Status::BadInput)
    );
    Ok(())
}

#[test]
fn lightsout_library() -> Result<(), lightsout::Failure> {
    use lightsout::{
        census, judge, parse, solve, solve_any, Board, Census, Count, Edges, Effort, Solution,
        Status,
    };

    let (effort, lights): (Effort, Board) = (Effort::default(), parse("OOO")?);
    assert_eq!(
        (lights.rows(), lights.columns(), lights.count(), lights.get(0, 3)),
        (1, 3, 3u64, false)
    );
    let Solution { presses, ties, .. } = solve(&lights, Edges::Flat, &effort)?.unwrap();
    assert_eq!((presses.get(0, 1), ties), (true, Some(Count::from(1))));
    assert_eq!(solve_any(&lights, Edges::Torus, &effort)?.unwrap().ties, None);
    let Census { sizes, hardest, .. } = census(1, 3, Edges::Torus, &effort)?;
    assert_eq!((sizes, hardest), (vec![1u64, 1], lights));
    assert_eq!(
        (judge("O\n")?.as_str(), judge("").unwrap_err().status()),
        ("1\n", Status::BadInput)
    );
    Ok(())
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
    let maze = keymaze::parse("...\n.@.\n...", keymaze::Goal::Collect).unwrap();
    let split: Result<keymaze::Maze, keymaze::Failure> = maze.split();
    assert_eq!(split.unwrap().at((0, 0)), '@');
}
