//! Counting the work of each piece of a graph, and charging it to the meter.

use glam::IVec3;

use super::{Footprint, Graph};
use crate::nav::budget::{Item, Tally};

impl Graph {
    /// Does `work` with no regard to the meter.
    pub(in crate::nav) fn free_of_charge<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let meter = std::mem::take(&mut self.meter);
        let result = work(self);
        self.meter = meter;
        result
    }

    /// An `item` of `tile`, unless the meter refuses it. `build` fetches what the item is made
    /// from, and then calls [`begin`](Self::begin).
    #[inline]
    pub(super) fn obtain<T>(
        &mut self,
        tile: IVec3,
        item: Item,
        cached: Option<T>,
        build: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let build = |graph: &mut Self| {
            let built = build(graph)?;
            let (work, footprint) = (graph.tallied().work, graph.note_ways(tile));
            graph.meter.pay(tile, item, work, footprint);
            Some(built)
        };
        match self.meter.owes(tile, item) {
            true => build(self),
            false => cached.or_else(|| self.free_of_charge(build)),
        }
    }

    /// Pays for an `item` of `tile` that may take many ticks, unless that is more than the meter has
    /// left. `go_on` works on it until it is whole or has cost more than it is told, and gives its
    /// cost and footprint if it is to be paid in full. What was built before must not change that.
    pub(super) fn pay_by_parts(
        &mut self,
        tile: IVec3,
        item: Item,
        go_on: impl FnOnce(&mut Self, u32) -> Option<(u32, Footprint)>,
    ) -> Option<()> {
        if !self.meter.owes(tile, item) {
            return go_on(self, u32::MAX).map(|_| ());
        }
        let most = self.meter.allows().then(|| self.meter.affordable(tile, item))?;
        let Some((work, footprint)) = go_on(self, most) else {
            let footprint = Footprint { nodes: self.lattice.bounds(tile), ..Footprint::default() };
            self.meter.pay_part(tile, item, footprint);
            return None;
        };
        self.meter.pay(tile, item, work, footprint);
        Some(())
    }

    /// Starts the tally of an item, if the meter allows it.
    pub(super) fn begin(&mut self) -> Option<()> {
        self.resume(Tally::default());
        self.meter.allows().then_some(())
    }

    /// Takes up the tally of an item where it was left.
    pub(super) fn resume(&mut self, tally: Tally) {
        self.surface.take();
        self.tally = tally;
    }

    /// The tally so far, with what has been asked of ground and gravity.
    pub(super) fn tallied(&mut self) -> Tally {
        self.tally.work = self.tally.work.saturating_add(self.surface.take());
        self.tally
    }

    /// Notes that the ways of `tile` depend on what the tally has looked at, and returns that.
    pub(super) fn note_ways(&mut self, tile: IVec3) -> Footprint {
        let footprint = Footprint { ways: self.tally.looked_at, ..Footprint::default() };
        if let Some(known) = self.tiles.get_mut(&tile) {
            known.footprint = known.footprint.union(footprint);
        }
        footprint
    }
}
