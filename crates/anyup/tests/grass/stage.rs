//! The lawns that the tests share, and the angles that they measure.

use anyup::frame::{Motion, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::grass::{Bender, Blade, GrassConfig, Lawn, Sprout};
use anyup::surface::{Shape, TriMesh};

pub(crate) const DT: f32 = 1.0 / 60.0;
pub(crate) const RADIUS: f32 = 10.0;
/// The lowest point of the planet.
pub(crate) const POLE: Vec3 = Vec3::new(0.0, -RADIUS, 0.0);

pub(crate) fn planet(config: GrassConfig) -> Lawn {
    Lawn::sow(&Shape::sphere(RADIUS), Pose::IDENTITY, &config).unwrap()
}

/// The point of the planet that is `x` and `z` metres along the ground from the pole.
pub(crate) fn ground(x: f32, z: f32) -> Vec3 {
    Quat::from_scaled_axis(Vec3::new(-z, 0.0, x) / RADIUS) * POLE
}

/// A lawn of one blade, at `root` on the planet.
pub(crate) fn lone_blade(root: Vec3, config: GrassConfig) -> Lawn {
    Lawn::plant(&[Sprout::new(root, root, config.height)], Pose::IDENTITY, &config).unwrap()
}

/// Two triangles that face +Y.
pub(crate) fn field(size: f32) -> Shape {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let corners = corners.map(|(x, z)| Vec3::new(x, 0.0, z) * size / 2.0);
    Shape::mesh(TriMesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap())
}

/// Someone 1.8 m tall, who stands on or over the planet.
pub(crate) fn someone(feet: Vec3) -> Bender {
    Bender::upright(feet, feet, 1.8)
}

pub(crate) fn tick(lawn: &mut Lawn, benders: &[Bender]) {
    lawn.step(Motion::still(lawn.pose()), benders, DT);
}

pub(crate) fn wait(lawn: &mut Lawn, seconds: f32) {
    (0..(seconds / DT).round() as u32).for_each(|_| tick(lawn, &[]));
}

/// Sweeps the bender that `at` gives for each time over the lawn.
pub(crate) fn drive(lawn: &mut Lawn, hz: f32, seconds: f32, at: impl Fn(f32) -> Bender) {
    for tick in 0..(seconds * hz).round() as u32 {
        let bender = at((tick + 1) as f32 / hz).swept_from(&at(tick as f32 / hz));
        lawn.step(Motion::still(lawn.pose()), &[bender], 1.0 / hz);
    }
}

pub(crate) fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

/// In degrees.
pub(crate) fn tilt(blade: Blade) -> f32 {
    degrees(blade.up, blade.direction)
}

pub(crate) fn largest_tilt(lawn: &Lawn) -> f32 {
    lawn.blades().map(tilt).fold(0.0, f32::max)
}

pub(crate) fn first(lawn: &Lawn) -> Blade {
    lawn.blades().next().unwrap()
}

pub(crate) fn any_direction(rng: &mut fastrand::Rng) -> Vec3 {
    loop {
        let vector = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
        if (0.1..1.0).contains(&vector.length()) {
            return vector.normalize();
        }
    }
}

pub(crate) fn any_pose(rng: &mut fastrand::Rng) -> Pose {
    Pose::new(any_direction(rng) * 30.0, Quat::from_axis_angle(any_direction(rng), rng.f32() * 6.0))
}

/// The identity, and then `count` poses at random.
pub(crate) fn orientations(count: usize) -> impl Iterator<Item = Pose> {
    let mut rng = fastrand::Rng::with_seed(11);
    std::iter::once(Pose::IDENTITY).chain((0..count).map(move |_| any_pose(&mut rng)))
}

/// The blades of `lawn` whose roots are within `radius` of `point`.
pub(crate) fn blades_near(lawn: &Lawn, point: Vec3, radius: f32) -> Vec<Blade> {
    let mut blades = Vec::new();
    lawn.blades_near(point, radius, |blade| blades.push(blade));
    blades
}
