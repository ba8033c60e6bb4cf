//! A walker's part in a tick.

use anyup::camera::{FollowCamera, FollowInput, Stick, View};
use anyup::glam::{Vec2, Vec3};
use anyup::nav::Agent;
use anyup::walker::{Walker, WalkerEvents, WalkerInput};
use anyup::{Context, Scratch};
use serde::{Deserialize, Serialize};

use super::Tick;
use crate::scene::{Action, Mover, WalkerSetup};

#[derive(Clone, Debug)]
pub(super) struct Walking {
    pub(super) setup: WalkerSetup,
    pub(super) state: WalkingState,
    /// As it was just before its last step.
    pub(super) before: Walker,
    pub(super) input: WalkerInput,
    pub(super) events: WalkerEvents,
    home: Vec3,
    target: Option<usize>,
    /// Whether its script steers by the camera, which must then run even if nobody watches.
    pub(super) needs_camera: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WalkingState {
    pub(super) walker: Walker,
    pub(super) agent: Agent,
    stick: Stick,
    camera: FollowCamera,
    pub(super) view: View,
}

impl Walking {
    pub(super) fn new(
        mover: &Mover,
        setup: &WalkerSetup,
        seed: u64,
        target: Option<usize>,
        context: &Context,
    ) -> Self {
        let walker = Walker::new(mover.position, mover.facing, &setup.config, context);
        let camera = FollowCamera::new(&setup.camera, walker.position(), walker.course());
        let height = walker.height(&setup.config);
        let view =
            { camera }.step(&setup.camera, FollowInput::default(), walker.pose(), height, context);
        Self {
            setup: setup.clone(),
            state: WalkingState {
                walker,
                agent: Agent::new(seed),
                stick: Stick::default(),
                camera,
                view,
            },
            before: walker,
            input: WalkerInput::default(),
            events: WalkerEvents::default(),
            home: mover.position,
            target,
            needs_camera: setup.script.changes().any(|(_, gamepad)| gamepad.stick != Vec2::ZERO),
        }
    }

    /// What its script or its errand asks for.
    pub(super) fn decide(&mut self, tick: &Tick) -> WalkerInput {
        let WalkingState { walker, agent, stick, view, .. } = &mut self.state;
        let gamepad = self.setup.script.controls(tick.number, tick.hz);
        let Some(errand) = &self.setup.errand else {
            return gamepad.walker_input(stick, *view, walker.up());
        };
        let task = errand.task(self.target.map_or(self.home, |target| tick.positions[target]));
        gamepad.beside(agent.steer(task, walker, &self.setup.config, tick.navigator, &tick.context))
    }

    pub(super) fn step(
        &mut self,
        input: WalkerInput,
        actions: &[Action],
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let (walker, config) = (&mut self.state.walker, &self.setup.config);
        actions.iter().for_each(|action| action.on_walker(walker, config, context));
        (self.before, self.input) = (*walker, input);
        self.events = walker.step(config, input, context, scratch);
    }

    pub(super) fn film(&mut self, tick: u64, hz: f64, context: &Context) {
        let WalkingState { walker, camera, view, .. } = &mut self.state;
        let look = self.setup.script.controls(tick, hz).camera_input(context.dt);
        *view = camera.step(
            &self.setup.camera,
            look,
            walker.pose(),
            walker.height(&self.setup.config),
            context,
        );
    }
}
