//! Meshes to drive on.

use std::f32::consts::TAU;

use anyup::glam::{Vec2, Vec3};
use anyup::surface::{Shape, TriMesh};

/// A sheet of quads, whose triangles share no vertices and are wound at random.
pub(crate) fn sheet(rows: usize, columns: usize, point: impl Fn(usize, usize) -> Vec3) -> Shape {
    let mut random = fastrand::Rng::with_seed(7);
    let mut positions = Vec::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| point(row + i, column + j));
        for mut corners in [[a, b, c], [a, c, d]] {
            random.shuffle(&mut corners);
            positions.extend(corners);
        }
    }
    let corners = |index: u32| [0, 1, 2].map(|corner| 3 * index + corner);
    let triangles: Vec<_> = (0..positions.len() as u32 / 3).map(corners).collect();
    Shape::mesh(TriMesh::new(&positions, &triangles).unwrap())
}

/// A road along -Z, whose `profile` gives the distance ahead and the height.
pub(crate) fn road(profile: &[Vec2], width: f32) -> Shape {
    sheet(profile.len() - 1, 1, |row, side| {
        Vec3::new((side as f32 - 0.5) * width, profile[row].y, -profile[row].x)
    })
}

/// A channel along Z that is 4 km long, whose `section` gives x and y.
pub(crate) fn channel(section: &[Vec2]) -> Shape {
    sheet(1, section.len() - 1, |end, column| section[column].extend(2000.0 - 4000.0 * end as f32))
}

/// Points on a circle round the origin, starting at the bottom, at these shares of a turn.
pub(crate) fn arc(radius: f32, shares: impl IntoIterator<Item = f32>) -> Vec<Vec2> {
    let point = |share: f32| Vec2::from_angle(TAU * share.fract()).perp() * -radius;
    shares.into_iter().map(point).collect()
}

pub(crate) fn circle(radius: f32, facets: u16) -> Vec<Vec2> {
    arc(radius, (0..=facets).map(|index| f32::from(index) / f32::from(facets)))
}

/// A loop about the X axis.
pub(crate) fn hoop(radius: f32, facets: u16) -> Shape {
    road(&circle(radius, facets), 20.0)
}
