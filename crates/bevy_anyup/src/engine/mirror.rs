//! Keeps a [`GroundShape`] beside each of an engine's colliders.

use std::any::Any;
use std::sync::Arc;

use anyup::geometry::{Aabb, Capsule};
use anyup::surface::{Layers, Shape};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{ColliderParts, TwinOf};
use crate::grass::{Grass, GrassBender};
use crate::place::{Ancestry, Driven, Space};
use crate::{GravityField, Ground, GroundShape};

/// How an engine's collider meets movers and grass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contact {
    /// Not at all: it is a sensor, or disabled.
    None,
    /// It is solid on these layers.
    Solid(Layers),
    /// It is solid on these layers, and bends grass: it is part of a dynamic body.
    Loose(Layers),
}

/// What an entity's [`GroundShape`] was made from.
#[derive(Component)]
struct Mirrored {
    /// Where in memory the engine's shape is.
    address: usize,
    /// A clone of the engine's `Arc`, so that the address is not reused, nor the shape edited in place.
    _shape: Box<dyn Any + Send + Sync>,
    contact: Contact,
    /// The mirroring that has been applied.
    flip: Mat3,
    /// The bender that it was given. Any other is the game's, and is left alone.
    bender: Option<GrassBender>,
}

impl Mirrored {
    /// Takes from `entity` all that mirroring gave it.
    fn forget(&self, mut entity: EntityCommands) {
        entity.remove::<(GroundShape, Mirrored, Loose)>();
        if self.bender.is_some() {
            entity.remove::<GrassBender>();
        }
    }
}

/// On the collider of a dynamic body: the room that it takes up, for triggers.
#[derive(Component)]
pub(crate) struct Loose {
    pub(crate) capsule: Capsule,
    pub(crate) layers: Layers,
}

type MirroredCollider<'a> = (
    Option<(&'a Mirrored, &'a GroundShape)>,
    Option<&'a GrassBender>,
    Has<Grass>,
    Has<GravityField>,
);

/// Makes ground of the entities with the collider component `C`.
#[derive(SystemParam)]
pub struct Mirror<'w, 's, C: Component> {
    commands: Commands<'w, 's>,
    mirrors: Query<'w, 's, MirroredCollider<'static>, (Without<Ground>, Without<TwinOf>)>,
    bare: Query<'w, 's, (Entity, &'static Mirrored), (Without<C>, Without<Ground>)>,
    movers: Query<'w, 's, (), With<Driven>>,
    parents: Query<'w, 's, &'static ChildOf>,
    ancestry: Ancestry<'w, 's>,
}

impl<C: Component> Mirror<'_, '_, C> {
    /// Mirrors the collider of `entity`, and calls `convert` if its `shape` is new.
    ///
    /// An entity with a [`Ground`] keeps that, and a mover's own colliders are never solid.
    pub fn update<S: ?Sized + Send + Sync + 'static>(
        &mut self,
        entity: Entity,
        shape: &Arc<S>,
        contact: Contact,
        convert: impl FnOnce(&mut ColliderParts),
    ) {
        self.mirror(entity, shape, contact, Mat3::IDENTITY, convert);
    }

    /// The same for an engine whose colliders follow a negative scale. `convert` gives the shape
    /// with a positive one, and that is mirrored as the entity is drawn.
    pub fn update_with_negative_scale<S: ?Sized + Send + Sync + 'static>(
        &mut self,
        entity: Entity,
        shape: &Arc<S>,
        contact: Contact,
        convert: impl FnOnce(&mut ColliderParts),
    ) {
        let flip = self.ancestry.space_of(entity).map_or(Mat3::IDENTITY, flip_of);
        self.mirror(entity, shape, contact, flip, convert);
    }

    fn mirror<S: ?Sized + Send + Sync + 'static>(
        &mut self,
        entity: Entity,
        shape: &Arc<S>,
        contact: Contact,
        flip: Mat3,
        convert: impl FnOnce(&mut ColliderParts),
    ) {
        let Ok((old, bender, grassy, has_field)) = self.mirrors.get(entity) else { return };
        let mut lineage = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let is_a_movers = lineage.any(|it| self.movers.contains(it));
        // Ground would make its mover a carrier, and those step one by one.
        if is_a_movers && !grassy && !has_field {
            return old.into_iter().for_each(|(old, _)| old.forget(self.commands.entity(entity)));
        }
        let contact = if is_a_movers { Contact::None } else { contact };
        let address = Arc::as_ptr(shape).addr();
        let same_shape = old.filter(|(old, _)| old.address == address && old.flip == flip);
        let mut ground = match same_shape {
            Some((mirrored, _)) if mirrored.contact == contact => return,
            Some((_, ground)) => ground.clone(),
            None => {
                let mut parts = ColliderParts::default();
                convert(&mut parts);
                let flipped = |shape: Shape| shape.scaled(flip, default()).ok();
                let shapes = parts.into_shapes().into_iter().filter_map(flipped).collect();
                GroundShape::new(shapes, Layers::NONE)
            }
        };
        let (layers, capsule) = match contact {
            Contact::None => (Layers::NONE, None),
            Contact::Solid(layers) => (layers, None),
            Contact::Loose(layers) => (layers, capsule_round(ground.shapes())),
        };
        let fitted = capsule.filter(|_| !grassy).map(GrassBender::capsule);
        let is_ours = bender.copied() == old.and_then(|(mirrored, _)| mirrored.bender);
        let mut entity = self.commands.entity(entity);
        match fitted {
            Some(fitted) if is_ours => _ = entity.insert(fitted),
            None if is_ours => _ = entity.remove::<GrassBender>(),
            _ => {}
        }
        let (bender, _shape) = (fitted.filter(|_| is_ours), Box::new(shape.clone()));
        match capsule {
            Some(capsule) => entity.insert(Loose { capsule, layers }),
            None => entity.remove::<Loose>(),
        };
        ground.is_loose = capsule.is_some();
        entity.insert((ground.on(layers), Mirrored { address, _shape, contact, flip, bender }));
    }

    /// Takes the ground from entities that have lost their collider.
    pub fn forget_removed(&mut self) {
        for (entity, mirrored) in &self.bare {
            mirrored.forget(self.commands.entity(entity));
        }
    }
}

/// A capsule along the longest side of the box round `shapes`, as thick as the next longest.
fn capsule_round(shapes: &[Shape]) -> Option<Capsule> {
    let bounds = shapes.iter().map(Shape::bounds).reduce(Aabb::union)?;
    let (half, center) = (bounds.size() / 2.0, bounds.center());
    let radius = half.element_sum() - half.max_element() - half.min_element();
    let arm = Vec3::AXES[half.max_position()] * (half.max_element() - radius);
    Some(Capsule::new(center - arm, center + arm, radius))
}

/// What negative scales do to the axes of `space`, without changing their lengths.
fn flip_of(space: Space) -> Mat3 {
    let Mat3 { x_axis, y_axis, z_axis } = space.stretch;
    let is_plain =
        x_axis.x.min(y_axis.y).min(z_axis.z) >= 0.0 && space.stretch.determinant() >= 0.0;
    let [x, y, z] = [x_axis, y_axis, z_axis].map(|axis| axis / axis.length());
    Some(Mat3::from_cols(x, y, z)).filter(|it| !is_plain && it.is_finite()).unwrap_or_default()
}
