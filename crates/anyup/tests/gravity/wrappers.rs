//! Shapes that are made of other shapes.

use std::sync::Arc;

use anyup::geometry::Capsule;
use anyup::glam::{Mat3, Vec3};
use anyup::gravity::FieldShape;
use anyup::gravity::shapes::{Compound, Cuboid, Scaled};
use anyup::surface::Shape;

use crate::assert_near;

#[test]
fn a_scaled_box_pulls_square_to_its_faces_from_where_they_now_are() {
    let cube = Arc::new(Cuboid::new(Vec3::splat(2.0)));
    let slab = Scaled::of(cube, Mat3::from_diagonal(Vec3::new(-4.0, 0.5, 2.0)));
    for (point, up, distance) in
        [(Vec3::new(7.0, 0.2, 1.0), Vec3::X, 3.0), (Vec3::new(3.0, -2.5, 1.0), Vec3::NEG_Y, 2.0)]
    {
        let bearing = slab.bearing(point);
        assert_near(bearing.up, up, 1e-5);
        assert!((bearing.distance - distance).abs() < 1e-4, "{bearing:?}");
    }
}

#[test]
fn a_compound_pulls_toward_its_nearest_part() {
    let centers = [Vec3::X * 20.0, Vec3::X * -20.0];
    let balls = Compound::new(centers.map(|center| Shape::capsule(Capsule::sphere(center, 2.0))));
    for center in centers {
        let bearing = balls.bearing(center + Vec3::NEG_Y * 9.0);
        assert_near(bearing.up, Vec3::NEG_Y, 1e-4);
        assert!((bearing.distance - 7.0).abs() < 1e-4, "{bearing:?}");
    }
}
