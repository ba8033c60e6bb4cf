//! The motor under a walker's moves. It sweeps, slides, steps, snaps and stands up, in any gravity.
//!
//! It knows no move. Walking, climbing and swimming are modes that are built on this API, and a
//! game's own mode is built in the same way: it sets a velocity, and asks the [`Motor`] to move.
//!
//! ```
//! use anyup::motor::Stride;
//! use anyup::walker::{Mode, Walker, WalkerConfig, WalkerInput};
//! use anyup::{Context, Scratch, glam::Vec3, surface::Bodies};
//!
//! let (sky, gravity) = (Bodies::default(), Vec3::NEG_Y * 9.81);
//! let context = Context::new(&sky, &gravity, 1.0 / 60.0);
//! let (config, mut scratch) = (WalkerConfig::default(), Scratch::default());
//! let mut fox = Walker::new(Vec3::ZERO, Vec3::NEG_Z, &config, &context);
//!
//! // A jet pack, for one second.
//! fox.set_mode(Mode::Own(0));
//! for _ in 0..60 {
//!     fox.step(&config, WalkerInput::default(), &context, &mut scratch);
//!     fox.drive(&config, &context, &mut scratch, |motor| {
//!         motor.set_own_velocity(motor.up() * 3.0);
//!         motor.travel(Stride::default().with_gravity_scale(0.0));
//!     });
//! }
//! assert!(fox.position().distance(Vec3::Y * 3.0) < 1e-3);
//! ```

mod air;
mod buried;
mod checkpoint;
mod config;
mod contact;
mod escape;
mod footing;
mod hint;
mod lean;
mod open;
mod overlap;
mod overrun;
mod place;
mod posture;
mod push;
mod query;
mod reference;
mod rest;
mod resume;
mod ride;
mod ring;
mod run;
mod scramble;
mod shove;
mod snap;
mod solid;
mod squeeze;
mod stairs;
mod start;
mod state;
#[cfg(feature = "serde")]
pub(crate) mod stored;
mod travel;

pub use checkpoint::Checkpoint;
pub use config::{MotorConfig, Stride, Up};
pub use contact::{Ground, Hold, MotorEvents};
pub use state::MotorState;

use glam::Vec3;

use crate::geometry::Capsule;
use crate::surface::Room;
use crate::{Context, Scratch};

/// Moves one capsule through the world. Every move is swept, so none passes through a face.
///
/// Get one from [`Walker::drive`](crate::walker::Walker::drive) or [`MotorState::drive`]. All that
/// it remembers is in its [`state`](Self::state), so a tick's calls may be spread over many motors.
pub struct Motor<'a> {
    state: &'a mut MotorState,
    config: &'a MotorConfig,
    context: &'a Context<'a>,
    /// Answers its sweeps and rays, and holds its latest contacts.
    room: Room<'a>,
    events: MotorEvents,
    /// The unit normal of its ring.
    ring: Option<Vec3>,
    /// The cosine of the steepest slope that it stands on.
    min_ground_cosine: f32,
    /// The velocity at which moving bodies push it along the ground.
    shove: Vec3,
    /// Where its centre was before the last slide.
    slid_from: Vec3,
}

impl MotorState {
    /// Lends `work` a motor that moves it. If nonsense in the settings, the world or the calls
    /// leaves it with no finite state, it stays where it was, at rest.
    #[inline]
    pub fn drive<R>(
        &mut self,
        config: &MotorConfig,
        context: &Context,
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Motor) -> R,
    ) -> R {
        self.wake();
        let before = *self;
        let result = work(&mut Motor::new(self, config, context, scratch));
        if !self.is_finite() {
            *self = before;
            (self.own_velocity, self.platform_velocity) = (Vec3::ZERO, Vec3::ZERO);
            self.clear_pushes();
        }
        result
    }
}

impl<'a> Motor<'a> {
    #[inline(always)]
    fn new(
        state: &'a mut MotorState,
        config: &'a MotorConfig,
        context: &'a Context<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let (ring, end) =
            (config.ring_normal(), Capsule::sphere(state.center, config.full_radius()));
        state.radius = end.radius * state.squash;
        if ring.is_none() {
            state.anchor = state.center - state.up() * state.radius;
        }
        if std::mem::take(&mut state.is_between_ticks) {
            state.last_center = state.center;
        }
        let mut motor = Self {
            room: Room::new(context.surface, config.layers, end, ring, &mut scratch.shortlist),
            min_ground_cosine: config.min_ground_cosine(),
            events: MotorEvents::default(),
            shove: Vec3::ZERO,
            slid_from: state.center,
            state,
            config,
            context,
            ring,
        };
        motor.update_one_way_filter();
        if let Some(perch) = motor.state.perch {
            motor.room.set_extra_piece(Some(perch.piece()));
        }
        motor
    }

    /// Where it is and how it moves.
    #[inline]
    pub fn state(&self) -> &MotorState {
        self.state
    }

    /// Its size and what it can walk on.
    #[inline]
    pub fn config(&self) -> &'a MotorConfig {
        self.config
    }

    /// The world that it moves in, and the length of the tick.
    #[inline]
    pub fn context(&self) -> &'a Context<'a> {
        self.context
    }

    /// What has happened since this motor was lent.
    #[inline]
    pub fn events(&self) -> MotorEvents {
        let has_numbers = self.events.landed.is_some() || self.events.pushed.is_some();
        if has_numbers && !self.state.is_finite() { MotorEvents::default() } else { self.events }
    }

    /// The unit up that it moves by. In a ring, that lies in the ring.
    #[inline(always)]
    pub fn up(&self) -> Vec3 {
        self.room.in_ring(self.state.up())
    }

    /// The gravity that acts on it, in m/s². In a ring, that lies in the ring.
    #[inline]
    pub fn gravity(&self) -> Vec3 {
        self.along_ring(self.state.pull)
    }

    /// The part of `vector` that it can move along.
    #[inline]
    fn along_ring(&self, vector: Vec3) -> Vec3 {
        self.ring.map_or(vector, |ring| vector.reject_from_normalized(ring))
    }

    /// The capsule that is kept out of the surface.
    #[inline(always)]
    fn hull(&self) -> Capsule {
        self.state.hull(self.config)
    }

    /// A ball round its centre that is clear even while the hull overlaps something. A correction
    /// sweeps this, so that the centre never crosses a face.
    #[inline]
    fn core(&self) -> Capsule {
        Capsule::sphere(self.state.center, 0.5 * self.state.radius)
    }

    /// Tells the room which side of one-way ground is its top, and which of it is underfoot.
    #[inline(always)]
    fn update_one_way_filter(&mut self) {
        let state = &*self.state;
        let up = if state.pull == Vec3::ZERO { state.up() } else { -state.pull };
        self.room.pass_one_way(up, state.ground.map(|ground| ground.body));
    }
}
