//! Gives an engine a collider for ground that has none, so that its bodies do not fall through.

use anyup::frame::Motion;
use anyup::geometry::{Aabb, Capsule};
use anyup::surface::{Layers, Shape};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::ground::Triangles;
use crate::place::transform_at;
use crate::work::Work;
use crate::{GroundShape, GroundTerrain, Lockstep, Placement};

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

/// The twins that are being made for `shape`, each as a bundle `B` of the engine's.
#[derive(Component)]
struct Building<B: Bundle> {
    shape: GroundShape,
    work: Work<Vec<B>>,
}

/// On ground that has no twins until those that are being made are ready: its bounds, in its own frame.
#[derive(Component)]
pub(super) struct Unbuilt(pub(super) Aabb);

/// The shape of one collider, in the frame of its ground.
#[derive(Debug)]
pub enum TwinPart {
    /// A capsule or, with one point for both ends, a sphere.
    Round(Capsule),
    /// Triangles that share no vertices.
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
}

type SolidGround<'a> = (
    (Entity, &'a GroundShape, &'a Placement, Option<&'a GroundTerrain>),
    (Option<&'a Twinned>, Option<&'a HasTwins>),
);
type Edited = (
    With<StopsBodies>,
    Or<(Changed<GroundShape>, Changed<Placement>, Changed<GroundTerrain>, Without<Twinned>)>,
);
type Gone = (
    Or<(With<Twinned>, With<Unbuilt>)>,
    Or<(Without<StopsBodies>, Without<GroundShape>, With<Disabled>)>,
    Allow<Disabled>,
);

/// Keeps an engine's colliders in step with the ground that [`StopsBodies`]. Each is a bundle `B`.
///
/// Large ones are made in a task. Until they are ready the old ones stay or, if there are none,
/// [`BodyGravity::on`](super::BodyGravity::on) has the bodies near that ground wait.
#[derive(SystemParam)]
pub struct Twins<'w, 's, B: Bundle> {
    commands: Commands<'w, 's>,
    lockstep: Res<'w, Lockstep>,
    edited: Query<'w, 's, SolidGround<'static>, Edited>,
    gone: Query<'w, 's, Entity, Gone>,
    /// The ground to look at again, though no change shows: it may have stopped, or got its twins.
    unsettled: Local<'s, Vec<Entity>>,
    all: Query<'w, 's, SolidGround<'static>, With<StopsBodies>>,
    building: Query<'w, 's, &'static mut Building<B>>,
}

impl<B: Bundle> Twins<'_, '_, B> {
    /// Call it after each tick. `build` makes a fixed body with a collider on some layers, and may
    /// run on another thread. `drive` makes one kinematic, and has it make a motion in the next step.
    pub fn update(
        &mut self,
        build: fn(TwinPart, Layers) -> Option<B>,
        mut drive: impl FnMut(&mut EntityCommands, Motion),
    ) {
        for ground in &self.gone {
            let mut ground = self.commands.entity(ground);
            ground.despawn_related::<HasTwins>().remove::<(Twinned, Building<B>, Unbuilt)>();
        }
        let mut dirty = std::mem::take(&mut *self.unsettled);
        dirty.extend(self.edited.iter().map(|((ground, ..), _)| ground));
        dirty.sort_unstable();
        dirty.dedup();
        let mut workload = Workload { triangles: 0, is_lockstep: self.lockstep.0 };
        for ((ground, shape, placement, terrain), (old, twins)) in self.all.iter_many(dirty) {
            let is_water = terrain.is_some_and(|terrain| terrain.water);
            let shape = shape.on(if is_water { Layers::NONE } else { shape.layers() });
            let Motion { before, now } = placement.motion();
            let moves = before != now;
            let (under_way, mut begun) = (self.building.get_mut(ground).ok(), None);
            let is_due = under_way.is_some() || old.is_none_or(|old| old.shape != shape);
            // A running build ends before the next begins, or ground that always changes would get none.
            let building = match under_way.filter(|_| !solid_parts(&shape).is_empty()) {
                Some(building) => Some(building.into_inner()),
                None if is_due => Some(begun.insert(workload.begin(&shape, build))),
                None => None,
            };
            self.unsettled.extend((moves || is_due).then_some(ground));

            if let Some((made, shape)) = building.and_then(Building::finish) {
                let mut entity = self.commands.entity(ground);
                entity.despawn_related::<HasTwins>().remove::<(Building<B>, Unbuilt)>();
                entity.insert(Twinned { shape, moves });
                for twin in made {
                    let place = (transform_at(now), GlobalTransform::from(transform_at(now)));
                    self.commands.spawn((TwinOf(ground), place)).insert(twin);
                }
                continue;
            }
            if let Some(building) = begun {
                let bounds =
                    shape.shapes().iter().map(Shape::bounds).fold(Aabb::EMPTY, Aabb::union);
                let mut entity = self.commands.entity(ground);
                entity.insert(building).insert_if(Unbuilt(bounds), || twins.is_none());
            }
            if let Some(old) = old.filter(|old| moves || old.moves || placement.teleported()) {
                let next = if moves { now.pose(before.inverse().pose(now)) } else { now };
                for twin in twins.into_iter().flat_map(|twins| twins.iter()) {
                    drive(&mut self.commands.entity(twin), Motion::new(now, next));
                }
                self.commands.entity(ground).insert(Twinned { shape: old.shape.clone(), moves });
            }
        }
    }
}

/// The twins that one tick has begun. Many small pieces of ground are as slow as one large one.
struct Workload {
    triangles: usize,
    is_lockstep: bool,
}

impl Workload {
    fn begin<B: Bundle>(
        &mut self,
        shape: &GroundShape,
        build: fn(TwinPart, Layers) -> Option<B>,
    ) -> Building<B> {
        let meshes = solid_parts(shape).iter().filter_map(Shape::as_mesh);
        let own: usize = meshes.map(|mesh| mesh.triangles().len()).sum();
        self.triangles += own;
        let (ground, is_instant) = (shape.clone(), own == 0 || self.is_lockstep);
        let work = Work::start(if is_instant { 0 } else { self.triangles }, move || {
            let parts = solid_parts(&ground).iter();
            parts.filter_map(|part| build(TwinPart::of(part), ground.layers())).collect()
        });
        Building { shape: shape.clone(), work }
    }
}

impl<B: Bundle> Building<B> {
    /// The twins and what they were made from, once they are ready.
    fn finish(&mut self) -> Option<(Vec<B>, GroundShape)> {
        Some((self.work.take()?, self.shape.clone()))
    }
}

fn solid_parts(ground: &GroundShape) -> &[Shape] {
    if ground.layers() == Layers::NONE { &[] } else { ground.shapes() }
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
