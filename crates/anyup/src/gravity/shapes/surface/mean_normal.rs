//! The mean normal of a mesh within a ball, by area and fading outward.

use std::sync::Arc;

use glam::{DVec4, Vec3, Vec4};

use crate::geometry::{Aabb, Bvh, Triangle};
use crate::surface::TriMesh;

/// Facets smaller than this share of the radius are lumped into cells of that size, so that a mean
/// costs no more on a scan of a million triangles than on a coarse mesh.
const LUMP: f32 = 1.0 / 6.0;

/// Many small facets as one.
#[derive(Clone, Copy, Debug)]
struct Lump {
    center: Vec3,
    /// The sum of their normals times their areas.
    normals: Vec3,
    area: f32,
}

#[derive(Debug)]
pub(super) struct MeanNormal {
    mesh: Arc<TriMesh>,
    radius: f32,
    /// For each facet, whether it is part of a lump.
    is_lumped: Vec<bool>,
    are_all_lumped: bool,
    lumps: Vec<Lump>,
    lump_tree: Bvh,
}

impl MeanNormal {
    pub(super) fn new(mesh: Arc<TriMesh>, radius: f32) -> Self {
        let cell = LUMP * radius;
        let triangle = |index: u32| mesh.triangle(index as usize);
        let facets = 0..mesh.facets().len() as u32;
        let is_small = |index: u32| triangle(index).bounds().size().max_element() < cell;
        let is_lumped: Vec<bool> = facets.clone().map(is_small).collect();
        let cell_of = |index: u32| (centroid(triangle(index)) / cell).floor().as_ivec3().to_array();
        let small = facets.filter(|&index| is_lumped[index as usize]);
        let mut filed: Vec<_> = small.map(|index| (cell_of(index), index)).collect();
        filed.sort_unstable();
        let lumps: Vec<Lump> = filed
            .chunk_by(|a, b| a.0 == b.0)
            .map(|run| lump(run.iter().map(|&(_, index)| triangle(index))))
            .collect();
        let lump_tree = Bvh::new(lumps.iter().map(|lump| Aabb::around(lump.center, 0.0)));
        let are_all_lumped = filed.len() == is_lumped.len();
        Self { mesh, radius, is_lumped, are_all_lumped, lumps, lump_tree }
    }

    pub(super) fn mesh(&self) -> &TriMesh {
        &self.mesh
    }

    /// The mean round `point`. Its length is 1 on a plane, and less where the mesh bends.
    pub(super) fn at(&self, point: Vec3) -> Vec3 {
        /// Sums are kept as integers in these units, so that their order does not show.
        const UNIT: f32 = (1u64 << 40) as f32;
        let mut sums = [0i64; 4];
        let mut add = |term: Vec4| {
            for (sum, part) in sums.iter_mut().zip(term.to_array()) {
                *sum = sum.saturating_add((part * UNIT) as i64);
            }
        };
        let (ball, radius_squared) = (Aabb::around(point, self.radius), self.radius * self.radius);
        self.lump_tree.overlapping(ball, |index| {
            let Lump { center, normals, area } = self.lumps[index];
            let depth = (1.0 - center.distance_squared(point) / radius_squared).max(0.0);
            add(normals.extend(area) * (depth * depth / radius_squared));
        });
        if !self.are_all_lumped {
            self.mesh.bvh().overlapping(ball, |index| {
                if !self.is_lumped[index] {
                    let triangle = &self.mesh.triangle(index);
                    add(triangle.normal.extend(1.0) * weight_of(triangle, point, self.radius));
                }
            });
        }
        let total = DVec4::from(sums.map(|sum| sum as f64));
        (total.truncate() / total.w.max(1.0)).as_vec3()
    }
}

fn centroid(triangle: Triangle) -> Vec3 {
    triangle.corners.iter().sum::<Vec3>() / 3.0
}

fn lump(triangles: impl Iterator<Item = Triangle>) -> Lump {
    let (mut moment, mut normals, mut area) = (Vec3::ZERO, Vec3::ZERO, 0.0);
    for triangle in triangles {
        let own = triangle.area();
        moment += centroid(triangle) * own;
        normals += triangle.normal * own;
        area += own;
    }
    Lump { center: moment / area.max(f32::MIN_POSITIVE), normals, area }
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
