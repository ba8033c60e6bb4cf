//! The camera that a script's stick is relative to, whether or not anyone looks through it.

use anyup::Context;
use anyup::camera::{FollowCamera, FollowInput, Stick, View};
use anyup::glam::Vec2;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use serde::{Deserialize, Serialize};

use super::{Gamepad, WalkerSetup};

/// A scripted walker's camera and stick, for the runner and the Bevy plugin alike.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    stick: Stick,
    camera: FollowCamera,
    view: View,
    steers: bool,
}

impl Viewpoint {
    /// The camera of a `walker` at its start.
    pub fn new(setup: &WalkerSetup, walker: &Walker, context: &Context) -> Self {
        let (config, height) = (&setup.camera, walker.height(&setup.config));
        let camera = FollowCamera::new(config, walker.position(), walker.course());
        let view = { camera }.step(config, FollowInput::default(), walker.pose(), height, context);
        let steers = setup.script.changes().any(|(_, gamepad)| gamepad.stick != Vec2::ZERO);
        Self { stick: Stick::default(), camera, view, steers }
    }

    /// Whether its script steers by it, so that it must run even if nobody watches.
    pub fn steers(&self) -> bool {
        self.steers
    }

    /// What it shows.
    pub fn view(&self) -> View {
        self.view
    }

    /// The input that `gamepad` gives to `walker`.
    pub fn input(&mut self, gamepad: Gamepad, walker: &Walker) -> WalkerInput {
        let pushed = self.stick.steer(gamepad.stick, self.view, walker.up());
        gamepad.input.with_toward(gamepad.input.toward + pushed)
    }

    /// Follows a `walker` that has stepped.
    pub fn film(
        &mut self,
        setup: &WalkerSetup,
        gamepad: Gamepad,
        walker: &Walker,
        config: &WalkerConfig,
        context: &Context,
    ) {
        let (look, height) = (gamepad.camera_input(context.dt), walker.height(config));
        self.view = self.camera.step(&setup.camera, look, walker.pose(), height, context);
    }
}
