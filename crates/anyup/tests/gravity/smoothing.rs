use anyup::glam::{Vec3, vec3};
use anyup::gravity::{FieldShape, shapes};
use anyup::surface::{Shape, TriMesh};
use fastrand::Rng;

use crate::{assert_near, degrees_between, random_point};

/// The centre of a default walker's lower sphere.
const HEIGHT: f32 = 0.4;

/// The turn of up, in degrees, in each 10 cm step of a walk toward `heading`.
fn turns(field: &shapes::Surface, mut point: Vec3, mut heading: Vec3, steps: usize) -> Vec<f32> {
    let mut up = field.bearing(point).up;
    let mut step = || {
        heading = heading.reject_from(up).normalize();
        point += heading * 0.1;
        point -= up * (field.bearing(point).distance - HEIGHT);
        let before = std::mem::replace(&mut up, field.bearing(point).up);
        degrees_between(before, up)
    };
    (0..steps).map(|_| step()).collect()
}

fn largest(turns: &[f32]) -> f32 {
    turns.iter().copied().fold(0.0, f32::max)
}

#[test]
fn a_cubes_gravity_is_square_to_a_face_from_three_metres_inside_its_edges() {
    let mut rng = Rng::with_seed(4);
    for size in [6.5, 10.0, 40.0, 2000.0] {
        let cube = shapes::Surface::new(Shape::cuboid(Vec3::splat(size)));
        for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            for height in [0.0, HEIGHT, 2.0, 30.0] {
                let across =
                    random_point(&mut rng, 1.0).signum().reject_from(axis) * (0.5 * size - 3.0);
                assert_near(cube.bearing(across + axis * (0.5 * size + height)).up, axis, 1e-4);
            }
        }
    }
}

#[test]
fn up_swings_gently_round_a_cubes_edge() {
    let cube = shapes::Surface::new(Shape::cuboid(Vec3::splat(10.0)));
    let turns = turns(&cube, vec3(0.0, 5.0 + HEIGHT, 0.0), Vec3::X, 100);
    assert!((turns.iter().sum::<f32>() - 90.0).abs() < 0.1);
    // The nearest point alone would turn it by 14° a step.
    assert!(largest(&turns) < 6.0, "{turns:?}");
}

#[test]
fn a_coarse_or_fine_ball_turns_up_almost_as_evenly_as_a_true_one() {
    for (subdivisions, slack) in [(2, 0.8), (3, 0.25), (6, 0.15)] {
        let ball = shapes::Surface::new(Shape::mesh(TriMesh::icosphere(10.0, subdivisions)));
        let turns = turns(&ball, vec3(0.1, 10.0 + HEIGHT, 0.2), vec3(1.0, 0.0, 0.3), 600);
        let even = (0.1 / (10.0 + HEIGHT)).to_degrees();
        assert!(
            largest(&turns) < even * (1.0 + slack),
            "{subdivisions}: {} against {even}",
            largest(&turns)
        );
    }
}

#[test]
fn the_far_side_of_a_thin_plate_does_not_upset_up() {
    for thickness in [0.05, 0.3, 1.0] {
        let plate = shapes::Surface::new(Shape::cuboid(vec3(10.0, thickness, 10.0)));
        let start = Vec3::Y * (0.5 * thickness + HEIGHT);
        assert_near(plate.bearing(start).up, Vec3::Y, 1e-4);
        let turns = turns(&plate, start, Vec3::X, 100);
        assert!(
            (turns.iter().sum::<f32>() - 180.0).abs() < 1.0 && largest(&turns) < 16.0,
            "{turns:?}"
        );
    }
}

#[test]
fn high_up_or_unsmoothed_it_pulls_straight_to_the_nearest_point() {
    let shape = Shape::cuboid(Vec3::splat(10.0));
    let (smooth, plain) =
        (shapes::Surface::new(shape.clone()), shapes::Surface::with_smoothing(shape, 0.0));
    assert_near(smooth.bearing(vec3(11.0, -13.0, 0.0)).up, vec3(0.6, -0.8, 0.0), 1e-5);
    assert_near(plain.bearing(vec3(4.9, -5.4, 0.0)).up, Vec3::NEG_Y, 1e-5);
}

#[test]
fn what_was_asked_before_does_not_change_an_answer() {
    let field = || shapes::Surface::new(Shape::mesh(TriMesh::torus(5.0, 2.0, 16)));
    let (used, mut rng) = (field(), Rng::with_seed(6));
    let points: Vec<Vec3> = (0..100).map(|_| random_point(&mut rng, 7.0)).collect();
    let answers: Vec<_> = points.iter().map(|&point| used.bearing(point)).collect();
    for (&point, answer) in points.iter().zip(answers) {
        assert_eq!(field().bearing(point), answer);
    }
}
