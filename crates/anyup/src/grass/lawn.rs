//! All the blades on one body.

use std::f32::consts::PI;
use std::fmt;
use std::sync::Arc;

use super::GrassConfig;
use super::ball::Ball;
use super::bed::Bed;
use super::cache::Cache;
use super::cut::CutHistory;
use super::gust::Wave;
use super::obstacle::{Obstacle, Obstacles};
use super::recovery::{Clock, trail_beats};
use super::sow::Recipe;
use super::step::Tick;
use crate::config::{Config, ConfigError};
use crate::frame::Pose;
use crate::geometry::Aabb;
use crate::random::hash;
use crate::surface::{Body, BodyId};

/// All the blades on one body. They live in its frame, and so move with it for nothing.
///
/// It stores its cuts, and the blades that are bent. Every other blade is worked out when it is
/// asked for, so the size of a lawn costs nothing.
#[derive(Clone)]
pub struct Lawn {
    pub(super) config: GrassConfig,
    pub(super) pose: Pose,
    pub(super) clock: Clock,
    /// A checksum of all trampling so far.
    pub(super) trample_checksum: u64,
    pub(super) bed: Arc<Bed>,
    /// Kept here, so that the tick of a far lawn reads no other memory.
    bounds: Aabb,
    /// The bodies that a world has found to be its own or fixed to it, in order.
    pub(crate) known_bodies: Vec<BodyId>,
    pub(super) history: CutHistory,
    pub(super) waves: Vec<Wave>,
    pub(super) cache: Cache,
    pub(super) tick: Tick,
    pub(super) simd: bool,
    pub(super) keeps_chunks: bool,
}

impl Lawn {
    /// The most blades that are counted or written out one by one. A lawn may have far more.
    pub const MAX_BLADES: usize = 30_000_000;
    /// The most blades that one lawn may have.
    pub const MAX_SOWN: f64 = 1e15;
    /// The most blades per m² on a lawn of more than [`MAX_BLADES`](Self::MAX_BLADES).
    pub const MAX_DENSITY: f32 = 10_000.0;
    /// On such a lawn, about the most blades that one bender, gust, cut or query visits.
    pub(super) const MAX_TOUCHED: f32 = 4e6;

    pub(super) fn new(recipe: Recipe) -> Self {
        Self {
            config: recipe.config,
            pose: recipe.pose,
            clock: Clock::default(),
            trample_checksum: 0,
            bounds: recipe.ground.bounds.grown(recipe.tallest),
            bed: Arc::new(Bed::new(Arc::new(recipe), Obstacles::default())),
            known_bodies: Vec::new(),
            history: CutHistory::default(),
            waves: Vec::new(),
            cache: Cache::default(),
            tick: Tick::default(),
            simd: true,
            keeps_chunks: false,
        }
    }

    /// The number of blades.
    ///
    /// Where paint, slope or obstacles thin them, the first call grows each one to count it. Past
    /// [`MAX_BLADES`](Self::MAX_BLADES) it estimates that from a sample.
    pub fn len(&self) -> usize {
        self.bed.len()
    }

    /// Whether there is no blade.
    pub fn is_empty(&self) -> bool {
        match self.is_large() {
            true => self.len() == 0,
            false => self.leaves().all_where(|_| true).all(|leaf| self.chunk_of(&leaf).lanes == 0),
        }
    }

    /// The number of blades before any are thinned out, which is known at once.
    pub fn sown(&self) -> u64 {
        self.bed.ground().count()
    }

    /// The number of blades that are in memory, at about 36 bytes each: those near a recent
    /// bender or cut.
    pub fn blades_in_memory(&self) -> usize {
        self.cache.len() * super::batch::BLADES
    }

    /// A box in its body's frame that holds every blade, however it leans.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// No blade is longer than this, in metres.
    #[inline]
    pub fn tallest(&self) -> f32 {
        self.bed.recipe.tallest
    }

    /// The settings that it was last given.
    #[inline]
    pub fn config(&self) -> &GrassConfig {
        &self.config
    }

    /// Changes how the blades bend, recover and regrow. The settings that say where and how they
    /// grow take a new sowing: see [`GrassConfig::sows_like`].
    pub fn set_config(&mut self, config: &GrassConfig) -> Result<(), ConfigError> {
        config.validate()?;
        if config.trail_seconds != self.config.trail_seconds {
            self.forget_trails_outside(self.clock);
        }
        self.config = *config;
        Ok(())
    }

    /// Where its body is.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Moves its body between ticks. A pose that is not finite is ignored.
    #[inline]
    pub fn set_pose(&mut self, pose: Pose) {
        self.pose = pose.checked().unwrap_or(self.pose);
    }

    /// Says which other bodies are fixed round it, as they and the lawn lie now. No blade grows
    /// inside or through them, and they shield the grass behind them. Cuts are kept.
    ///
    /// One that is flush with the ground covers it as a road does, unless it lies under most of it.
    ///
    /// ```
    /// use anyup::grass::{GrassConfig, Lawn};
    /// use anyup::{frame::Pose, glam::Vec3, surface::{Body, Shape}};
    ///
    /// let mut lawn = Lawn::sow(&Shape::sphere(10.0), Pose::IDENTITY, &GrassConfig::default())?;
    /// let rock = Body::new(Shape::sphere(2.0), Pose::at(Vec3::X * 10.0));
    /// lawn.set_obstacles([&rock]);
    /// assert!(lawn.nearest(Vec3::X * 10.0, 1.9).is_none());
    /// # Ok::<(), anyup::grass::SowError>(())
    /// ```
    pub fn set_obstacles<'a>(&mut self, bodies: impl IntoIterator<Item = &'a Body>) {
        let frame = self.pose.inverse();
        let placed = |body: &Body| Obstacle::new(&body.shape, frame.pose(body.motion.now), false);
        self.place_obstacles(bodies.into_iter().filter_map(placed));
    }

    /// Like [`set_obstacles`](Self::set_obstacles), for those that are `placed` in the lawn's frame.
    pub(crate) fn place_obstacles(&mut self, placed: impl Iterator<Item = Obstacle>) {
        let placed: Vec<_> = placed.collect();
        if placed == self.bed.obstacles.all {
            return;
        }
        let bed = Bed::new(self.bed.recipe.clone(), Obstacles::new(placed));
        let (changes, tallest) = (bed.obstacles.differences(&self.bed.obstacles), self.tallest());
        if !changes.is_empty() {
            let is_stale = |ball: Ball| changes.iter().any(|it| ball.bounds(tallest).overlaps(*it));
            self.cache.drop_where(&self.bed.ground().whole(), is_stale);
            self.tick.pushes.clear();
            self.bed = Arc::new(bed);
        }
    }

    /// A hash of its time, its cuts and all the trampling that it has had. It visits no blade, is
    /// the same on every platform, and comes back with [`restore`](Self::restore).
    pub fn digest(&self) -> u64 {
        let time = [self.clock.seconds, self.clock.lengths].map(f64::to_bits);
        hash([self.sown(), time[0], time[1], self.trample_checksum, self.history.log.checksum()])
    }

    /// Turns SIMD off, or on again. The scalar reference is slower, and gives the same bits.
    #[doc(hidden)]
    pub fn set_simd(&mut self, simd: bool) {
        self.simd = simd;
    }

    /// Keeps chunks in memory when they are at rest again. That changes no answer.
    #[doc(hidden)]
    pub fn set_keeps_chunks(&mut self, keeps_chunks: bool) {
        self.keeps_chunks = keeps_chunks;
    }

    /// Forgets the trails that are yet to be made at `clock`, and those that have faded then or
    /// now. The latter could otherwise come back, but only in chunks that were still in memory.
    pub(super) fn forget_trails_outside(&mut self, clock: Clock) {
        let faded = self.clock.beat().max(clock.beat()) - trail_beats(&self.config);
        self.cache.keep_only(&self.bed.ground().whole(), faded..clock.beat() + 1);
    }

    /// Whether it has too many blades for anything to touch them all.
    pub(super) fn is_large(&self) -> bool {
        self.sown() > Self::MAX_BLADES as u64
    }

    /// About how many blades a ball of this `radius` holds.
    pub(super) fn blades_within(&self, radius: f32) -> f32 {
        (PI * radius * radius * self.bed.recipe.config.density).min(self.sown() as f32)
    }

    /// The most ground that one bender or gust may cover, in m².
    pub(super) fn most_area(&self) -> f32 {
        if self.is_large() {
            Self::MAX_TOUCHED / self.bed.recipe.config.density
        } else {
            f32::INFINITY
        }
    }
}

impl fmt::Debug for Lawn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lawn = formatter.debug_struct("Lawn");
        lawn.field("sown", &self.sown()).field("pose", &self.pose).field("config", &self.config);
        lawn.finish_non_exhaustive()
    }
}
