//! Gives an engine a collider for ground that has none, so that its bodies do not fall through.

use anyup::frame::Motion;
use anyup::geometry::Capsule;
use anyup::surface::{Layers, Shape};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::ground::Triangles;
use crate::place::transform_at;
use crate::{GroundShape, GroundTerrain, Placement};

/// Beside a [`Ground`](crate::Ground): makes that solid to a physics engine's bodies too. The
/// ground of a level or a scene has it already.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug)]
pub struct StopsBodies;

/// On a collider that an adapter has made: the ground that it stands for.
#[derive(Component, Debug)]
#[relationship(relationship_target = HasTwins)]
pub struct TwinOf(pub Entity);

/// The colliders that stand for this ground, which are despawned with it.
#[derive(Component, Debug)]
#[relationship_target(relationship = TwinOf, linked_spawn)]
pub struct HasTwins(Vec<Entity>);

/// What the twins of an entity were made from.
#[derive(Component)]
struct Twinned {
    shape: GroundShape,
    moves: bool,
}

/// The shape of one collider, in the frame of its ground.
#[derive(Debug)]
pub enum TwinPart {
    /// A capsule or, with one point for both ends, a sphere.
    Round(Capsule),
    /// Triangles that share no vertices.
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
}

type Stopping<'a> = (
    (Entity, &'a GroundShape, &'a Placement, Option<&'a GroundTerrain>),
    (Option<&'a Twinned>, Option<&'a HasTwins>),
);
type Edited = (
    With<StopsBodies>,
    Or<(Changed<GroundShape>, Changed<Placement>, Changed<GroundTerrain>, Without<Twinned>)>,
);
type Gone = (
    With<Twinned>,
    Or<(Without<StopsBodies>, Without<GroundShape>, With<Disabled>)>,
    Allow<Disabled>,
);

/// Keeps an engine's colliders in step with the ground that [`StopsBodies`].
#[derive(SystemParam)]
pub struct Twins<'w, 's> {
    commands: Commands<'w, 's>,
    edited: Query<'w, 's, Stopping<'static>, Edited>,
    gone: Query<'w, 's, Entity, Gone>,
    /// The ground that moved in the last tick, and may have stopped with no change to show it.
    moving: Local<'s, Vec<Entity>>,
    all: Query<'w, 's, Stopping<'static>>,
}

impl Twins<'_, '_> {
    /// Call it after each tick. `build` makes a fixed body with a collider on some layers, at the
    /// entity's `Transform`. `drive` makes one kinematic, and has it make a motion in the next step.
    pub fn update(
        &mut self,
        mut build: impl FnMut(&mut EntityCommands, TwinPart, Layers),
        mut drive: impl FnMut(&mut EntityCommands, Motion),
    ) {
        for ground in &self.gone {
            self.commands.entity(ground).despawn_related::<HasTwins>().remove::<Twinned>();
        }
        let mut stirred = std::mem::take(&mut *self.moving);
        stirred.extend(self.edited.iter().map(|((ground, ..), _)| ground));
        stirred.sort_unstable();
        stirred.dedup();
        for ((ground, shape, placement, terrain), (old, twins)) in self.all.iter_many(stirred) {
            let is_water = terrain.is_some_and(|terrain| terrain.water);
            let shape = shape.on(if is_water { Layers::NONE } else { shape.layers() });
            let Motion { before, now } = placement.motion();
            let moves = before != now;
            let next = if moves { now.pose(before.inverse().pose(now)) } else { now };
            self.moving.extend(moves.then_some(ground));
            match old.filter(|old| old.shape == shape) {
                Some(old) if moves || old.moves || placement.teleported() => {
                    for twin in twins.into_iter().flat_map(|twins| twins.iter()) {
                        drive(&mut self.commands.entity(twin), Motion::new(now, next));
                    }
                }
                Some(_) => continue,
                None => {
                    self.commands.entity(ground).despawn_related::<HasTwins>();
                    let solid = shape.shapes().iter().filter(|_| shape.layers() != Layers::NONE);
                    for part in solid {
                        let place = (transform_at(now), GlobalTransform::from(transform_at(now)));
                        let mut twin = self.commands.spawn((TwinOf(ground), place));
                        build(&mut twin, TwinPart::of(part), shape.layers());
                    }
                }
            }
            self.commands.entity(ground).insert(Twinned { shape, moves });
        }
    }
}

impl TwinPart {
    fn of(shape: &Shape) -> Self {
        shape.as_capsule().map(Self::Round).unwrap_or_else(|| {
            let corners = shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles());
            let Triangles { positions, indices } = Triangles::from_corners(corners);
            Self::Mesh(positions, indices)
        })
    }
}
