//! A scale that is baked into a shape.

use std::f32::consts::PI;

use anyup::glam::{Mat3, Vec3};
use anyup::surface::{MeshConfig, Shape};

use crate::volume;

fn scaled(shape: &Shape, scale: Vec3) -> Shape {
    shape.scaled(Mat3::from_diagonal(scale), MeshConfig::default()).unwrap()
}

#[test]
fn a_sphere_stays_exact_under_an_even_scale_and_is_an_ellipsoid_under_another() {
    let ball = Shape::sphere(2.0);
    assert_eq!(scaled(&ball, Vec3::new(3.0, -3.0, 3.0)).as_capsule().unwrap().radius, 6.0);
    let egg = scaled(&ball, Vec3::new(1.0, 2.0, 3.0));
    let expected = 4.0 / 3.0 * PI * 2.0 * 4.0 * 6.0;
    assert!((volume(egg.as_mesh().unwrap()) / expected - 1.0).abs() < 0.01);
}

#[test]
fn a_mirrored_box_still_faces_outward() {
    let mirrored = scaled(&Shape::cuboid(Vec3::ONE), Vec3::new(-2.0, 3.0, 4.0));
    assert!((volume(mirrored.as_mesh().unwrap()) - 24.0).abs() < 1e-3);
}
