//! Staying on the right side of bodies that close on a racer.
//!
//! Each body in turn pushes a small probe ball from that body's [`Trail`] toward the centre, until
//! all agree on a place. If they close altogether, the racer is crushed: it is held fast, and
//! remembers which side it was on until they open.
//!
//! A walker's motor does likewise, but with its own sweeps, and it shrinks to fit, as a ship
//! cannot.

use glam::Vec3;

use super::tick::Ignored;
use super::{Racer, Tick};
use crate::geometry::Aabb;
use crate::sort::Sort;
use crate::surface::Trail;

/// The radii of the probes that are tried in turn, as shares of its core.
const PROBES: [f32; 4] = [1.0, 0.5, 0.25, 0.125];
/// A body that has gone this many of the ship's sizes past its centre lets go of it.
const LETS_GO: f32 = 32.0;

impl Racer {
    /// Whether moving bodies have closed on it altogether. It is held fast until they open.
    pub fn is_crushed(&self) -> bool {
        self.overrun.is_some()
    }

    /// Adds a trail for each moving body that it may have met since it was at `start`.
    #[inline]
    pub(super) fn find_trails(&self, start: Vec3, tick: &mut Tick) {
        let (surface, config) = (tick.context.surface, tick.config);
        let bounds = Aabb::around(start, config.radius).swept(self.position - start);
        Trail::gather(tick.trails, start, bounds, surface, config.layers, |_| false);
    }

    /// Its trail on the body that has closed past it, carried on by that body.
    pub(super) fn carried_overrun(&self, tick: &Tick) -> Option<Trail> {
        let trail = self.overrun?.carried(tick.context.surface)?;
        let is_near = trail.point.distance(self.position) < LETS_GO * tick.config.size();
        is_near.then_some(trail)
    }

    /// Moves the centre to a place that is reached from every trail without crossing a face.
    pub(super) fn stay_between(&mut self, start: Vec3, tick: &mut Tick) {
        let (before, core) = (self.position, tick.config.core());
        let fits =
            PROBES.into_iter().any(|share| self.find_common_place(start, share * core, tick));
        let apart = |trail: &Trail| trail.point.distance_squared(self.position);
        let farthest = tick.trails.iter().max_by(|a, b| apart(a).total_cmp(&apart(b)));
        self.overrun = farthest.copied().filter(|_| !fits);
        if let Some(footing) = self.footing.as_mut().filter(|_| self.position != before) {
            footing.lift((self.position - before).dot(self.frame.up()));
        }
    }

    /// Lets each body in turn push a probe of this `radius` at the centre, and says whether they
    /// came to agree on its place. Still bodies push last, so it never passes through one.
    fn find_common_place(&mut self, start: Vec3, radius: f32, tick: &mut Tick) -> bool {
        const MOST_ROUNDS: usize = 3;
        (0..MOST_ROUNDS).any(|_| {
            self.order_trails(tick);
            let (mut goal, mut all_reach) = (self.position, true);
            for index in 0..tick.trails.len() {
                let Trail { body, point } = tick.trails[index];
                let end = self.slide_probe(point, goal, radius, Ignored::AllBut(body), tick);
                all_reach &= end == goal;
                (tick.trails[index].point, goal) = (end, end);
            }
            if !all_reach {
                self.position =
                    self.slide_probe(self.position, goal, radius, Ignored::Moving, tick);
                self.find_trails(start, tick);
            }
            all_reach
        })
    }

    /// A body that has closed past it pushes first, so that the ship ends up with the opposite
    /// body. Its deck pushes last. A one-way body does not push at all, since the ship may pass
    /// through it.
    fn order_trails(&self, tick: &mut Tick) {
        let (first, last) = (self.overrun.map(|it| it.body), self.footing.map(|it| it.body));
        tick.trails.retain(|trail| !tick.context.surface.terrain(trail.body).one_way);
        tick.trails
            .sort_distinct_by_key(|it| (Some(it.body) != first, Some(it.body) == last, it.body));
    }

    /// Where a probe ends that slides `from` one point `to` another.
    fn slide_probe(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        ignored: Ignored,
        tick: &mut Tick,
    ) -> Vec3 {
        if from == to {
            return to;
        }
        let mut probe = Self { position: from, ..*self };
        let met = tick.ignoring(ignored, |tick| probe.slide_ball(radius, to - from, tick));
        if met.is_some() { probe.position } else { to }
    }

    /// Spends a tick crushed. Its velocity is that with which it was moved from `start`.
    pub(super) fn hold_fast(&mut self, start: Vec3, tick: &mut Tick) {
        self.halt((self.position - start) / tick.context.dt);
        tick.events.crushed = true;
    }
}
