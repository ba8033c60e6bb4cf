//! Bodies that move as one. Each such island has a graph of its own, which rides with it.

use std::f32::consts::PI;
use std::sync::{Arc, OnceLock};

use super::compare::find_differences;
use super::{Change, Influence, IslandGravity};
use crate::frame::{Motion, Pose};
use crate::geometry::Aabb;
use crate::gravity::{Ambient, Field, FieldForm, FieldId, Fields, Gravity};
use crate::surface::{Bodies, Body, BodyId, Bookmark};

/// An island is named after the first of its bodies, which carries its graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::nav) struct IslandId(pub(in crate::nav) Option<BodyId>);

impl IslandId {
    /// The bodies at rest, whose graph is in world space.
    pub(in crate::nav) const STILL: Self = Self(None);
}

/// Where an island is now.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::nav) struct IslandFrame {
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
    /// The box round its bodies, once that has been asked for.
    extent: OnceLock<Aabb>,
    fork: Option<Fork>,
}

/// The moment at which an island was copied from another, in the history of each one's bodies.
#[derive(Clone)]
struct Fork {
    original: Bookmark,
    copy: Bookmark,
}

/// An earlier version of the island at rest.
///
/// A graph holds on to the version that it was built for, so a change has to be made to a copy. By
/// the next change the graph has usually let that version go, and it is brought up to date in
/// place of copying every body again.
#[derive(Clone, Default)]
pub(super) struct Spare(Option<Arc<Island>>);

impl Island {
    pub(super) fn empty(id: IslandId) -> Self {
        let (bodies, fields, extent) = Default::default();
        Self { id, bodies, fields, mesh_fields: Vec::new(), given: None, extent, fork: None }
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
        let union = |all: Aabb, (_, body): (BodyId, &Body)| all.union(body.bounds());
        move || *self.extent.get_or_init(|| self.bodies.iter().fold(Aabb::EMPTY, union))
    }

    /// Puts `body` at `pose`, unless it is there.
    pub(super) fn hold(
        this: &mut Arc<Self>,
        id: BodyId,
        body: &Body,
        pose: Pose,
        spare: &mut Spare,
    ) {
        if !this.bodies.get(id).is_some_and(|held| is_body_at(held, body, pose)) {
            let body = Body { motion: Motion::still(pose), ..body.clone() };
            Self::edit(this, spare).bodies.insert(id, body);
        }
    }

    pub(super) fn release(this: &mut Arc<Self>, id: BodyId, spare: &mut Spare) {
        Self::edit(this, spare).bodies.remove(id);
    }

    /// Makes `this` a version that nobody else holds.
    fn edit<'a>(this: &'a mut Arc<Self>, Spare(spare): &mut Spare) -> &'a mut Self {
        if Arc::get_mut(this).is_none() {
            let old = spare.take_if(|old| old.id == this.id).and_then(Arc::into_inner);
            let copy = Arc::new(this.copy_reusing(old));
            let original = std::mem::replace(this, copy);
            if original.id == IslandId::STILL {
                *spare = Some(original);
            }
        }
        let island = Arc::make_mut(this);
        island.extent.take();
        island
    }

    fn copy_reusing(&self, old: Option<Self>) -> Self {
        let caught_up = old.and_then(|mut old| {
            for id in self.bodies_edited_since(&old)? {
                match self.bodies.get(id) {
                    Some(body) => old.bodies.insert(id, body.clone()),
                    None => _ = old.bodies.remove(id),
                }
            }
            Some(old.bodies)
        });
        let bodies = caught_up.unwrap_or_else(|| self.bodies.clone());
        Self {
            fork: Some(Fork { original: self.bodies.bookmark(), copy: bodies.bookmark() }),
            bodies,
            fields: self.fields.clone(),
            mesh_fields: self.mesh_fields.clone(),
            given: self.given.clone(),
            ..Self::empty(self.id)
        }
    }

    /// The only bodies that can differ from those of `old`, if this was lately copied from that.
    fn bodies_edited_since(&self, old: &Self) -> Option<Vec<BodyId>> {
        let Fork { original, copy } = self.fork.as_ref()?;
        Some(old.bodies.changed_since(original)?.chain(self.bodies.changed_since(copy)?).collect())
    }

    /// Gives it the live `fields`, as `island_gravity` has them placed.
    pub(super) fn match_gravity(
        this: &mut Arc<Self>,
        island_gravity: &IslandGravity,
        fields: &Fields,
        spare: &mut Spare,
    ) {
        let placed = || {
            island_gravity
                .fields
                .iter()
                .filter_map(|it| Some((it.id, it.place(fields.get(it.id)?))))
        };
        let mut pairs = this.fields.iter().zip(placed());
        let is_same = this.given.is_none()
            && this.fields.ambient_pull() == island_gravity.ambient
            && this.fields.iter().len() == island_gravity.fields.len()
            && pairs.all(|(held, new)| held.0 == new.0 && is_same_field(held.1, &new.1));
        drop(pairs);
        if !is_same {
            let island = Self::edit(this, spare);
            (island.fields, island.given) = (Fields::default(), None);
            island.fields.set_ambient(Ambient::Everywhere(island_gravity.ambient));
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
        let edited = self.bodies_edited_since(old).unwrap_or_else(|| {
            let (mut edited, alike) = (Vec::new(), |a, b: &Body| is_body_at(a, b, b.motion.now));
            find_differences(self.bodies.iter(), old.bodies.iter(), alike, &mut edited);
            edited
        });
        for (one, other) in [(self, old), (old, self)] {
            for (id, body) in edited.iter().filter_map(|&id| Some((id, one.bodies.get(id)?))) {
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
