//! Cutting, regrowth and snapshots.

use std::f32::consts::PI;

use anyup::glam::Vec3;
use anyup::grass::{Cut, GrassConfig, Harvest, Lawn, RestoreError};

use crate::stage::*;

fn total_length(lawn: &Lawn) -> f64 {
    lawn.blades().map(|blade| f64::from(blade.height)).sum()
}

#[test]
fn a_ball_cuts_each_blade_where_it_enters() {
    let mut lawn = planet(GrassConfig::default().with_height(1.0));
    let (center, before) = (POLE + Vec3::NEG_Y * 1.3, total_length(&lawn));
    let harvest = lawn.cut(Cut::sphere(center, 1.0));
    let cut: Vec<_> = lawn.blades().filter(|blade| blade.height < blade.full_height).collect();
    assert!(cut.len() > 60 && cut.len() == harvest.blades);
    assert!(cut.iter().all(|blade| (blade.tip().distance(center) - 1.0).abs() < 1e-3));
    assert!(lawn.blades().all(|blade| blade.tip().distance(center) > 0.95));
    assert!((before - total_length(&lawn) - f64::from(harvest.length)).abs() < 0.01);
    assert_eq!(lawn.missing().blades, harvest.blades);
    assert!((lawn.missing().length - harvest.length).abs() < 0.01);
}

#[test]
fn a_sword_cuts_a_sector_in_front_and_leaves_stubble() {
    let mut lawn = planet(GrassConfig::default());
    let harvest = lawn.cut(Cut::arc(POLE, Vec3::NEG_Y, Vec3::X, 2.0, 90.0));
    assert!((harvest.blades as f32 / (40.0 * PI) - 1.0).abs() < 0.1, "a quarter of a disc");
    for blade in lawn.blades().filter(|blade| blade.height < 0.5) {
        assert!(blade.root.x >= blade.root.z.abs() && blade.root.distance(POLE) < 2.02);
        assert!((blade.height - 0.5 * 0.15).abs() < 1e-4);
    }
}

#[test]
fn a_thin_swing_trims_the_grass_level_with_itself() {
    let mut lawn = planet(GrassConfig::default());
    let swing = |height| Cut::arc(POLE + Vec3::NEG_Y * height, Vec3::NEG_Y, Vec3::X, 1.0, 360.0);
    for missed in [0.6, 3.0, -3.0] {
        assert_eq!(lawn.cut(swing(missed).with_thickness(0.0)), Harvest::default());
    }
    assert!(lawn.cut(swing(0.3).with_thickness(0.0)).blades > 100);
    assert!(lawn.blades().all(|it| it.height == 0.5 || (it.tip().y + 10.3).abs() < 1e-3));
}

#[test]
fn the_same_grass_is_not_reaped_twice() {
    let mut lawn = planet(GrassConfig::default());
    assert!(lawn.cut(Cut::sphere(POLE, 1.0)).blades > 0);
    tick(&mut lawn, &[]);
    assert_eq!(lawn.cut(Cut::sphere(POLE, 1.0)), Harvest::default());
}

#[test]
fn cut_grass_grows_back_in_the_time_set_or_never() {
    let config = GrassConfig::default().with_stubble(0.0);
    let [mut lawn, mut barren] =
        [4.0, f32::INFINITY].map(|it| planet(config.with_regrow_seconds(it)));
    let uncut = lawn.cuts();
    for lawn in [&mut lawn, &mut barren] {
        lawn.cut(Cut::sphere(POLE, 1.0));
        wait(lawn, 2.0);
    }
    assert!((lawn.height_at(POLE, 0.5) - 0.25).abs() < 1e-3);
    wait(&mut lawn, 3.1);
    wait(&mut barren, 30.0);
    assert_eq!((lawn.height_at(POLE, 0.5), lawn.missing()), (0.5, Harvest::default()));
    assert_eq!(barren.height_at(POLE, 0.5), 0.0);
    assert!(
        format!("{:?}", lawn.cuts()).len() < format!("{uncut:?}").len() + 20,
        "it is forgotten"
    );
}

#[test]
fn a_cut_that_is_not_finite_cuts_nothing() {
    let mut lawn = planet(GrassConfig::default().with_density(4.0));
    let cuts = [
        Cut::sphere(Vec3::NAN, 1.0),
        Cut::sphere(POLE, f32::NAN),
        Cut::sphere(POLE, f32::INFINITY),
        Cut::sphere(POLE, -1.0),
        Cut::arc(POLE, Vec3::ZERO, Vec3::X, 2.0, 90.0),
        Cut::arc(POLE, Vec3::Y, Vec3::NAN, 2.0, 90.0),
        Cut::arc(POLE, Vec3::Y, Vec3::X, 2.0, 90.0).with_thickness(f32::NAN),
    ];
    assert!(cuts.into_iter().all(|cut| lawn.cut(cut) == Harvest::default()));
}

fn mow(lawn: &mut Lawn, ticks: std::ops::Range<u32>) -> Vec<Harvest> {
    let swing = |step: u32| {
        wait(lawn, 0.1);
        lawn.cut(Cut::sphere(ground((step as f32 * 0.4).sin() * 3.0, 0.0), 0.8))
    };
    ticks.map(swing).collect()
}

fn heights(lawn: &Lawn) -> Vec<u32> {
    lawn.blades().map(|blade| blade.height.to_bits()).collect()
}

#[test]
fn restoring_and_replaying_gives_the_same_bits() {
    let mut lawn = planet(GrassConfig::default().with_regrow_seconds(2.0));
    mow(&mut lawn, 0..10);
    let (saved, then) = (lawn.cuts(), heights(&lawn));
    let (harvests, later) = (mow(&mut lawn, 10..50), heights(&lawn));
    assert_ne!(then, later);
    lawn.restore(&saved).unwrap();
    assert_eq!(heights(&lawn), then);
    assert_eq!((mow(&mut lawn, 10..50), heights(&lawn)), (harvests, later));
}

#[test]
fn a_restored_lawn_is_back_where_its_body_was() {
    let mut lawn = planet(GrassConfig::default());
    let saved = lawn.cuts();
    lawn.set_pose(anyup::frame::Pose::at(Vec3::X * 50.0));
    lawn.restore(&saved).unwrap();
    assert!(lawn.cut(Cut::sphere(POLE, 1.0)).blades > 100);
}

#[test]
fn cuts_of_another_lawn_are_refused() {
    let mut lawn = lone_blade(POLE, GrassConfig::default());
    let other = planet(GrassConfig::default().with_density(1.0));
    assert_eq!(lawn.restore(&other.cuts()), Err(RestoreError::OtherLawn { saved: 1257, sown: 1 }));
}

#[cfg(feature = "serde")]
#[test]
fn cuts_survive_a_saved_game_and_damaged_ones_are_refused() {
    let mut lawn = planet(GrassConfig::default());
    let mut loaded = lawn.clone();
    mow(&mut lawn, 0..5);
    let saved = serde_json::to_value(lawn.cuts()).unwrap();
    let mut load = |saved| loaded.restore(&serde_json::from_value(saved).unwrap());
    let (mut newer, mut damaged) = (saved.clone(), saved.clone());
    newer["version"] = 2.into();
    damaged["stubble"][0]["chunk"] = 1_000_000.into();
    assert_eq!(load(saved), Ok(()));
    assert_eq!(load(newer), Err(RestoreError::Version(2)));
    assert_eq!(load(damaged), Err(RestoreError::Damaged));
    assert_eq!(heights(&loaded), heights(&lawn));
}
