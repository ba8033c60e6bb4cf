//! Trying a move with the real walker, so that the graph holds no rule of movement of its own.

use std::ops::ControlFlow;

use glam::Vec3;

use super::budget::{Tally, Work};
use super::frozen::Frozen;
use super::ground_point::GroundPoint;
use super::leap::{Leap, Leaping, is_borne};
use super::rationed::Rationed;
use crate::geometry::{Aabb, Capsule, Ray};
use crate::gravity::Gravity;
use crate::surface::Surface;
use crate::walker::{Walker, WalkerConfig, WalkerInput};
use crate::{Context, Scratch};

/// The tick of a trial, in seconds. A walker moves alike at any rate, so this is a coarse one.
pub(super) const TICK: f32 = 1.0 / 30.0;

/// A flight that lasts longer, in seconds, counts as lost.
pub(super) const LONGEST_FLIGHT: f32 = 8.0;

/// For how long a walker that brakes is watched at most, in seconds.
const LONGEST_STOP: f32 = 10.0;

/// How far a brisk walker goes in a step, in radii. It would split a longer step in two.
const STRIDE: f32 = 0.54;

/// A place for trials, where no body moves.
pub(super) struct Trial<'a> {
    pub(super) surface: Frozen<'a>,
    pub(super) gravity: &'a dyn Gravity,
    pub(super) config: WalkerConfig,
    pub(super) scratch: &'a mut Scratch,
    pub(super) tally: &'a mut Tally,
    /// The tick of a leap, in seconds.
    pub(super) tick: f32,
    /// Whether a move fails on ground that is marked to be avoided.
    pub(super) is_wary: bool,
}

/// The end of a leap that came down on its feet.
#[derive(Clone, Copy)]
pub(super) struct Touchdown {
    pub(super) walker: Walker,
    pub(super) seconds: f32,
}

/// A leap that is being tried.
pub(super) struct Flight {
    walker: Walker,
    leap: Leap,
    leaping: Leaping,
    /// When it is next checked for having nothing under it, in seconds since it began.
    next_check: f32,
}

impl Flight {
    /// How often a long one is checked, in seconds.
    const CHECKS: f32 = 0.5;

    pub(super) fn new(walker: Walker, leap: Leap) -> Self {
        Self { walker, leap, leaping: Leaping::default(), next_check: 2.0 * Self::CHECKS }
    }
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        surface: &'a dyn Surface,
        gravity: &'a dyn Gravity,
        config: WalkerConfig,
        scratch: &'a mut Scratch,
        tally: &'a mut Tally,
    ) -> Self {
        Self {
            surface: Frozen(surface),
            gravity,
            config,
            scratch,
            tally,
            tick: TICK,
            is_wary: true,
        }
    }

    /// Moves `walker` on by `dt` seconds.
    pub(super) fn step(&mut self, walker: &mut Walker, input: WalkerInput, dt: f32) {
        let config = self.config;
        self.step_as(&config, walker, input, dt);
    }

    #[inline]
    fn step_as(&mut self, config: &WalkerConfig, walker: &mut Walker, input: WalkerInput, dt: f32) {
        let before = walker.capsule(config).bounds();
        walker.step(config, input, &Context::new(&self.surface, self.gravity, dt), self.scratch);
        let probed = 2.0 * config.radius + config.snap_distance.max(config.step_height);
        let margin = probed + dt * config.speed.max(walker.velocity().length());
        self.tally.add(Work::Step, 1);
        self.tally.look_at(before.union(walker.capsule(config).bounds()).grown(margin));
    }

    /// Whether it stands on ground that it is to keep off.
    pub(super) fn trespasses(&self, walker: &Walker) -> bool {
        let ground = walker.ground().filter(|_| self.is_wary);
        ground.is_some_and(|ground| is_avoided(self.surface.0, ground.point, &self.config))
    }

    /// A walker at rest on the ground at or beside `spot`, if one can stand there. It is put
    /// down along that point's up, which for a wall-walker is not gravity's.
    pub(super) fn stand(&mut self, spot: GroundPoint) -> Option<Walker> {
        /// Long enough to come down from where it was pushed out to.
        const MOST_TICKS: usize = 6;
        /// Enough to be pushed out of a corner. A walker that is wedged would look far and wide.
        const MOST_QUERIES: u32 = 14;
        let (surface, down) = (Rationed::new(&self.surface, MOST_QUERIES), -spot.up);
        let placing = Context::new(&surface, &down, TICK);
        let mut walker = Walker::new(spot.point, Vec3::ZERO, &self.config, &placing);
        self.tally.add(Work::Step, 1);
        self.tally.look_at(spot.capsule(&self.config).bounds().grown(self.config.height));
        if surface.has_run_out() {
            return None;
        }
        for _ in 0..MOST_TICKS {
            self.step(&mut walker, WalkerInput::default(), TICK);
            if walker.is_grounded() {
                return Some(walker);
            }
        }
        None
    }

    /// Where `walker` ends if it gets to `goal` without leaving the ground.
    pub(super) fn walk(&mut self, mut walker: Walker, goal: GroundPoint) -> Option<Walker> {
        /// A step that gains less than this share of a stride is against a wall.
        const STALLED: f32 = 0.1;
        let radius = self.config.radius;
        let stride = STRIDE * radius;
        // Each step is one long stride, taken at once at the speed asked.
        let brisk = WalkerConfig { acceleration_seconds: 0.0, braking_seconds: 0.0, ..self.config };
        let dt = stride / brisk.speed.max(f32::MIN_POSITIVE);
        let mut left = GroundPoint::of(&walker).gap_to(goal, radius);
        while left > 0.7 * stride {
            let way = GroundPoint::of(&walker).way_to(goal, radius).normalize_or_zero();
            let input = WalkerInput::default().with_toward(way * (left / stride).min(1.0));
            self.step_as(&brisk, &mut walker, input, dt);
            let before =
                std::mem::replace(&mut left, GroundPoint::of(&walker).gap_to(goal, radius));
            let gains = before - left > STALLED * stride;
            if !walker.is_grounded() || !gains || self.trespasses(&walker) {
                return None;
            }
        }
        Some(walker)
    }

    /// Where `walker` comes down and stops if it makes `leap` from where it is.
    pub(super) fn leap(&mut self, walker: Walker, leap: Leap) -> Option<Touchdown> {
        let mut flight = Flight::new(walker, leap);
        loop {
            if let ControlFlow::Break(touchdown) = self.fly(&mut flight) {
                return touchdown;
            }
        }
    }

    /// Moves `flight` on by a tick. If it ends with no touchdown, it has failed.
    pub(super) fn fly(&mut self, flight: &mut Flight) -> ControlFlow<Option<Touchdown>> {
        let Flight { walker, leap, leaping, next_check } = flight;
        let Some(input) = leaping.input(*leap, walker, &self.config, self.tick) else {
            // It must also be able to stop there, which rules out a graze of an edge.
            let seconds = leaping.seconds;
            return ControlFlow::Break(
                self.stop(*walker).map(|walker| Touchdown { walker, seconds }),
            );
        };
        self.step(walker, input, self.tick);
        if self.trespasses(walker) {
            return ControlFlow::Break(None);
        }
        if leaping.seconds > *next_check {
            *next_check += Flight::CHECKS;
            let under_aim = leap.aim.map_or(0.0, |aim| (aim - walker.position()).dot(walker.up()));
            let has_missed =
                under_aim > self.config.height && walker.velocity().dot(walker.up()) < 0.0;
            if has_missed && !is_borne(walker) && self.ground_below(walker.position()).is_none() {
                return ControlFlow::Break(None);
            }
        }
        ControlFlow::Continue(())
    }

    /// Where `walker` comes to rest if it brakes now, unless it leaves the ground first.
    pub(super) fn stop(&mut self, mut walker: Walker) -> Option<Walker> {
        let mut seconds = 0.0;
        while walker.is_grounded() && !self.trespasses(&walker) {
            let is_still = walker.relative_velocity().length() < 0.01 * self.config.speed;
            if (is_still && seconds > 0.0) || seconds > LONGEST_STOP {
                return Some(walker);
            }
            // A long skid is followed more coarsely.
            let dt = self.tick.max(0.1 * seconds);
            let input = WalkerInput::default().with_toward(brake(&walker, &self.config, dt));
            self.step(&mut walker, input, dt);
            seconds += dt;
        }
        None
    }

    /// Where something that falls from `point` meets anything. Its way bends with gravity.
    pub(super) fn ground_below(&mut self, mut point: Vec3) -> Option<GroundPoint> {
        /// The stretches of the fall, in radii of the walker: 200 m in all for a person.
        const STRETCHES: [f32; 7] = [5.0, 10.0, 20.0, 40.0, 80.0, 160.0, 185.0];
        STRETCHES.into_iter().find_map(|stretch| {
            let ray = Ray::new(point, self.gravity.at(point), stretch * self.config.radius);
            let hit = self.surface.cast_ray(ray, self.config.layers);
            point = hit.map_or(ray.at(ray.length), |hit| hit.point);
            self.tally.look_at(Aabb::of([ray.origin, point]).grown(self.config.radius));
            hit.map(|_| GroundPoint { point, up: -ray.direction })
        })
    }
}

/// The stick that stops `walker` soonest. One that speeds up faster than it brakes pulls back.
pub(super) fn brake(walker: &Walker, config: &WalkerConfig, dt: f32) -> Vec3 {
    let velocity = walker.relative_velocity();
    let overshoots = velocity.length() * config.acceleration_seconds <= config.speed * dt;
    match config.acceleration_seconds < config.braking_seconds && !overshoots {
        true => -velocity.normalize_or_zero(),
        false => Vec3::ZERO,
    }
}

/// Whether the ground at `point` is marked to be avoided, itself or by a patch that lies on it.
pub(super) fn is_avoided(surface: &dyn Surface, point: Vec3, config: &WalkerConfig) -> bool {
    let (near, mut found) = (Capsule::sphere(point, 0.25 * config.radius), false);
    surface.pieces_near(near, config.layers, &mut |piece| {
        found |= surface.terrain(piece.id().body).avoid && piece.approach(near).gap <= 0.0;
    });
    found
}
