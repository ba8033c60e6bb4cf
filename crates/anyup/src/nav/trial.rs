//! Trying a move with the real walker, so that the graph holds no rule of movement of its own.

use glam::Vec3;

use super::leap::{Leap, Leaping};
use super::mark::Mark;
use crate::frame::Motion;

use crate::geometry::Aabb;
use crate::gravity::Gravity;
use crate::surface::{BodyId, Layers, Piece, Surface};
use crate::walker::{Walker, WalkerConfig, WalkerInput};
use crate::{Context, Scratch};

/// The tick of a trial, in seconds. A walker moves alike at any rate, so this is a coarse one.
pub(super) const TICK: f32 = 1.0 / 30.0;

/// A flight that lasts longer, in seconds, counts as lost.
pub(super) const LONGEST_FLIGHT: f32 = 8.0;

/// For how long after a landing the walker is watched at most, in seconds.
const LONGEST_STOP: f32 = 1.0;

/// How far a brisk walker goes in a step, in radii. It would split a longer step in two.
const STRIDE: f32 = 0.54;

/// A place for trials, where no body moves.
pub(super) struct Trial<'a> {
    pub(super) surface: Frozen<'a>,
    pub(super) gravity: &'a dyn Gravity,
    pub(super) config: WalkerConfig,
    pub(super) scratch: &'a mut Scratch,
    /// The tick of a leap, in seconds.
    pub(super) tick: f32,
    /// A walker that falls out of these is lost.
    pub(super) bounds: Aabb,
}

/// The end of a leap that came down on its feet.
#[derive(Clone, Copy)]
pub(super) struct Touchdown {
    pub(super) walker: Walker,
    pub(super) seconds: f32,
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        surface: &'a dyn Surface,
        gravity: &'a dyn Gravity,
        config: WalkerConfig,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self {
            surface: Frozen(surface),
            gravity,
            config,
            scratch,
            tick: TICK,
            bounds: Aabb::EVERYTHING,
        }
    }

    /// A walker at rest on the ground at or beside `mark`, if one can stand there. It is put
    /// down along the mark's up, which for a wall-walker is not gravity's.
    pub(super) fn stand(&mut self, mark: Mark) -> Option<Walker> {
        /// Long enough to come down from where it was pushed out to.
        const MOST_TICKS: usize = 6;
        let context = Context::new(&self.surface, self.gravity, TICK);
        let down = -mark.up;
        let placing = Context::new(&self.surface, &down, TICK);
        let mut walker = Walker::new(mark.point, Vec3::ZERO, &self.config, &placing);
        for _ in 0..MOST_TICKS {
            walker.step(&self.config, WalkerInput::default(), &context, self.scratch);
            if walker.is_grounded() {
                return Some(walker);
            }
        }
        None
    }

    /// The seconds that a [`stride`](Self::stride) stands for.
    pub(super) fn stride_seconds(&self) -> f32 {
        STRIDE * self.config.radius / self.config.speed.max(f32::MIN_POSITIVE)
    }

    /// One long step, taken at once at the speed asked.
    pub(super) fn stride(&mut self, walker: &mut Walker, input: WalkerInput) {
        let context = Context::new(&self.surface, self.gravity, self.stride_seconds());
        let brisk = WalkerConfig { acceleration_seconds: 0.0, braking_seconds: 0.0, ..self.config };
        walker.step(&brisk, input, &context, self.scratch);
    }

    /// Where `walker` ends if it gets to `goal` without leaving the ground.
    pub(super) fn walk(&mut self, mut walker: Walker, goal: Mark) -> Option<Walker> {
        /// A step that gains less than this share of a stride is against a wall.
        const STALLED: f32 = 0.1;
        let radius = self.config.radius;
        let stride = STRIDE * radius;
        let mut left = Mark::of(&walker).gap_to(goal, radius);
        while left > 0.7 * stride {
            let way = Mark::of(&walker).way_to(goal, radius).normalize_or_zero();
            let input = WalkerInput::default().with_toward(way * (left / stride).min(1.0));
            self.stride(&mut walker, input);
            let before = std::mem::replace(&mut left, Mark::of(&walker).gap_to(goal, radius));
            let gains = before - left > STALLED * stride;
            if !walker.is_grounded() || !gains {
                return None;
            }
        }
        Some(walker)
    }

    /// Where `walker` comes down and stops if it makes `leap` from where it is.
    pub(super) fn leap(&mut self, mut walker: Walker, leap: Leap) -> Option<Touchdown> {
        let context = Context::new(&self.surface, self.gravity, self.tick);
        let mut leaping = Leaping::default();
        while let Some(input) = leaping.input(leap, &walker, &self.config, self.tick) {
            walker.step(&self.config, input, &context, self.scratch);
            if self.is_lost(&walker) {
                return None;
            }
        }
        // It must also be able to stop there, which rules out a graze of an edge.
        let stopping = self.config.braking_seconds.min(LONGEST_STOP) + 2.0 * TICK;
        for _ in 0..(stopping / self.tick) as u32 {
            walker.ground()?;
            walker.step(&self.config, WalkerInput::default(), &context, self.scratch);
        }
        walker.is_grounded().then_some(Touchdown { walker, seconds: leaping.seconds() })
    }

    /// Whether it is out of bounds, and both its velocity and gravity take it further.
    fn is_lost(&self, walker: &Walker) -> bool {
        let position = walker.position();
        let out = position - position.max(self.bounds.min).min(self.bounds.max);
        let leaves = |axis: usize| out[axis] * walker.velocity()[axis] > 0.0;
        (0..3).any(leaves) && out.dot(self.gravity.at(position)) > 0.0
    }
}

/// A surface whose bodies stay where they are now.
pub(super) struct Frozen<'a>(pub(super) &'a dyn Surface);

impl Surface for Frozen<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.pieces(bounds, layers, visit);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.0.motion(body).map(|motion| Motion::still(motion.now))
    }
}
