//! The camera for racers.

use anyup::camera::{self as core, ChaseConfig, View};
use bevy::prelude::*;

use crate::place::{Driven, release};
use crate::{AnyupQuery, Placement, RacerState, StableId};

/// Follows a [`Racer`](crate::Racer), from behind or from its cockpit. Put it beside a `Camera3d`.
/// It writes the `Transform`, and a perspective projection's field of view.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[require(Driven)]
#[component(on_remove = release::<()>)]
#[reflect(Component, Debug)]
pub struct ChaseCamera {
    /// The racer. The camera cuts when this changes, or when the racer is teleported.
    #[entities]
    pub target: Entity,
    /// Its mode, distance and lag.
    pub config: ChaseConfig,
    #[reflect(ignore)]
    shot: Option<Shot>,
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    of: StableId,
    entity: Entity,
    camera: core::ChaseCamera,
    view: View,
}

impl ChaseCamera {
    /// A camera behind `target`.
    pub fn new(target: Entity) -> Self {
        Self { target, config: default(), shot: None }
    }

    /// Sets [`config`](field@Self::config).
    #[must_use]
    pub fn with_config(self, config: ChaseConfig) -> Self {
        Self { config, ..self }
    }

    /// What it showed at the last tick.
    pub fn view(&self) -> Option<View> {
        self.shot.map(|shot| shot.view)
    }
}

pub(crate) fn chase(
    world: AnyupQuery,
    racers: Query<(&StableId, &RacerState, &Placement), Without<ChaseCamera>>,
    ids: Query<(Entity, &StableId), With<RacerState>>,
    mut cameras: Query<(&mut ChaseCamera, &mut Placement)>,
) {
    for (mut chase, placement) in &mut cameras {
        if let Some(shot) = chase.shot.filter(|shot| shot.entity == chase.target)
            && !ids.contains(shot.entity)
            && let Some(entity) = super::respawned(shot.of, ids.iter())
        {
            chase.target = entity;
        }
        let Ok((&of, state, target)) = racers.get(chase.target) else { continue };
        let (config, pose, velocity) = (chase.config, state.pose(), state.velocity());
        let running = chase.shot.filter(|shot| shot.of == of && !target.teleported());
        let mut camera = running
            .map_or_else(|| core::ChaseCamera::new(&config, pose, velocity), |shot| shot.camera);
        let view = camera.step(&config, pose, state.hull(), velocity, &world.context());
        chase.shot = Some(Shot { of, entity: chase.target, camera, view });
        super::show(view, running.is_none(), placement);
    }
}
