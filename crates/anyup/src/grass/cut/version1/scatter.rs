//! Where version 1 put its blades. Saved cuts depend on every bit of this, so it never changes.

use std::f64::consts::TAU;

use glam::Vec3;

use crate::geometry::Capsule;
use crate::grass::{GrassConfig, Growth};
use crate::random::Rng;
use crate::surface::{Facet, Shape, TriMesh};

/// How far a blade strays within its share of the surface. At 0 there are rows, and at 1 gaps.
const STRAY: f32 = 0.6;

/// A point of a shape, in its own frame.
pub(super) struct Place {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    pub(super) paint: Growth,
}

/// Visits as many places on `shape` as the config's density asks for.
pub(super) fn scatter(
    shape: &Shape,
    paint: &[Growth],
    config: &GrassConfig,
    visit: &mut impl FnMut(Place),
) {
    let mut rng = Rng(config.seed.into());
    if let Some(capsule) = shape.as_capsule() {
        let count = libm::round(config.blades_on(shape)) as u32;
        over_capsule(capsule, count, config.density, &mut rng, visit);
    } else if let Some(mesh) = shape.as_mesh() {
        over_mesh(mesh, paint, config.density, &mut rng, visit);
    }
}

/// Equal slices of a capsule have equal areas, in its caps too. So each slice gets one point, a
/// golden angle on from the last, which is then shaken to hide the spirals.
fn over_capsule(
    capsule: Capsule,
    count: u32,
    density: f32,
    rng: &mut Rng,
    visit: &mut impl FnMut(Place),
) {
    /// The golden angle, in turns.
    const GOLDEN: f64 = 0.381_966_011_250_105_1;
    let (radius, length) = (capsule.radius.abs(), capsule.axis().span().length());
    let axis = capsule.axis().span().normalize_or(Vec3::Y);
    let (first, second) = axis.any_orthonormal_pair();
    let shake = STRAY * 0.8 / density.sqrt();
    for index in 0..count {
        let share = (f64::from(index) + 0.5) / f64::from(count);
        let height = share * f64::from(length + 2.0 * radius) - f64::from(radius);
        let spine = height.clamp(0.0, length.into());
        let rise = (height - spine) / f64::from(radius);
        let (sin, cos) = libm::sincosf((TAU * (f64::from(index) * GOLDEN).fract()) as f32);
        let round = (first * cos + second * sin) * (1.0 - rise * rise).max(0.0).sqrt() as f32;
        let normal = round + axis * rise as f32;
        let shaken = axis * spine as f32 + normal * radius + in_disc(normal, rng) * shake;
        let spine = axis * shaken.dot(axis).clamp(0.0, length);
        let normal = (shaken - spine).normalize_or(normal);
        let position = capsule.start + spine + normal * radius;
        visit(Place { position, normal, paint: Growth::FULL });
    }
}

/// Each triangle gets the whole blades that are due to it, and hands the fraction to the next.
fn over_mesh(
    mesh: &TriMesh,
    paint: &[Growth],
    density: f32,
    rng: &mut Rng,
    visit: &mut impl FnMut(Place),
) {
    let mut due = f64::from(rng.next_f32());
    for (index, facet) in mesh.facets().enumerate() {
        due += f64::from(facet.triangle.area()) * f64::from(density);
        let count = due as u32;
        due -= f64::from(count);
        let paint = mesh.sources(index).map(|vertex| paint.get(vertex as usize).copied());
        let paint = paint.map(|growth| growth.unwrap_or(Growth::FULL));
        let mut visit = |weights| visit(place(&facet, paint, weights));
        over_triangle(facet.triangle.corners, Vec3::AXES, count, rng, &mut visit);
    }
}

/// Splits a triangle across its longest side until each part is owed one point. Corners and
/// points are given as weights of the `whole` triangle's corners.
fn over_triangle(
    whole: [Vec3; 3],
    part: [Vec3; 3],
    count: u32,
    rng: &mut Rng,
    visit: &mut impl FnMut(Vec3),
) {
    let [a, b, c] = part;
    match count {
        0 => {}
        1 => {
            let (out, across) = (rng.next_f32().sqrt(), rng.next_f32());
            let (anywhere, middle) = (a + (b - a + (c - b) * across) * out, (a + b + c) / 3.0);
            visit(middle + (anywhere - middle) * STRAY);
        }
        _ => {
            let side = |[a, b, _]: [Vec3; 3]| along(whole, b - a).length_squared();
            let longer = |best, next| if side(next) > side(best) { next } else { best };
            let [a, b, c] = longer(longer(part, [b, c, a]), [c, a, b]);
            let half = count / 2;
            let split = a + (b - a) * (half as f32 / count as f32);
            over_triangle(whole, [a, split, c], half, rng, visit);
            over_triangle(whole, [split, b, c], count - half, rng, visit);
        }
    }
}

fn place(facet: &Facet, paint: [Growth; 3], weights: Vec3) -> Place {
    let blend = |[a, b, c]: [f32; 3]| a + (b - a) * weights.y + (c - a) * weights.z;
    let normal = facet.normals[0] + along(facet.normals, weights);
    Place {
        position: facet.triangle.corners[0] + along(facet.triangle.corners, weights),
        normal: normal.normalize_or(facet.triangle.normal),
        paint: Growth::new(blend(paint.map(|it| it.density)), blend(paint.map(|it| it.height))),
    }
}

/// The way from the first corner to the point with these `weights`. Measuring from a corner keeps
/// points of a level triangle exactly level.
fn along([a, b, c]: [Vec3; 3], weights: Vec3) -> Vec3 {
    (b - a) * weights.y + (c - a) * weights.z
}

/// A point of the unit disc that is square to the unit `normal`.
fn in_disc(normal: Vec3, rng: &mut Rng) -> Vec3 {
    let (first, second) = normal.any_orthonormal_pair();
    let (sin, cos) = libm::sincosf(std::f32::consts::TAU * rng.next_f32());
    (first * cos + second * sin) * rng.next_f32().sqrt()
}
