//! Gravity fields, and the frames that stand up in them.

mod frames;
mod overlaps;
mod shapes;
mod smoothing;
mod wrappers;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{Field, FieldConfig, FieldShape, Fields};
use fastrand::Rng;

const G: f32 = 9.81;

fn random_point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| reach * (2.0 * rng.f32() - 1.0)))
}

/// Upright, upside down, and anywhere at any angle.
fn poses() -> Vec<Pose> {
    let mut rng = Rng::with_seed(7);
    let mut poses =
        vec![Pose::IDENTITY, Pose::new(Vec3::ZERO, Quat::from_xyzw(0.0, 0.0, 1.0, 0.0))];
    poses.extend(
        (0..4).map(|_| Pose::at(random_point(&mut rng, 50.0)).spun(random_point(&mut rng, 3.0))),
    );
    poses
}

fn alone(shape: impl FieldShape, pose: Pose, config: FieldConfig) -> Fields {
    let mut fields = Fields::default();
    fields.add(Field::new(shape, pose, config));
    fields
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}
