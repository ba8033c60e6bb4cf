//! Meshes of simple solids, round the origin and wound to face outward.
//!
//! A size that is not finite gives a mesh with no triangles.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::TriMesh;

impl TriMesh {
    /// A box of this full size.
    pub fn cuboid(size: Vec3) -> Self {
        const SIDES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corner =
            |bits: u32| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }));
        let positions: Vec<Vec3> = (0..8).map(|bits| corner(bits) * size.abs()).collect();
        Self::new(&positions, SIDES.map(split_quad).as_flattened()).unwrap_or_default()
    }

    /// A ball of `20 * 4^subdivisions` even triangles, with its vertices at `radius`. Unlike an
    /// exact sphere it is hollow, so it can be walked on from inside. At most 8 subdivisions count.
    pub fn icosphere(radius: f32, subdivisions: u32) -> Self {
        let mut ball = UnitBall::icosahedron();
        for _ in 0..subdivisions.min(8) {
            ball.subdivide();
        }
        let positions: Vec<Vec3> =
            ball.directions.iter().map(|&direction| direction * radius.abs()).collect();
        Self::new(&positions, &ball.triangles).unwrap_or_default()
    }

    /// A ring round the Y axis: `radius` to the middle of a tube of `tube_radius`, with `facets`
    /// (3 to 1,024) round each.
    pub fn torus(radius: f32, tube_radius: f32, facets: u32) -> Self {
        let facets = facets.clamp(3, MOST_FACETS);
        let outline: Vec<Vec2> = (0..=facets)
            .map(|step| Vec2::X * radius + on_circle(step, facets) * tube_radius)
            .collect();
        Self::lathe(&outline, facets)
    }

    /// `outline` turned round the Y axis in `facets` (3 to 1,024) steps: a cylinder, a cone, a
    /// drum. Each point is a distance from the axis and a height; list them from the bottom up.
    pub fn lathe(outline: &[Vec2], facets: u32) -> Self {
        let facets = facets.clamp(3, MOST_FACETS);
        let ring = |point: Vec2| {
            (0..facets)
                .map(move |step| on_circle(step, facets) * point.x)
                .map(move |at| Vec3::new(at.x, point.y, -at.y))
        };
        let positions: Vec<Vec3> = outline.iter().copied().flat_map(ring).collect();
        let quad = |low: u32| {
            let beside = low - low % facets + (low + 1) % facets;
            split_quad([low, beside, beside + facets, low + facets])
        };
        let triangles: Vec<[u32; 3]> =
            (0..(positions.len() as u32).saturating_sub(facets)).flat_map(quad).collect();
        Self::new(&positions, &triangles).unwrap_or_default()
    }
}

const MOST_FACETS: u32 = 1024;

fn on_circle(step: u32, steps: u32) -> Vec2 {
    let (sin, cos) = libm::sincosf(TAU * (step % steps) as f32 / steps as f32);
    Vec2::new(cos, sin)
}

fn split_quad([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

struct UnitBall {
    directions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl UnitBall {
    /// Two poles, and between them two rings of five that are half a step apart.
    fn icosahedron() -> Self {
        let zigzag = (0..10).map(|step| {
            let at = on_circle(step, 10);
            Vec3::new(at.x, if step % 2 == 0 { 0.5 } else { -0.5 }, -at.y).normalize()
        });
        let faces = |step: u32| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|ahead| (2 * step + ahead) % 10);
            [[10, a, c], [a, b, c], [b, d, c], [11, d, b]]
        };
        Self {
            directions: zigzag.chain([Vec3::Y, Vec3::NEG_Y]).collect(),
            triangles: (0..5).flat_map(faces).collect(),
        }
    }

    fn subdivide(&mut self) {
        let mut middles = BTreeMap::new();
        let mut middle = |a: u32, b: u32| {
            *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                self.directions
                    .push((self.directions[a as usize] + self.directions[b as usize]).normalize());
                self.directions.len() as u32 - 1
            })
        };
        let quarters = |&[a, b, c]: &[u32; 3]| {
            let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        self.triangles = self.triangles.iter().flat_map(quarters).collect();
    }
}
