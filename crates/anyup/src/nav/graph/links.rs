//! Drops and jumps. Rays suggest where one may lead, and the real walker then has to make it.
//!
//! A trial is costly, and most leaps lead to ground that is reached sooner in another way. So a
//! leap is listed with a guess at its end, and is only tried when a search has a use for it.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::lattice::{ARRIVALS, TILE};
use super::leap_trial::LeapTrial;
use super::{Graph, Node, NodeId, locate};
use crate::nav::budget::{Item, Work};
use crate::nav::ground_point::GroundPoint;
use crate::nav::leap::Leap;

/// What a leap costs beyond its time, in metres, so that a short way round is preferred.
const LEAP_PENALTY: f32 = 1.5;

/// A leap that rays suggest.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) struct LeapCandidate {
    pub(in crate::nav) from: NodeId,
    /// Its place among the leaps of that node.
    pub(super) rank: u8,
    pub(super) leap: Leap,
    /// The unit direction of its run-up, if it needs one.
    pub(super) run_up: Option<Vec3>,
    /// Guesses at where it ends, and at its cost as a link.
    pub(in crate::nav) end: GroundPoint,
    pub(in crate::nav) cost: f32,
    pub(super) tried: Option<LeapTrial>,
}

/// A way through the air from one node to another.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) struct Link {
    pub(in crate::nav) from: NodeId,
    pub(in crate::nav) to: NodeId,
    /// Where it began, at rest: at `from`, or a run-up behind it.
    pub(in crate::nav) start: Vec3,
    pub(in crate::nav) leap: Leap,
    /// The metres that could be walked in the same time, and a little for the trouble.
    pub(in crate::nav) cost: f32,
}

/// Which end of a leap is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum End {
    Guessed,
    Proven,
}

impl Graph {
    /// The leaps that may leave `id`, as places for [`candidate`](Self::candidate).
    #[inline]
    pub(in crate::nav) fn leaps_from(&mut self, id: NodeId) -> Range<u32> {
        let Node { tile, rank, ref leaps, .. } = *self.node(id);
        self.obtain(tile, Item::Leaps(rank), leaps.clone(), |it| it.list_leaps(id)).unwrap_or(0..0)
    }

    #[inline]
    pub(in crate::nav) fn candidate(&self, place: u32) -> &LeapCandidate {
        &self.candidates[place as usize]
    }

    /// The node at which a leap should end, if one stands for the very ground that it is aimed at.
    pub(in crate::nav) fn aim_of(&mut self, place: u32) -> Option<NodeId> {
        /// Open ground has a node within this many spacings.
        const NEAR: f32 = 2.0;
        let end = self.candidate(place).end;
        self.node_at(place, End::Guessed, end).filter(|&id| {
            let offset = end.point - self.node(id).position;
            offset.length() < NEAR * self.spacing()
                && offset.dot(self.node(id).up).abs() < self.profile.config.radius
        })
    }

    /// The node at which a leap ends, if it can be made and there is one.
    pub(in crate::nav) fn end_of(&mut self, place: u32) -> Option<NodeId> {
        let landing = self.prove(place)?.landing;
        self.node_at(place, End::Proven, landing)
    }

    /// The link that a leap makes, if it leads further than a walk does.
    pub(in crate::nav) fn link(&mut self, place: u32) -> Option<Link> {
        let (LeapCandidate { from, leap, .. }, made) = (*self.candidate(place), self.prove(place)?);
        let to = self.end_of(place).filter(|&to| to != from && !self.can_walk(from, to))?;
        let cost = self.cost_of_leap(from, self.node(to).position, made.seconds);
        Some(Link { from, to, start: made.start, leap, cost })
    }

    /// Whether no barrier is in the way of `link`.
    pub(in crate::nav) fn is_free(&self, link: &Link) -> bool {
        let (from, to) = (self.node(link.from).ground_point(), self.node(link.to).position);
        let config = &self.profile.config;
        !self.barriers.ban(link.start, config) && !self.barriers.block(from, to, config)
    }

    /// Whether the walker may be unable to come back: `link` leads down, by way of a spring or into
    /// another field.
    pub(in crate::nav) fn may_strand(&self, link: &Link) -> bool {
        /// Ups with a lower cosine may belong to different fields.
        const SAME_FIELD: f32 = 0.9;
        let (from, to) = (self.node(link.from), self.node(link.to));
        (from.position - to.position).dot(from.up) > self.profile.config.step_height
            || link.leap.via.is_some()
            || from.up.dot(to.up) < SAME_FIELD
    }

    /// Lists the leaps that should end at `id` and begin within about two tiles of it. Longer ones
    /// can only be found from where they begin.
    pub(in crate::nav) fn leaps_to(&mut self, id: NodeId, found: &mut Vec<u32>) {
        let Node { tile, position, .. } = *self.node(id);
        let cached = self.tiles.get(&tile).and_then(|tile| tile.arrivals.clone());
        let arrivals = self.obtain(tile, Item::Arrivals, cached, |graph| graph.list_arrivals(id));
        for &place in arrivals.iter().flat_map(|places| places.iter()) {
            let end = self.candidate(place).end;
            if end.point.distance(position) <= locate::REACH * self.spacing()
                && self.node_at(place, End::Guessed, end) == Some(id)
            {
                found.push(place);
            }
        }
    }

    /// The node at `spot`, which is this `end` of a leap.
    fn node_at(&mut self, place: u32, end: End, spot: GroundPoint) -> Option<NodeId> {
        self.fetch_near(spot.point, locate::REACH * self.spacing());
        if self.meter.is_over_budget() {
            return None;
        }
        let known = self.ends.get(&(place, end)).copied();
        known.unwrap_or_else(|| {
            let node = self.free_of_charge(|graph| graph.locate(spot));
            self.ends.insert((place, end), node);
            node
        })
    }

    fn cost_of_leap(&self, from: NodeId, end: Vec3, seconds: f32) -> f32 {
        self.node(from).position.distance(end).max(seconds * self.profile.config.speed)
            + LEAP_PENALTY
    }

    /// The leaps that may end in the tile of `id`.
    fn list_arrivals(&mut self, id: NodeId) -> Option<Arc<[u32]>> {
        let (tile, spacing) = (self.node(id).tile, self.spacing());
        let bounds = self.lattice.bounds(tile).grown((locate::REACH + super::MOST_SHIFT) * spacing);
        let (mut places, mut nodes) = (Vec::new(), 0);
        for near in self.lattice.tiles_near(bounds.center(), ARRIVALS * TILE * spacing) {
            for from in self.tile(near) {
                let is_near = |point: Vec3| point.cmpge(bounds.min) & point.cmple(bounds.max);
                let leaps = self.leaps_from(NodeId(from));
                places.extend(leaps.filter(|&it| is_near(self.candidate(it).end.point).all()));
                nodes += 1;
                if self.meter.is_over_budget() {
                    return None;
                }
            }
        }
        self.begin()?;
        self.tally.add(Work::Visit, nodes / 16);
        let places: Arc<[u32]> = places.into();
        self.tiles.get_mut(&tile)?.arrivals = Some(places.clone());
        Some(places)
    }

    fn list_leaps(&mut self, id: NodeId) -> Option<Range<u32>> {
        let node = self.node(id).clone();
        let barred: Vec<_> = self.barred(id).collect();
        self.begin()?;
        let first = self.candidates.len() as u32;
        for (rank, guess) in (0..).zip(self.leap_guesses(&node, &barred)) {
            let seconds = self.guess_seconds(&node, guess.leap, guess.end.point);
            let (cost, end) = (self.cost_of_leap(id, guess.end.point, seconds), guess.end);
            let (leap, run_up) = (guess.leap, guess.run_up);
            self.candidates.push(LeapCandidate {
                from: id,
                rank,
                leap,
                run_up,
                end,
                cost,
                tried: None,
            });
        }
        let places = first..self.candidates.len() as u32;
        self.nodes[id.0 as usize].leaps = Some(places.clone());
        Some(places)
    }
}
