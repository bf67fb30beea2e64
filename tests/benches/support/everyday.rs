//! Everyday work on grids. Work whose name ends in `141` is done 50 times over, on a grid of that side.

use super::by_hand::{self, Buckets, Heap, Queue};
use super::grids::{Breakable, Grid, Unpacked};
use super::Method::{self, *};
use super::{repeated, Run, Work};
use pathfinding::prelude::{dijkstra, dijkstra_all};
use search_core::{sparse, Search, Space};
use smallvec::SmallVec;

const BY_HAND: &[Method] = &[OneThread, Textbook];
const ALL: &[Method] = &[OneThread, Textbook, Sparse, Pathfinding];

pub const WORK: &[Work] = &[
    ("broken-walls", BY_HAND, broken_walls),
    ("track", &[OneThread, Textbook, Cursor], track),
    ("small-costs", ALL, |method| cheapest_path::<Buckets>(9, method)),
    ("large-costs", ALL, |method| cheapest_path::<Heap>(100_000, method)),
    ("distances-141", ALL, |method| repeated(50, distances(141, method))),
    ("distances", ALL, |method| distances(1000, method)),
    ("regions-141", BY_HAND, |method| repeated(50, regions(141, method))),
    ("regions", BY_HAND, |method| regions(1000, method)),
    ("costs-141", &[Sparse, Pathfinding], |method| repeated(50, costs(141, method))),
    ("costs", &[Sparse, Pathfinding], |method| costs(1000, method)),
    ("astar-141", &[OneThread, Sparse], |method| repeated(50, astar(141, method))),
    ("astar", &[OneThread, Sparse], |method| astar(1000, method)),
];

fn listed(grid: &Grid, cell: u32) -> SmallVec<[(u32, u64); 4]> {
    let mut list = SmallVec::new();
    grid.successors(cell, |cost, next| list.push((next, cost.into())));
    list
}

fn broken_walls(method: Method) -> Run {
    let space = Breakable { grid: Grid::with_costs(1000, 3), most_broken: 10 };
    let (start, corner, cells) = (space.grid.start(), space.grid.far_corner(), 1000 * 1000);
    let is_goal = move |state| state % cells == corner;
    Box::new(move || match method {
        Textbook => by_hand::shortest_path(&space, start, is_goal).len() as u64,
        _ => Search::new(&space).path([start], is_goal).unwrap().unwrap().states().len() as u64,
    })
}

/// The cursor takes a layer at a time, and so shows what a corridor's own loop gains.
fn track(method: Method) -> Run {
    let grid = Grid::track(2001);
    let (start, goal) = (grid.start(), 1999 * 2001 + 1);
    Box::new(move || match method {
        Textbook => by_hand::distances(&grid, start)[goal as usize].into(),
        Cursor => {
            let mut search = Search::new(&grid);
            let mut layers = search.layers([start]).unwrap();
            while layers.advance().unwrap() {}
            layers.depth().into()
        }
        _ => Search::new(&grid).distance([start], |cell| cell == goal).unwrap().unwrap().into(),
    })
}

fn cheapest_path<Q: Queue>(dearest: u32, method: Method) -> Run {
    let grid = Grid::with_costs(1000, dearest);
    let (start, goal) = (grid.start(), grid.far_corner());
    Box::new(move || match method {
        Textbook => by_hand::lowest_cost::<Q>(&grid, start, goal),
        Pathfinding => {
            dijkstra(&start, |&cell| listed(&grid, cell), |&cell| cell == goal).unwrap().1
        }
        Sparse => {
            let mut search = sparse::Search::new(Unpacked(&grid));
            search.cheapest_path([start], |cost| cost, |&cell| cell == goal).unwrap().unwrap().0
        }
        _ => {
            let mut search = Search::new(&grid);
            search.cheapest_path([start], |cost| cost, |cell| cell == goal).unwrap().unwrap().0
        }
    })
}

/// Returns the distance of one cell.
fn distances(side: u32, method: Method) -> Run {
    let grid = Grid::with_rocks(side, 25);
    let (start, cell) = (grid.start(), grid.start() + 3);
    Box::new(move || match method {
        Textbook => by_hand::distances(&grid, start)[cell as usize].into(),
        Pathfinding => dijkstra_all(&start, |&cell| listed(&grid, cell))[&cell].1,
        Sparse => sparse::Search::new(Unpacked(&grid)).distances([start]).unwrap()[&cell].into(),
        _ => Search::new(&grid).distances([start]).unwrap()[cell].into(),
    })
}

/// With so many rocks, there are regions of every size. Returns their number.
fn regions(side: u32, method: Method) -> Run {
    let grid = Grid::with_rocks(side, 40);
    Box::new(move || match method {
        Textbook => by_hand::regions(&grid, grid.open_cells()).len() as u64,
        _ => Search::new(&grid).regions(grid.open_cells()).unwrap().len() as u64,
    })
}

fn costs(side: u32, method: Method) -> Run {
    let grid = Grid::with_costs(side, 9);
    let (start, cell) = (grid.start(), grid.far_corner());
    Box::new(move || match method {
        Pathfinding => dijkstra_all(&start, |&cell| listed(&grid, cell))[&cell].1,
        _ => sparse::Search::new(Unpacked(&grid)).costs([start], |cost| cost).unwrap()[&cell],
    })
}

fn astar(side: u32, method: Method) -> Run {
    let grid = Grid::with_costs(side, 9);
    let (start, goal) = (grid.start(), grid.far_corner());
    Box::new(move || {
        let left = |cell| grid.steps_to_far_corner(cell);
        let found = match method {
            Sparse => sparse::Search::new(Unpacked(&grid)).astar(
                [start],
                |cost| cost,
                |&cell| left(cell),
                |&cell| cell == goal,
            ),
            _ => Search::new(&grid).astar([start], |cost| cost, left, |cell| cell == goal),
        };
        found.unwrap().unwrap().0
    })
}
