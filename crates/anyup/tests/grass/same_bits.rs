//! The fast paths change nothing.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::grass::{Bender, Blade, GrassConfig, Lawn, Sprout};
use anyup::surface::{Body, Shape, TriMesh};

use crate::stage::*;

fn meadow() -> Lawn {
    planet(GrassConfig::meadow().with_density(60.0))
}

/// A meadow on triangles, with a wall through it.
fn walled_meadow() -> Lawn {
    let ball = Shape::mesh(TriMesh::icosphere(RADIUS, 3));
    let mut lawn = Lawn::sow(&ball, Pose::IDENTITY, meadow().config()).unwrap();
    lawn.set_obstacles([&Body::new(Shape::cuboid(Vec3::new(0.2, 24.0, 24.0)), Pose::IDENTITY)]);
    lawn
}

/// Steps `lawn` under a crowd of benders of every kind.
fn trample(mut lawn: Lawn) -> Lawn {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..12 {
        let bender = |kind: u32| {
            let [now, shift, span] = [RADIUS, 1.0, 1.0].map(|it| any_direction(&mut rng) * it);
            let at = |at: Vec3| match kind % 3 {
                0 => someone(at),
                1 => Bender::sphere(at, 0.7),
                _ => Bender::capsule(Capsule::new(at, at + span, 0.4)),
            };
            at(now).swept_from(&at(now + shift)).with_landing(rng.f32() * 8.0 - 6.0)
        };
        tick(&mut lawn, &(0..90).map(bender).collect::<Vec<_>>());
    }
    lawn
}

fn words(lawn: &Lawn) -> (Vec<Blade>, u64) {
    (lawn.blades().collect(), lawn.digest())
}

#[test]
fn simd_gives_the_bits_of_the_scalar_reference() {
    for lawn in [meadow(), walled_meadow()] {
        let mut scalar = lawn.clone();
        scalar.set_simd(false);
        assert!(words(&trample(scalar)) == words(&trample(lawn)));
    }
}

#[cfg(feature = "rayon")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| [meadow(), walled_meadow()].map(|lawn| words(&trample(lawn))))
    };
    let alone = on(1);
    assert!(alone == on(2) && alone == on(5));
}

#[test]
fn a_blade_bends_in_a_meadow_as_it_would_alone() {
    let (lawn, ground) = (trample(meadow()), Body::new(Shape::sphere(RADIUS), Pose::IDENTITY));
    let alone = |blade: Blade| {
        let sprout = Sprout::new(blade.root, blade.up, blade.full_height);
        let mut alone = Lawn::plant(&[sprout], Pose::IDENTITY, lawn.config()).unwrap();
        alone.set_obstacles([&ground]);
        first(&trample(alone))
    };
    assert!(lawn.blades().filter(|&blade| tilt(blade) > 5.0).count() > lawn.len() / 2);
    for blade in lawn.blades().step_by(150) {
        assert!(degrees(blade.direction, alone(blade).direction) < 0.1, "{blade:?}");
    }
}
