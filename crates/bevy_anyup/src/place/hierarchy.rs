//! Works out each [`Placement`] from the `Transform`s above it.

use anyup::frame::Pose;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Driven, Hull, Placement, Space};
use crate::changes::{Changes, EvenDisabled};
use crate::dirty::{DirtyEntities, Tracked};

type Node<'a> = (&'a Transform, Option<&'a ChildOf>, Option<&'a Children>, Has<Driven>, Has<Hull>);

/// Brings placements in line with their ancestors.
#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    nodes: Query<'w, 's, Node<'static>, (With<Tracked>, Allow<Disabled>)>,
    pub(crate) placements: Query<'w, 's, &'static mut Placement, Allow<Disabled>>,
    pub(crate) dirty: ResMut<'w, DirtyEntities>,
    /// The entities that are still to be visited, each with what its parent hands down.
    stack: Local<'s, Vec<(Entity, Inherited)>>,
}

/// What an entity hands down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    space: Space,
    carrier: Option<Entity>,
}

impl Hierarchy<'_, '_> {
    /// Places `root` and all below it, but for other movers. `visit` then sees each placement.
    pub(crate) fn refresh(&mut self, root: Entity, mut visit: impl FnMut(Entity, Mut<Placement>)) {
        let above = self.inherited_by(root);
        self.stack.push((root, above));
        while let Some((entity, above)) = self.stack.pop() {
            let Ok(node @ (_, _, children, is_driven, is_hull)) = self.nodes.get(entity) else {
                continue;
            };
            if is_driven && !is_hull && entity != root {
                continue;
            }
            let inherited = self.inherited_from(entity, node, || above);
            self.stack.extend(children.into_iter().flatten().map(|&child| (child, inherited)));
            let Ok(mut placement) = self.placements.get_mut(entity) else { continue };
            let is_stale = placement.is_unread()
                || (placement.now, placement.carrier) != (inherited.space, inherited.carrier);
            if is_stale && !is_driven && inherited.space.is_finite() {
                placement.read(inherited.space, self.dirty.tick);
                (placement.carrier, placement.link) = (inherited.carrier, default());
                self.dirty.insert(entity);
            }
            visit(entity, placement);
        }
    }

    /// Moves the children of a `racer` that follow its drawn hull.
    pub(crate) fn move_hulls(&mut self, racer: Entity, hull: Pose) {
        let children = self.nodes.get(racer).ok().and_then(|(_, _, children, ..)| children);
        for &child in children.into_iter().flatten() {
            if let (Ok((.., true)), Ok(mut it)) =
                (self.nodes.get(child), self.placements.get_mut(child))
            {
                it.move_to(hull);
            }
        }
    }

    fn inherited_by(&self, entity: Entity) -> Inherited {
        let parent = self.nodes.get(entity).ok().and_then(|(_, child_of, ..)| child_of);
        let inherited =
            parent.map(ChildOf::parent).and_then(|parent| {
                Some(self.inherited_from(parent, self.nodes.get(parent).ok()?, || {
                    self.inherited_by(parent)
                }))
            });
        inherited.unwrap_or_default()
    }

    fn inherited_from(
        &self,
        entity: Entity,
        (transform, _, _, is_driven, is_hull): ROQueryItem<Node<'static>>,
        above: impl FnOnce() -> Inherited,
    ) -> Inherited {
        match self.placements.get(entity).ok().filter(|_| is_driven) {
            Some(hull) if is_hull => Inherited { space: hull.now, ..above() },
            Some(mover) => Inherited { space: mover.now, carrier: Some(entity) },
            None => {
                let above = above();
                Inherited { space: above.space.child(transform), ..above }
            }
        }
    }
}

type Followed = (With<Tracked>, Or<(Without<Driven>, With<Children>)>, EvenDisabled);

pub(crate) fn read_transforms(mut hierarchy: Hierarchy, moved: Changes<Transform, Followed>) {
    let mut roots = std::mem::take(&mut hierarchy.dirty.unread);
    moved.find(&mut roots);
    roots.drain(..).for_each(|root| hierarchy.refresh(root, |_, _| {}));
    hierarchy.dirty.unread = roots;
}
