//! Drops and jumps. Rays suggest where one may lead, and the real walker then has to make it.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::lattice::{ARRIVALS, TILE};
use super::{Graph, Node, NodeId, locate};
use crate::nav::budget::Item;
use crate::nav::leap::Leap;
use crate::nav::mark::Mark;

/// The run-up to a long jump, in spacings.
const RUN_UP: f32 = 3.0;

/// Leaps from a node that end nearer to each other than this, in spacings, are the same link.
const SAME_END: f32 = 2.0;

/// A leap that the walker has made in a trial. Which node it ends at is found when that is asked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proven {
    from: NodeId,
    start: Vec3,
    leap: Leap,
    landing: Mark,
    seconds: f32,
    /// The node at its landing, as of this revision of the graph.
    end: Option<(u32, Option<NodeId>)>,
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

impl Graph {
    /// The leaps that leave `id`, as places for [`link`](Self::link).
    #[inline]
    pub(in crate::nav) fn links_from(&mut self, id: NodeId) -> Range<u32> {
        let Node { tile, rank, ref links, .. } = *self.node(id);
        self.obtain(tile, Item::Leaps(rank), links.clone(), |it| it.try_leaps(id)).unwrap_or(0..0)
    }

    /// Where a leap comes to rest.
    pub(in crate::nav) fn landing(&self, place: u32) -> Vec3 {
        self.links[place as usize].landing.point
    }

    /// The node at which a leap ends, if there is one.
    pub(in crate::nav) fn end_of(&mut self, place: u32) -> Option<NodeId> {
        let Proven { landing, end, .. } = self.links[place as usize];
        self.fetch_near(landing.point, locate::REACH * self.spacing());
        if self.meter.is_starved() {
            return None;
        }
        let known = end.filter(|&(revision, _)| revision == self.revision).map(|(_, end)| end);
        let end = known.unwrap_or_else(|| self.free_of_charge(|graph| graph.locate(landing)));
        self.links[place as usize].end = Some((self.revision, end));
        end
    }

    /// The link that a leap makes, if it leads further than a walk does.
    pub(in crate::nav) fn link(&mut self, place: u32) -> Option<Link> {
        /// What a leap costs beyond its time, in metres, so that a short way round is preferred.
        const TROUBLE: f32 = 1.5;
        let Proven { from, start, leap, seconds, .. } = self.links[place as usize];
        let to = self.end_of(place).filter(|&to| to != from && !self.can_walk(from, to))?;
        let length = self.node(from).position.distance(self.node(to).position);
        let cost = length.max(seconds * self.build.config.speed) + TROUBLE;
        Some(Link { from, to, start, leap, cost })
    }

    /// Whether no barrier is in the way of `link`.
    pub(in crate::nav) fn is_free(&self, link: &Link) -> bool {
        let (from, to) = (self.node(link.from).mark(), self.node(link.to).position);
        let config = &self.build.config;
        !self.barriers.ban(link.start, config) && !self.barriers.block(from, to, config)
    }

    /// Visits the free links that end at `id` and begin within about two tiles of it. Longer ones can
    /// only be found from where they begin.
    pub(in crate::nav) fn links_to(&mut self, id: NodeId, mut visit: impl FnMut(u32, Link)) {
        let Node { tile, position, .. } = *self.node(id);
        let cached = self.tiles.get(&tile).and_then(|tile| tile.arrivals.clone());
        let arrivals = self.obtain(tile, Item::Arrivals, cached, |graph| graph.list_arrivals(id));
        for &place in arrivals.iter().flat_map(|places| places.iter()) {
            if self.landing(place).distance(position) <= locate::REACH * self.spacing()
                && let Some(link) = self.link(place).filter(|it| it.to == id && self.is_free(it))
            {
                visit(place, link);
            }
        }
    }

    /// The leaps that may end in the tile of `id`.
    fn list_arrivals(&mut self, id: NodeId) -> Option<Arc<[u32]>> {
        let (tile, spacing) = (self.node(id).tile, self.spacing());
        let bounds = self.lattice.bounds(tile).grown((locate::REACH + super::MOST_SHIFT) * spacing);
        let (mut places, mut nodes) = (Vec::new(), 0);
        for near in self.lattice.tiles_near(bounds.center(), ARRIVALS * TILE * spacing) {
            for from in self.tile(near) {
                let is_near = |point: Vec3| point.cmpge(bounds.min) & point.cmple(bounds.max);
                let links = self.links_from(NodeId(from));
                places.extend(links.filter(|&place| is_near(self.landing(place)).all()));
                nodes += 1;
                if self.meter.is_starved() {
                    return None;
                }
            }
        }
        self.begin()?;
        self.tally.work += nodes / 16;
        let places: Arc<[u32]> = places.into();
        self.tiles.get_mut(&tile)?.arrivals = Some(places.clone());
        Some(places)
    }

    fn try_leaps(&mut self, id: NodeId) -> Option<Range<u32>> {
        let node = self.node(id).clone();
        let barred: Vec<_> = self.barred(id).collect();
        self.begin()?;
        let first = self.links.len();
        for leap in self.hops(&node) {
            if self.links.len() == first {
                self.prove(id, node.position, leap, first);
            }
        }
        for leap in self.leaps_overhead(&node, &barred).into_iter().flatten() {
            self.prove(id, node.position, leap, first);
        }
        for way in barred {
            for leap in self.leaps_along(&node, way) {
                let is_far =
                    |aim: Vec3| aim.distance(node.position) > (RUN_UP + 1.0) * self.spacing();
                let needs_run = leap.takeoff.is_some() && leap.aim.is_some_and(is_far);
                let start = needs_run.then(|| self.back_away(&node, way)).flatten();
                self.prove(id, start.unwrap_or(node.position), leap, first);
            }
        }
        let places = first as u32..self.links.len() as u32;
        self.nodes[id.0 as usize].links = Some(places.clone());
        Some(places)
    }

    /// Has the walker make `leap` from `start`, and keeps it if it leads somewhere that the leaps
    /// from `first` on do not.
    fn prove(&mut self, from: NodeId, start: Vec3, leap: Leap, first: usize) {
        let (brink, spacing) = (self.node(from).mark(), self.spacing());
        let mut trial = self.trial();
        let standing = trial.stand(Mark { point: start, ..brink });
        let Some(down) = standing.and_then(|walker| trial.leap(walker, leap)) else { return };
        let (landing, seconds) = (Mark::of(&down.walker), down.seconds);
        let is_known = |it: &Proven| it.landing.point.distance(landing.point) < SAME_END * spacing;
        if landing.point.distance(brink.point) > spacing
            && !self.links[first..].iter().any(is_known)
        {
            self.links.push(Proven { from, start, leap, landing, seconds, end: None });
        }
    }

    fn back_away(&mut self, node: &Node, way: Vec3) -> Option<Vec3> {
        let ground = self.ground_beside(node, way * -(RUN_UP * self.spacing()))?;
        let mut trial = self.trial();
        let walker = trial.stand(node.mark())?;
        trial.walk(walker, ground).map(|walker| walker.position())
    }
}
