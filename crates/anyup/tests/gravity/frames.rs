use anyup::frame::{Frame, Motion, Movement, Pose, ease};
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{FieldConfig, Gravity, shapes};
use fastrand::Rng;

use crate::{alone, assert_near, degrees_between, poses, random_point};

#[test]
fn standing_up_is_the_least_rotation_that_glam_finds() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let frame = Frame::new(random_point(&mut rng, 1.0), random_point(&mut rng, 1.0));
        let up = random_point(&mut rng, 1.0).normalize();
        let arc = Quat::from_rotation_arc(frame.up(), up);
        assert_near(frame.stood_up(up).forward(), arc * frame.forward(), 2e-3);
        assert_near(frame.rotation() * Vec3::NEG_Z, frame.forward(), 1e-5);
        assert_near(frame.rotation() * Vec3::X, frame.right(), 1e-5);
    }
}

#[test]
fn a_frame_survives_vectors_with_no_direction() {
    for bad in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
        let frame = Frame::new(bad, bad).stood_up(bad).rolled_toward(bad, 0.1);
        assert!(frame.rotation().is_normalized() && frame.up().dot(frame.forward()).abs() < 1e-6);
    }
}

#[test]
fn easing_closes_the_same_gap_at_any_tick_rate() {
    for hz in [30, 60, 240] {
        let left = (1.0 - ease(3.0, 1.0 / hz as f32)).powi(hz);
        assert!((left - (-3.0f32).exp()).abs() < 1e-5);
    }
}

#[test]
fn poses_compose_and_blend_as_glams_quaternions_do() {
    for (outer, inner) in poses().into_iter().zip(poses().into_iter().skip(2)) {
        let point = Vec3::new(1.0, 2.0, 3.0);
        let expected = outer.position + outer.rotation * (inner.position + inner.rotation * point);
        assert_near(outer.pose(inner).point(point), expected, 1e-4);
        assert_near(outer.inverse().point(outer.point(point)), point, 1e-4);
        assert_near(
            outer.blend(inner, 0.3).vector(point),
            outer.rotation.slerp(inner.rotation, 0.3) * point,
            1e-3,
        );
    }
}

#[test]
fn a_prop_stands_upright_under_a_planet() {
    let fields = alone(shapes::Point, Pose::IDENTITY, FieldConfig::default());
    let coin = fields.upright(Pose::at(Vec3::new(3.0, -4.0, 0.0)));
    assert!(degrees_between(coin.vector(Vec3::Y), coin.position) < 0.01);
    assert_near(coin.vector(Vec3::NEG_Z), Vec3::NEG_Z, 1e-5);
    assert_eq!(Vec3::ZERO.upright(coin), coin);
}

#[test]
fn a_body_shuttles_spins_and_orbits_on_time_even_after_a_day() {
    let start = Pose::at(Vec3::X * 10.0);
    let lift = Movement::default().with_shuttle(Vec3::Y * 6.0).with_shuttle_seconds(3.0);
    let moon = Movement::default().with_orbit(Vec3::Z * 90.0).with_spin(Vec3::Y * 180.0);
    for day in [0.0, 86_400.0] {
        for (seconds, height) in [(1.0, 2.0), (3.0, 6.0), (5.0, 2.0), (6.0, 0.0)] {
            assert_near(
                lift.pose_at(start, day + seconds).position,
                Vec3::new(10.0, height, 0.0),
                1e-5,
            );
        }
        assert_near(
            moon.pose_at(start, day + 1.0).point(Vec3::X),
            Vec3::new(-1.0, 10.0, 0.0),
            1e-4,
        );
    }
}

#[test]
fn a_point_on_a_turntable_moves_along_the_tangent() {
    let motion = Motion::new(Pose::IDENTITY, Pose::IDENTITY.spun(Vec3::Y * 0.1));
    assert_near(motion.velocity_at(Vec3::X * 10.0, 0.1), Vec3::NEG_Z * 10.0, 1e-4);
    assert!((motion.carry(Vec3::X * 10.0).length() - 10.0).abs() < 1e-5);
}
