//! Keeps a [`GroundShape`] beside each of an engine's colliders.

use std::any::Any;
use std::sync::Arc;

use anyup::surface::Layers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::ColliderParts;
use crate::{Ground, GroundShape, Racer, Walker};

/// Where in memory the engine's shape is that a [`GroundShape`] was made from.
#[derive(Component)]
struct Mirrored {
    address: usize,
    /// Keeps that address from being used again, and the shape from being edited in place.
    _shape: Box<dyn Any + Send + Sync>,
}

/// Makes ground of the entities with the collider component `C`.
#[derive(SystemParam)]
pub struct Mirror<'w, 's, C: Component> {
    commands: Commands<'w, 's>,
    mirrors: Query<'w, 's, Option<(&'static Mirrored, &'static GroundShape)>, Without<Ground>>,
    bare: Query<'w, 's, Entity, (With<Mirrored>, Without<C>, Without<Ground>)>,
    movers: Query<'w, 's, (), Or<(With<Walker>, With<Racer>)>>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl<C: Component> Mirror<'_, '_, C> {
    /// Puts the collider of `entity` on `layers`, and calls `convert` if its `shape` is new.
    ///
    /// An entity with a [`Ground`] keeps that, and a mover's own colliders are never solid.
    pub fn update<S: ?Sized + Send + Sync + 'static>(
        &mut self,
        entity: Entity,
        shape: &Arc<S>,
        layers: Layers,
        convert: impl FnOnce(&mut ColliderParts),
    ) {
        let Ok(old) = self.mirrors.get(entity) else { return };
        let mut lineage = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let layers = if lineage.any(|it| self.movers.contains(it)) { Layers::NONE } else { layers };
        let address = Arc::as_ptr(shape).addr();
        let shapes = match old.filter(|(mirrored, _)| mirrored.address == address) {
            Some((_, ground)) if ground.layers() == layers => return,
            Some((_, ground)) => ground.shapes().to_vec(),
            None => {
                let mut parts = ColliderParts::default();
                convert(&mut parts);
                parts.into_shapes()
            }
        };
        let mirrored = Mirrored { address, _shape: Box::new(shape.clone()) };
        self.commands.entity(entity).insert((GroundShape::new(shapes, layers), mirrored));
    }

    /// Takes the ground from entities that have lost their collider.
    pub fn forget_removed(&mut self) {
        for entity in &self.bare {
            self.commands.entity(entity).remove::<(GroundShape, Mirrored)>();
        }
    }
}
