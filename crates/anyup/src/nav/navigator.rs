//! One level's graphs, shared by all its agents.

use std::fmt;
use std::sync::{Arc, Mutex};

use glam::Vec3;

use super::graph::{Graph, Level};
use super::island::{Berth, Islands};
use super::route::Router;
use crate::geometry::Ray;
use crate::gravity::Gravity;
use crate::surface::{Bodies, BodyId, Layers};
use crate::walker::WalkerConfig;
use crate::{Context, Scratch};

/// A graph with more nodes, at about 100 bytes each, is dropped and built again where needed.
const KEPT_NODES: usize = 2_000_000;

/// A snapshot of a level, which finds ways through it.
///
/// Making one is cheap: meshes are shared, and the graph is built only where agents go. That graph
/// and the searches on it are a cache, which changes how long an answer takes and never what it is.
/// So a navigator needs no saving or rolling back. Make a new one when bodies or fields are added,
/// removed or changed, or when a body starts or stops moving.
pub struct Navigator {
    pub(super) level: Arc<Level>,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    routers: Vec<Entry>,
    scratch: Scratch,
}

struct Entry {
    build: WalkerConfig,
    island: usize,
    router: Router,
}

impl Navigator {
    /// A navigator for `bodies` in `gravity`, as they are now.
    ///
    /// Each body's [`Motion`](crate::frame::Motion) says whether it moves, so set that first.
    /// Bodies that move alike share a graph, which rides with them.
    pub fn new(bodies: &Bodies, gravity: impl Gravity + Send + 'static) -> Self {
        let level = Level { islands: Islands::of(bodies), gravity: Box::new(gravity) };
        Self { level: Arc::new(level), cache: Mutex::default() }
    }

    /// Lends the graph of an island for a walker, and room for trials.
    pub(super) fn with_router<T>(
        &self,
        config: &WalkerConfig,
        island: usize,
        work: impl FnOnce(&mut Router, &mut Scratch) -> T,
    ) -> T {
        let mut cache = self.cache.lock().unwrap_or_else(|poisoned| {
            // A game's own gravity panicked with a tile half built.
            self.cache.clear_poison();
            let mut cache = poisoned.into_inner();
            *cache = Cache::default();
            cache
        });
        let Cache { routers, scratch } = &mut *cache;
        routers.retain(|entry| entry.router.graph.size() <= KEPT_NODES);
        let build = build_of(config);
        let known = routers.iter().position(|entry| entry.island == island && entry.build == build);
        let place = known.unwrap_or_else(|| {
            let router = Router::new(Graph::new(self.level.clone(), island, build));
            routers.push(Entry { build, island, router });
            routers.len() - 1
        });
        work(&mut routers[place].router, scratch)
    }

    /// The moving or resting body that `point` is on or above.
    pub(super) fn body_under(
        &self,
        point: Vec3,
        layers: Layers,
        context: &Context,
    ) -> Option<BodyId> {
        /// A point this near to a body, in metres, is on it.
        const ON: f32 = 0.25;
        /// A body further below than this, in metres, has nothing to do with the point.
        const DEEPEST: f32 = 50.0;
        if !self.level.islands.any_moves() {
            return None;
        }
        let down = context.gravity.at(point).normalize_or_zero();
        let below = context.surface.cast_ray(Ray::new(point - down * ON, down, DEEPEST), layers);
        below.or_else(|| context.surface.nearest(point, ON, layers)).map(|hit| hit.piece.body)
    }

    #[inline]
    pub(super) fn berth(&self, body: Option<BodyId>, context: &Context) -> Berth {
        self.level.islands.berth(body, context.surface)
    }
}

/// `config` without what makes no difference to where it can go, so that more walkers share a graph.
pub(super) fn build_of(config: &WalkerConfig) -> WalkerConfig {
    /// Keeps the top two bits of the mantissa: a speed is rounded down by less than a fifth.
    const COARSE: u32 = !0 << 21;
    let usual = WalkerConfig::default();
    WalkerConfig {
        speed: f32::from_bits(config.speed.to_bits() & COARSE),
        ring: None,
        turn_rate: usual.turn_rate,
        solid: usual.solid,
        mass: usual.mass,
        grass_reach: usual.grass_reach,
        ..*config
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Navigator").finish_non_exhaustive()
    }
}
