//! Tells each lawn which bodies are round it.

use anyup::frame::Pose;
use anyup::surface::BodyId;
use anyup::world::stage::{GrassStage, LawnRelation};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{GrassBender, GrassState};
use crate::changes::Changes;
use crate::index::Index;
use crate::{GroundShape, Placement};

/// The bodies that grass knows of.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    index: Res<'w, Index>,
    benders: Query<'w, 's, (), With<GrassBender>>,
}

impl Surroundings<'_, '_> {
    pub(super) fn with_garden<T>(&self, work: impl FnOnce(GrassStage) -> T) -> T {
        let is_loose =
            |body: BodyId| self.index.entity(body).is_some_and(|it| self.benders.contains(it));
        work(GrassStage { bodies: &self.index.bodies, is_loose: &is_loose })
    }
}

/// Where each body and lawn rested at the last survey, or `None` if it was moving.
#[derive(Resource, Default)]
pub(super) struct Layout {
    rests: EntityHashMap<Option<Pose>>,
    /// How many of those were left when the despawned ones were last dropped.
    kept: usize,
    bodies: usize,
    lawns: usize,
}

type BodyOrLawn = Or<(With<GroundShape>, With<GrassState>)>;

pub(super) fn survey(
    around: Surroundings,
    mut layout: ResMut<Layout>,
    (reshaped, moved): (Changes<GroundShape>, Changes<Placement, BodyOrLawn>),
    mut stirred: Local<Vec<Entity>>,
    placements: Query<&Placement>,
    sown: Query<(), With<GrassState>>,
    mut lawns: Query<(Entity, &mut GrassState, &Placement)>,
) {
    let bodies = around.index.bodies.iter().len();
    reshaped.find(&mut *stirred);
    let mut has_changed =
        std::mem::replace(&mut layout.bodies, bodies) != bodies || !stirred.is_empty();
    let count = sown.iter().count();
    has_changed |= std::mem::replace(&mut layout.lawns, count) != count;
    moved.find(&mut *stirred);
    for entity in stirred.drain(..) {
        let Ok(placement) = placements.get(entity) else { continue };
        let rest = (!placement.is_moving()).then(|| placement.pose());
        has_changed |= layout.rests.insert(entity, rest) != Some(rest);
    }
    if layout.rests.len() > 2 * layout.kept {
        layout.rests.retain(|&entity, _| placements.contains(entity));
        layout.kept = layout.rests.len();
    }
    for (entity, mut lawn, own) in &mut lawns {
        lawn.set_pose(own.pose());
        if std::mem::replace(&mut lawn.is_surveyed, true) && !has_changed {
            continue;
        }
        let seat = |body: BodyId| {
            let other = around.index.entity(body)?;
            let placement = placements.get(other).ok()?;
            let (lawn, body) = (own.motion(), placement.motion());
            let poses = [[lawn.now, body.now], [lawn.before, body.before]];
            let is_in_step = own.is_moving() == placement.is_moving();
            let judged = || is_in_step.then(|| LawnRelation::from_poses(poses.into_iter()));
            let seat = (other == entity).then_some(LawnRelation::Own).or_else(judged)?;
            Some(seat.with_grass(sown.contains(other)))
        };
        around.with_garden(|it| {
            it.survey(&mut lawn, |body, _| seat(body).unwrap_or(LawnRelation::Moving))
        });
    }
}
