//! Where blades grow.

use std::f32::consts::PI;

use anyup::frame::{Motion, Pose};
use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};
use anyup::grass::{GrassConfig, Growth, Lawn, Seedbed, SowError, Spot, Sprout};
use anyup::surface::{Shape, TriMesh};

use crate::stage::*;

fn sow(shape: &Shape, config: GrassConfig) -> Lawn {
    Lawn::sow(shape, Pose::IDENTITY, &config).unwrap()
}

fn count_near(lawn: &Lawn, point: Vec3, radius: f32) -> f32 {
    lawn.blades().filter(|blade| blade.root.distance(point) < radius).count() as f32
}

#[test]
fn every_shape_gets_its_area_times_the_density() {
    let shapes = [
        (Shape::sphere(3.0), 36.0 * PI),
        (Shape::capsule(Capsule::new(Vec3::ZERO, Vec3::new(3.0, 4.0, 0.0), 1.0)), 14.0 * PI),
        (Shape::cuboid(Vec3::new(1.0, 2.0, 3.0)), 22.0),
        (field(7.0), 49.0),
    ];
    for (shape, area) in shapes {
        assert!((sow(&shape, GrassConfig::default()).len() as f32 - 40.0 * area).abs() <= 1.0);
    }
}

#[test]
fn blades_are_spread_evenly_whatever_the_triangles() {
    let mut rng = fastrand::Rng::with_seed(4);
    let config = GrassConfig::default().with_density(10.0);
    // A disc cut from a ball has the area of a flat one. The finest mesh has far more
    // triangles than a blade would need.
    let balls = [2, 5].map(|splits| Shape::mesh(TriMesh::icosphere(RADIUS, splits)));
    for shape in balls.iter().chain([&Shape::sphere(RADIUS)]) {
        let lawn = sow(shape, config);
        for _ in 0..30 {
            let count = count_near(&lawn, any_direction(&mut rng) * RADIUS, 2.0);
            assert!((count / (40.0 * PI) - 1.0).abs() < 0.15, "{count}");
        }
    }
    let lawn = sow(&field(40.0), config);
    for _ in 0..30 {
        let point = Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 36.0;
        assert!((count_near(&lawn, point, 2.0) / (40.0 * PI) - 1.0).abs() < 0.12);
    }
}

#[test]
fn by_default_blades_are_alike_and_stand_along_the_normal() {
    let pose = any_pose(&mut fastrand::Rng::with_seed(5));
    let lawn = Lawn::sow(&Shape::cuboid(Vec3::splat(4.0)), pose, &GrassConfig::default()).unwrap();
    for blade in lawn.blades() {
        let (root, up) = (pose.local_point(blade.root), pose.local_vector(blade.up));
        assert!((root.dot(up) - 2.0).abs() < 1e-4 && up.abs().max_element() > 0.999_99);
        assert_eq!((blade.height, blade.direction), (0.5, blade.up));
    }
}

#[test]
fn a_seed_names_one_lawn() {
    let sown = |seed| sow(&field(5.0), GrassConfig::meadow().with_seed(seed));
    assert!(sown(1).blades().eq(sown(1).blades()));
    assert!(sown(1).blades().zip(sown(2).blades()).all(|(a, b)| a.root != b.root));
}

#[test]
fn height_and_lean_vary_as_far_as_asked() {
    let lawn = sow(&field(10.0), GrassConfig::default().with_height_spread(0.4).with_lean(20.0));
    let heights = || lawn.blades().map(|blade| blade.height);
    assert!((0.299..0.31).contains(&heights().fold(9.0, f32::min)));
    assert!((0.69..0.701).contains(&heights().fold(0.0, f32::max)));
    let lean = lawn.blades().map(|blade| degrees(blade.up, Vec3::Y)).fold(0.0, f32::max);
    assert!((19.5..20.01).contains(&lean));
}

#[test]
fn in_tussocks_near_blades_are_more_alike_than_far_ones() {
    let lawn = sow(&field(10.0), GrassConfig::default().with_density(200.0).with_clumping(1.0));
    let unlikeness = |apart: f32| {
        let neighbour = |root| lawn.nearest(root + Vec3::X * apart, 9.0).unwrap();
        lawn.blades()
            .step_by(20)
            .map(|it| (it.height - neighbour(it.root).height).abs())
            .sum::<f32>()
    };
    assert!(unlikeness(0.08) > 0.0 && unlikeness(0.08) < 0.5 * unlikeness(2.0));
}

#[test]
fn paint_thins_and_shortens_the_grass() {
    let paint = [0.0, 0.0, 1.0, 1.0].map(|share| Growth::new(share, 1.0 + share));
    let lawn =
        Seedbed::new(&field(20.0), Pose::IDENTITY).with_paint(&paint).sow(&GrassConfig::default());
    let lawn = lawn.unwrap();
    let west = lawn.blades().filter(|blade| blade.root.x < 0.0).count() as f32;
    assert!((lawn.len() as f32 / 8000.0 - 1.0).abs() < 0.05 && (west / 2000.0 - 1.0).abs() < 0.08);
    assert!(!lawn.is_even() && (lawn.cover_at(Vec3::new(5.0, 1.0, 2.0)) - 0.75).abs() < 1e-4);
    assert!(lawn.blades().all(|blade| (blade.height - 0.75 - blade.root.x / 40.0).abs() < 1e-3));
}

#[test]
fn grass_keeps_off_ground_that_is_too_steep_for_the_local_gravity() {
    let pose = Pose::new(Vec3::ZERO, Quat::from_rotation_z(1.0));
    let (ball, config) = (Shape::sphere(5.0), GrassConfig::default().with_max_slope(60.0));
    let lawn = Seedbed::new(&ball, pose).with_gravity(&Vec3::Y).sow(&config).unwrap();
    let steepest = lawn.blades().map(|it| degrees(it.up, Vec3::NEG_Y)).fold(0.0, f32::max);
    assert!((57.0..60.01).contains(&steepest));
    let inward = |point: Vec3| -point;
    let planet = Seedbed::new(&ball, pose).with_gravity(&inward).sow(&config).unwrap();
    assert_eq!(planet.len(), sow(&ball, config).len());
}

#[test]
fn a_function_clears_a_path_and_moves_no_other_blade() {
    let path = |spot: Spot| if spot.position.x.abs() < 1.0 { Growth::BARE } else { Growth::FULL };
    let (shape, config) = (field(6.0), GrassConfig::default());
    let cleared = Seedbed::new(&shape, Pose::IDENTITY).with_growth(&path).sow(&config).unwrap();
    let whole = sow(&shape, config);
    assert_eq!(cleared.len(), whole.blades().filter(|blade| blade.root.x.abs() >= 1.0).count());
    assert!(
        cleared.blades().all(|it| it.root.x.abs() >= 1.0 && whole.nearest(it.root, 1e-6).is_some())
    );
}

#[test]
fn a_lawn_with_no_blades_answers_everything() {
    let mut lawn = planet(GrassConfig::default().with_density(0.0));
    tick(&mut lawn, &[someone(POLE).with_landing(5.0)]);
    assert!(lawn.is_empty() && lawn.nearest(POLE, 99.0).is_none());
    assert_eq!(lawn.height_at(POLE, 1.0), 0.0);
    assert_eq!(lawn.cut(anyup::grass::Cut::sphere(POLE, 1.0)).blades, 0);
}

#[test]
fn what_cannot_be_sown_is_refused_with_the_reason() {
    let config = GrassConfig::default();
    let refusal = |shape, config| Lawn::sow(&shape, Pose::IDENTITY, &config).unwrap_err();
    let too_many = refusal(Shape::sphere(1e7), config).to_string();
    assert!(too_many.contains("limit of 1000000000000000"), "{too_many}");
    let too_dense = refusal(Shape::sphere(1000.0), config.with_density(2e4));
    assert_eq!(too_dense, SowError::TooDense { density: 2e4 });
    assert_eq!(refusal(Shape::sphere(f32::NAN), config), SowError::NotFinite);
    assert!(refusal(field(1.0), config.with_height(-1.0)).to_string().contains("`height`"));
    let painted =
        Seedbed::new(&field(1.0), Pose::IDENTITY).with_paint(&[Growth::FULL]).sow(&config);
    assert_eq!(painted.unwrap_err(), SowError::MissingPaint { vertex: 3, painted: 1 });
    let planted = Lawn::plant(&[Sprout::new(POLE, Vec3::ZERO, 1.0)], Pose::IDENTITY, &config);
    assert_eq!(planted.unwrap_err(), SowError::BadSprout { index: 0 });
}

#[test]
fn a_triangle_of_any_shape_is_sown_evenly_and_every_blade_is_found_at_its_root() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..40 {
        let mut corner = || any_direction(&mut rng) * (0.2 + 5.0 * rng.f32());
        let [a, b, c] = [corner(), corner(), corner()];
        let shape = Shape::mesh(TriMesh::new(&[a, b, c], &[[0, 1, 2]]).unwrap());
        let across = (b - a).cross(c - a);
        let config = GrassConfig::default().with_density(2.0 * 2000.0 / across.length());
        let lawn = Lawn::sow(&shape, Pose::IDENTITY, &config).unwrap();
        for [start, end] in [[a, b], [b, c], [c, a]] {
            let weight =
                |it: Vec3| (end - start).cross(it - start).dot(across) / across.length_squared();
            let weights: Vec<f32> = lawn.blades().map(|blade| weight(blade.root)).collect();
            assert!(weights.iter().all(|&weight| weight > -1e-4));
            // The half that is nearest to a corner has a quarter of the area.
            assert!(weights.iter().filter(|&&weight| weight > 0.5).count().abs_diff(500) < 20);
        }
        assert!(
            lawn.blades().step_by(23).all(|blade| lawn.nearest(blade.root, 0.0) == Some(blade))
        );
    }
}

#[test]
fn a_rotation_that_is_not_of_unit_length_distorts_nothing() {
    let turn = Quat::from_rotation_x(1.0);
    let mut lawn = Lawn::sow(
        &Shape::sphere(RADIUS),
        Pose::new(Vec3::ZERO, turn * 2.0),
        &GrassConfig::default(),
    )
    .unwrap();
    let pose = Pose::new(Vec3::ZERO, turn * 0.5);
    assert!((first(&lawn).root.length() - RADIUS).abs() < 1e-3);
    lawn.step(Motion::still(pose), &[someone(POLE)], DT);
    assert!(
        lawn.bent_blades().count() > 100
            && lawn.bent_blades().all(|it| it.root.distance(POLE) < 1.1)
    );
}
