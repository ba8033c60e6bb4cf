//! Bodies that move as one. Each such island has a graph of its own, which rides with it.

use std::f32::consts::PI;
use std::sync::Arc;

use super::{Change, Influence, Sky};
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::gravity::{Ambient, Field, FieldForm, FieldId, Fields, Gravity};
use crate::surface::{Bodies, Body, BodyId};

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
    /// Those of them that pull toward a mesh, in order, with what each is smoothed over.
    mesh_fields: Vec<(FieldId, u32)>,
    /// A gravity that stands in for the fields.
    pub(super) given: Option<Arc<dyn Gravity + Send>>,
}

impl Island {
    pub(super) fn empty(id: IslandId) -> Self {
        let (bodies, fields) = Default::default();
        Self { id, bodies, fields, mesh_fields: Vec::new(), given: None }
    }

    #[inline]
    pub(in crate::nav) fn gravity(&self) -> &dyn Gravity {
        match &self.given {
            Some(given) => &**given,
            None => &self.fields,
        }
    }

    /// If `field` pulls toward a mesh, about how many facets its up at one point is the mean of.
    #[inline]
    pub(in crate::nav) fn smoothed_facets(&self, field: FieldId) -> Option<u32> {
        let place = self.mesh_fields.binary_search_by_key(&field, |&(id, _)| id).ok()?;
        Some(self.mesh_fields[place].1)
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
        let placed =
            || sky.fields.iter().filter_map(|it| Some((it.id, it.place(fields.get(it.id)?))));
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
            let of_mesh = |(id, field)| Some((id, smoothed_facets(field)?));
            island.mesh_fields = island.fields.iter().filter_map(of_mesh).collect();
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
        && held.shape.is_same(&body.shape)
}

fn smoothed_facets(field: &Field) -> Option<u32> {
    /// The mean area of a facet is judged from about so many.
    const SAMPLES: usize = 64;
    let recipe = field.shape.recipe()?;
    let FieldForm::Surface { smoothing: Some(radius) } = recipe.form else { return None };
    let mesh = recipe.ground.as_ref()?.as_mesh()?;
    let count = mesh.triangles().len();
    let samples = (0..count).step_by(count / SAMPLES + 1);
    let density = samples.len() as f32 / samples.map(|it| mesh.triangle(it).area()).sum::<f32>();
    Some(((PI * radius * radius * density) as u32).min(count as u32))
}

fn is_same_field(one: &Field, other: &Field) -> bool {
    Arc::ptr_eq(&one.shape, &other.shape) && one.pose == other.pose && one.config == other.config
}
