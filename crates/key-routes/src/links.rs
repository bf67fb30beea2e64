//! Floods, over the graph or over its links.
//!
//! A link is a shortest walk between two stops that passes no third, so it does not depend on the
//! keys held. Among rooms, links are few and soon measured, and a flood over them is far quicker.
//! Among hundreds of doors in one open room, they cost more than they can save. So a few are
//! measured as a sample, and the rest once the floods are to cost as much as those would.

use crate::flood::{flood, work_per_place, WEIGHTED_WORK};
use crate::limits::{Halt, Limits, Room};
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Length, Method, Place, Ways};
use std::ops::ControlFlow::{self, Continue};

/// Until they are known to pay, links get one part in so many of the work.
const SAMPLE_SHARE: u64 = 8;
/// Each stop adds this much to a flood of the graph, with the legs that lead on from it.
const STOP_WORK: u64 = 32;
/// Each link adds this much to their price, as every search over them must follow it.
const LINK_WORK: u64 = 192;
/// They take 8 bytes each.
const MOST_LINKS: u64 = 1 << 24;

/// The graph whose places are the stops.
pub(crate) struct Links<'a> {
    stops: &'a Stops,
    /// Those of the first few stops.
    from: Vec<Vec<(Length, Place)>>,
    /// The work of a flood over all of them.
    size: u64,
}

impl Ways for Links<'_> {
    fn place_count(&self) -> u32 {
        self.stops.places.len() as u32
    }

    #[inline(always)]
    fn features(&self, stop: Place) -> Features {
        self.stops.features[stop as usize]
    }

    #[inline(always)]
    fn ways(&self, stop: Place, mut emit: impl FnMut(Length, Place)) {
        self.from[stop as usize].iter().for_each(|&(length, to)| emit(length, to));
    }
}

pub(crate) struct Survey<'a, G> {
    graph: &'a G,
    limits: &'a Limits,
    /// `None` once they are given up.
    links: Option<Links<'a>>,
    stops: &'a Stops,
    flood_room: Room,
    link_room: Room,
    /// The work spent on the search, and on links, which it has earned.
    work: u64,
    link_work: u64,
    /// The floods of the graph, and their work.
    floods: (u64, u64),
}

impl<'a, G: Ways> Survey<'a, G> {
    pub fn new(graph: &'a G, stops: &'a Stops, limits: &'a Limits, room: &mut Room) -> Self {
        let bytes = 16 * u64::from(graph.place_count()) + (1 << 16);
        let (flood_room, link_room) = (room.set_aside(2 * bytes), room.set_aside(bytes));
        let links = Links { stops, from: Vec::new(), size: 0 };
        let links = (limits.method != Some(Method::Legs)).then_some(links);
        Survey {
            graph,
            limits,
            links,
            stops,
            flood_room,
            link_room,
            work: 0,
            link_work: 0,
            floods: (0, 0),
        }
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.work += work;
        match self.limits.fallback_work.is_some_and(|most| self.work > most) {
            true => Err(Halt::HandOver),
            false => Ok(()),
        }
    }

    fn mean_flood(&self) -> u64 {
        self.floods.1 / self.floods.0.max(1)
    }

    /// What a flood is likely to cost.
    pub fn flood_work(&self) -> u64 {
        self.links().map_or(u64::MAX, |links| links.size).min(self.mean_flood())
    }

    /// The links, if all have been measured.
    pub fn links(&self) -> Option<&Links<'a>> {
        self.links.as_ref().filter(|links| links.from.len() == self.stops.places.len())
    }

    /// Shows `visit` each stop before `end` with its distance from the nearest of `from`, until it
    /// breaks. Returns the keys of the doors that it met.
    #[inline(always)]
    pub fn flood(
        &mut self,
        from: &[Stop],
        through: Features,
        end: Stop,
        mut visit: impl FnMut(Stop, Length) -> ControlFlow<()>,
    ) -> Result<Keys, Halt> {
        self.measure_earned_links()?;
        let (stops, room, mut met) = (self.stops, self.flood_room, Keys::NONE);
        let through = through.with(stops.features[from[0]]);
        let is_forced = self.limits.method == Some(Method::LegsOverLinks);
        let work = if let Some(links) =
            self.links().filter(|it| it.size <= self.mean_flood() || is_forced)
        {
            let origins = Vec::from_iter(from.iter().map(|&stop| stop as Place));
            let work = flood(links, room, &origins, through, &mut |stop, features, length| {
                met = met.with(features.doors());
                Some(stop as Stop)
                    .filter(|&at| at < end)
                    .map_or(Continue(()), |at| visit(at, length))
            })?;
            work * links.size / (links.from.len() as u64 * WEIGHTED_WORK)
        } else {
            let work =
                flood(self.graph, room, &stops.places_of(from), through, &mut |at, it, length| {
                    met = met.with(it.doors());
                    let may_be_wanted = it.doors() == Keys::NONE || end > stops.exit + 1;
                    let stop = may_be_wanted.then(|| stops.on(at, it)).flatten();
                    stop.filter(|&stop| stop < end).map_or(Continue(()), |stop| visit(stop, length))
                })?;
            self.floods = (self.floods.0 + 1, self.floods.1 + work);
            self.work += STOP_WORK * stops.exit as u64;
            work
        };
        (self.limits.report)(work, 0);
        self.spend(work).map(|()| met)
    }

    fn measure_earned_links(&mut self) -> Result<(), Halt> {
        let (stops, count) = (self.stops, self.stops.places.len() as u64);
        let whole = u64::from(self.graph.place_count()) * work_per_place(self.graph);
        // Half as many floods again are likely to come, and three for each key.
        let due = self.floods.0 * 3 / 2 + 3 * u64::from(stops.keys.0.count_ones());
        let flood_work = self.mean_flood() * due;
        while let Some(links) = self.links.as_mut().filter(|it| (it.from.len() as u64) < count) {
            let (stop, done) = (links.from.len(), links.from.len() as u64);
            let is_earned = (self.link_work + whole / 2) * SAMPLE_SHARE < self.floods.1
                || (self.link_work + LINK_WORK * links.size) * count < flood_work * done;
            if !is_earned && self.limits.method.is_none() {
                break;
            }
            let through = if stop == stops.exit { Features::EXIT } else { Features::NONE };
            let (origins, mut found) = (stops.places_of(&[stop]), Vec::new());
            let work =
                flood(self.graph, self.flood_room, &origins, through, &mut |at, it, length| {
                    found.extend(
                        stops.on(at, it).filter(|&to| to != stop).map(|to| (length, to as Place)),
                    );
                    Continue(())
                })?;
            // Of the exits, which are one stop, the nearest counts.
            let mut exits = 0..;
            found.retain(|&(_, to)| to as Stop != stops.exit || exits.next() == Some(0));
            found.shrink_to_fit();
            links.size += found.len() as u64 + WEIGHTED_WORK;
            let is_dense = self.limits.method.is_none() && links.size > (8 * whole).min(MOST_LINKS);
            let fits = self.link_room.grants(8 * found.len() as u64 + 64);
            links.from.push(found);
            self.links.take_if(|_| is_dense || !fits);
            self.link_work += work;
            (self.limits.report)(work, 0);
        }
        Ok(())
    }
}
