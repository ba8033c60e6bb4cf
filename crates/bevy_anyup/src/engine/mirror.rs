//! Keeps a [`GroundShape`] beside each of an engine's colliders.

use std::any::Any;
use std::sync::Arc;

use anyup::geometry::{Aabb, Capsule};
use anyup::surface::{Layers, Shape};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::ColliderParts;
use crate::grass::{Grass, GrassBender};
use crate::{Ground, GroundShape, Racer, Walker};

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
    /// Keeps that address from being used again, and the shape from being edited in place.
    _shape: Box<dyn Any + Send + Sync>,
    contact: Contact,
    /// The bender that it was given. Any other is the game's, and is left alone.
    bender: Option<GrassBender>,
}

type Reflection<'a> =
    (Option<(&'a Mirrored, &'a GroundShape)>, Option<&'a GrassBender>, Has<Grass>);

/// Makes ground of the entities with the collider component `C`.
#[derive(SystemParam)]
pub struct Mirror<'w, 's, C: Component> {
    commands: Commands<'w, 's>,
    mirrors: Query<'w, 's, Reflection<'static>, Without<Ground>>,
    bare: Query<'w, 's, (Entity, &'static Mirrored), (Without<C>, Without<Ground>)>,
    movers: Query<'w, 's, (), Or<(With<Walker>, With<Racer>)>>,
    parents: Query<'w, 's, &'static ChildOf>,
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
        let Ok((old, bender, grassy)) = self.mirrors.get(entity) else { return };
        let mut lineage = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let contact =
            if lineage.any(|it| self.movers.contains(it)) { Contact::None } else { contact };
        let address = Arc::as_ptr(shape).addr();
        let shapes = match old.filter(|(mirrored, _)| mirrored.address == address) {
            Some((mirrored, _)) if mirrored.contact == contact => return,
            Some((_, ground)) => ground.shapes().to_vec(),
            None => {
                let mut parts = ColliderParts::default();
                convert(&mut parts);
                parts.into_shapes()
            }
        };
        let (layers, fitted) = match contact {
            Contact::None => (Layers::NONE, None),
            Contact::Solid(layers) => (layers, None),
            Contact::Loose(layers) => (layers, bender_round(&shapes).filter(|_| !grassy)),
        };
        let is_ours = bender.copied() == old.and_then(|(mirrored, _)| mirrored.bender);
        let mut entity = self.commands.entity(entity);
        match fitted {
            Some(fitted) if is_ours => _ = entity.insert(fitted),
            None if is_ours => _ = entity.remove::<GrassBender>(),
            _ => {}
        }
        let (bender, _shape) = (fitted.filter(|_| is_ours), Box::new(shape.clone()));
        let mut ground = GroundShape::new(shapes, layers);
        ground.is_loose = matches!(contact, Contact::Loose(_));
        entity.insert((ground, Mirrored { address, _shape, contact, bender }));
    }

    /// Takes the ground from entities that have lost their collider.
    pub fn forget_removed(&mut self) {
        for (entity, mirrored) in &self.bare {
            let mut entity = self.commands.entity(entity);
            entity.remove::<(GroundShape, Mirrored)>();
            if mirrored.bender.is_some() {
                entity.remove::<GrassBender>();
            }
        }
    }
}

/// A capsule along the longest side of the box round `shapes`, as thick as the next longest.
fn bender_round(shapes: &[Shape]) -> Option<GrassBender> {
    let bounds = shapes.iter().map(Shape::bounds).reduce(Aabb::union)?;
    let (half, center) = (bounds.size() / 2.0, bounds.center());
    let radius = half.element_sum() - half.max_element() - half.min_element();
    let arm = Vec3::AXES[half.max_position()] * (half.max_element() - radius);
    Some(GrassBender::capsule(Capsule::new(center - arm, center + arm, radius)))
}
