//! Wind, gusts and blasts, and plants that are wider than a blade.

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::grass::{GrassConfig, Gust, Lawn, Wind};

use crate::stage::*;

#[test]
fn the_wind_follows_a_planet_with_no_seam() {
    let (wind, mut rng) = (Wind::new(Vec3::new(3.0, 1.0, 2.0), 123.4), fastrand::Rng::with_seed(2));
    let mut calm = 0;
    for _ in 0..20 {
        let axis = any_direction(&mut rng);
        let up =
            |step| Quat::from_axis_angle(axis, step as f32 * 0.001) * axis.any_orthonormal_vector();
        for step in 0..6284 {
            let [here, next] = [step, step + 1].map(|step| wind.at(up(step) * 20.0, up(step)));
            assert!(here.dot(up(step)).abs() < 1e-4 && here.length() <= 1.0);
            assert!(here.distance(next) < 0.02);
            calm += usize::from(here.length() < 0.07);
        }
    }
    assert!(calm < 20 * 6284 / 100);
}

#[test]
fn a_blast_spreads_to_its_radius_and_leaves_no_trail() {
    for pose in orientations(3) {
        let mut lawn =
            Lawn::sow(&field(30.0), pose, &GrassConfig::default().with_density(10.0)).unwrap();
        lawn.blow(Gust::blast(pose.position, 12.0));
        let mut furthest = 0.0_f32;
        for _ in 0..15 {
            wait(&mut lawn, 0.1);
            for blade in lawn.bent_blades().filter(|&blade| tilt(blade) > 1.0) {
                let away = blade.root - pose.position;
                assert!(degrees(blade.direction.reject_from(blade.up), away) < 1.0);
                furthest = furthest.max(away.length());
            }
        }
        assert!((11.0..12.0).contains(&furthest), "{furthest}");
        assert_eq!(lawn.bent_blades().count(), 0);
    }
}

#[test]
fn a_gust_swells_along_its_direction_and_dies_away() {
    for pose in orientations(3) {
        let mut lawn = Lawn::sow(&field(10.0), pose, &GrassConfig::default()).unwrap();
        let along = pose.vector(Vec3::X);
        lawn.blow(Gust::along(pose.position, along, 3.0, 1.0).with_strength(0.5));
        wait(&mut lawn, 0.5);
        let half_of_the_most = (0.5 * 45_f32.to_radians().sin()).asin().to_degrees();
        assert!((largest_tilt(&lawn) - half_of_the_most).abs() < 0.2);
        for blade in lawn.bent_blades().filter(|&blade| tilt(blade) > 1.0) {
            assert!(degrees(blade.direction.reject_from(blade.up), along) < 1.0);
            assert!(blade.root.distance(pose.position) < 3.0);
        }
        wait(&mut lawn, 0.55);
        assert_eq!(largest_tilt(&lawn), 0.0);
    }
}

#[test]
fn a_gust_that_is_not_finite_bends_nothing() {
    let mut lawn = Lawn::sow(&field(4.0), Pose::IDENTITY, &GrassConfig::default()).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        lawn.blow(Gust::blast(Vec3::splat(bad), 2.0));
        lawn.blow(Gust::blast(Vec3::ZERO, bad));
        lawn.blow(Gust::blast(Vec3::ZERO, 2.0).with_strength(-bad.abs()));
        lawn.blow(Gust::along(Vec3::ZERO, Vec3::splat(bad), 2.0, 1.0));
        lawn.blow(Gust::along(Vec3::ZERO, Vec3::X, 2.0, bad));
        wait(&mut lawn, 0.1);
        assert!(lawn.blades().all(|blade| blade.direction == blade.up));
    }
}

#[test]
fn a_bush_is_parted_at_its_rim_as_a_blade_is_at_its_stem() {
    let parted = |plant_radius: f32| {
        let config = GrassConfig::default().with_plant_radius(plant_radius);
        let mut lawn = lone_blade(POLE, config);
        let feet = POLE + Vec3::X * (0.5 + plant_radius);
        tick(&mut lawn, &[anyup::grass::Bender::upright(feet, POLE, 1.8)]);
        tilt(first(&lawn))
    };
    assert!(parted(0.0) > 20.0 && (parted(1.5) - parted(0.0)).abs() < 0.1);
}

#[test]
fn a_gust_that_is_blown_again_after_a_rollback_is_no_stronger() {
    let mut lawn = planet(GrassConfig::default());
    wait(&mut lawn, 0.1);
    let saved = lawn.cuts();
    let play = |()| {
        lawn.restore(&saved).unwrap();
        lawn.blow(Gust::blast(POLE, 3.0).with_strength(0.3));
        wait(&mut lawn, 0.1);
        largest_tilt(&lawn)
    };
    let [first, again] = [(); 2].map(play);
    assert!(first > 5.0 && again == first, "{first} and {again}");
}

#[test]
fn no_gust_changes_the_digest() {
    let digest = |radius: f32| {
        let mut lawn = planet(GrassConfig::meadow());
        lawn.blow(Gust::along(POLE, Vec3::X, radius, 1.0));
        drive(&mut lawn, 60.0, 0.3, |time| someone(ground(6.0 * time, 0.0)));
        lawn.digest()
    };
    assert_eq!(digest(0.0), digest(4.0));
}
