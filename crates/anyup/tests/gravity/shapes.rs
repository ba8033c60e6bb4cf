use std::sync::Arc;

use anyup::frame::Pose;
use anyup::geometry::{Aabb, Capsule};
use anyup::glam::{Quat, Vec3, vec3};
use anyup::gravity::{Bearing, FieldConfig, FieldShape, Gravity, shapes};
use anyup::surface::{Shape, TriMesh};
use fastrand::Rng;
use parry3d::query::PointQuery;

use crate::{G, alone, assert_near, poses, random_point};

/// At the local `point`, up is `up` and the field's range runs out at `distance`, in every pose.
#[track_caller]
fn assert_bearing(
    shape: impl FieldShape,
    config: FieldConfig,
    point: Vec3,
    up: Vec3,
    distance: f32,
) {
    let shape = Arc::new(shape);
    for pose in poses() {
        let within = |range: f32| {
            alone(shape.clone(), pose, config.with_range(Some(range))).at(pose.point(point))
        };
        assert_near(within(distance + 0.01), pose.vector(up.normalize()) * -G, 0.02);
        assert_eq!(within(distance - 0.01), Vec3::ZERO);
    }
}

#[test]
fn each_shape_pulls_toward_its_nearest_point_however_it_is_turned() {
    let plain = FieldConfig::default();
    let slant = vec3(3.0, -4.0, 0.0);
    assert_bearing(shapes::Point, plain, slant, slant, 5.0);
    assert_bearing(shapes::Directional::default(), plain, slant, Vec3::Y, 5.0);
    assert_bearing(
        shapes::Directional::within(Aabb::around(Vec3::ZERO, 3.0)),
        plain,
        slant,
        Vec3::Y,
        1.0,
    );
    assert_bearing(
        shapes::Segment::new(Vec3::NEG_Z, Vec3::Z * 9.0),
        plain,
        slant.with_z(4.0),
        slant,
        5.0,
    );
    assert_bearing(
        shapes::Segment::capsule(Capsule::new(Vec3::ZERO, Vec3::Y, 2.0)),
        plain,
        slant,
        slant,
        3.0,
    );
    assert_bearing(
        shapes::Cuboid::new(Vec3::splat(8.0)),
        plain,
        vec3(3.9, -6.0, 1.0),
        Vec3::NEG_Y,
        2.0,
    );
    assert_bearing(shapes::Disc::new(6.0), plain, slant, Vec3::NEG_Y, 4.0);
    assert_bearing(shapes::Disc::new(6.0), plain, vec3(9.0, -4.0, 0.0), slant, 5.0);
    assert_bearing(shapes::Torus::new(10.0, 2.0), plain, vec3(-7.0, -4.0, 0.0), slant, 3.0);
    assert_bearing(shapes::Cylinder::new(2.0, 10.0), plain, slant, Vec3::X, 1.0);
    assert_bearing(shapes::Cone::new(4.0, 2.0), plain, slant, Vec3::NEG_Y, 3.0);
    assert_bearing(shapes::Surface::new(Shape::sphere(4.0)), plain, slant, slant, 1.0);
    let bend = [Vec3::ZERO, Vec3::X * 10.0, vec3(10.0, 0.0, 10.0)];
    assert_bearing(shapes::Curve::open(&bend), plain, vec3(13.0, -4.0, 6.0), slant, 5.0);
    assert_bearing(shapes::Curve::closed(&bend), plain, vec3(5.0, -1.0, 5.0), Vec3::NEG_Y, 1.0);
}

#[test]
fn an_inverted_shape_pulls_to_its_walls_from_inside() {
    let inverted = FieldConfig::default().with_inverted(true);
    let slant = vec3(3.0, -4.0, 0.0);
    assert_bearing(shapes::Point, inverted, slant, -slant, 5.0);
    assert_bearing(shapes::Cuboid::new(Vec3::splat(10.0)), inverted, slant, Vec3::Y, 1.0);
    assert_bearing(shapes::Cylinder::new(7.0, 8.5), inverted, slant, Vec3::NEG_X, 4.0);
    assert_bearing(shapes::Cone::new(20.0, 9.0), inverted, slant, Vec3::Y, 0.5);
    assert_bearing(shapes::Torus::new(10.0, 6.0), inverted, vec3(13.0, -4.0, 0.0), -slant, 1.0);
    assert_bearing(shapes::Surface::new(Shape::sphere(6.0)), inverted, slant, -slant, 1.0);
}

#[test]
fn a_hollow_mesh_is_walked_inside_whether_inverted_or_not_and_however_it_is_wound() {
    let corners: Vec<Vec3> = TriMesh::cuboid(Vec3::splat(20.0)).triangles().flatten().collect();
    for (order, normal) in [([0, 1, 2], Vec3::Y), ([0, 2, 1], Vec3::NEG_Y)] {
        let triangles: Vec<[u32; 3]> =
            (0..12).map(|face| order.map(|corner| 3 * face + corner)).collect();
        let room = shapes::Surface::new(Shape::mesh(TriMesh::new(&corners, &triangles).unwrap()));
        for inverted in [false, true] {
            let config = FieldConfig::default().with_inverted(inverted);
            assert_bearing(room.clone(), config, vec3(1.0, 9.0, 2.0), Vec3::NEG_Y, 1.0);
        }
        assert_near(room.bearing(vec3(1.0, 10.0, 2.0)).up, normal, 1e-4);
        assert_near(room.inverted_bearing(vec3(1.0, 10.0, 2.0)).up, Vec3::NEG_Y, 1e-4);
    }
}

#[test]
fn solids_agree_with_parry_inside_and_out() {
    let mut rng = Rng::with_seed(2);
    let mut compare = |ours: &dyn FieldShape, theirs: &dyn PointQuery| {
        for _ in 0..2000 {
            let point = random_point(&mut rng, 6.0);
            let nearest = theirs.project_local_point(point, false);
            let outward = (point - nearest.point) * if nearest.is_inside { -1.0 } else { 1.0 };
            let bearing = ours.bearing(point);
            assert_near(bearing.up * bearing.distance.abs(), outward, 1e-3);
            assert_eq!(bearing.distance < 0.0, nearest.is_inside);
        }
    };
    compare(
        &shapes::Cuboid::new(vec3(4.0, 6.0, 8.0)),
        &parry3d::shape::Cuboid::new(vec3(2.0, 3.0, 4.0)),
    );
    compare(&shapes::Cylinder::new(3.0, 8.0), &parry3d::shape::Cylinder::new(4.0, 3.0));
    compare(&shapes::Cone::new(4.0, 7.0), &parry3d::shape::Cone::new(3.5, 4.0));
}

#[test]
fn w7_a_directional_field_turned_about_z_pulls_along_x() {
    let turned = Pose::new(Vec3::ZERO, Quat::from_rotation_z(90f32.to_radians()));
    let fields = alone(shapes::Directional::default(), turned, FieldConfig::default());
    assert_near(fields.at(vec3(5.0, 6.0, 7.0)), Vec3::X * G, 1e-5);
}

#[test]
fn a_shape_of_the_users_own_pulls_like_any_other() {
    #[derive(Debug)]
    struct Sheet;
    impl FieldShape for Sheet {
        fn bearing(&self, point: Vec3) -> Bearing {
            Bearing::toward(point.with_y(0.0), point)
        }
    }
    assert_bearing(Sheet, FieldConfig::default(), vec3(500.0, -2.0, 0.0), Vec3::NEG_Y, 2.0);
}

#[test]
fn no_shape_gives_nan_at_its_centre_or_at_a_point_that_is_no_number() {
    let all: [Arc<dyn FieldShape>; 9] = [
        Arc::new(shapes::Point),
        Arc::new(shapes::Cuboid::new(Vec3::ZERO)),
        Arc::new(shapes::Cylinder::new(0.0, 0.0)),
        Arc::new(shapes::Cone::new(1.0, f32::NAN)),
        Arc::new(shapes::Disc::new(1.0)),
        Arc::new(shapes::Torus::new(1.0, 0.0)),
        Arc::new(shapes::Curve::open(&[])),
        Arc::new(shapes::Surface::new(Shape::cuboid(Vec3::ONE))),
        Arc::new(shapes::Surface::new(Shape::mesh(TriMesh::default()))),
    ];
    for shape in all {
        let fields = alone(shape, Pose::IDENTITY, FieldConfig::default().with_blend(true));
        for point in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY, Vec3::MAX] {
            assert!(fields.at(point).is_finite(), "{fields:?} at {point}");
        }
    }
}
