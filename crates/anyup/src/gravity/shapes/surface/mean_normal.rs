//! The mean normal of a mesh within a ball, by area and fading outward.

use std::sync::Arc;

use glam::{DVec4, Vec3};

use crate::geometry::{Aabb, Bvh, Triangle};
use crate::surface::TriMesh;

/// Facets smaller than this share of the radius are lumped into cells of that size, so that a mean
/// costs no more on a scan of a million triangles than on a coarse mesh.
const LUMP: f32 = 1.0 / 6.0;

/// A part of the mesh.
#[derive(Clone, Copy, Debug)]
enum Patch {
    Facet(u32),
    /// Many small facets, with the sum of their normals times their areas.
    Lump {
        center: Vec3,
        normals: Vec3,
        area: f32,
    },
}

#[derive(Debug)]
pub(super) struct MeanNormal {
    mesh: Arc<TriMesh>,
    radius: f32,
    patches: Vec<Patch>,
    tree: Bvh,
}

impl MeanNormal {
    pub(super) fn new(mesh: Arc<TriMesh>, radius: f32) -> Self {
        let cell = LUMP * radius;
        let triangle = |index: u32| &mesh.facets()[index as usize].triangle;
        let (small, large): (Vec<u32>, Vec<u32>) = (0..mesh.facets().len() as u32)
            .partition(|&index| triangle(index).bounds().size().max_element() < cell);
        let cell_of = |index: u32| (centroid(triangle(index)) / cell).floor().as_ivec3().to_array();
        let mut filed: Vec<_> = small.into_iter().map(|index| (cell_of(index), index)).collect();
        filed.sort_unstable();
        let lumps = filed
            .chunk_by(|a, b| a.0 == b.0)
            .map(|run| lump(run.iter().map(|&(_, index)| triangle(index))));
        let patches: Vec<Patch> = large.into_iter().map(Patch::Facet).chain(lumps).collect();
        let tree = Bvh::new(patches.iter().map(|&patch| match patch {
            Patch::Facet(index) => triangle(index).bounds(),
            Patch::Lump { center, .. } => Aabb::around(center, 0.0),
        }));
        Self { mesh, radius, patches, tree }
    }

    pub(super) fn mesh(&self) -> &TriMesh {
        &self.mesh
    }

    /// The mean round `point`. Its length is 1 on a plane, and less where the mesh bends.
    pub(super) fn at(&self, point: Vec3) -> Vec3 {
        /// Sums are kept as integers in these units, so that their order does not show.
        const UNIT: f32 = (1u64 << 40) as f32;
        let mut sums = [0i64; 4];
        self.tree.overlapping(Aabb::around(point, self.radius), |index| {
            let term = match self.patches[index] {
                Patch::Facet(index) => {
                    let triangle = &self.mesh.facets()[index as usize].triangle;
                    triangle.normal.extend(1.0) * weight_of(triangle, point, self.radius)
                }
                Patch::Lump { center, normals, area } => {
                    let depth = (1.0
                        - center.distance_squared(point) / (self.radius * self.radius))
                        .max(0.0);
                    normals.extend(area) * (depth * depth / (self.radius * self.radius))
                }
            };
            for (sum, part) in sums.iter_mut().zip(term.to_array()) {
                *sum = sum.saturating_add((part * UNIT) as i64);
            }
        });
        let total = DVec4::from(sums.map(|sum| sum as f64));
        (total.truncate() / total.w.max(1.0)).as_vec3()
    }
}

fn centroid(triangle: &Triangle) -> Vec3 {
    triangle.corners.iter().sum::<Vec3>() / 3.0
}

fn lump<'a>(triangles: impl Iterator<Item = &'a Triangle>) -> Patch {
    let (mut moment, mut normals, mut area) = (Vec3::ZERO, Vec3::ZERO, 0.0);
    for triangle in triangles {
        let own = triangle.area();
        moment += centroid(triangle) * own;
        normals += triangle.normal * own;
        area += own;
    }
    Patch::Lump { center: moment / area.max(f32::MIN_POSITIVE), normals, area }
}

/// The integral of `(1 - r²)²` over the part of `triangle` within `radius` of `point`, with all
/// lengths as shares of that radius.
///
/// The ball cuts a disc from the triangle's plane. Each edge and the disc's centre span a wedge;
/// the integral over a wedge has a closed form, and the three add up to the triangle.
fn weight_of(triangle: &Triangle, point: Vec3, radius: f32) -> f32 {
    let height = triangle.height(point) / radius;
    let disc = 1.0 - height * height;
    if disc <= 0.0 {
        return 0.0;
    }
    let wedges = triangle.edges().map(|edge| {
        let length = edge.span().length();
        let (along, offset) = (edge.span() / length, (edge.start - point) / radius);
        let start = offset.dot(along);
        wedge(disc, offset.dot(along.cross(triangle.normal)), start, start + length / radius)
    });
    wedges.iter().sum::<f32>().max(0.0)
}

/// `disc` is the disc's squared radius. The edge passes its centre at the signed distance `inset`,
/// and runs from `start` to `end`, measured from that nearest point.
fn wedge(disc: f32, inset: f32, start: f32, end: f32) -> f32 {
    let inset_squared = inset * inset;
    let half_chord = (disc - inset_squared).max(0.0).sqrt();
    let [enter, leave] = [-half_chord, half_chord].map(|at| at.max(start).min(end));
    let constant = 3.0 * disc * (disc - inset_squared) + inset_squared * inset_squared;
    let square = 2.0 * inset_squared / 3.0 - disc;
    let within = |at: f32| inset * at * (constant + at * at * (square + at * at / 5.0));
    let angle = |from: f32, to: f32| match from < to {
        true => libm::atan2f(inset * (to - from), inset_squared + from * to),
        false => 0.0,
    };
    let chord = if enter < leave { within(leave) - within(enter) } else { 0.0 };
    (chord + disc * disc * disc * (angle(start, enter) + angle(leave, end))) / 6.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closed_form_agrees_with_a_sum_over_the_triangle() {
        const STEPS: u32 = 200;
        let mut rng = fastrand::Rng::with_seed(3);
        let mut random = || Vec3::from([(); 3].map(|()| 6.0 * rng.f32() - 3.0));
        for _ in 0..100 {
            let (point, triangle) =
                (random() * 0.3, Triangle::new([random(), random(), random()]).unwrap());
            let [a, b, c] = triangle.corners;
            let mut sum = 0.0;
            for step in 0..STEPS * STEPS {
                let [u, v] =
                    [step / STEPS, step % STEPS].map(|part| (part as f32 + 0.4) / STEPS as f32);
                let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
                let depth =
                    (1.0 - (a + (b - a) * u + (c - a) * v).distance_squared(point) / 4.0).max(0.0);
                sum += depth * depth * triangle.area() / (STEPS * STEPS) as f32;
            }
            assert!((weight_of(&triangle, point, 2.0) - sum / 4.0).abs() < 0.005);
        }
    }
}
