//! How space is cut into tiles, and which of them a change makes stale.

use glam::{IVec3, Vec3};

use crate::geometry::Aabb;
use crate::nav::level::{Change, Island};
use crate::nav::table::Table;

/// The side of a tile, in spacings.
pub(super) const TILE: f32 = 8.0;

/// Keeps the borders of tiles off the round numbers at which people put floors, in spacings.
const TILE_SHIFT: f32 = 0.37;

/// How far from a tile the leaps that end in it are looked for, in tiles.
pub(super) const ARRIVALS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct Lattice {
    /// The distance between samples, in metres.
    pub(in crate::nav) spacing: f32,
}

/// All the space that was looked at in building a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct Footprint {
    /// For its nodes.
    pub(in crate::nav) nodes: Aabb,
    /// For their walks and leaps.
    pub(in crate::nav) ways: Aabb,
}

impl Default for Footprint {
    fn default() -> Self {
        Self { nodes: Aabb::EMPTY, ways: Aabb::EMPTY }
    }
}

impl Footprint {
    pub(in crate::nav) fn union(self, other: Self) -> Self {
        Self { nodes: self.nodes.union(other.nodes), ways: self.ways.union(other.ways) }
    }
}

/// The part of a graph that a search has used.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::nav) struct Area {
    /// The tiles whose ways it followed or ended in, sorted.
    pub(in crate::nav) tiles: Vec<IVec3>,
    /// Holds the nodes for which it asked what leads to them.
    pub(in crate::nav) flooded: Aabb,
}

impl Default for Area {
    fn default() -> Self {
        Self { tiles: Vec::new(), flooded: Aabb::EMPTY }
    }
}

impl Area {
    pub(in crate::nav) fn add(&mut self, tile: IVec3) {
        if let Err(place) = self.tiles.binary_search_by_key(&tile.to_array(), IVec3::to_array) {
            self.tiles.insert(place, tile);
        }
    }

    pub(in crate::nav) fn extend(&mut self, other: &Self) {
        other.tiles.iter().for_each(|&tile| self.add(tile));
        self.flooded = self.flooded.union(other.flooded);
    }
}

/// What a change has undone of a graph.
pub(in crate::nav) struct Stale {
    lattice: Lattice,
    tiles: Table<IVec3, Staleness>,
}

/// How much of one tile has to be built again.
#[derive(Clone, Copy, PartialEq)]
enum Staleness {
    Ways,
    NodesAndWays,
}

impl Lattice {
    #[inline]
    pub(in crate::nav) fn tile_at(self, point: Vec3) -> IVec3 {
        ((point / self.spacing + TILE_SHIFT) / TILE).floor().as_ivec3()
    }

    pub(super) fn bounds(self, tile: IVec3) -> Aabb {
        let min = (tile.as_vec3() * TILE - TILE_SHIFT) * self.spacing;
        Aabb { min, max: min + TILE * self.spacing }
    }

    #[inline]
    pub(super) fn tiles_near(self, point: Vec3, reach: f32) -> impl Iterator<Item = IVec3> + use<> {
        let (low, high) = (self.tile_at(point - reach), self.tile_at(point + reach));
        (low.x..=high.x).flat_map(move |x| {
            (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
        })
    }

    /// What `change` undoes of these tiles, if anything.
    pub(in crate::nav) fn stale(
        self,
        tiles: impl Iterator<Item = (IVec3, Footprint)> + Clone,
        island: &Island,
        change: &Change,
    ) -> Option<Stale> {
        let all = tiles.clone().fold(Footprint::default(), |all, (_, it)| all.union(it));
        if !change.touches(all.nodes.union(all.ways), island) {
            return None;
        }
        let mut stale = Table::default();
        for (tile, footprint) in tiles {
            if change.touches(footprint.nodes, island) {
                // Walks lead to the nodes of the next tiles.
                let around = self.tiles_near(self.bounds(tile).center(), TILE * self.spacing);
                around.for_each(|near| _ = stale.entry(near).or_insert(Staleness::Ways));
                stale.insert(tile, Staleness::NodesAndWays);
            } else if change.touches(footprint.ways, island) {
                stale.entry(tile).or_insert(Staleness::Ways);
            }
        }
        (!stale.is_empty()).then_some(Stale { lattice: self, tiles: stale })
    }
}

impl Stale {
    pub(in crate::nav) fn has_nodes(&self, tile: IVec3) -> bool {
        self.tiles.get(&tile) == Some(&Staleness::NodesAndWays)
    }

    pub(in crate::nav) fn has_ways(&self, tile: IVec3) -> bool {
        self.tiles.contains_key(&tile)
    }

    pub(in crate::nav) fn has_arrivals(&self, tile: IVec3) -> bool {
        self.tiles.keys().any(|stale| stale.chebyshev_distance(tile) <= ARRIVALS as u32)
    }

    pub(in crate::nav) fn has_search(&self, area: &Area) -> bool {
        let used = area.flooded.grown((ARRIVALS + 1.0) * TILE * self.lattice.spacing);
        area.tiles.iter().any(|&tile| self.has_ways(tile))
            || (!used.is_empty()
                && self.tiles.keys().any(|&tile| self.lattice.bounds(tile).overlaps(used)))
    }
}
