//! The camera for racers.

use anyup::camera::{ChaseConfig, ChaseRig, Shot, View};
use anyup::surface::Surface;
use bevy::prelude::*;

use super::{CameraTracking, Rig, Subject};
use crate::index::Index;
use crate::{Placement, Racer};

/// Follows a [`Racer`], from behind or from its cockpit. Put it beside a `Camera3d`. It writes the
/// `Transform`, and a perspective projection's field of view.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[require(Placement)]
#[reflect(Component, Debug)]
pub struct ChaseCamera {
    /// The racer. The camera blends over when this changes, and cuts when the racer is teleported.
    #[entities]
    pub target: Entity,
    /// Its mode, distance and lag.
    pub config: ChaseConfig,
    #[reflect(ignore)]
    rig: ChaseRig,
    #[reflect(ignore)]
    tracking: CameraTracking,
}

impl ChaseCamera {
    /// A camera behind `target`.
    pub fn new(target: Entity) -> Self {
        Self { target, config: default(), rig: default(), tracking: default() }
    }

    /// Sets [`config`](field@Self::config).
    #[must_use]
    pub fn with_config(self, config: ChaseConfig) -> Self {
        Self { config, ..self }
    }

    /// What it showed at the last tick.
    pub fn view(&self) -> Option<View> {
        self.rig.view()
    }
}

impl Rig for ChaseCamera {
    type Subject = Racer;

    fn parts(&mut self) -> (&mut Entity, &mut CameraTracking) {
        (&mut self.target, &mut self.tracking)
    }

    fn has_shot(&self) -> bool {
        self.view().is_some()
    }

    fn step(&mut self, Subject { id, state, .. }: Subject<Racer>, index: &Index, dt: f32) -> Shot {
        let target = state.chase_target(id.0, state.running.teleported());
        index.apart_from(id, dt, |context| self.rig.step(&self.config, target, context))
    }

    fn frame(&self, share: f32, _: &dyn Surface) -> Option<View> {
        self.rig.frame(share)
    }
}
