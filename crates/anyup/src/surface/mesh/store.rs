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

/// What is known of a face and its edges, in the bits of one byte.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks(u8);

impl Marks {
    /// Three bits, one for each edge that is [`hard`](Facet::hard).
    const HARD: usize = 0;
    /// Three bits, one for each edge that has a neighbour.
    const JOINED: usize = 3;
    const SPANS: usize = 6;
    /// Its smooth normals are its own normal, whatever those of its vertices.
    const FLAT: usize = 7;

    pub(super) fn new([a, b, c]: [bool; 3], [d, e, f]: [bool; 3], spans: bool) -> Self {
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
    marks: Vec<Marks>,
}

impl Store {
    /// Keeps `faces`, whose vertices are at `places`. A flat face needs no normals, so it shares
    /// vertices with any other, and a level of boxes takes no more room than a ball.
    pub(super) fn new(places: &[Vec3], mut faces: Vec<Face>, smoothed: Smoothed) -> Self {
        /// Normals that are this near, in radians, differ only by rounding.
        const SAME: f32 = 1e-6;
        let Smoothed { normals, of_corner, mut marks } = smoothed;
        let mut vertices = Vec::with_capacity(places.len());
        let mut add = |place: u32, normal: Vec3| {
            vertices.push(Vertex { position: places[place as usize], normal });
            vertices.len() as u32 - 1
        };
        let (mut with_normal, mut at_place) = (vec![None; normals.len()], vec![None; places.len()]);
        for ((face, marks), corners) in
            faces.iter_mut().zip(&mut marks).zip(of_corner.as_chunks::<3>().0)
        {
            if corners.iter().all(|&it| normals[it as usize].distance(face.normal) <= SAME) {
                marks.0 |= 1 << Marks::FLAT;
                continue;
            }
            for (vertex, normal) in face.vertices.iter_mut().zip(corners.map(|it| it as usize)) {
                let kept =
                    *with_normal[normal].get_or_insert_with(|| add(*vertex, normals[normal]));
                at_place[std::mem::replace(vertex, kept) as usize] = Some(kept);
            }
        }
        for (face, _) in faces.iter_mut().zip(&marks).filter(|(_, marks)| marks.has(Marks::FLAT)) {
            for vertex in &mut face.vertices {
                *vertex =
                    *at_place[*vertex as usize].get_or_insert_with(|| add(*vertex, face.normal));
            }
        }
        vertices.shrink_to_fit();
        Self { vertices, faces, marks }
    }

    /// A hash of all that it holds.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = XxHash64::default();
        let mut add = |words: [u32; 3]| hasher.write(words.map(u32::to_le_bytes).as_flattened());
        for Vertex { position, normal } in &self.vertices {
            [position, normal].into_iter().for_each(|it| add(it.to_array().map(f32::to_bits)));
        }
        self.faces.iter().for_each(|face| add(face.vertices));
        self.marks.iter().for_each(|marks| hasher.write_u8(marks.0));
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
        let marks = self.marks[index];
        let normals = match marks.has(Marks::FLAT) {
            true => [triangle.normal; 3],
            false => [a.normal, b.normal, c.normal],
        };
        let is_hard = |edge: usize| marks.has(Marks::HARD + edge);
        let hard = [is_hard(0), is_hard(1), is_hard(2)];
        Facet { triangle, normals, hard, spans: marks.has(Marks::SPANS) }
    }

    #[inline(always)]
    pub(super) fn vertex_indices(&self, index: usize) -> [u32; 3] {
        self.faces[index].vertices
    }

    #[inline(always)]
    pub(super) fn prefetch_face(&self, index: usize) {
        prefetch_item(&self.faces, index);
        prefetch_item(&self.marks, index);
    }

    #[inline(always)]
    pub(super) fn prefetch_vertices(&self, indices: [u32; 3]) {
        indices.into_iter().for_each(|index| prefetch_item(&self.vertices, index as usize));
    }

    /// Whether another facet lies across an edge.
    pub(super) fn is_joined(&self, index: usize, edge: usize) -> bool {
        self.marks[index].has(Marks::JOINED + edge)
    }
}
