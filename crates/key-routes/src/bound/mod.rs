//! A lower bound on the steps that are left, from distances alone. Each walker must tour the keys that
//! no other can reach, and where they share keys, their walks together join each key to some walker.

mod order;
mod recent;
mod spanning;
mod tour;

use crate::keys::{Keys, KEYS};
use order::Order;
use recent::Recent;
use spanning::{spanning_tree, Spanning};
use tour::Tour;

/// Stands for no way. It is further than any walk, with its penalties.
pub const FAR: i32 = 1 << 29;

/// A distance for each key, by the index of its bit: at most 2^25, or [`FAR`].
pub type ToKeys = [i32; KEYS];
type Between = [ToKeys; KEYS];

/// How many of the first places are starts, and which walkers [`Bound::of`] is told about.
#[derive(Clone, Copy)]
pub enum Team {
    /// All of them, in order.
    Listed(usize),
    /// Only those that have moved.
    Crowd(usize),
}

/// The keys that only one walker can reach.
struct Territory {
    keys: Keys,
    /// Each is left out where the other is clearly the better at the start.
    tour: Option<Tour>,
    spanning: Option<Spanning>,
    /// The tours for each set of keys, below the index of the key that they begin at.
    tours: Recent,
}

/// A lower bound on the steps that are left, ready for any moment of the walk.
pub struct Bound {
    to_keys: Vec<ToKeys>,
    between: Between,
    order: Order,
    /// One for each walker, unless they are a crowd.
    territories: Vec<Territory>,
    shared: Keys,
    /// The size of a crowd, or zero. Its rows are from the nearest of that start and the later ones.
    crowd: usize,
}

fn nearer(a: ToKeys, b: &ToKeys) -> ToKeys {
    std::array::from_fn(|key| a[key].min(b[key]))
}

impl Bound {
    /// `to_keys` has each place's distance to the nearest copy of each of `keys`. `before` has, for
    /// each key, those that must be collected earlier.
    pub fn new(
        keys: Keys,
        before: &[Keys; KEYS],
        mut to_keys: Vec<ToKeys>,
        walkers: Team,
    ) -> Bound {
        let mut between: Between =
            std::array::from_fn(|a| std::array::from_fn(|b| if a == b { 0 } else { FAR }));
        for row in &to_keys {
            for key in keys.filter(|key| row[key.index()] == 0).singles().map(Keys::index) {
                between[key] = nearer(between[key], row);
            }
        }
        between =
            std::array::from_fn(|a| nearer(std::array::from_fn(|b| between[b][a]), &between[a]));
        let (listed, crowd) = match walkers {
            Team::Listed(count) => (count, 0),
            Team::Crowd(count) => (0, count),
        };
        for start in (1..crowd).rev() {
            to_keys[start - 1] = nearer(to_keys[start - 1], &to_keys[start]);
        }
        let listed = &to_keys[..listed];
        let shared =
            keys.filter(|key| listed.iter().filter(|row| row[key.index()] < FAR).count() != 1);
        let order = Order::new(keys, before);
        let territory = |from: &ToKeys| {
            let keys = keys.without(shared).filter(|key| from[key.index()] < FAR);
            let tour = Tour::new(keys, from, &between);
            let by_tour = tour.bound(keys, Keys::NONE, &order);
            let spanning = Spanning::over(by_tour * 101 / 100, keys, &order, from, &between);
            let is_beaten = spanning
                .iter()
                .any(|spanning| spanning.bound(keys, &order, from) > by_tour * 5 / 4);
            let tours = Recent::new(keys.0.count_ones().min(8) + 2);
            Territory { keys, tour: (!is_beaten).then_some(tour), spanning, tours }
        };
        let territories = listed.iter().map(territory).collect();
        Bound { to_keys, between, order, territories, shared, crowd }
    }

    /// The keys that are not one listed walker's alone.
    pub fn shared(&self) -> Keys {
        self.shared
    }

    /// No more than the steps that `missing` takes, if the walkers before `first` stay still.
    /// `placed` has each other walker's start and place. With any left out, `missing` must be shared.
    pub fn of(
        &self,
        missing: Keys,
        first: usize,
        placed: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> u64 {
        let mut bound = 0;
        for (territory, (start, stop)) in self.territories.iter().zip(placed.clone()) {
            let (keys, from) = (missing.among(territory.keys), &self.to_keys[stop]);
            let tour = territory.tour.iter().map(|tour| {
                let near = territory.keys.singles().map(|key| (from[key.index()], key.0)).min();
                let (offset, at) = near.filter(|_| stop != start).unwrap_or_default();
                let whole = || tour.bound(keys, Keys(at), &self.order);
                territory.tours.get_or(keys.0 | (32 - at.leading_zeros()) << 27, whole)
                    - i64::from(offset)
            });
            let spanning =
                territory.spanning.iter().map(|spanning| spanning.bound(keys, &self.order, from));
            let farthest = keys.singles().map(|key| i64::from(from[key.index()]));
            bound += tour.chain(spanning).chain(farthest).fold(0, i64::max);
        }
        if missing.among(self.shared) != Keys::NONE {
            let places = placed.map(|(_, stop)| stop).chain((first..self.crowd).take(1));
            let from = places.map(|stop| &self.to_keys[stop]).fold([FAR; KEYS], nearer);
            bound = bound.max(spanning_tree(missing, &from, &self.between, |_, _| ()));
        }
        bound as u64
    }
}
