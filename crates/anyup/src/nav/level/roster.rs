//! The bodies that count, with what has been worked out of each, so that an idle one costs little.

use std::hash::Hasher;

use glam::{UVec3, Vec3};

use super::IslandId;
use crate::frame::Pose;
use crate::geometry::Aabb;
use crate::nav::table::Fingerprint;
use crate::surface::{Body, BodyId, Terrain, TriMesh};

/// It follows from the live bodies alone, so it is no part of the state.
#[derive(Clone, Default)]
pub(super) struct Roster {
    /// Sorted by id.
    pub(super) members: Vec<Member>,
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) id: BodyId,
    pub(super) body: Body,
    /// In its own frame.
    pub(super) bounds: Aabb,
    /// Of its shape, and of that with its layers and terrain.
    form: Fingerprint,
    pub(super) fingerprint: u64,
    /// The island that has been given it as it is, and where it lies there.
    pub(super) held: Option<(IslandId, Pose)>,
}

impl Roster {
    /// Becomes the roster of the `live` bodies, which come in the order of their ids.
    pub(super) fn follow<'a>(&mut self, live: impl Iterator<Item = (BodyId, &'a Body)>) {
        let (mut live, mut kept) = (live.peekable(), 0);
        while let Some(member) = self.members.get_mut(kept)
            && let Some((_, body)) = live.next_if(|&(id, _)| id == member.id)
        {
            member.follow(body);
            kept += 1;
        }
        let mut rest = self.members.split_off(kept).into_iter().peekable();
        for (id, body) in live {
            while rest.next_if(|gone| gone.id < id).is_some() {}
            let known = rest.next_if(|known| known.id == id);
            let mut member = known.unwrap_or_else(|| Member::new(id, body));
            member.follow(body);
            self.members.push(member);
        }
    }
}

impl Member {
    fn new(id: BodyId, body: &Body) -> Self {
        let bounds = body.shape.bounds();
        let corners = body.shape.as_mesh().map_or(UVec3::ZERO, |mesh| checksum(mesh));
        let form = corners.to_array().into_iter().fold(Fingerprint::default(), Fingerprint::word);
        let form = form.bounds(bounds);
        Self {
            id,
            body: body.clone(),
            bounds,
            form,
            fingerprint: fingerprint(form, body),
            held: None,
        }
    }

    #[inline]
    fn follow(&mut self, body: &Body) {
        if !self.body.shape.is_same(&body.shape) {
            *self = Self::new(self.id, body);
        } else if self.body.layers != body.layers || self.body.terrain != body.terrain {
            (self.body, self.held) = (body.clone(), None);
            self.fingerprint = fingerprint(self.form, body);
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
