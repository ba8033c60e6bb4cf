//! What has been paid for of one graph.

use glam::{IVec3, Vec3};

use crate::geometry::Aabb;
use crate::nav::graph::{Area, Footprint, Lattice};
use crate::nav::level::{Change, Island, IslandId};
use crate::nav::table::Table;

/// A search that nobody has asked about for this many ticks is forgotten.
const SEARCH_TICKS: u32 = 240;

/// The same for a whole graph.
const GRAPH_TICKS: u32 = 36_000;

/// A graph with more tiles is forgotten, which keeps a snapshot under about 4 MB.
const MOST_TILES: usize = 30_000;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::nav) struct Account {
    pub(in crate::nav) island: IslandId,
    /// The fingerprint of the walkers' profile.
    pub(in crate::nav) build: u64,
    pub(in crate::nav) lattice: Lattice,
    pub(in crate::nav) tiles: Table<IVec3, PaidTile>,
    /// By the fingerprint of their question.
    pub(in crate::nav) searches: Table<u64, PaidSearch>,
    /// Ticks since it was last used.
    pub(in crate::nav) idle: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::nav) struct PaidTile {
    pub(in crate::nav) footprint: Footprint,
    /// The work that has been paid for its nodes, unless they are paid in full.
    pub(in crate::nav) part_paid: Option<u32>,
    /// A bit for each node, in their order. In a tile with more nodes, some share one.
    pub(in crate::nav) walks: [u64; 4],
    pub(in crate::nav) leaps: [u64; 4],
    /// For the trials of its leaps, and for walks that are begun.
    pub(in crate::nav) payments: Vec<Payment>,
    /// Whether the list of leaps that end in it is paid for.
    pub(in crate::nav) arrivals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct Payment {
    /// The number of its item.
    pub(in crate::nav) item: u32,
    /// The work that has been paid for it, unless it is paid in full.
    pub(in crate::nav) part_paid: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::nav) struct PaidSearch {
    pub(in crate::nav) goal: Vec3,
    /// Whether it runs back from its goal, for everyone who is going there.
    pub(in crate::nav) is_shared: bool,
    pub(in crate::nav) steps: u32,
    pub(in crate::nav) is_done: bool,
    pub(in crate::nav) area: Area,
    /// Ticks since it was last asked about.
    pub(in crate::nav) idle: u32,
}

impl PaidSearch {
    pub(in crate::nav) fn new(goal: Vec3, area: Area) -> Self {
        Self { goal, is_shared: false, steps: 0, is_done: false, area, idle: 0 }
    }
}

impl Account {
    pub(in crate::nav) fn new(island: IslandId, build: u64, lattice: Lattice) -> Self {
        Self {
            island,
            build,
            lattice,
            tiles: Table::default(),
            searches: Table::default(),
            idle: 0,
        }
    }

    /// What accounts are sorted by.
    pub(in crate::nav) fn key(&self) -> (IslandId, u64) {
        (self.island, self.build)
    }

    /// Moves on by a tick, and returns whether it is worth keeping.
    pub(super) fn age(&mut self) -> bool {
        self.searches.retain(|_, search| {
            search.idle = search.idle.saturating_add(1);
            search.idle < SEARCH_TICKS
        });
        self.idle = self.idle.saturating_add(1);
        self.idle < GRAPH_TICKS && self.tiles.len() <= MOST_TILES
    }

    /// Forgets what `change` has made stale, as the graph does. Returns whether there was any.
    pub(super) fn invalidate(&mut self, island: &Island, change: &Change) -> bool {
        let footprints = self.tiles.iter().map(|(&tile, paid)| (tile, paid.footprint));
        let Some(stale) = self.lattice.stale(footprints, island, change) else { return false };
        self.tiles.retain(|&tile, paid| {
            if stale.has_ways(tile) {
                (paid.walks, paid.leaps, paid.payments) = Default::default();
                paid.footprint.ways = Aabb::EMPTY;
            }
            paid.arrivals = paid.arrivals && !stale.has_arrivals(tile);
            !stale.has_nodes(tile)
        });
        self.searches.retain(|_, search| !stale.has_search(&search.area));
        true
    }
}
