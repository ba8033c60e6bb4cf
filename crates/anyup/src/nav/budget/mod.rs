//! Spreading work over ticks, so that no tick stalls and a replay gives the same bits.
//!
//! The [`Ledger`] is state. It records which pieces of a graph and how many steps of a search have
//! been paid for, out of a fixed allowance for each tick. What is paid for is taken from the cache,
//! or built at once if it is not there. What is not has to be paid for, even if the cache
//! holds it. So the tick in which an agent gets its answer depends on the ledger alone.

mod account;
mod backoff;
mod counting;
mod meter;
mod tally;

pub(super) use account::{Account, PaidSearch, PaidTile, Payment};
pub(super) use backoff::RebuildBackoff;
pub(super) use counting::CountingSurface;
pub(super) use meter::{Item, Meter};
pub(super) use tally::{Tally, Work};

use super::level::{Change, Island, IslandId};

/// The work of one tick, in the units of [`Work`].
pub(super) const USUAL_ALLOWANCE: u32 = 30_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ledger {
    pub(super) accounts: Vec<Account>,
    /// The work left in this tick. A piece is finished once begun, so this may end as a debt.
    pub(super) balance: i64,
    /// The most ticks that any agent had been waiting for work: in the last tick, and in this.
    pub(super) longest_wait: u32,
    pub(super) longest_wait_now: u32,
    /// Whether ground or gravity changed at the start of this tick.
    pub(super) has_changed: bool,
    pub(super) backoff: RebuildBackoff,
}

impl Ledger {
    /// Begins a tick with `allowance` units of work. What the last tick left is not kept.
    pub(super) fn open(&mut self, allowance: u32, exists: impl Fn(&Account) -> bool) {
        self.balance = self.balance.min(0) + i64::from(allowance);
        self.longest_wait = std::mem::take(&mut self.longest_wait_now);
        self.accounts.retain_mut(|account| account.age() && exists(account));
    }

    /// Forgets what `change` has made stale. Returns whether that is any of the ground at rest.
    pub(super) fn invalidate(&mut self, island: &Island, change: &Change) -> bool {
        self.has_changed = true;
        let accounts = self.accounts.iter_mut().filter(|account| account.island == island.id);
        let any = accounts.fold(false, |any, account| account.invalidate(island, change) | any);
        any && island.id == IslandId::STILL
    }

    /// Notes whether a change undid any work after the last tick, which took `dt` seconds.
    pub(super) fn note_setback(&mut self, is_set_back: bool, dt: f32) {
        self.backoff.advance(self.longest_wait_now > 0, is_set_back, dt);
    }

    /// Whether an agent that has `waited` so many ticks may work now. Those that have waited
    /// longest go first, so one long search cannot hold up the rest.
    pub(super) fn admits(&self, waited: u32) -> bool {
        self.balance > 0 && waited.saturating_mul(2) >= self.longest_wait
    }

    pub(super) fn note_wait(&mut self, waited: u32) {
        self.longest_wait_now = self.longest_wait_now.max(waited);
    }
}
