//! Runs a plan's floods, over the graph or over its links, and counts the plan's work.
//!
//! Among rooms, links are few and soon measured, and a flood over them is far quicker. Among hundreds
//! of doors in one open room, they cost more than they can save. So a few are measured as a sample,
//! and the rest once the floods that are still expected would cost more than those.

use crate::flood::{flood, full_flood_work};
use crate::links::Links;
use crate::memory::{collect, Memory};
use crate::stops::{Stop, Stops};
use crate::{Features, Keys, Length, Limits, Method, Place, Shortage, Ways};
use std::ops::ControlFlow::{self, Continue};

/// Until they are known to pay, links get one part in so many of the work.
const SAMPLE_SHARE: u64 = 8;
/// Each stop adds this much to a flood of the graph, with the legs that lead on from it.
const STOP_WORK: u64 = 32;
/// Each link adds this much to their price, as every search over them must follow it.
const LINK_WORK: u64 = 192;
/// They take 8 bytes each.
const MOST_LINKS: u64 = 1 << 24;

pub(crate) struct Flooder<'a, G> {
    graph: &'a G,
    stops: &'a Stops,
    limits: &'a Limits,
    /// `None` once they are given up.
    links: Option<Links<'a>>,
    flood_memory: Memory,
    link_memory: Memory,
    /// All the work so far, but for that of measuring links.
    work: u64,
    /// The work after which the plan hands over.
    pub fallback_work: Option<u64>,
    /// The floods of the graph, and their work.
    graph_floods: u64,
    graph_flood_work: u64,
}

impl<'a, G: Ways> Flooder<'a, G> {
    pub fn new(graph: &'a G, stops: &'a Stops, limits: &'a Limits, memory: &mut Memory) -> Self {
        let bytes = 16 * u64::from(graph.place_count()) + (1 << 16);
        Flooder {
            graph,
            stops,
            limits,
            links: match limits.method {
                Some(Method::Legs | Method::Subsets) => None,
                _ => Some(Links::new(stops)),
            },
            flood_memory: memory.set_aside(2 * bytes),
            link_memory: memory.set_aside(bytes),
            work: 0,
            fallback_work: limits.fallback_work,
            graph_floods: 0,
            graph_flood_work: 0,
        }
    }

    pub fn add_work(&mut self, work: u64) {
        self.work += work;
    }

    /// Whether the plan has done more work than its fallback could need.
    pub fn is_past_fallback(&self) -> bool {
        self.fallback_work.is_some_and(|most| self.work > most)
    }

    fn mean_graph_flood(&self) -> u64 {
        self.graph_flood_work / self.graph_floods.max(1)
    }

    /// What the next flood is likely to cost.
    pub fn flood_work(&self) -> u64 {
        match self.links() {
            Some(links) => links.flood_work.min(self.mean_graph_flood()),
            None => self.mean_graph_flood(),
        }
    }

    /// The links, if all have been measured.
    pub fn links(&self) -> Option<&Links<'a>> {
        self.links.as_ref().filter(|links| links.is_complete())
    }

    /// Shows `visit` each stop before `end` with its distance from the nearest of `from`, until it
    /// breaks. All of `from` have the same features. Returns the keys of the doors that it met.
    #[inline(always)]
    pub fn flood(
        &mut self,
        from: &[Stop],
        through: Features,
        end: Stop,
        mut visit: impl FnMut(Stop, Length) -> ControlFlow<()>,
    ) -> Result<Keys, Shortage> {
        self.measure_links_that_pay()?;
        let (stops, memory) = (self.stops, self.flood_memory);
        let through = through.with(stops.features[from[0]]);
        let mut doors_met = Keys::NONE;
        let is_forced = self.limits.method == Some(Method::LegsOverLinks);
        let work = match self.links() {
            Some(links) if is_forced || links.flood_work <= self.mean_graph_flood() => {
                let origins = collect(from.iter().map(|&stop| stop as Place))?;
                let work =
                    flood(links, memory, &origins, through, &mut |stop, features, length| {
                        doors_met = doors_met.with(features.doors());
                        if stop as Stop >= end {
                            return Continue(());
                        }
                        visit(stop as Stop, length)
                    })?;
                // A stop costs more to visit than a place, by its links.
                work * links.flood_work / full_flood_work(links)
            }
            _ => {
                let wants_doors = end > stops.exit + 1;
                let origins = stops.places_of(from)?;
                let mut visit_place = |place, features: Features, length| {
                    doors_met = doors_met.with(features.doors());
                    if features.doors() != Keys::NONE && !wants_doors {
                        return Continue(());
                    }
                    match stops.on(place, features) {
                        Some(stop) if stop < end => visit(stop, length),
                        _ => Continue(()),
                    }
                };
                let work = flood(self.graph, memory, &origins, through, &mut visit_place)?;
                self.graph_floods += 1;
                self.graph_flood_work += work;
                self.work += STOP_WORK * stops.exit as u64;
                work
            }
        };
        (self.limits.report)(work, 0);
        self.work += work;
        Ok(doors_met)
    }

    fn measure_links_that_pay(&mut self) -> Result<(), Shortage> {
        let is_forced = self.limits.method.is_some();
        let stop_count = self.stops.places.len() as u64;
        let full_flood = full_flood_work(self.graph);
        // Half as many floods again are likely to come, and three for each key.
        let expected_floods = self.graph_floods * 3 / 2 + 3 * u64::from(self.stops.keys.count());
        let expected_work = self.mean_graph_flood() * expected_floods;
        while let Some(links) = self.links.as_mut().filter(|links| !links.is_complete()) {
            let is_within_sample =
                (links.measuring_work + full_flood / 2) * SAMPLE_SHARE < self.graph_flood_work;
            // The price of the links so far, scaled up to all the stops, against the floods.
            let price = links.measuring_work + LINK_WORK * links.flood_work;
            let all_pay = price * stop_count < expected_work * links.measured_stops() as u64;
            if !(is_within_sample || all_pay || is_forced) {
                break;
            }
            let work = links.measure_next(self.graph, self.flood_memory)?;
            (self.limits.report)(work, 0);
            let are_too_many = !is_forced && links.flood_work > (8 * full_flood).min(MOST_LINKS);
            if are_too_many || self.link_memory.left.is_some_and(|left| links.bytes > left) {
                self.links = None;
            }
        }
        Ok(())
    }
}
