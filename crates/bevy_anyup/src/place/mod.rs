//! Where entities are in the world, and how that relates to their `Transform`s.

mod ease;
mod moving;
mod space;

pub(crate) use ease::plugin as ease_plugin;
pub use ease::{AnyupEase, Eased};
pub use moving::Moving;
pub(crate) use moving::advance;
pub(crate) use space::{Space, pose_of, set_pose};

use anyup::frame::{Motion, Pose};
use bevy::ecs::component::ComponentInfo;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::StableId;

/// Where an entity is in the world as of this tick, through all of its parents.
///
/// Unlike `GlobalTransform`, it is neither a frame late nor eased for drawing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, StableId)]
#[reflect(opaque, Component, Default, Debug, Clone)]
pub struct Placement {
    /// `None` until its first tick.
    before: Option<Space>,
    now: Space,
    /// What the plugin last wrote to its `Transform`. Anything else there is the game's doing.
    written: Option<Written>,
    arrival: Arrival,
    /// Whether it moved in the tick before this one.
    was_moving: bool,
}

/// How a [`Driven`] entity came to its pose in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Arrival {
    #[default]
    Travelled,
    /// The game wrote its rotation.
    Turned,
    /// It did not cross the space between.
    Teleported,
    /// This is its first tick.
    Spawned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Written {
    pose: Pose,
    parent: Option<Entity>,
}

impl Placement {
    /// Its pose.
    pub fn pose(&self) -> Pose {
        self.now.pose
    }

    /// Its pose at the last tick and now.
    pub fn motion(&self) -> Motion {
        Motion::new(self.before.unwrap_or(self.now).pose, self.now.pose)
    }

    /// Whether a mover or camera was put here in this tick, and did not travel.
    pub fn teleported(&self) -> bool {
        matches!(self.arrival, Arrival::Teleported | Arrival::Spawned)
    }

    pub(crate) fn arrival(&self) -> Arrival {
        self.arrival
    }

    /// A shuttle may end a tick where it began it, as it turns. So two still ticks make a rest.
    pub(crate) fn is_moving(&self) -> bool {
        self.was_moving || !self.motion().is_still()
    }

    /// Its scale and shear, in its own frame.
    pub(crate) fn stretch(&self) -> Mat3 {
        self.now.stretch
    }

    pub(crate) fn scale(&self) -> Vec3 {
        self.now.scale()
    }

    /// Where this tick's change of scale, if any, takes a world point that was fixed to it.
    pub(crate) fn rescaled(&self, point: Vec3) -> Option<Vec3> {
        let before = self.before.filter(|before| before.stretch != self.now.stretch)?;
        let grown = Space { stretch: self.now.stretch, ..before };
        Some(grown.point(before.local_point(point))).filter(|point| point.is_finite())
    }

    pub(crate) fn move_to(&mut self, pose: Pose) {
        self.now.pose = pose;
    }

    pub(crate) fn teleport(&mut self, pose: Pose) {
        self.now.pose = pose;
        (self.before, self.arrival) = (Some(self.now), Arrival::Teleported);
    }

    fn step_to(&self, now: Space) -> Self {
        let before = Some(self.before.map_or(now, |_| self.now));
        let was_moving = !self.motion().is_still();
        Self { before, now, was_moving, arrival: Arrival::Travelled, written: self.written }
    }
}

/// Holds one walker or racer still, and hides it from triggers and other movers: for a cutscene,
/// or a fox who has boarded a ship. Meanwhile it follows its `Transform` and its parent, like any
/// other entity.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug)]
pub struct Paused;

/// Marks an entity that the plugin moves in world space, so that its `Transform` follows its
/// [`Placement`] and not the other way round.
#[derive(Component, Default)]
#[require(Placement, Eased)]
pub(crate) struct Driven;

type IsDriven = (With<Driven>, Without<Paused>);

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

type Placed<'a> = (
    &'a mut Placement,
    &'a Transform,
    &'a GlobalTransform,
    Option<&'a ChildOf>,
    (Has<Driven>, Has<Paused>),
);

pub(crate) fn read_transforms(
    mut placed: Query<Placed>,
    ancestors: Query<(&Transform, Option<&ChildOf>)>,
) {
    for (mut placement, transform, drawn, child_of, (driven, paused)) in &mut placed {
        let parent = child_of.map(ChildOf::parent);
        let space = match parent {
            Some(parent) => space_of(parent, &ancestors).child(transform),
            None => Space::of(transform),
        };
        let stays = |written: Written| {
            written.pose == pose_of(transform)
                || (written.parent != parent && is_in_place(space, drawn))
        };
        if !space.is_finite() {
            let stayed = placement.step_to(placement.now);
            placement.set_if_neq(stayed);
        } else if !driven || paused {
            let moved = Placement { written: None, ..placement.step_to(space) };
            placement.set_if_neq(moved);
        } else if placement.written.is_some_and(stays) {
            *placement = placement.step_to(Space { pose: placement.pose(), ..space });
        } else if placement
            .written
            .is_some_and(|it| it.parent == parent && it.pose.position == transform.translation)
        {
            let pose = Pose::new(placement.pose().position, space.pose.rotation);
            *placement = Placement {
                arrival: Arrival::Turned,
                ..placement.step_to(Space { pose, ..space })
            };
        } else if placement.before.is_none() {
            *placement = Placement { arrival: Arrival::Spawned, ..placement.step_to(space) };
        } else {
            placement.now = space;
            placement.teleport(space.pose);
        }
    }
}

/// `set_parent_in_place` rewrites a `Transform` to keep an entity where it is drawn.
fn is_in_place(space: Space, drawn: &GlobalTransform) -> bool {
    /// The new parent is drawn up to a tick behind too: this is a tick at 15 m/s, in metres.
    const IN_PLACE: f32 = 0.25;
    space.pose.position.distance(drawn.translation()) < IN_PLACE
}

fn space_of(entity: Entity, ancestors: &Query<(&Transform, Option<&ChildOf>)>) -> Space {
    match ancestors.get(entity) {
        Ok((transform, Some(child_of))) => space_of(child_of.parent(), ancestors).child(transform),
        Ok((transform, None)) => Space::of(transform),
        Err(_) => Space::default(),
    }
}

/// What is needed to find the space of an entity whose ancestors may just have been driven.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Ancestry<'w, 's> {
    driven: Query<'w, 's, &'static Placement, IsDriven>,
    others: Query<
        'w,
        's,
        (&'static Transform, Option<&'static ChildOf>),
        Or<(Without<Driven>, With<Paused>)>,
    >,
}

impl Ancestry<'_, '_> {
    fn space_of(&self, entity: Entity) -> Space {
        match self.others.get(entity) {
            Ok((transform, Some(child_of))) => self.space_of(child_of.parent()).child(transform),
            Ok((transform, None)) => Space::of(transform),
            Err(_) => self.driven.get(entity).map(|placement| placement.now).unwrap_or_default(),
        }
    }
}

pub(crate) fn write_transforms(
    ancestry: Ancestry,
    mut driven: Query<(&Placement, &mut Transform, Option<&ChildOf>), IsDriven>,
) {
    for (placement, transform, child_of) in &mut driven {
        let local = match child_of {
            Some(child_of) => ancestry.space_of(child_of.parent()).local_pose(placement.pose()),
            None => placement.pose(),
        };
        // A parent that is scaled to nothing has no local space.
        if local.position.is_finite() {
            set_pose(transform, local);
        }
    }
}

pub(crate) fn note_written(
    mut driven: Query<(&mut Placement, &Transform, Option<&ChildOf>), IsDriven>,
) {
    for (mut placement, transform, child_of) in &mut driven {
        let parent = child_of.map(ChildOf::parent);
        placement.written = Some(Written { pose: pose_of(transform), parent });
    }
}
