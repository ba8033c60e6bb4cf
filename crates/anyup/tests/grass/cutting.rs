//! Cutting, regrowth and snapshots.

use std::f32::consts::PI;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::grass::{Blade, Cut, GrassConfig, Harvest, Lawn, RestoreError};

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
    for lawn in [&mut lawn, &mut barren] {
        lawn.cut(Cut::sphere(POLE, 1.0));
        wait(lawn, 2.0);
    }
    assert!((lawn.height_at(POLE, 0.5) - 0.25).abs() < 1e-3);
    wait(&mut lawn, 3.1);
    wait(&mut barren, 30.0);
    assert_eq!((lawn.height_at(POLE, 0.5), lawn.missing()), (0.5, Harvest::default()));
    assert_eq!(barren.height_at(POLE, 0.5), 0.0);
    let mut other = lone_blade(-POLE, config);
    assert_eq!(other.restore(&lawn.cuts()), Ok(()), "no cut is remembered");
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

pub(crate) fn mow(lawn: &mut Lawn, ticks: std::ops::Range<u32>) -> Vec<Harvest> {
    let swing = |step: u32| {
        wait(lawn, 0.1);
        lawn.cut(Cut::sphere(ground((step as f32 * 0.4).sin() * 3.0, 0.0), 0.8))
    };
    ticks.map(swing).collect()
}

pub(crate) fn heights(lawn: &Lawn) -> Vec<u32> {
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
fn restoring_cuts_does_not_move_the_lawn() {
    let mut lawn = planet(GrassConfig::default());
    lawn.cut(Cut::sphere(POLE, 1.0));
    let (saved, moved) = (lawn.cuts(), Pose::at(Vec3::X * 50.0));
    lawn.set_pose(moved);
    lawn.restore(&saved).unwrap();
    assert_eq!(lawn.pose(), moved);
    assert!((lawn.height_at(moved.point(POLE), 0.5) - 0.075).abs() < 1e-4);
}

#[test]
fn cuts_of_other_ground_are_refused() {
    let mut lawn = Lawn::sow(&field(9.0), Pose::IDENTITY, &GrassConfig::default()).unwrap();
    let mut other = planet(GrassConfig::default());
    other.cut(Cut::sphere(POLE, 1.0));
    assert_eq!(lawn.restore(&other.cuts()), Err(RestoreError::OtherGround));
}

#[test]
fn cuts_are_places_whatever_the_seed_and_the_density() {
    for (mown, shown) in [(0.3, 300.0), (40.0, 40.0), (300.0, 10.0)] {
        let config = GrassConfig::default().with_regrow_seconds(f32::INFINITY);
        let mut lawn = planet(config.with_density(mown));
        for step in -40..=40 {
            lawn.cut(Cut::sphere(ground(step as f32 * 0.1, 0.0), 0.6));
        }
        let mut other = planet(config.with_density(shown).with_seed(5));
        other.restore(&lawn.cuts()).unwrap();
        other.blades_near(POLE, 3.5, |blade| match blade.root.z.abs() {
            ..0.5 => assert!(blade.height < 0.1, "{blade:?} from {mown}"),
            0.61.. => assert_eq!(blade.height, 0.5),
            _ => {}
        });
    }
}

#[test]
fn an_edit_of_the_ground_keeps_the_cuts_that_it_does_not_touch() {
    let mut lawn = Lawn::sow(&field(10.0), Pose::IDENTITY, &GrassConfig::default()).unwrap();
    lawn.cut(Cut::sphere(Vec3::X * 3.0, 1.0));
    let mut wider = Lawn::sow(&field(30.0), Pose::IDENTITY, lawn.config()).unwrap();
    wider.restore(&lawn.cuts()).unwrap();
    let is_cut = |blade: Blade| blade.height < 0.1;
    assert!(wider.blades().all(|it| is_cut(it) == (it.root.distance(Vec3::X * 3.0) <= 1.0)));
}

#[test]
fn swinging_over_mown_ground_adds_nothing_to_a_save() {
    for density in [0.5, 100.0] {
        let config = GrassConfig::default().with_regrow_seconds(f32::INFINITY);
        let mut lawn = planet(config.with_density(density));
        lawn.cut(Cut::sphere(POLE, 5.0));
        let mown = lawn.cuts();
        (0..30).for_each(|step| _ = lawn.cut(Cut::sphere(ground(step as f32 * 0.1, 0.0), 1.0)));
        lawn.cut(Cut::sphere(POLE * 1.2, 1.0));
        assert!(lawn.cuts() == mown);
    }
}

#[test]
fn a_cut_throws_the_top_of_each_blade_up_and_away_and_says_where() {
    let pose = any_pose(&mut fastrand::Rng::with_seed(9));
    let mut lawn = Lawn::sow(&field(10.0), pose, &GrassConfig::default()).unwrap();
    let (up, facing, mut clippings) = (pose.vector(Vec3::Y), pose.vector(Vec3::X), Vec::new());
    let swing = Cut::arc(pose.position + up * 0.3, up, facing, 2.0, 180.0).with_thickness(0.0);
    let harvest = lawn.cut_with(swing, |clipping| clippings.push(clipping));
    assert_eq!(clippings.len(), harvest.blades);
    for clipping in clippings {
        let offset = clipping.position - pose.position;
        assert!((offset.dot(up) - 0.3).abs() < 1e-3 && (clipping.length - 0.2).abs() < 1e-3);
        let rise =
            |seconds| (clipping.after(seconds).unwrap().position - clipping.position).dot(up);
        assert!(rise(0.2) > 0.2 && rise(0.89) < rise(0.6) && clipping.after(1.0).is_none());
        assert!(clipping.velocity.dot(offset.reject_from(up)) > 0.0);
    }
    let centroid = Vec3::new(4.0 * 2.0 / (3.0 * PI), 0.3, 0.0);
    assert!(harvest.center.distance(pose.point(centroid)) < 0.06, "that of a half disc");
}

#[test]
fn any_snapshot_of_a_long_history_comes_back_while_old_cuts_grow_out() {
    let mut rng = fastrand::Rng::with_seed(4);
    let fresh = planet(GrassConfig::default().with_density(4.0).with_regrow_seconds(3.0));
    let (mut lawn, mut saves) = (fresh.clone(), Vec::new());
    for round in 0..1500 {
        lawn.cut(Cut::sphere(any_direction(&mut rng) * RADIUS, 0.6));
        wait(&mut lawn, if round % 3 == 0 { DT } else { 0.0 });
        if round % 100 == 0 {
            saves.push((lawn.cuts(), lawn.missing()));
        }
    }
    rng.shuffle(&mut saves);
    for (cuts, missing) in saves {
        for lawn in [&mut lawn, &mut fresh.clone()] {
            lawn.restore(&cuts).unwrap();
            assert!(lawn.missing() == missing && lawn.cuts() == cuts);
        }
    }
}
