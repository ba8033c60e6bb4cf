//! Smooth mottling for skies and ground.

use bevy::prelude::*;

/// From 0 to 1, with features about one unit wide and finer detail on top.
pub(super) fn clouds(point: Vec3) -> f32 {
    (4.0 * lumps(point) + 2.0 * lumps(point * 2.1 + 3.0) + lumps(point * 4.3 + 9.0)) / 7.0
}

/// Value noise: random heights at whole coordinates, blended in between.
fn lumps(point: Vec3) -> f32 {
    let cell = point.floor();
    let within = point - cell;
    let blend = within * within * (3.0 - 2.0 * within);
    (0..8)
        .map(|corner| {
            let far = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let weight = Vec3::select(far, blend, 1.0 - blend).element_product();
            let [x, y, z] = (cell + Vec3::from(far)).to_array().map(|at| at as i64 as u64);
            weight * fastrand::Rng::with_seed(x ^ y.rotate_left(21) ^ z.rotate_left(42)).f32()
        })
        .sum()
}
