//! A walker's step.

use glam::Vec3;

use super::steer::Wish;
use super::{Walker, WalkerConfig, WalkerEvents, WalkerInput};
use crate::geometry::Capsule;
use crate::surface::{BodyId, Contact, Impact, Room};
use crate::{Context, Scratch};

/// One walker with all that it needs during one tick.
pub(super) struct Tick<'a> {
    pub(super) walker: &'a mut Walker,
    pub(super) config: &'a WalkerConfig,
    pub(super) context: &'a Context<'a>,
    pub(super) room: Room<'a>,
    pub(super) events: WalkerEvents,
    pub(super) wish: Wish,
    /// The unit normal of its ring.
    pub(super) ring: Option<Vec3>,
    /// The cosine of the steepest slope that it stands on.
    pub(super) least_level: f32,
    /// The velocity at which moving bodies push it along the ground.
    pub(super) shove: Vec3,
}

impl Walker {
    /// Moves it on by one tick, and says what happened.
    pub fn step(
        &mut self,
        config: &WalkerConfig,
        input: WalkerInput,
        context: &Context,
        scratch: &mut Scratch,
    ) -> WalkerEvents {
        if !context.advances() {
            return WalkerEvents::default();
        }
        self.last_center = self.center;
        self.attempt(config, context, scratch, |tick| {
            tick.ride();
            tick.climb_out_of_solids();
            tick.read(input);
            tick.crouch(input.crouch);
            tick.dash(input.dash);
            tick.jump(input.jump);
            tick.roll_over();
            tick.travel();
            tick.turn();
            tick.count_down();
        })
    }

    /// Does `work`, unless settings or a world that make no sense leave it with no finite state.
    #[inline]
    pub(super) fn attempt(
        &mut self,
        config: &WalkerConfig,
        context: &Context,
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Tick),
    ) -> WalkerEvents {
        let before = *self;
        let mut tick = Tick::new(self, config, context, scratch);
        work(&mut tick);
        let events = tick.events;
        if self.is_finite() {
            return events;
        }
        *self = Self { own: Vec3::ZERO, carried: Vec3::ZERO, ..before };
        WalkerEvents::default()
    }
}

pub(super) fn radius_of(config: &WalkerConfig) -> f32 {
    if config.radius.is_normal() { config.radius.abs() } else { WalkerConfig::default().radius }
}

impl<'a> Tick<'a> {
    #[inline]
    fn new(
        walker: &'a mut Walker,
        config: &'a WalkerConfig,
        context: &'a Context<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        /// A slope of exactly `max_slope` is walkable, whatever the rounding.
        const LENIENCE: f32 = 1e-4;
        /// No ground is steeper than this cosine, about 87°: a wall is never a floor.
        const STEEPEST: f32 = 0.05;
        walker.radius = radius_of(config);
        let ring = config.ring_normal();
        if ring.is_none() {
            walker.anchor = walker.center - walker.up() * walker.radius;
        }
        let end = Capsule::sphere(walker.center, walker.radius);
        Self {
            room: Room::new(context.surface, config.layers, end, ring, &mut scratch.shortlist),
            least_level: (libm::cosf(config.max_slope.to_radians()) - LENIENCE).max(STEEPEST),
            events: WalkerEvents::default(),
            wish: Wish::default(),
            shove: Vec3::ZERO,
            walker,
            config,
            context,
            ring,
        }
    }

    /// Runs or flies through the tick, in strides so short that it can follow a sharp edge round.
    fn travel(&mut self) {
        /// The longest stride, as a share of the radius.
        const LONGEST: f32 = 0.55;
        /// Beyond this many, strides grow longer. They are swept, so they still hit everything.
        const MOST: u32 = 64;
        let speed = self.walker.own.length().max(self.wish.speed);
        let strides = (speed * self.context.dt / (LONGEST * self.walker.radius)) as u32;
        let strides = strides.min(MOST - 1) + 1;
        let dt = self.context.dt / strides as f32;
        for _ in 0..strides {
            let mean = self.steer(dt);
            match self.walker.ground {
                Some(ground) => self.run(ground, mean * dt, dt),
                None => self.fly(mean, dt),
            }
        }
    }

    /// The unit up that it moves by, which in a ring lies in the ring.
    #[inline]
    pub(super) fn up(&self) -> Vec3 {
        self.room.in_ring(self.walker.up())
    }

    #[inline]
    pub(super) fn hull(&self) -> Capsule {
        self.walker.hull(self.config)
    }

    /// The velocity of the body of `contact`, where it is touched.
    pub(super) fn velocity_of(&self, contact: &Contact) -> Vec3 {
        self.body_velocity(contact.piece.id().body, contact.point)
    }

    pub(super) fn body_velocity(&self, body: BodyId, point: Vec3) -> Vec3 {
        match self.context.surface.motion(body) {
            Some(motion) if self.context.advances() => motion.velocity_at(point, self.context.dt),
            _ => Vec3::ZERO,
        }
    }

    /// Tells the game that it ran into `contact` at `speed`.
    pub(super) fn bump(&mut self, contact: &Contact, speed: f32) {
        /// What faces down by more than this cosine is a ceiling.
        const OVERHEAD: f32 = -0.7;
        let normal = contact.normal;
        let speed = speed.max(0.0);
        let bump = Impact { body: contact.piece.id().body, point: contact.point, normal, speed };
        if self.events.pushed.is_none_or(|hardest| speed > hardest.speed) {
            self.events.pushed = Some(bump);
        }
        if normal.dot(self.up()) < OVERHEAD && !self.walker.is_grounded() {
            self.events.hit_ceiling.get_or_insert(bump);
        } else {
            if self.walker.wall.is_none() {
                self.events.hit_wall.get_or_insert(bump);
            }
            self.walker.wall = Some(normal);
        }
    }
}
