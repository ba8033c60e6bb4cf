//! The walkable graph of one island, for one profile of walker.
//!
//! Space is cut into tiles. A tile's nodes, a node's walks and its leaps are each worked out when
//! first asked for, and depend on the island alone. Only their numbers depend on what was asked
//! before, so no result may depend on those. Lengths in this module are in spacings of the samples.
//!
//! When the [`Meter`] refuses a piece of work, the graph answers as if there were nothing there.
//! The caller must then drop what it made of the answer.

mod budgeting;
mod lattice;
mod leap_guesses;
mod leap_scan;
mod leap_trial;
mod links;
mod locate;
mod profile;
mod ray_grid;
mod room;
mod sample;
mod sight;
mod trivial_walks;
mod walking;
mod walks;

pub(super) use lattice::{Area, Footprint, Lattice, Stale};
pub(super) use links::{LeapCandidate, Link};
pub(super) use profile::AgentProfile;
pub(super) use sight::Sight;

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::budget::{CountingSurface, Item, Meter, Tally};
use super::ground_point::GroundPoint;
use super::level::Island;
use super::obstacle::Barriers;
use super::table::Table;
use super::trial::Trial;
use crate::Scratch;
use crate::geometry::{Aabb, Ray};
use crate::surface::{Hit, Surface};

/// The furthest that a node is moved from its sample to make room for the walker.
const MOST_SHIFT: f32 = 1.0;

/// A node's place in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId(pub(super) u32);

/// A place where the walker can stand.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The feet.
    pub(super) position: Vec3,
    pub(super) up: Vec3,
    /// Whether there is nothing but smooth, gentle ground around it.
    pub(super) open: bool,
    pub(super) tile: IVec3,
    /// Its place among the nodes of its tile, wrapped round.
    rank: u8,
    walks: Option<walks::Walks>,
    leaps: Option<Range<u32>>,
}

impl Node {
    #[inline]
    pub(super) fn ground_point(&self) -> GroundPoint {
        GroundPoint { point: self.position, up: self.up }
    }
}

struct Tile {
    nodes: Range<u32>,
    footprint: Footprint,
    /// The work of placing its nodes.
    work: u32,
    /// The leaps that end in it, as places in the graph's list.
    arrivals: Option<Arc<[u32]>>,
}

pub(super) struct Graph {
    surface: CountingSurface,
    pub(super) profile: AgentProfile,
    lattice: Lattice,
    /// The cosine of the steepest slope that the walker stands on.
    steepest: f32,
    tiles: Table<IVec3, Tile>,
    begun: Table<IVec3, sample::Sampling>,
    walking: Table<NodeId, walking::Walking>,
    nodes: Vec<Node>,
    walks: Vec<NodeId>,
    candidates: Vec<LeapCandidate>,
    /// These two are by the place of their leap.
    pending_trials: Table<u32, leap_trial::PendingTrial>,
    ends: Table<(u32, links::End), Option<NodeId>>,
    /// Of the piece that is being built.
    tally: Tally,
    scratch: Scratch,
    /// These two belong to the agent that is asking.
    pub(super) meter: Meter,
    pub(super) barriers: Barriers,
}

impl Graph {
    pub(super) fn new(island: Arc<Island>, profile: AgentProfile) -> Self {
        Self {
            surface: CountingSurface::new(island),
            profile,
            lattice: profile.lattice(),
            steepest: profile.config.motor().min_ground_cosine(),
            tiles: Table::default(),
            begun: Table::default(),
            walking: Table::default(),
            nodes: Vec::new(),
            walks: Vec::new(),
            candidates: Vec::new(),
            pending_trials: Table::default(),
            ends: Table::default(),
            tally: Tally::default(),
            scratch: Scratch::default(),
            meter: Meter::default(),
            barriers: Barriers::default(),
        }
    }

    /// The distance between samples, in metres.
    #[inline]
    pub(super) fn spacing(&self) -> f32 {
        self.lattice.spacing
    }

    /// About how many bytes it holds, with what has gone stale.
    pub(super) fn size(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.walks[..])
            + size_of_val(&self.candidates[..])
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    /// Becomes the graph of `island`, and drops what that makes stale.
    pub(super) fn move_to(&mut self, island: &Arc<Island>) -> Option<Stale> {
        if Arc::ptr_eq(&self.surface.island, island) {
            return None;
        }
        let old = std::mem::replace(&mut self.surface.island, island.clone());
        let change = island.change_since(&old);
        self.begun.retain(|_, begun| !change.touches(begun.tally.looked_at, island));
        self.walking.retain(|_, begun| !change.touches(begun.tally.looked_at, island));
        self.pending_trials.retain(|_, begun| !change.touches(begun.tally.looked_at, island));
        let footprints = self.tiles.iter().map(|(&place, tile)| (place, tile.footprint));
        let stale = self.lattice.stale(footprints, island, &change)?;
        self.tiles.retain(|&place, tile| {
            if stale.has_ways(place) {
                tile.footprint.ways = Aabb::EMPTY;
                for node in &mut self.nodes[tile.nodes.start as usize..tile.nodes.end as usize] {
                    (node.walks, node.leaps) = (None, None);
                }
            }
            tile.arrivals.take_if(|_| stale.has_arrivals(place));
            !stale.has_nodes(place)
        });
        self.walking.clear();
        self.ends.clear();
        Some(stale)
    }

    /// The numbers of a tile's nodes.
    fn tile(&mut self, place: IVec3) -> Range<u32> {
        if !self.meter.owes(place, Item::Nodes)
            && let Some(tile) = self.tiles.get(&place)
        {
            return tile.nodes.clone();
        }
        let paid = self.pay_by_parts(place, Item::Nodes, |graph, most| {
            if !graph.tiles.contains_key(&place) {
                graph.sample(place, most);
            }
            let tile = graph.tiles.get(&place).filter(|tile| tile.work <= most)?;
            Some((tile.work, Footprint { ways: Aabb::EMPTY, ..tile.footprint }))
        });
        paid.map_or(0..0, |()| self.tiles[&place].nodes.clone())
    }

    fn trial(&mut self) -> Trial<'_> {
        let Self { surface, profile, scratch, tally, .. } = self;
        Trial {
            is_wary: profile.is_wary,
            ..Trial::new(surface, surface, profile.config, scratch, tally)
        }
    }

    /// Casts a ray for the item that is being built.
    fn cast(&mut self, ray: Ray) -> Option<Hit> {
        let hit = self.surface.cast_ray(ray, self.profile.config.layers);
        let end = hit.map_or(ray.at(ray.length), |hit| hit.point);
        self.tally.look_at(Aabb::of([ray.origin, end]).grown(self.profile.config.radius));
        hit
    }

    /// For what is part of no item, and so is not counted.
    #[inline]
    fn island(&self) -> &Island {
        &self.surface.island
    }
}
