//! A walker's part in a tick.

use anyup::glam::Vec3;
use anyup::nav::Agent;
use anyup::walker::{Walker, WalkerEvents, WalkerInput};
use anyup::{Context, Scratch};
use serde::{Deserialize, Serialize};

use super::Tick;
use crate::scene::{Action, Mover, Viewpoint, WalkerSetup};

#[derive(Clone, Debug)]
pub(super) struct Walking {
    pub(super) setup: WalkerSetup,
    pub(super) state: WalkingState,
    /// As it was just before its last step.
    pub(super) before: Walker,
    pub(super) input: WalkerInput,
    pub(super) events: WalkerEvents,
    /// How fast its feet swung about its centre in its last step, if that was in the air.
    pub(super) swing: Vec3,
    home: Vec3,
    target: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WalkingState {
    pub(super) walker: Walker,
    pub(super) agent: Agent,
    pub(super) viewpoint: Viewpoint,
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
        Self {
            setup: setup.clone(),
            state: WalkingState {
                walker,
                agent: Agent::new(seed),
                viewpoint: Viewpoint::new(setup, &walker, context),
            },
            before: walker,
            input: WalkerInput::default(),
            events: WalkerEvents::default(),
            swing: Vec3::ZERO,
            home: mover.position,
            target,
        }
    }

    /// What its script or its errand asks for.
    pub(super) fn decide(&mut self, tick: &Tick) -> WalkerInput {
        let WalkingState { walker, agent, viewpoint } = &mut self.state;
        let gamepad = self.setup.script.controls(tick.number, tick.hz);
        let Some(errand) = &self.setup.errand else {
            return viewpoint.input(gamepad, walker);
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
        self.swing = match walker.is_grounded() {
            true => Vec3::ZERO,
            false => {
                (self.before.frame().up() - walker.frame().up()) * (config.radius / context.dt)
            }
        };
    }

    pub(super) fn film(&mut self, tick: u64, hz: f64, context: &Context) {
        let (WalkingState { walker, viewpoint, .. }, setup) = (&mut self.state, &self.setup);
        viewpoint.film(setup, setup.script.controls(tick, hz), walker, &setup.config, context);
    }
}
