//! Bodies that move as one. Each such island has a graph of its own, which rides with it.

use std::sync::Arc;

use super::{Change, Influence, Sky};
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::gravity::{Ambient, Field, Fields, Gravity};
use crate::surface::{Bodies, Body, BodyId, Shape};

/// An island is named after the first of its bodies, which carries its graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::nav) struct IslandId(pub(in crate::nav) Option<BodyId>);

impl IslandId {
    /// The bodies at rest, whose graph is in world space.
    pub(in crate::nav) const STILL: Self = Self(None);
}

/// Where an island is now.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::nav) struct Berth {
    pub(in crate::nav) island: IslandId,
    /// Takes the island's graph to the world.
    pub(in crate::nav) pose: Pose,
}

/// All that a graph depends on, at rest in that graph's space.
#[derive(Clone)]
pub(in crate::nav) struct Island {
    pub(in crate::nav) id: IslandId,
    pub(in crate::nav) bodies: Bodies,
    pub(super) fields: Fields,
    /// A gravity that stands in for the fields.
    pub(super) given: Option<Arc<dyn Gravity + Send>>,
}

impl Island {
    pub(super) fn empty(id: IslandId) -> Self {
        Self { id, bodies: Bodies::default(), fields: Fields::default(), given: None }
    }

    #[inline]
    pub(in crate::nav) fn gravity(&self) -> &dyn Gravity {
        match &self.given {
            Some(given) => &**given,
            None => &self.fields,
        }
    }

    /// The least box that holds its bodies, whatever was added or removed before.
    pub(super) fn extent(&self) -> impl Fn() -> Aabb {
        || self.bodies.iter().fold(Aabb::EMPTY, |all, (_, body)| all.union(body.bounds()))
    }

    /// Puts `body` at `pose`, unless it is there.
    pub(super) fn hold(this: &mut Arc<Self>, id: BodyId, body: &Body, pose: Pose) {
        if !this.bodies.get(id).is_some_and(|held| is_body_at(held, body, pose)) {
            let body = Body { motion: Motion::still(pose), ..body.clone() };
            Arc::make_mut(this).bodies.insert(id, body);
        }
    }

    pub(super) fn keep(this: &mut Arc<Self>, belongs: impl Fn(BodyId) -> bool) {
        let gone: Vec<_> =
            this.bodies.iter().map(|(id, _)| id).filter(|&id| !belongs(id)).collect();
        gone.into_iter().for_each(|id| _ = Arc::make_mut(this).bodies.remove(id));
    }

    /// Gives it the live `fields`, as `sky` has them placed.
    pub(super) fn match_sky(this: &mut Arc<Self>, sky: &Sky, fields: &Fields) {
        let placed = || {
            let pairs = sky.fields.iter().zip(fields.iter());
            pairs.map(|(charted, (id, field))| (id, charted.place(field)))
        };
        let mut pairs = this.fields.iter().zip(placed());
        let is_same = this.given.is_none()
            && this.fields.ambient_pull() == sky.ambient
            && this.fields.iter().len() == sky.fields.len()
            && pairs.all(|(held, new)| held.0 == new.0 && is_same_field(held.1, &new.1));
        drop(pairs);
        if !is_same {
            let island = Arc::make_mut(this);
            (island.fields, island.given) = (Fields::default(), None);
            island.fields.set_ambient(Ambient::Everywhere(sky.ambient));
            placed().for_each(|(id, field)| island.fields.insert(id, field));
        }
    }

    /// Exactly what differs from `old`.
    pub(in crate::nav) fn change_since(&self, old: &Self) -> Change {
        let mut change = Change::default();
        let is_given_alike = match (&self.given, &old.given) {
            (Some(new), Some(old)) => Arc::ptr_eq(new, old),
            (new, old) => new.is_none() && old.is_none(),
        };
        if !is_given_alike || self.fields.ambient_pull() != old.fields.ambient_pull() {
            change.regions.push(Aabb::EVERYTHING);
        }
        for (one, other) in [(self, old), (old, self)] {
            for (id, body) in one.bodies.iter() {
                if !other.bodies.get(id).is_some_and(|it| is_body_at(it, body, body.motion.now)) {
                    change.regions.push(body.bounds());
                }
            }
            for (id, field) in one.fields.iter() {
                if !other.fields.get(id).is_some_and(|it| is_same_field(it, field)) {
                    change.fields.push((id, Influence::of(field)));
                }
            }
        }
        change
    }
}

fn is_body_at(held: &Body, body: &Body, pose: Pose) -> bool {
    held.motion.now == pose
        && held.layers == body.layers
        && held.terrain == body.terrain
        && is_same_shape(&held.shape, &body.shape)
}

fn is_same_shape(one: &Shape, other: &Shape) -> bool {
    match (one.as_mesh(), other.as_mesh()) {
        (Some(mesh), Some(twin)) => Arc::ptr_eq(mesh, twin) && one.as_cuboid() == other.as_cuboid(),
        _ => one.as_capsule() == other.as_capsule(),
    }
}

fn is_same_field(one: &Field, other: &Field) -> bool {
    Arc::ptr_eq(&one.shape, &other.shape) && one.pose == other.pose && one.config == other.config
}
