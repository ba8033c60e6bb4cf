//! A mover's state, with what is known of its last step.

use glam::Vec3;

use super::Mover;
use crate::crowd::Solid;
use crate::frame::Pose;
use crate::geometry::Capsule;
use crate::grass::Bender;
use crate::surface::{Body, Layers, Shape};
use crate::world::{Action, Id};
use crate::{Context, Scratch};

/// The state of a walker, a racer or a prop, with its state before its last step, and the input
/// and the events of that step. The later stages of a tick read these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Running<M: Mover> {
    /// Its state.
    pub now: M,
    /// As it was just before its last step.
    before: M,
    input: M::Input,
    events: M::Events,
    pub(crate) swing: Vec3,
    teleported: bool,
    /// Whether it was teleported since its last step, which the next tick must still know.
    pub(crate) arriving: bool,
}

/// A mover's capsule and how far that moved in a tick, for triggers and queries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweptCapsule {
    /// The mover.
    pub id: Id,
    /// Where it is at the tick's end.
    pub capsule: Capsule,
    /// How far it moved to get there.
    pub travel: Vec3,
    /// The layers that it is in.
    pub layers: Layers,
    /// Whether it takes pickups and reaches goals.
    pub collects: bool,
}

impl SweptCapsule {
    /// Something on every layer that moved by `travel` to `capsule`, and collects nothing.
    pub const fn new(id: Id, capsule: Capsule, travel: Vec3) -> Self {
        Self { id, capsule, travel, layers: Layers::ALL, collects: false }
    }

    /// It as a body, for queries.
    pub fn body(&self) -> Body {
        Body::new(Shape::capsule(self.capsule), Pose::IDENTITY).with_layers(self.layers)
    }
}

impl<M: Mover> From<M> for Running<M> {
    fn from(now: M) -> Self {
        let (input, events) = Default::default();
        Self {
            now,
            before: now,
            input,
            events,
            swing: Vec3::ZERO,
            teleported: false,
            arriving: false,
        }
    }
}

impl<M: Mover> Running<M> {
    /// Takes one step.
    pub fn step(
        &mut self,
        config: &M::Config,
        input: M::Input,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        (self.before, self.input) = (self.now, input);
        self.teleported = std::mem::take(&mut self.arriving);
        self.events = self.now.step(config, input, context, scratch);
        self.swing = self.now.swing(&self.before, config, context.dt);
    }

    /// Takes the place of [`step`](Self::step) while it is paused: it does not move, and has no events.
    pub fn rest(&mut self) {
        *self = Self { teleported: self.arriving, ..self.now.into() };
    }

    /// Puts it at `pose`, at rest. It touches nothing on the way, and its camera cuts.
    pub fn teleport(&mut self, pose: Pose, config: &M::Config, context: &Context) {
        self.now.teleport(pose, config, context);
        self.arrive();
    }

    /// Marks it as [`teleported`](Self::teleported), now and through its next step. Call it after
    /// you have moved [`now`](Self::now) yourself.
    pub fn arrive(&mut self) {
        self.mark_teleported();
        self.arriving = true;
    }

    /// Marks it as teleported until its next step begins.
    pub(super) fn mark_teleported(&mut self) {
        (self.before, self.swing, self.teleported) = (self.now, Vec3::ZERO, true);
    }

    /// Does `action` to it, just before its step. A cut is made later, by [`Action::cut`].
    pub fn act(&mut self, action: Action, config: &M::Config, context: &Context) {
        match action {
            Action::Launch(velocity) => self.now.launch(velocity),
            Action::KnockBack { velocity, seconds } => self.now.knock_back(velocity, seconds),
            Action::Velocity(velocity) => self.now.set_velocity(velocity),
            Action::Teleport(position) => {
                self.teleport(Pose { position, ..self.now.pose() }, config, context)
            }
            Action::Shove(change) => self.now.add_velocity(change),
            Action::Bounce(velocity) => self.now.bounce(velocity),
            Action::Accelerate(acceleration) => self.now.add_acceleration(acceleration, context.dt),
            Action::Drift(velocity) => self.now.add_drift(velocity),
            Action::Cut { .. } => {}
        }
    }

    /// As it was just before its last step.
    pub fn before(&self) -> &M {
        &self.before
    }

    /// Where to draw it, a `share` (0 to 1) of the way through its last step.
    pub fn drawn_pose(&self, share: f32) -> Pose {
        match self.teleported || share >= 1.0 {
            true => self.now.drawn_pose(),
            false => self.before.drawn_pose().blend(self.now.drawn_pose(), share.max(0.0)),
        }
    }

    /// What it was asked in its last step.
    pub fn input(&self) -> M::Input {
        self.input
    }

    /// What happened in its last step.
    pub fn events(&self) -> M::Events {
        self.events
    }

    /// Whether it was teleported or respawned in the last tick or since. Draw it with no easing.
    pub fn teleported(&self) -> bool {
        self.teleported
    }

    /// The velocity of its position, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.now.velocity() + self.swing
    }

    /// What [`Parting`](super::Parting) needs of it, if it is solid.
    #[inline]
    pub fn solid(&self, id: Id, config: &M::Config) -> Option<Solid> {
        self.now.solid(config).map(|solid| Solid { id: Some(id), ..solid })
    }

    /// What it does to grass in a tick of `dt` seconds.
    pub fn bender(&self, config: &M::Config, dt: f32) -> Option<Bender> {
        self.now.bender(config, &self.before, dt)
    }

    /// Its capsule and how far that moved in this tick. The caller sets
    /// [`collects`](SweptCapsule::collects).
    pub fn swept_capsule(&self, id: Id, config: &M::Config) -> SweptCapsule {
        let capsule = self.now.capsule(config);
        let travel = capsule.start - self.before.capsule(config).start;
        SweptCapsule { layers: M::in_layers(config), ..SweptCapsule::new(id, capsule, travel) }
    }
}
