//! The bodies that count, with what has been worked out of each, so that an idle one costs little.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use glam::{UVec3, Vec3};

use super::IslandId;
use super::compare::find_differences;
use crate::geometry::Aabb;
use crate::nav::table::Fingerprint;
use crate::surface::{Body, BodyId, Terrain, TriMesh};

/// It follows from the live bodies alone, so it is no part of the state.
#[derive(Clone, Default)]
pub(super) struct BodyCache {
    members: BTreeMap<BodyId, Member>,
    /// Each member with a traction under 1, sorted by the bits of that traction, and so by its
    /// value.
    slippery: BTreeSet<(u32, BodyId)>,
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) body: Body,
    /// In its own frame.
    pub(super) bounds: Aabb,
    /// Of its shape, and of that with its layers and terrain.
    form: Fingerprint,
    pub(super) fingerprint: u64,
    /// The island that holds it.
    pub(super) island: Option<IslandId>,
}

impl BodyCache {
    /// Adds to `found` each body that differs among the `live` ones, which come in the order of
    /// their ids.
    pub(super) fn find_changes<'a>(
        &self,
        live: impl Iterator<Item = (BodyId, &'a Body)>,
        found: &mut Vec<BodyId>,
    ) {
        let known = self.members.iter().map(|(&id, member)| (id, &member.body));
        let alike = |known: &Body, live: &Body| {
            known.shape.is_same(&live.shape)
                && (known.motion, known.layers) == (live.motion, live.layers)
                && known.terrain == live.terrain
        };
        find_differences(known, live, alike, found);
    }

    /// Adds the body `id`, or brings it up to date.
    pub(super) fn follow(&mut self, id: BodyId, body: &Body) -> &mut Member {
        let member = self.members.entry(id).or_insert_with(|| Member::new(body));
        if member.body.terrain.traction != body.terrain.traction {
            self.slippery.remove(&by_traction(id, &member.body));
        }
        self.slippery.extend((body.terrain.traction < 1.0).then(|| by_traction(id, body)));
        member.follow(body);
        member
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Option<Member> {
        self.members.remove(&id).inspect(|it| _ = self.slippery.remove(&by_traction(id, &it.body)))
    }

    /// The traction of the most slippery body, or 1.
    pub(super) fn least_traction(&self) -> f32 {
        self.slippery.first().map_or(1.0, |&(bits, _)| f32::from_bits(bits))
    }
}

fn by_traction(id: BodyId, body: &Body) -> (u32, BodyId) {
    (body.terrain.traction.max(0.0).abs().to_bits(), id)
}

impl Member {
    fn new(body: &Body) -> Self {
        let bounds = body.shape.bounds();
        let corners = body.shape.as_mesh().map_or(UVec3::ZERO, |mesh| checksum(mesh));
        let form = corners.to_array().into_iter().fold(Fingerprint::default(), Fingerprint::word);
        let form = form.bounds(bounds);
        Self {
            body: body.clone(),
            bounds,
            form,
            fingerprint: fingerprint(form, body),
            island: None,
        }
    }

    #[inline]
    fn follow(&mut self, body: &Body) {
        if !self.body.shape.is_same(&body.shape) {
            *self = Self { island: self.island, ..Self::new(body) };
        } else if self.body.layers != body.layers || self.body.terrain != body.terrain {
            (self.body, self.fingerprint) = (body.clone(), fingerprint(self.form, body));
        }
        self.body.motion = body.motion;
    }
}

/// Changes when any corner of `mesh` moves, as by a dent.
fn checksum(mesh: &TriMesh) -> UVec3 {
    let bits = |corner: Vec3| UVec3::from(corner.to_array().map(f32::to_bits));
    let add = |sum: UVec3, corner| sum.wrapping_add(bits(corner));
    mesh.triangles().fold(UVec3::ZERO, |sum, corners| corners.into_iter().fold(sum, add))
}

fn fingerprint(form: Fingerprint, body: &Body) -> u64 {
    let plain = form.word(body.layers.0);
    if body.terrain == Terrain::default() { plain } else { plain.settings(&body.terrain) }.finish()
}
