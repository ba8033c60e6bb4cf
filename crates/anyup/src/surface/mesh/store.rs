//! How a prepared mesh is kept: faces that share their vertices.

use std::hash::Hasher;

use glam::Vec3;
use twox_hash::XxHash64;

use super::faces::Face;
use super::smooth::Smoothed;
use crate::geometry::{Triangle, prefetch_item};
use crate::surface::Facet;

/// A place with a smooth normal. On a crease there is one for each side.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
}

/// What is known of one edge of a face.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Whether the surface ends or creases there.
    pub(super) is_hard: bool,
    /// Whether another face lies across it.
    pub(super) is_joined: bool,
}

/// What is known of a face and its edges, in the bits of one byte.
#[derive(Clone, Copy, Debug)]
pub(super) struct FaceFlags(u8);

impl FaceFlags {
    /// Three bits, one for each edge that is [`hard`](Facet::hard).
    const HARD: usize = 0;
    /// Three bits, one for each edge that has a neighbour.
    const JOINED: usize = 3;
    const SPANS: usize = 6;
    /// Its smooth normals are its own normal, whatever those of its vertices.
    const FLAT: usize = 7;

    pub(super) fn new(edges: [Edge; 3], spans: bool) -> Self {
        let ([a, b, c], [d, e, f]) = (edges.map(|it| it.is_hard), edges.map(|it| it.is_joined));
        Self([a, b, c, d, e, f, spans].iter().rev().fold(0, |bits, &bit| bits << 1 | u8::from(bit)))
    }

    #[inline]
    fn has(self, bit: usize) -> bool {
        self.0 >> bit & 1 != 0
    }
}

/// The facets of a mesh.
#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    vertices: Vec<Vertex>,
    faces: Vec<Face>,
    flags: Vec<FaceFlags>,
}

impl Store {
    /// Keeps `faces`, whose vertices are at `places`. A flat face needs no normals, so it shares
    /// vertices with any other, and a level of boxes takes no more room than a ball.
    pub(super) fn new(places: &[Vec3], mut faces: Vec<Face>, smoothed: Smoothed) -> Self {
        /// Normals that are this near, in radians, differ only by rounding.
        const SAME: f32 = 1e-6;
        let Smoothed { normals, of_corner, mut flags } = smoothed;
        let mut vertices = Vec::with_capacity(places.len());
        let mut add = |place: u32, normal: Vec3| {
            vertices.push(Vertex { position: places[place as usize], normal });
            vertices.len() as u32 - 1
        };
        let (mut with_normal, mut at_place) = (vec![None; normals.len()], vec![None; places.len()]);
        for ((face, flags), corners) in
            faces.iter_mut().zip(&mut flags).zip(of_corner.as_chunks::<3>().0)
        {
            if corners.iter().all(|&it| normals[it as usize].distance(face.normal) <= SAME) {
                flags.0 |= 1 << FaceFlags::FLAT;
                continue;
            }
            for (vertex, normal) in face.vertices.iter_mut().zip(corners.map(|it| it as usize)) {
                let kept =
                    *with_normal[normal].get_or_insert_with(|| add(*vertex, normals[normal]));
                at_place[std::mem::replace(vertex, kept) as usize] = Some(kept);
            }
        }
        for (face, _) in
            faces.iter_mut().zip(&flags).filter(|(_, flags)| flags.has(FaceFlags::FLAT))
        {
            for vertex in &mut face.vertices {
                *vertex =
                    *at_place[*vertex as usize].get_or_insert_with(|| add(*vertex, face.normal));
            }
        }
        vertices.shrink_to_fit();
        Self { vertices, faces, flags }
    }

    /// A hash of all that it holds.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = XxHash64::default();
        let mut add = |words: [u32; 3]| hasher.write(words.map(u32::to_le_bytes).as_flattened());
        for Vertex { position, normal } in &self.vertices {
            [position, normal].into_iter().for_each(|it| add(it.to_array().map(f32::to_bits)));
        }
        self.faces.iter().for_each(|face| add(face.vertices));
        self.flags.iter().for_each(|flags| hasher.write_u8(flags.0));
        hasher.finish()
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.faces.len()
    }

    #[inline(always)]
    fn vertices(&self, index: usize) -> [&Vertex; 3] {
        let [a, b, c] = self.faces[index].vertices;
        [&self.vertices[a as usize], &self.vertices[b as usize], &self.vertices[c as usize]]
    }

    #[inline(always)]
    pub(super) fn triangle(&self, index: usize) -> Triangle {
        let [a, b, c] = self.vertices(index);
        Triangle { corners: [a.position, b.position, c.position], normal: self.faces[index].normal }
    }

    #[inline(always)]
    pub(super) fn facet(&self, index: usize) -> Facet {
        let (triangle, [a, b, c]) = (self.triangle(index), self.vertices(index));
        let flags = self.flags[index];
        let normals = match flags.has(FaceFlags::FLAT) {
            true => [triangle.normal; 3],
            false => [a.normal, b.normal, c.normal],
        };
        let is_hard = |edge: usize| flags.has(FaceFlags::HARD + edge);
        let hard = [is_hard(0), is_hard(1), is_hard(2)];
        Facet { triangle, normals, hard, spans: flags.has(FaceFlags::SPANS) }
    }

    #[inline(always)]
    pub(super) fn vertex_indices(&self, index: usize) -> [u32; 3] {
        self.faces[index].vertices
    }

    #[inline(always)]
    pub(super) fn prefetch_face(&self, index: usize) {
        prefetch_item(&self.faces, index);
        prefetch_item(&self.flags, index);
    }

    #[inline(always)]
    pub(super) fn prefetch_vertices(&self, indices: [u32; 3]) {
        indices.into_iter().for_each(|index| prefetch_item(&self.vertices, index as usize));
    }

    /// Whether another facet lies across an edge.
    pub(super) fn is_joined(&self, index: usize, edge: usize) -> bool {
        self.flags[index].has(FaceFlags::JOINED + edge)
    }
}
