//! One level's graphs, shared by all its agents.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec3;

use super::budget::{Account, Ledger, Meter, USUAL_ALLOWANCE};
use super::graph::{AgentProfile, Graph};
use super::level::{IslandFrame, IslandId, Level, TickInfo};
use super::obstacle::{Barriers, Obstacles};
use super::progress::Progress;
use super::router::Router;
use crate::geometry::Ray;
use crate::gravity::{Fields, Gravity};
use crate::surface::{Bodies, Body, BodyId, Layers};
use crate::{Context, Scratch};

/// A graph of more bytes is dropped, and built again where it is needed.
const KEPT_BYTES: usize = 200_000_000;

/// How many graphs are kept. The one that was used longest ago goes first.
const KEPT_GRAPHS: usize = 256;

/// Finds ways through a level. It builds its graph only where agents go.
///
/// For a level that changes, or a game that must never stall, begin with the default and call
/// [`update`](Self::update) on every tick. Its [`progress`](Self::progress) is then part of the
/// game's state, and a clone is a snapshot. Clones share what has been built, which is a cache.
///
/// For a level that stays as it is, [`new`](Self::new) makes one that answers at once, however long
/// that takes. It has no state, so it needs no saving or rolling back.
#[derive(Default)]
pub struct Navigator {
    pub(super) level: Level,
    /// With none, work is not counted.
    ledger: Mutex<Option<Ledger>>,
    allowance: Option<u32>,
    cache: Arc<Mutex<Cache>>,
}

#[derive(Default)]
struct Cache {
    /// In the order of their last use.
    routers: Vec<Entry>,
    scratch: Scratch,
}

struct Entry {
    island: IslandId,
    /// Of its graph's profile.
    fingerprint: u64,
    router: Box<Router>,
}

/// Who asks for a router.
#[derive(Clone, Copy)]
pub(super) struct Client {
    pub(super) island: IslandId,
    pub(super) profile: AgentProfile,
    pub(super) obstacles: Obstacles,
    /// For how many ticks it has been waiting for work. With none, it is not held to the budget.
    pub(super) waited: Option<u32>,
}

impl Navigator {
    /// A navigator for `bodies` in `gravity`, as they are now.
    ///
    /// Each body's [`Motion`](crate::frame::Motion) says whether it moves, so set that first.
    /// Bodies that move alike share a graph, which rides with them.
    pub fn new(bodies: &Bodies, gravity: impl Gravity + Send + 'static) -> Self {
        Self { level: Level::fixed(bodies, Arc::new(gravity)), ..Self::default() }
    }

    /// Sets the work of one tick, as a multiple of the usual, which takes 1 to 2 ms. With more,
    /// agents find their way sooner.
    #[must_use]
    pub fn with_budget(self, multiple: f32) -> Self {
        Self { allowance: Some(((multiple * USUAL_ALLOWANCE as f32) as u32).max(1)), ..self }
    }

    /// Begins a tick of `dt` seconds. Call it after the bodies and fields have moved, and then steer
    /// the agents one by one, in an order that is the same on every run.
    ///
    /// It finds out what has changed, and drops only the parts of the graph that this touches.
    /// Bodies that have not changed cost nothing, as long as it is given the same `Bodies`.
    pub fn update(&mut self, bodies: &Bodies, fields: &Fields, dt: f32) {
        self.update_with(bodies, |_, _| true, fields, dt);
    }

    /// Like [`update`](Self::update), with only the bodies that `counts` accepts. Leave out loose
    /// props, which agents can push aside. It is asked about a body when that is inserted or moved,
    /// so insert a body again if its answer changes.
    pub fn update_with(
        &mut self,
        bodies: &Bodies,
        counts: impl Fn(BodyId, &Body) -> bool,
        fields: &Fields,
        dt: f32,
    ) {
        if !Context::new(bodies, fields, dt).advances() {
            return;
        }
        let ledger = self.ledger.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (ledger, level) = (ledger.get_or_insert_default(), &mut self.level);
        ledger.has_changed = false;
        let (tick, mut is_set_back) = (TickInfo { dt, is_held: ledger.backoff.holds() }, false);
        level.follow(bodies, counts, fields, tick, &mut |island, change| {
            is_set_back |= ledger.invalidate(island, change);
        });
        ledger.note_setback(is_set_back, dt);
        let exists = |account: &Account| level.island(account.island).id == account.island;
        ledger.open(self.allowance.unwrap_or(USUAL_ALLOWANCE), exists);
    }

    /// What a save must hold of it, beside the level and the agents.
    pub fn progress(&self) -> Progress {
        Progress { chart: self.level.chart.clone(), ledger: self.ledger().clone() }
    }

    /// Goes back to `progress`. Call [`update`](Self::update) before any agent steers.
    pub fn restore(&mut self, progress: &Progress) {
        self.level.restore(&progress.chart);
        self.ledger().clone_from(&progress.ledger);
    }

    /// Whether an agent that has `waited` so many ticks would be given any work now.
    pub(super) fn admits(&self, waited: u32) -> bool {
        self.ledger().as_ref().is_none_or(|ledger| ledger.admits(waited))
    }

    pub(super) fn note_wait(&self, waited: u32) {
        self.ledger().iter_mut().for_each(|ledger| ledger.note_wait(waited));
    }

    /// Whether ground or gravity changed at the start of this tick.
    pub(super) fn has_changed(&self) -> bool {
        self.ledger().as_ref().is_some_and(|ledger| ledger.has_changed)
    }

    /// Lends the graph of an island, and room for trials.
    pub(super) fn with_router<T>(
        &self,
        client: Client,
        work: impl FnOnce(&mut Router, &mut Scratch) -> T,
    ) -> T {
        let Cache { routers, scratch } = &mut *self.cache();
        let Entry { island, fingerprint, router } = self.entry_for(client, routers);
        router.move_to(self.level.island(*island));
        router.graph.barriers = Barriers::of(client.obstacles, &self.level);
        let mut ledger = self.ledger();
        let (Some(ledger), Some(waited)) = (ledger.as_mut(), client.waited) else {
            router.graph.meter = Meter::default();
            return work(router, scratch);
        };
        let key = (*island, *fingerprint);
        let account = match ledger.accounts.binary_search_by_key(&key, Account::key) {
            Ok(place) => ledger.accounts.remove(place),
            Err(_) => Account::new(*island, *fingerprint, client.profile.lattice()),
        };
        let credit = if ledger.admits(waited) { ledger.balance } else { 0 };
        router.graph.meter = Meter::new(Account { idle: 0, ..account }, credit);
        let result = work(router, scratch);
        let meter = std::mem::take(&mut router.graph.meter);
        ledger.balance -= meter.spent;
        if let Some(account) = meter.account {
            ledger.accounts.insert(ledger.accounts.partition_point(|it| it.key() < key), account);
        }
        result
    }

    pub(super) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        work(&mut self.cache().scratch)
    }

    /// Finds or makes the graph that `client` needs, and moves it to the end of `routers`.
    fn entry_for<'a>(&self, client: Client, routers: &'a mut Vec<Entry>) -> &'a mut Entry {
        let Client { island, profile, .. } = client;
        let fits = |entry: &Entry| entry.island == island && entry.router.graph.profile == profile;
        let known = routers.iter().rposition(fits).map(|place| routers.remove(place));
        let entry = known.filter(|it| it.router.graph.size() <= KEPT_BYTES).unwrap_or_else(|| {
            let router = Router::new(Graph::new(self.level.island(island).clone(), profile));
            let fingerprint = profile.fingerprint();
            Entry { island, fingerprint, router: Box::new(router) }
        });
        routers.drain(..routers.len().saturating_sub(KEPT_GRAPHS - 1));
        routers.push(entry);
        let last = routers.len() - 1;
        &mut routers[last]
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(|poisoned| {
            // A game's own gravity panicked with a tile half built.
            self.cache.clear_poison();
            let mut cache = poisoned.into_inner();
            *cache = Cache::default();
            cache
        })
    }

    fn ledger(&self) -> MutexGuard<'_, Option<Ledger>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the island is that `point` is on or above.
    pub(super) fn island_frame_under(
        &self,
        point: Vec3,
        layers: Layers,
        context: &Context,
    ) -> IslandFrame {
        /// A point this near to a body, in metres, is on it.
        const ON: f32 = 0.25;
        /// A body further below than this, in metres, has nothing to do with the point.
        const DEEPEST: f32 = 50.0;
        if !self.level.any_moves() {
            return IslandFrame::default();
        }
        let down = context.gravity.at(point).normalize_or_zero();
        let below = context.surface.cast_ray(Ray::new(point - down * ON, down, DEEPEST), layers);
        let hit = below.or_else(|| context.surface.nearest(point, ON, layers));
        self.level
            .island_frame(self.level.island_of(hit.map(|hit| hit.piece.body)), context.surface)
    }
}

impl Clone for Navigator {
    fn clone(&self) -> Self {
        let (level, cache) = (self.level.clone(), self.cache.clone());
        Self { level, ledger: Mutex::new(self.ledger().clone()), allowance: self.allowance, cache }
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Navigator").finish_non_exhaustive()
    }
}
