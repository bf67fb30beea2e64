//! A team's route by dynamic programming over sets of keys. Its work grows with the kinds of key, but
//! hardly with their copies or with the walkers, each of which may cost the search over legs a flood.
//!
//! Fix the order in which the keys with doors are picked up. A walker that still has a set of keys to
//! fetch can wait until every door before its own first one is open, so walkers no longer depend on
//! each other. The steps that a set takes from each stop then come from one flood: each copy that may
//! be next sets out as late as the rest of the set takes from there. Last, the keys are shared out
//! among the walkers. The best of all the orders is a shortest route.

use crate::delayed::{flood_with_delays, Departure};
use crate::door_order::DoorOrder;
use crate::flood::{flood, full_flood_work};
use crate::keys::KEYS;
use crate::legs::NO_WAY;
use crate::memory::{collect, push, with_capacity, Memory};
use crate::precedence::Precedence;
use crate::state::Move;
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Length, Limits, Method, Shortage, Ways};
use std::ops::ControlFlow::{Break, Continue};

/// Each stop adds this much to a flood.
const STOP_WORK: u64 = 8;
/// The most that the tables may take where there is no limit.
const MOST_BYTES: u64 = 1 << 30;

/// By a set of keys and then by a stop, the fewest steps in which one walker collects that set.
type Table = Vec<Vec<Length>>;

/// A way to share out some keys.
#[derive(Clone, Copy)]
struct Shares {
    steps: u64,
    /// By the index of a key.
    walker_of: [u32; KEYS],
}

struct Solution<'o> {
    order: &'o DoorOrder,
    table: Table,
    shares: Shares,
}

/// A move, and how many doors it waits for.
struct Waiting {
    doors: u32,
    step: Move,
}

pub(crate) struct Subsets<'a, G> {
    graph: &'a G,
    stops: &'a Stops,
    limits: &'a Limits,
    orders: Vec<DoorOrder>,
    /// What is left for each flood.
    memory: Memory,
}

impl<'a, G: Ways> Subsets<'a, G> {
    /// `None` if it would take more floods than there are stops to flood from, or over half of `memory`.
    pub fn prepare(
        graph: &'a G,
        stops: &'a Stops,
        precedence: &Precedence,
        limits: &'a Limits,
        memory: Memory,
    ) -> Result<Option<Self>, Shortage> {
        let sets = u64::from(stops.keys.0) + 1;
        let most_orders = match limits.method {
            Some(Method::Subsets) => usize::MAX,
            _ => stops.exit / sets as usize,
        };
        // The best table so far and the next, the shares, and the departures of a flood.
        let row_bytes = stops.exit * size_of::<Length>() + size_of::<Vec<Length>>();
        let bytes = sets * (2 * row_bytes + size_of::<Option<Shares>>()) as u64
            + (stops.exit * size_of::<Departure>()) as u64;
        if most_orders == 0 || bytes > memory.left.map_or(MOST_BYTES, |left| left / 2) {
            return Ok(None);
        }
        let door_keys = stops.door_keys.among(stops.keys);
        let Some(orders) = DoorOrder::all(door_keys, precedence, most_orders)? else {
            return Ok(None);
        };
        let memory = Memory { left: memory.left.map(|left| left - bytes) };
        Ok(Some(Subsets { graph, stops, limits, orders, memory }))
    }

    /// One for each order and each set but the empty one.
    pub fn floods(&self) -> u64 {
        self.orders.len() as u64 * u64::from(self.stops.keys.0)
    }

    /// The most that [`Subsets::solve`] costs, in places visited.
    pub fn work(&self) -> u64 {
        let stops = self.stops;
        let flood = full_flood_work(self.graph) + STOP_WORK * stops.exit as u64;
        // A sum in `share_out` costs about a quarter of a visit.
        let sharing = stops.walkers as u64 * 3u64.pow(stops.keys.count()) / 4;
        self.floods() * flood + self.orders.len() as u64 * sharing
    }

    /// The moves of a shortest route.
    pub fn solve(&self) -> Result<Vec<Move>, Shortage> {
        let mut best: Option<Solution> = None;
        for order in &self.orders {
            let table = self.table(order)?;
            let Some(shares) = self.share_out(&table)? else { continue };
            if best.as_ref().is_none_or(|best| shares.steps < best.shares.steps) {
                best = Some(Solution { order, table, shares });
            }
        }
        self.moves_of(&best.expect("the puzzle has a solution"))
    }

    fn passable(&self, order: &DoorOrder, set: Keys) -> Features {
        Features::passable(order.doors_open(set), self.stops.keys)
    }

    /// The steps that the rest of `set` takes from `stop`, if that has one of the keys `next`.
    fn rest_from(&self, table: &Table, set: Keys, next: Keys, stop: Stop) -> Option<Length> {
        let key = self.stops.key_at(stop).among(next);
        if key == Keys::NONE {
            return None;
        }
        Some(table[set.without(key).0 as usize][stop]).filter(|&steps| steps != NO_WAY)
    }

    fn table(&self, order: &DoorOrder) -> Result<Table, Shortage> {
        let stops = self.stops;
        let mut table = with_capacity(stops.keys.0 as usize + 1)?;
        table.push(collect((0..stops.exit).map(|_| 0))?);
        // A set sorts after its subsets.
        for set in (1..=stops.keys.0).map(Keys) {
            let row =
                if stops.keys.covers(set) { self.row(order, &table, set)? } else { Vec::new() };
            table.push(row);
        }
        Ok(table)
    }

    fn row(&self, order: &DoorOrder, table: &Table, set: Keys) -> Result<Vec<Length>, Shortage> {
        let stops = self.stops;
        let next = order.next_of(set);
        let mut departures = with_capacity(stops.copies().len())?;
        for copy in stops.copies() {
            if let Some(delay) = self.rest_from(table, set, next, copy) {
                departures.push(Departure { delay, place: stops.places[copy] });
            }
        }
        departures.sort_unstable();
        let mut row = collect((0..stops.exit).map(|_| NO_WAY))?;
        let mut unreached = stops.exit;
        let visit = |place, features, steps| {
            if let Some(stop) = stops.before_exit_on(place, features) {
                row[stop] = steps;
                unreached -= 1;
            }
            if unreached == 0 {
                Break(())
            } else {
                Continue(())
            }
        };
        let through = self.passable(order, set);
        let work = flood_with_delays(self.graph, self.memory, &departures, through, visit)?;
        (self.limits.report)(work, 0);
        Ok(row)
    }

    /// The best way to share out all the keys, if the walkers can get them in the table's order.
    fn share_out(&self, table: &Table) -> Result<Option<Shares>, Shortage> {
        let all = self.stops.keys;
        // By a set of keys, the best among the walkers so far.
        let mut best: Vec<Option<Shares>> = collect(table.iter().map(|_| None))?;
        best[0] = Some(Shares { steps: 0, walker_of: [0; KEYS] });
        for walker in self.stops.starts() {
            // Larger sets first, so that the rest of each is still shared among earlier walkers only.
            for set in all.subsets() {
                for own in set.subsets() {
                    let own_steps = table[own.0 as usize][walker];
                    let Some(rest) = &best[set.without(own).0 as usize] else { continue };
                    let steps = rest.steps + u64::from(own_steps);
                    let known = &best[set.0 as usize];
                    if own_steps != NO_WAY && known.as_ref().is_none_or(|it| steps < it.steps) {
                        let mut walker_of = rest.walker_of;
                        for key in own.indices() {
                            walker_of[key] = walker as u32;
                        }
                        best[set.0 as usize] = Some(Shares { steps, walker_of });
                    }
                }
            }
        }
        Ok(best[all.0 as usize])
    }

    fn moves_of(&self, solution: &Solution) -> Result<Vec<Move>, Shortage> {
        let walker_of = |key: Keys| solution.shares.walker_of[key.index()] as Stop;
        let mut moves = Vec::new();
        let mut left = self.stops.keys;
        while let Some(key) = left.singles().next() {
            let walker = walker_of(key);
            let mut set = left.filter(|other| walker_of(other) == walker);
            left = left.without(set);
            let mut from = walker;
            while set != Keys::NONE {
                let step = self.first_move(solution, walker, from, set)?;
                // After the moves that wait for as many doors or fewer. Those open its doors, and
                // include its walker's earlier ones.
                let doors = solution.order.doors_open(set).count();
                let index = moves.partition_point(|earlier: &Waiting| earlier.doors <= doors);
                push(&mut moves, Waiting { doors, step })?;
                moves[index..].rotate_right(1);
                from = step.to;
                set = set.without(self.stops.key_at(step.to));
            }
        }
        collect(moves.iter().map(|waiting| waiting.step))
    }

    /// The first leg of a shortest walk from `from` that collects `set`.
    fn first_move(
        &self,
        Solution { order, table, .. }: &Solution,
        walker: Stop,
        from: Stop,
        set: Keys,
    ) -> Result<Move, Shortage> {
        let stops = self.stops;
        let (steps, next) = (table[set.0 as usize][from], order.next_of(set));
        let mut found = None;
        let mut visit = |place, features, length| {
            let Some(to) = stops.before_exit_on(place, features) else { return Continue(()) };
            if self.rest_from(table, set, next, to).is_none_or(|rest| length + rest > steps) {
                return Continue(());
            }
            found = Some(Move::new(walker, from, to, length));
            Break(())
        };
        let through = self.passable(order, set);
        let work = flood(self.graph, self.memory, &[stops.places[from]], through, &mut visit)?;
        (self.limits.report)(work, 0);
        Ok(found.expect("the table's steps are those of some walk"))
    }
}
