//! Counts the work that one agent asks of one graph.

use glam::IVec3;

use super::{Account, PaidSearch, PaidTile};
use crate::geometry::Aabb;
use crate::nav::graph::Footprint;

/// A piece of a tile that is built and paid for on its own. A number is a node's place in it.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) enum Item {
    Nodes,
    Walks(u8),
    Leaps(u8),
    Arrivals,
}

/// By default there is no account, and all work is free.
#[derive(Debug, Default)]
pub(in crate::nav) struct Meter {
    pub(in crate::nav) account: Option<Account>,
    /// The work that may still be begun.
    credit: i64,
    pub(in crate::nav) spent: i64,
    /// Work was refused, so whatever the graph has said since is incomplete.
    is_starved: bool,
    /// Work was refused at some time.
    pub(in crate::nav) wants_more: bool,
}

impl Meter {
    pub(in crate::nav) fn new(account: Account, credit: i64) -> Self {
        Self { account: Some(account), credit, ..Self::default() }
    }

    #[inline]
    pub(in crate::nav) fn owes(&self, tile: IVec3, item: Item) -> bool {
        let Some(account) = &self.account else { return false };
        let has = |bits: &[u64; 4], node: u8| bits[usize::from(node / 64)] >> (node % 64) & 1 == 1;
        !account.tiles.get(&tile).is_some_and(|paid| match item {
            Item::Nodes => paid.part_paid.is_none(),
            Item::Walks(node) => has(&paid.walks, node),
            Item::Leaps(node) => has(&paid.leaps, node),
            Item::Arrivals => paid.arrivals,
        })
    }

    /// Whether a piece of work may be begun. If not, the meter is starved.
    #[inline]
    pub(in crate::nav) fn allows(&mut self) -> bool {
        if self.account.is_some() && self.spent >= self.credit {
            (self.is_starved, self.wants_more) = (true, true);
        }
        !self.is_starved
    }

    #[inline]
    pub(in crate::nav) fn spend(&mut self, work: u32) {
        self.spent += i64::from(work);
    }

    /// The most that the nodes of `tile` may cost, to be paid in full now.
    pub(in crate::nav) fn affordable(&self, tile: IVec3) -> u32 {
        let left = u32::try_from(self.credit - self.spent).unwrap_or(u32::MAX);
        self.part_paid(tile).saturating_add(left)
    }

    /// Spends all that is left on the nodes of `tile`, which has these `bounds`.
    pub(in crate::nav) fn pay_part(&mut self, tile: IVec3, bounds: Aabb) {
        let part_paid = Some(self.affordable(tile));
        if let Some(account) = &mut self.account {
            let footprint = Footprint { nodes: bounds, ..Footprint::default() };
            account.tiles.insert(tile, PaidTile { footprint, part_paid, ..PaidTile::default() });
        }
        (self.spent, self.is_starved, self.wants_more) = (self.credit, true, true);
    }

    /// Pays for the nodes of `tile`, which cost `work` in all and depend on what lies in `nodes`.
    pub(in crate::nav) fn pay_rest(&mut self, tile: IVec3, work: u32, nodes: Aabb) {
        self.spend(work.saturating_sub(self.part_paid(tile)));
        self.settle(tile, Item::Nodes, Footprint { nodes, ..Footprint::default() });
    }

    fn part_paid(&self, tile: IVec3) -> u32 {
        self.account.as_ref().and_then(|account| account.tiles.get(&tile)?.part_paid).unwrap_or(0)
    }

    /// Records that `item` is built, and that it depends on what lies in `footprint`.
    pub(in crate::nav) fn settle(&mut self, tile: IVec3, item: Item, footprint: Footprint) {
        let Some(account) = &mut self.account else { return };
        let paid: &mut PaidTile = account.tiles.entry(tile).or_default();
        paid.footprint = paid.footprint.union(footprint);
        match item {
            Item::Nodes => paid.part_paid = None,
            Item::Walks(node) => paid.walks[usize::from(node / 64)] |= 1 << (node % 64),
            Item::Leaps(node) => paid.leaps[usize::from(node / 64)] |= 1 << (node % 64),
            Item::Arrivals => paid.arrivals = true,
        }
    }

    /// How many steps of a search have been paid for. It then counts as in use.
    pub(in crate::nav) fn search(&mut self, key: u64) -> Option<u32> {
        let search = self.account.as_mut()?.searches.get_mut(&key)?;
        search.idle = 0;
        Some(search.steps)
    }

    pub(in crate::nav) fn settle_search(&mut self, key: u64, search: PaidSearch) {
        if let Some(account) = &mut self.account {
            account.searches.insert(key, search);
        }
    }

    #[inline]
    pub(in crate::nav) fn is_starved(&self) -> bool {
        self.is_starved
    }

    /// Whether it was starved. The caller drops what it was told, and may ask something else.
    pub(in crate::nav) fn recover(&mut self) -> bool {
        std::mem::take(&mut self.is_starved)
    }
}
