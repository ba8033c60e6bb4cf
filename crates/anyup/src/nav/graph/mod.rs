//! The walkable graph of one island, for one build of walker.
//!
//! Space is cut into tiles. A tile's nodes, a node's walks and its leaps are each worked out when
//! first asked for, and depend on the island alone. Only their numbers depend on what was asked
//! before, so no result may depend on those. Lengths in this module are in spacings of the samples.
//!
//! When the [`Meter`] refuses a piece of work, the graph answers as if there were nothing there.
//! The caller must then drop what it made of the answer.

mod build;
mod lattice;
mod links;
mod locate;
mod pierce;
mod prospect;
mod sample;
mod sight;
mod walks;

pub(super) use build::Build;
pub(super) use lattice::{Area, Footprint, Lattice, Stale};
pub(super) use links::Link;
pub(super) use sight::Sight;

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::budget::{Item, Meter, Tally};
use super::level::Island;
use super::mark::Mark;
use super::obstacle::Barriers;
use super::table::Table;
use super::trial::Trial;
use crate::Scratch;
use crate::geometry::{Aabb, Ray};
use crate::surface::{Bodies, Hit, Surface};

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
    links: Option<Range<u32>>,
}

impl Node {
    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { point: self.position, up: self.up }
    }
}

struct Tile {
    nodes: Range<u32>,
    footprint: Footprint,
    /// The work of placing its nodes.
    work: u32,
    /// How many pieces it holds, which makes all work in it dearer.
    pieces: u32,
    /// The leaps that end in it, as places in the graph's list.
    arrivals: Option<Arc<[u32]>>,
}

pub(super) struct Graph {
    island: Arc<Island>,
    pub(super) build: Build,
    lattice: Lattice,
    /// The cosine of the steepest slope that the walker stands on.
    steepest: f32,
    tiles: Table<IVec3, Tile>,
    begun: Table<IVec3, sample::Sampling>,
    nodes: Vec<Node>,
    walks: Vec<NodeId>,
    links: Vec<links::Proven>,
    /// How often it has dropped nodes.
    revision: u32,
    /// Of the piece that is being built.
    tally: Tally,
    scratch: Scratch,
    /// These two belong to the agent that is asking.
    pub(super) meter: Meter,
    pub(super) barriers: Barriers,
}

impl Graph {
    pub(super) fn new(island: Arc<Island>, build: Build) -> Self {
        Self {
            island,
            build,
            lattice: build.lattice(),
            steepest: libm::cosf(build.config.max_slope.to_radians()),
            tiles: Table::default(),
            begun: Table::default(),
            nodes: Vec::new(),
            walks: Vec::new(),
            links: Vec::new(),
            revision: 0,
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
        size_of_val(&self.nodes[..]) + size_of_val(&self.walks[..]) + size_of_val(&self.links[..])
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    /// Becomes the graph of `island`, and drops what that makes stale.
    pub(super) fn move_to(&mut self, island: &Arc<Island>) -> Option<Stale> {
        if Arc::ptr_eq(&self.island, island) {
            return None;
        }
        let old = std::mem::replace(&mut self.island, island.clone());
        let change = island.change_since(&old);
        self.begun.retain(|_, begun| !change.touches(begun.tally.looked_at, island));
        let footprints = self.tiles.iter().map(|(&place, tile)| (place, tile.footprint));
        let stale = self.lattice.stale(footprints, island, &change)?;
        self.tiles.retain(|&place, tile| {
            if stale.has_ways(place) {
                tile.footprint.ways = Aabb::EMPTY;
                for node in &mut self.nodes[tile.nodes.start as usize..tile.nodes.end as usize] {
                    (node.walks, node.links) = (None, None);
                }
            }
            tile.arrivals.take_if(|_| stale.has_arrivals(place));
            !stale.has_nodes(place)
        });
        self.revision += 1;
        Some(stale)
    }

    /// Does `work` with no regard to the meter.
    pub(super) fn free_of_charge<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let meter = std::mem::take(&mut self.meter);
        let result = work(self);
        self.meter = meter;
        result
    }

    /// An `item` of `tile`, unless the meter refuses it. `build` fetches what the item is made
    /// from, and then calls [`begin`](Self::begin).
    #[inline]
    fn obtain<T>(
        &mut self,
        tile: IVec3,
        item: Item,
        cached: Option<T>,
        build: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let build = |graph: &mut Self| {
            let built = build(graph)?;
            let footprint = Footprint { ways: graph.tally.looked_at, ..Footprint::default() };
            if let Some(known) = graph.tiles.get_mut(&tile) {
                known.footprint = known.footprint.union(footprint);
                graph.meter.spend(graph.tally.work_among(known.pieces));
            }
            graph.meter.settle(tile, item, footprint);
            Some(built)
        };
        match self.meter.owes(tile, item) {
            true => build(self),
            false => cached.or_else(|| self.free_of_charge(build)),
        }
    }

    /// Starts the tally of an item, if the meter allows it.
    fn begin(&mut self) -> Option<()> {
        self.tally = Tally::default();
        self.meter.allows().then_some(())
    }

    /// The numbers of a tile's nodes.
    fn tile(&mut self, place: IVec3) -> Range<u32> {
        let is_owed = self.meter.owes(place, Item::Nodes);
        if !is_owed && let Some(tile) = self.tiles.get(&place) {
            return tile.nodes.clone();
        }
        if is_owed && !self.meter.allows() {
            return 0..0;
        }
        // Building it again would renumber its nodes, so it is charged what it cost before.
        let most = if is_owed { self.meter.affordable(place) } else { u32::MAX };
        if !self.tiles.contains_key(&place) {
            self.sample(place, most);
        }
        let Some(tile) = self.tiles.get(&place).filter(|tile| tile.work <= most) else {
            self.meter.pay_part(place, self.lattice.bounds(place));
            return 0..0;
        };
        if is_owed {
            self.meter.pay_rest(place, tile.work, tile.footprint.nodes);
        }
        tile.nodes.clone()
    }

    fn trial(&mut self) -> Trial<'_> {
        let (island, Build { config, is_wary, .. }) = (&self.island, self.build);
        let trial = Trial::new(
            &island.bodies,
            island.gravity(),
            config,
            &mut self.scratch,
            &mut self.tally,
        );
        Trial { is_wary, ..trial }
    }

    /// Casts a ray for the item that is being built.
    fn cast(&mut self, ray: Ray) -> Option<Hit> {
        let hit = self.bodies().cast_ray(ray, self.build.config.layers);
        let end = hit.map_or(ray.at(ray.length), |hit| hit.point);
        self.tally.add(Tally::RAY, Aabb::of([ray.origin, end]).grown(self.build.config.radius));
        hit
    }

    #[inline]
    fn bodies(&self) -> &Bodies {
        &self.island.bodies
    }
}
