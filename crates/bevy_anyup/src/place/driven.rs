//! Entities whose `Transform`s the plugin writes, and what the game means by writing them too.

use anyup::frame::Pose;
use bevy::ecs::component::ComponentInfo;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::{Ancestry, Eased, Paused, Placement, Space, pose_of, set_pose};
use crate::dirty::DirtyEntities;

/// Marks a mover or a hull. The plugin moves it in world space, so that its `Transform` follows its
/// [`Placement`] and not the other way round.
#[derive(Component, Default)]
#[require(Placement, Eased)]
pub(crate) struct Driven;

/// On a child of a [`Racer`](crate::Racer): follows the drawn hull, which eases, banks and bobs.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Driven)]
#[component(on_remove = release::<()>)]
#[reflect(Component, Default, Debug)]
#[type_path = "bevy_anyup::mover::racer"] // As saved scenes name it.
pub struct Hull;

/// Tells the game's writes to the `Transform` of a [`Driven`] entity from the plugin's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TransformSync {
    /// What the plugin last left in the `Transform`. Anything else there is the game's doing.
    written: Option<Written>,
    request: Option<TransformEdit>,
    /// Whether the placement has moved since the `Transform` was written.
    pub(super) is_ahead: bool,
    /// A move by the game of less than this is a nudge, in metres.
    pub(super) nudge: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Written {
    local: Pose,
    parent: Option<Entity>,
    /// Where those two put it. That differs from its placement by rounding.
    world: Pose,
}

/// What the game has done to a mover's `Transform`. Each holds the world pose that this gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TransformEdit {
    /// It wrote the rotation alone.
    Turn(Pose),
    /// It moved it a little, and may have `turned` it.
    Nudge { pose: Pose, turned: bool },
    /// It moved it further.
    Teleport(Pose),
    /// It moved the parent of a mover that is paused.
    Carry(Pose),
}

impl TransformEdit {
    pub(crate) fn pose(self) -> Pose {
        let (Self::Turn(pose)
        | Self::Nudge { pose, .. }
        | Self::Teleport(pose)
        | Self::Carry(pose)) = self;
        pose
    }
}

impl Placement {
    pub(crate) fn take_request(&mut self) -> Option<TransformEdit> {
        self.link.request.take()
    }

    /// Takes on the `pose` that its `Transform` gives, and leaves that as it is.
    pub(crate) fn follow_transform(&mut self, pose: Pose, teleported: bool) {
        self.go_to(pose, teleported);
        self.link.is_ahead = false;
    }

    pub(crate) fn set_nudge(&mut self, metres: f32) {
        self.link.nudge = metres;
    }

    /// What it means that its `Transform` is now `now`. In the last tick it went `travel` metres.
    fn request_in(&self, now: Written, travel: f32, paused: bool) -> Option<TransformEdit> {
        /// `set_parent_in_place` rewrites a `Transform` to keep an entity where it is drawn, which is up
        /// to a tick behind. The new parent may be drawn a tick late too. This allows for one
        /// that moves at 15 m/s, in metres.
        const IN_PLACE: f32 = 0.25;
        let Some(was) = self.link.written else { return Some(TransformEdit::Teleport(now.world)) };
        let (pose, same_parent) = (now.world, was.parent == now.parent);
        if was.local == now.local
            || (!same_parent && pose.position.distance(was.world.position) < IN_PLACE + travel)
        {
            (paused && pose != was.world).then_some(TransformEdit::Carry(pose))
        } else if same_parent && was.local.position == now.local.position {
            Some(TransformEdit::Turn(pose))
        } else if same_parent && pose.position.distance(was.world.position) < self.link.nudge {
            Some(TransformEdit::Nudge { pose, turned: was.local.rotation != now.local.rotation })
        } else {
            Some(TransformEdit::Teleport(pose))
        }
    }
}

impl Written {
    fn of(transform: &Transform, child_of: Option<&ChildOf>, space: Space) -> Self {
        Self { local: pose_of(transform), parent: child_of.map(ChildOf::parent), world: space.pose }
    }
}

/// A hook that drops the state `B`, and hands the entity's `Transform` back to the game unless
/// another of its components needs it.
pub(crate) fn release<B: Bundle>(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).queue_silenced(|mut entity: EntityWorldMut| {
        entity.remove::<B>();
        let components = entity.world().components();
        let driven = components.component_id::<Driven>();
        let needs_it = |info: &ComponentInfo| {
            info.required_components().iter_ids().any(|id| Some(id) == driven)
        };
        let is_needed = entity
            .archetype()
            .iter_components()
            .filter_map(|id| components.get_info(id))
            .any(needs_it);
        if !is_needed {
            entity.remove::<Driven>();
        }
    });
}

type Linked<'a> = (&'a mut Placement, &'a Transform, Option<&'a ChildOf>, Has<Paused>);

pub(crate) fn read_driven(
    mut driven: Query<(Entity, Has<Hull>, Linked), With<Driven>>,
    ancestry: Ancestry,
    mut dirty: ResMut<DirtyEntities>,
) {
    for (entity, is_hull, (placement, transform, child_of, paused)) in &mut driven {
        let (placement, space) =
            (placement.into_inner(), ancestry.space_above(child_of).child(transform));
        let travel =
            placement.before.map_or(0.0, |it| it.position.distance(placement.pose().position));
        placement.begin(dirty.tick);
        if !space.is_finite() {
            continue;
        }
        let carrier = if is_hull { child_of.map(ChildOf::parent) } else { Some(entity) };
        if placement.now.stretch != space.stretch || placement.carrier != carrier {
            dirty.insert(entity);
        }
        let now = Written::of(transform, child_of, space);
        placement.link.request = placement.request_in(now, travel, paused);
        let pose = placement.link.written.map_or(space.pose, |_| placement.pose());
        placement.read(Space { pose, ..space }, dirty.tick);
        (placement.link.written, placement.carrier) = (Some(now), carrier);
    }
}

pub(crate) fn write_transforms(
    others: Ancestry<Without<Driven>>,
    placements: Query<&Placement, With<Driven>>,
    mut driven: Query<(&Placement, &mut Transform, Option<&ChildOf>, Has<Paused>), With<Driven>>,
) {
    let of_driven = |entity| placements.get(entity).ok().map(|placement| placement.now);
    for (placement, transform, child_of, paused) in &mut driven {
        let above = child_of.and_then(|it| others.space_or(it.parent(), &of_driven));
        let local = above.unwrap_or_default().local_pose(placement.pose());
        // A parent that is scaled to nothing has no local space.
        if local.position.is_finite() && (placement.link.is_ahead || !paused) {
            set_pose(transform, local);
        }
    }
}

pub(crate) fn note_written(mut driven: Query<Linked, With<Driven>>, ancestry: Ancestry) {
    for (mut placement, transform, child_of, paused) in &mut driven {
        if std::mem::take(&mut placement.link.is_ahead) || !paused {
            let space = ancestry.space_above(child_of).child(transform);
            placement.link.written = Some(Written::of(transform, child_of, space));
        }
    }
}
