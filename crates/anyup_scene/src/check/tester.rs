//! A real walker that makes attempts.

use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::walker::{Up, Walker, WalkerConfig, WalkerEvents};
use anyup::{Context, Scratch};
use fastrand::Rng;

use super::attempt::Attempt;
use super::level::TestLevel;
use super::spot::{Footing, Spot};
use crate::Scenery;

/// A walker that is in the air for longer, in seconds, is lost.
const LONGEST_FLIGHT: f32 = 12.0;

/// A tick of an attempt.
pub(super) struct Moment<'a> {
    pub(super) walker: &'a Walker,
    pub(super) events: WalkerEvents,
    /// Since the attempt began.
    pub(super) seconds: f32,
    /// Since the scene began.
    pub(super) ticks: u64,
}

/// How an attempt ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    Rests(Footing),
    /// It never comes to stand on anything.
    Lost,
    /// A moving body was where it was put down, or crushed it, so this says nothing of the level.
    Inconclusive,
}

impl Outcome {
    pub(super) fn footing(self) -> Option<Footing> {
        if let Self::Rests(footing) = self { Some(footing) } else { None }
    }
}

/// A walker to make attempts with.
pub(super) struct Tester<'a> {
    pub(super) level: &'a TestLevel,
    pub(super) config: WalkerConfig,
    pub(super) rng: Rng,
    world: Scenery,
    scratch: Scratch,
    /// How many ticks it has played.
    played: u64,
}

impl<'a> Tester<'a> {
    pub(super) fn new(level: &'a TestLevel, config: WalkerConfig) -> Self {
        Self {
            level,
            config,
            rng: Rng::with_seed(0),
            world: level.world.clone(),
            scratch: Scratch::default(),
            played: 0,
        }
    }

    /// Whether it has played for so long that no more pits are tried.
    pub(super) fn is_over_budget(&self) -> bool {
        /// About ten seconds of work.
        const MOST_TICKS: u64 = 3_000_000;
        self.played > MOST_TICKS
    }

    /// A time by chance, for a level in which things move.
    pub(super) fn any_tick(&mut self) -> u64 {
        self.rng.u64(..self.level.scene.ticks_in(TestLevel::WATCH))
    }

    /// The level as it is after `ticks`.
    pub(super) fn world_at(&mut self, ticks: u64) -> &Scenery {
        self.world.move_to(ticks);
        &self.world
    }

    /// Makes `attempt`, and shows `watch` each tick.
    pub(super) fn play(&mut self, attempt: &Attempt, mut watch: impl FnMut(Moment)) -> Outcome {
        /// Slower than this, in m/s, it has come to rest.
        const STILL: f32 = 0.05;
        let mut walker = self.put_down(attempt);
        let is_timed = attempt.tick > 0;
        if is_timed && walker.position().distance(attempt.feet) > self.config.radius {
            return Outcome::Inconclusive;
        }
        let (dt, mut aloft, mut still) = (self.level.scene.dt(), 0.0, 0.0);
        for step in 0.. {
            let (ticks, seconds) = (attempt.tick + step, step as f32 * dt);
            self.world.move_to(ticks);
            self.played += 1;
            let events = walker.step(
                &self.config,
                attempt.input(seconds),
                &self.world.context(),
                &mut self.scratch,
            );
            watch(Moment { walker: &walker, events, seconds: seconds + dt, ticks: ticks + 1 });
            if is_timed && events.crushed {
                return Outcome::Inconclusive;
            }
            aloft = if walker.is_grounded() { 0.0 } else { aloft + dt };
            let is_still = walker.relative_velocity().length() < STILL && !walker.is_dashing();
            still = if is_still && (walker.is_grounded() || walker.wall().is_some()) {
                still + dt
            } else {
                0.0
            };
            let is_overdue = seconds > attempt.stop + 2.0 * LONGEST_FLIGHT;
            if (seconds >= attempt.stop && still > 3.0 * dt) || (is_overdue && walker.is_grounded())
            {
                return Outcome::Rests(self.footing(&walker, ticks + 1));
            }
            if aloft > LONGEST_FLIGHT || is_overdue || self.has_left(&walker) {
                break;
            }
        }
        Outcome::Lost
    }

    /// Creeps from `spot` toward `facing`, too slowly to be carried across anything, and lets go
    /// once it has `arrived`.
    pub(super) fn creep(
        &mut self,
        spot: Spot,
        facing: Vec3,
        arrived: fn(&WalkerEvents) -> bool,
    ) -> Attempt {
        /// In radii a second.
        const CREEP: f32 = 2.5;
        /// Long enough to get round a rim, in seconds.
        const LONGEST: f32 = 2.5;
        let pace = (CREEP * self.config.radius / self.config.speed).min(1.0);
        let creeping =
            Attempt { facing, pace, stop: LONGEST, ..Attempt::idle(spot.position, spot.up) };
        let mut stop = LONGEST;
        self.play(&creeping, |moment| {
            if arrived(&moment.events) {
                stop = stop.min(moment.seconds);
            }
        });
        Attempt { stop, ..creeping }
    }

    /// Points along the way that `attempt` goes, and how many seconds it lasts.
    pub(super) fn trail(&mut self, attempt: &Attempt) -> (Vec<Vec3>, f32) {
        let (mut points, mut seconds, gap) = (vec![attempt.feet], 0.0, self.config.radius);
        self.play(attempt, |moment| {
            let position = moment.walker.position();
            points.extend(
                points.last().filter(|last| last.distance(position) > gap).map(|_| position),
            );
            seconds = moment.seconds;
        });
        (points, seconds)
    }

    fn put_down(&mut self, attempt: &Attempt) -> Walker {
        // As it was when the tick before ended.
        let world = match attempt.tick.checked_sub(1) {
            Some(last) => {
                self.world.move_to(last);
                &self.world
            }
            None => &self.level.world,
        };
        let down = -attempt.up;
        let clings = self.config.up == Up::Surface && down != Vec3::ZERO;
        let gravity: &dyn Gravity = if clings { &down } else { world.fields() };
        let context = Context::new(world.bodies(), gravity, self.level.scene.dt());
        Walker::new(attempt.feet, attempt.facing, &self.config, &context)
    }

    fn footing(&self, walker: &Walker, ticks: u64) -> Footing {
        let body = walker.ground().map(|ground| ground.body);
        let back = self.level.motion_since_start(body, ticks).inverse();
        Footing { feet: back.point(walker.position()), up: back.vector(walker.up()), body }
    }

    /// Whether it is well outside the level, and both its velocity and gravity take it further.
    fn has_left(&self, walker: &Walker) -> bool {
        let (position, bounds) =
            (walker.position(), self.level.bounds.grown(2.0 * self.config.height));
        let out = position - position.max(bounds.min).min(bounds.max);
        out.dot(walker.velocity()) > 0.0 && out.dot(self.world.fields().at(position)) > 0.0
    }
}
