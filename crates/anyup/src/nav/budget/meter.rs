//! Counts the work that one agent asks of one graph.

use glam::IVec3;

use super::{Account, PaidSearch, PaidTile, Payment};
use crate::nav::graph::Footprint;

/// A piece of a tile that is built and paid for on its own. A number is a node's place in it.
#[derive(Clone, Copy, Debug)]
pub(in crate::nav) enum Item {
    Nodes,
    Walks(u8),
    Leaps(u8),
    /// Of a node, and of the leap with this place among its own.
    Trial(u8, u8),
    Arrivals,
}

impl Item {
    /// What tells its [`Payment`] from the others of its tile, if it can have one.
    fn number(self) -> Option<u32> {
        match self {
            Self::Walks(node) => Some(u32::from_le_bytes([node, 0, 0, 0])),
            Self::Trial(node, leap) => Some(u32::from_le_bytes([node, leap, 1, 0])),
            _ => None,
        }
    }

    fn is_paid_by(self, payment: &Payment) -> bool {
        self.number() == Some(payment.item)
    }
}

/// By default there is no account, and all work is free.
#[derive(Debug, Default)]
pub(in crate::nav) struct Meter {
    pub(in crate::nav) account: Option<Account>,
    /// The work that may still be begun.
    credit: i64,
    pub(in crate::nav) spent: i64,
    /// Work was refused, so whatever the graph has said since is incomplete.
    is_over_budget: bool,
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
            Item::Trial(..) => {
                paid.payments.iter().any(|it| item.is_paid_by(it) && it.part_paid.is_none())
            }
            Item::Arrivals => paid.arrivals,
        })
    }

    /// Whether a piece of work may be begun. If not, the meter is over budget.
    #[inline]
    pub(in crate::nav) fn allows(&mut self) -> bool {
        if self.account.is_some() && self.spent >= self.credit {
            (self.is_over_budget, self.wants_more) = (true, true);
        }
        !self.is_over_budget
    }

    #[inline]
    pub(in crate::nav) fn spend(&mut self, work: u32) {
        self.spent += i64::from(work);
    }

    /// The most that `item` may cost, to be paid in full now.
    pub(in crate::nav) fn affordable(&self, tile: IVec3, item: Item) -> u32 {
        let left = u32::try_from(self.credit - self.spent).unwrap_or(u32::MAX);
        self.part_paid(tile, item).saturating_add(left)
    }

    /// Spends all that is left on `item`, which so far depends on what lies in `footprint`.
    pub(in crate::nav) fn pay_part(&mut self, tile: IVec3, item: Item, footprint: Footprint) {
        self.record(tile, item, footprint, Some(self.affordable(tile, item)));
        (self.spent, self.is_over_budget, self.wants_more) = (self.credit, true, true);
    }

    /// Pays for `item`, which costs `work` in all and depends on what lies in `footprint`.
    pub(in crate::nav) fn pay(&mut self, tile: IVec3, item: Item, work: u32, footprint: Footprint) {
        self.spend(work.saturating_sub(self.part_paid(tile, item)));
        self.record(tile, item, footprint, None);
    }

    fn part_paid(&self, tile: IVec3, item: Item) -> u32 {
        let paid = self.account.as_ref().and_then(|account| account.tiles.get(&tile));
        let part = paid.and_then(|paid| match item {
            Item::Nodes => paid.part_paid,
            _ => paid.payments.iter().find(|it| item.is_paid_by(it))?.part_paid,
        });
        part.unwrap_or(0)
    }

    fn record(&mut self, tile: IVec3, item: Item, footprint: Footprint, part_paid: Option<u32>) {
        let Some(account) = &mut self.account else { return };
        let paid: &mut PaidTile = account.tiles.entry(tile).or_default();
        paid.footprint = paid.footprint.union(footprint);
        paid.payments.retain(|it| !item.is_paid_by(it));
        match item {
            Item::Nodes => paid.part_paid = part_paid,
            Item::Walks(node) if part_paid.is_none() => {
                paid.walks[usize::from(node / 64)] |= 1 << (node % 64);
            }
            Item::Walks(_) | Item::Trial(..) => {
                paid.payments.extend(item.number().map(|item| Payment { item, part_paid }));
            }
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
    pub(in crate::nav) fn is_over_budget(&self) -> bool {
        self.is_over_budget
    }

    /// Clears the flag of being over budget, and says whether it was set.
    /// The caller drops what it was told, and may ask something else.
    pub(in crate::nav) fn clear_over_budget(&mut self) -> bool {
        std::mem::take(&mut self.is_over_budget)
    }
}
