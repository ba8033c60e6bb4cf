//! The camera for walkers.

use anyup::camera::{FollowConfig, FollowRig, Shot, View};
use anyup::frame::Frame;
use anyup::surface::{Except, Surface};
use bevy::prelude::*;

use super::{CameraTracking, Rig, Subject};
use crate::index::Index;
use crate::{Placement, Walker};

/// Follows a [`Walker`]: orbiting, in first person, side on or isometric. Put it beside a
/// `Camera3d`. It writes the `Transform`, and a perspective projection's field of view.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn play(mut camera: Single<&mut FollowCamera>, mut controls: Single<&mut WalkerControls>) {
///     let (left_stick, mouse) = (Vec2::Y, Vec2::new(0.5, 0.0));
///     camera.look(mouse.x, mouse.y);
///     controls.toward = camera.steer(left_stick);
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[require(Placement)]
#[reflect(Component, Debug)]
pub struct FollowCamera {
    /// The walker. The camera blends over when this changes, and cuts when the walker is teleported.
    #[entities]
    pub target: Entity,
    /// Its mode, distance and easing.
    pub config: FollowConfig,
    #[reflect(ignore)]
    rig: FollowRig,
    #[reflect(ignore)]
    tracking: CameraTracking,
}

impl FollowCamera {
    /// An orbiting camera behind `target`.
    pub fn new(target: Entity) -> Self {
        Self { target, config: default(), rig: default(), tracking: default() }
    }

    /// Sets [`config`](field@Self::config).
    #[must_use]
    pub fn with_config(self, config: FollowConfig) -> Self {
        Self { config, ..self }
    }

    /// Turns it to the right by `yaw` and upward by `pitch`, in degrees. That shows in this frame.
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        self.rig.look(yaw, pitch);
    }

    /// The way on the ground that a `stick` points on the screen, where +Y is up the screen, for
    /// [`WalkerInput::toward`](field@anyup::walker::WalkerInput::toward). It stays steady while the
    /// stick is held, also round to a planet's underside. Call it in every frame.
    pub fn steer(&mut self, stick: Vec2) -> Vec3 {
        self.rig.steer(stick)
    }

    /// The way that the player looks along the ground. In first person, pass its forward as
    /// [`WalkerInput::face`](field@anyup::walker::WalkerInput::face).
    pub fn heading(&self) -> Option<Frame> {
        self.rig.heading()
    }

    /// What it showed at the last tick.
    pub fn view(&self) -> Option<View> {
        self.rig.view()
    }
}

impl Rig for FollowCamera {
    type Subject = Walker;

    fn parts(&mut self) -> (&mut Entity, &mut CameraTracking) {
        (&mut self.target, &mut self.tracking)
    }

    fn has_shot(&self) -> bool {
        self.view().is_some()
    }

    fn step(
        &mut self,
        Subject { id, mover, state }: Subject<Walker>,
        index: &Index,
        dt: f32,
    ) -> Shot {
        let target = state.follow_target(mover, id.0, state.running.teleported());
        index.apart_from(id, dt, |context| self.rig.step(&self.config, target, context))
    }

    fn frame(&self, share: f32, surface: &dyn Surface) -> Option<View> {
        let (_, target) = self.tracking.known?;
        self.rig.frame(&self.config, share, &Except::new(surface, target))
    }

    fn forget_look(&mut self) {
        self.rig.forget_look();
    }
}
