//! Builds one mesh from balls, tubes and gems, each with its colour.

use std::f32::consts::{PI, TAU};

use anyup::frame::Frame;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// Facets round a ball or a tube. Models are small on screen, and this many look round.
const SIDES: u32 = 14;

/// One round section of a tube.
#[derive(Clone, Copy)]
pub(crate) struct TubeSection {
    centre: Vec3,
    radius: f32,
    color: Color,
}

pub(crate) fn section(centre: [f32; 3], radius: f32, color: Color) -> TubeSection {
    TubeSection { centre: centre.into(), radius, color }
}

/// A mesh in the making, coloured by vertex.
#[derive(Clone, Default)]
pub(crate) struct ModelBuilder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl ModelBuilder {
    /// Adds an ellipsoid.
    pub(crate) fn ball(mut self, centre: [f32; 3], radii: [f32; 3], color: Color) -> Self {
        const RINGS: u32 = 10;
        let radii = Vec3::from(radii);
        for ring in 0..=RINGS {
            let (across, down) = (PI * ring as f32 / RINGS as f32).sin_cos();
            for around in circle() {
                let unit = Vec3::new(around.x * across, -down, -around.y * across);
                self.vertex(Vec3::from(centre) + unit * radii, (unit / radii).normalize(), color);
            }
        }
        self.stitch(RINGS + 1)
    }

    /// Adds a smooth tube through `sections`. A radius of zero closes an end.
    pub(crate) fn tube(mut self, sections: &[TubeSection]) -> Self {
        let mut frame = Frame::default();
        for (index, section) in sections.iter().enumerate() {
            let before = sections[index.saturating_sub(1)];
            let after = sections[(index + 1).min(sections.len() - 1)];
            let along = after.centre - before.centre;
            frame = frame.stood_up(along);
            for around in circle() {
                let out = frame.right() * around.x + frame.forward() * around.y;
                let normal = out * along.length() + frame.up() * (before.radius - after.radius);
                self.vertex(
                    section.centre + out * section.radius,
                    normal.normalize_or(out),
                    section.color,
                );
            }
        }
        self.stitch(sections.len() as u32)
    }

    /// Adds two flat-faced pyramids that share `rim`: a star, a wing, an ear.
    pub(crate) fn gem(mut self, rim: &[[f32; 3]], tips: [[f32; 3]; 2], color: Color) -> Self {
        let [top, bottom] = tips.map(Vec3::from);
        for (index, &corner) in rim.iter().enumerate() {
            let [a, b] = [corner, rim[(index + 1) % rim.len()]].map(Vec3::from);
            for (tip, out) in [(top, top - bottom), (bottom, bottom - top)] {
                let faces_out = (b - a).cross(tip - a).dot(out) > 0.0;
                self.face(if faces_out { [a, b, tip] } else { [b, a, tip] }, [color; 3]);
            }
        }
        self
    }

    /// Adds one flat triangle, seen anticlockwise from the front.
    pub(crate) fn face(&mut self, corners: [Vec3; 3], colors: [Color; 3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        for (corner, color) in corners.into_iter().zip(colors) {
            self.indices.push(self.positions.len() as u32);
            self.vertex(corner, normal, color);
        }
    }

    /// Adds the mirror image, left for right, of all that is there so far.
    pub(crate) fn mirrored(mut self) -> Self {
        let mut twin = self.clone();
        twin.positions.iter_mut().chain(&mut twin.normals).for_each(|vector| vector.x = -vector.x);
        twin.indices.reverse();
        let first = self.positions.len() as u32;
        self.indices.extend(twin.indices.iter().map(|index| first + index));
        self.positions.append(&mut twin.positions);
        self.normals.append(&mut twin.normals);
        self.colors.append(&mut twin.colors);
        self
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, color: Color) {
        self.positions.push(position);
        self.normals.push(normal);
        self.colors.push(color.to_linear().to_f32_array());
    }

    /// Joins the last `rings` circles of vertices into a skin.
    fn stitch(mut self, rings: u32) -> Self {
        let first = self.positions.len() as u32 - rings * SIDES;
        for start in (0..rings - 1).map(|ring| first + ring * SIDES) {
            for side in 0..SIDES {
                let (a, b) = (start + side, start + (side + 1) % SIDES);
                self.indices.extend([a, b, b + SIDES, a, b + SIDES, a + SIDES]);
            }
        }
        self
    }
}

fn circle() -> impl Iterator<Item = Vec2> {
    (0..SIDES).map(|side| Vec2::from_angle(TAU * side as f32 / SIDES as f32))
}

impl From<ModelBuilder> for Mesh {
    fn from(builder: ModelBuilder) -> Self {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, builder.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, builder.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, builder.colors)
            .with_inserted_indices(Indices::U32(builder.indices))
    }
}
