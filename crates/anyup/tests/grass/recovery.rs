//! Springing back, trails, jumps and landings.

use anyup::frame::{Motion, Pose};
use anyup::glam::Vec3;
use anyup::grass::{GrassConfig, Lawn};

use crate::stage::*;

/// The lean along +X, in degrees, of a blade that was pushed that way and let go, at each tick.
fn let_go(config: GrassConfig, hz: f32, seconds: f32) -> Vec<f32> {
    let mut lawn = lone_blade(POLE, config);
    drive(&mut lawn, hz, 0.5, |_| someone(ground(-0.1, 0.0)));
    let lean = |_| {
        lawn.step(Motion::still(Pose::IDENTITY), &[], 1.0 / hz);
        first(&lawn).direction.x.asin().to_degrees()
    };
    (0..(seconds * hz) as u32).map(lean).collect()
}

#[test]
fn a_blade_springs_back_like_a_damped_spring() {
    let config = GrassConfig::default().with_trail_strength(0.0).with_trail_seconds(30.0);
    let leans = let_go(config.with_stiffness(2.0).with_damping(0.2), 240.0, 1.0);
    let rate = 2.0 * std::f64::consts::TAU;
    let (mut lean, mut speed) = (0.5_f64.sqrt(), 0.0);
    for (tick, found) in leans.into_iter().enumerate() {
        for _ in 0..100 {
            speed -= (rate * rate * lean + 2.0 * 0.2 * rate * speed) / 24_000.0;
            lean += speed / 24_000.0;
        }
        assert!((f64::from(found) - lean.asin().to_degrees()).abs() < 1.0, "tick {tick}");
    }
}

#[test]
fn a_blade_wobbles_a_little_unless_it_is_fully_damped() {
    let rises = |leans: Vec<f32>| leans.windows(2).map(|it| (it[1] - it[0]).max(0.0)).sum::<f32>();
    assert!((0.5..8.0).contains(&rises(let_go(GrassConfig::default(), 60.0, 3.0))));
    assert_eq!(rises(let_go(GrassConfig::default().with_damping(1.0), 60.0, 3.0)), 0.0);
}

#[test]
fn a_trail_outlasts_a_second_and_is_gone_in_five_at_any_pace() {
    for speed in [1.0, 6.0, 240.0] {
        let mut lawn = lone_blade(ground(0.0, 0.15), GrassConfig::default());
        drive(&mut lawn, 240.0, 3.0 / speed, |time| someone(ground(speed * time - 2.0, 0.0)));
        wait(&mut lawn, 1.0);
        assert!(tilt(first(&lawn)) > 2.0, "at {speed} m/s");
        assert!(first(&lawn).direction.z > first(&lawn).up.z, "it lies away from the path");
        wait(&mut lawn, 3.0);
        assert_eq!(tilt(first(&lawn)), 0.0);
    }
}

#[test]
fn a_trail_lasts_as_long_as_it_is_set_to() {
    let leans = let_go(GrassConfig::default().with_trail_seconds(20.0), 10.0, 21.0);
    assert!(leans[100] > 4.0 && leans[190] > 0.0 && leans[201] == 0.0);
}

#[test]
fn a_trail_is_alike_at_any_tick_rate() {
    let walked = |hz| {
        let mut lawn = planet(GrassConfig::default());
        drive(&mut lawn, hz, 2.0, |time| someone(ground(6.0 * time, 0.0)));
        (0..(hz / 2.0) as u32)
            .for_each(|_| lawn.step(Motion::still(Pose::IDENTITY), &[], 1.0 / hz));
        lawn
    };
    let finest = walked(240.0);
    assert!(largest_tilt(&finest) > 10.0);
    for hz in [30.0, 60.0] {
        for (fine, coarse) in finest.blades().zip(walked(hz).blades()) {
            assert!((tilt(fine) - tilt(coarse)).abs() < 1.5, "{fine:?} {coarse:?} at {hz} Hz");
        }
    }
}

#[test]
fn grass_stands_up_under_someone_who_has_jumped_clear() {
    let mut lawn = lone_blade(ground(0.2, 0.0), GrassConfig::default());
    let jumper = |time: f32| someone(POLE + Vec3::NEG_Y * (5.0 * time).min(1.2));
    drive(&mut lawn, 60.0, 0.5, jumper);
    assert!(tilt(first(&lawn)) < 20.0);
    drive(&mut lawn, 60.0, 3.0, |_| jumper(1.0));
    assert_eq!(tilt(first(&lawn)), 0.0);
}

/// How far from the pole the most tilted blade beyond a walker's reach is.
fn crest(lawn: &Lawn) -> Option<f32> {
    let beyond = lawn.blades().filter(|&it| it.root.distance(POLE) > 1.05 && tilt(it) > 0.0);
    beyond.max_by(|&a, &b| tilt(a).total_cmp(&tilt(b))).map(|blade| blade.root.distance(POLE))
}

#[test]
fn a_landing_sends_a_ring_outward_that_leaves_no_trail() {
    let mut lawn = planet(GrassConfig::default());
    tick(&mut lawn, &[someone(POLE).with_landing(5.0)]);
    wait(&mut lawn, 0.25);
    let early = crest(&lawn).unwrap();
    for blade in lawn.blades().filter(|it| (it.root.distance(POLE) - early).abs() < 0.1) {
        assert!(tilt(blade) > 20.0, "the ring is whole");
        assert!((blade.direction - blade.up).dot(blade.root - POLE) > 0.0, "it leans outward");
    }
    wait(&mut lawn, 0.15);
    assert!(crest(&lawn).unwrap() > early + 0.5);
    wait(&mut lawn, 0.3);
    assert_eq!(crest(&lawn), None);
}

#[test]
fn a_ring_can_be_turned_off() {
    let mut lawn = planet(GrassConfig::default().with_ring_radius(0.0));
    tick(&mut lawn, &[someone(POLE).with_landing(5.0)]);
    wait(&mut lawn, 0.25);
    assert_eq!(crest(&lawn), None);
}
