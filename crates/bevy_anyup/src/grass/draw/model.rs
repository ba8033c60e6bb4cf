//! The triangles that stand for one blade: on the origin, and 1 tall along +Y.

use std::f32::consts::TAU;

use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;

use crate::ground::triangles_of;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    pub(super) uv: Vec2,
    /// Its alpha says how much of the look's colour it takes.
    pub(super) color: Vec4,
}

#[derive(Clone, Default)]
pub(super) struct Model {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
}

impl Model {
    /// A ribbon of this many `segments`, which tapers to a point. Its normals fan out sideways, so
    /// that it is lit as if it were rounded.
    pub(super) fn blade(segments: u32) -> Self {
        const HALF_WIDTH: f32 = 0.045;
        let vertex = |index: u32| {
            // Segments get shorter toward the tip, where the outline curves most.
            let height = 1.0 - (1.0 - (index / 2) as f32 / segments as f32).powf(1.25);
            let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 } * (1.0 - height.powf(2.5));
            let normal = Vec3::new(0.6 * side, 0.0, 1.0).normalize();
            let (position, uv) =
                (vec3(side * HALF_WIDTH, height, 0.0), vec2(0.5 + 0.5 * side, 1.0 - height));
            Vertex { position, normal, uv, color: Vec4::ONE }
        };
        let triangle = |at: u32| {
            if at.is_multiple_of(2) { [at, at + 1, at + 2] } else { [at + 1, at, at + 2] }
        };
        Self {
            vertices: (0..=2 * segments).map(vertex).collect(),
            indices: (0..2 * segments - 1).flat_map(triangle).collect(),
        }
    }

    /// One tall leaf, and three that splay round it.
    pub(super) fn tuft() -> Self {
        let mut tuft = Self::default();
        tuft.add_leaf(0.6, 0.0, 1.0);
        for (index, height) in [0.84, 0.6, 0.72].into_iter().enumerate() {
            tuft.add_leaf(index as f32 * TAU / 3.0, 0.33, height);
        }
        tuft
    }

    /// A three-sided leaf that swells to a shoulder, with its tip `splay` from the middle.
    fn add_leaf(&mut self, heading: f32, splay: f32, height: f32) {
        const THICKNESS: f32 = 0.17;
        let outward = Quat::from_rotation_y(heading);
        let spine = |share: f32| Vec3::new(splay * (0.4 + 0.6 * share), height * share, 0.0);
        let corner = |share: f32, girth: f32, side: u32| {
            let round = Quat::from_rotation_y(side as f32 * TAU / 3.0) * Vec3::NEG_X;
            outward * (spine(share) + round * Vec3::new(0.75, 1.0, 1.0) * THICKNESS * girth)
        };
        for side in 0..3 {
            let [left, right] = [side, side + 1].map(|side| corner(0.76, 1.0, side));
            self.add_face(
                &[corner(0.0, 0.7, side), corner(0.0, 0.7, side + 1), right, left],
                Vec4::ONE,
            );
            self.add_face(&[left, right, outward * spine(1.0)], Vec4::ONE);
        }
    }

    /// Five petals in the look's colours, round a yellow heart on a green stem.
    pub(super) fn flower() -> Self {
        const STEM: Vec4 = Vec4::new(0.09, 0.3, 0.04, 0.0);
        const HEART: Vec4 = Vec4::new(1.0, 0.55, 0.03, 0.0);
        let mut flower = Self::blade(3);
        for vertex in &mut flower.vertices {
            (vertex.position.x, vertex.color) = (0.45 * vertex.position.x, STEM);
        }
        let round = |turns: f32, out: f32, rise: f32| {
            Quat::from_rotation_y(turns * TAU / 5.0) * Vec3::new(out, 1.0 + rise, 0.0)
        };
        let petals = [0.0, 1.0, 2.0, 3.0, 4.0];
        for at in petals {
            let [left, right] = [-0.42, 0.42].map(|side| round(at + side, 0.115, 0.03));
            flower.add_face(&[Vec3::Y, left, round(at, 0.16, 0.035), right], Vec4::ONE);
        }
        flower.add_face(&petals.map(|at| round(at, 0.045, 0.025)), HEART);
        flower
    }

    fn add_face(&mut self, corners: &[Vec3], color: Vec4) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let first = self.vertices.len() as u32;
        let fan = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]);
        self.indices.extend(fan.map(|corner| first + corner));
        let vertex = |&position: &Vec3| Vertex {
            position,
            normal,
            uv: vec2(0.5 + position.x, 1.0 - position.y),
            color,
        };
        self.vertices.extend(corners.iter().map(vertex));
    }

    /// The triangles of `mesh`, if it has any that can be read.
    pub(super) fn of(mesh: &Mesh) -> Option<Self> {
        let vectors = |attribute| mesh.try_attribute(attribute).ok()?.as_float3();
        let (positions, normals) =
            (vectors(Mesh::ATTRIBUTE_POSITION)?, vectors(Mesh::ATTRIBUTE_NORMAL));
        let colors = match mesh.try_attribute(Mesh::ATTRIBUTE_COLOR) {
            Ok(VertexAttributeValues::Float32x4(colors)) => colors.as_slice(),
            _ => &[],
        };
        let uvs = match mesh.try_attribute(Mesh::ATTRIBUTE_UV_0) {
            Ok(VertexAttributeValues::Float32x2(uvs)) => uvs.as_slice(),
            _ => &[],
        };
        let vertex = |(index, &position): (usize, &[f32; 3])| Vertex {
            position: position.into(),
            normal: normals.and_then(|all| all.get(index)).map_or(Vec3::Y, |&it| it.into()),
            uv: uvs.get(index).map_or(Vec2::ZERO, |&uv| uv.into()),
            color: colors.get(index).map_or(Vec4::ONE, |&color| Vec4::from(color).with_w(1.0)),
        };
        let indices = triangles_of(mesh).ok()?.indices.into_flattened();
        let is_whole = indices.iter().all(|&index| (index as usize) < positions.len());
        (is_whole && !indices.is_empty())
            .then(|| Self { vertices: positions.iter().enumerate().map(vertex).collect(), indices })
    }

    /// The vertices of each triangle, by number.
    pub(super) fn triangles(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    /// How far it reaches from its axis, and along it.
    pub(super) fn extent(&self) -> Vec2 {
        let extent = |it: &Vertex| Vec2::new(it.position.xz().length(), it.position.y.abs());
        self.vertices.iter().map(extent).fold(Vec2::ZERO, Vec2::max)
    }
}
