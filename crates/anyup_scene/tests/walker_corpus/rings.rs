//! Walkers that run round a lumpy body in planes that cut it anywhere.

use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::{Level, SPOT, Sample, random_vector};

/// Holds `right` from `feet`, and checks that in every two seconds it gets on, or laps an islet.
fn run_round(level: &Level, feet: Vec3, normal: Vec3, hz: usize, seconds: usize) {
    let context = Context::new(&level.bodies, &level.fields, 1.0 / hz as f32);
    let (config, mut scratch) =
        (WalkerConfig::default().with_ring(Some(normal)), Scratch::default());
    let mut walker = Walker::new(feet, Vec3::NEG_Z, &config, &context);
    let (plane, input) = (walker.position().dot(normal), WalkerInput::default().with_right(1.0));
    for second in (0..seconds).step_by(2) {
        let (start, mut farthest, mut turned) = (walker.position(), 0f32, 0.0);
        let case = format!("from {feet} round {normal} at {hz} Hz, after {second} s");
        for _ in 0..2 * hz {
            let before = walker.course().right();
            let events = walker.step(&config, input, &context, &mut scratch);
            let after = walker.course().right();
            turned += after.cross(before).dot(normal).atan2(after.dot(before));
            farthest = farthest.max(walker.position().distance(start));
            assert!(!events.crushed, "crushed {case}");
            assert!((walker.position().dot(normal) - plane).abs() < 0.01, "off its plane {case}");
        }
        assert!(farthest > 1.5 || turned > TAU, "stopped {case}: {walker:?}");
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn no_ring_stops_on_spot_in_the_corpus() {
    let mut rng = Rng::with_seed(1);
    for (scale, seconds) in [(20.0, 20), (8.0, 10)] {
        let sample = Sample { scale, ..SPOT };
        let level = Level::new(sample, &sample.load(), Pose::IDENTITY);
        for round in 0..80 {
            let normal = match round % 4 {
                0 => Vec3::AXES[rng.usize(..3)],
                _ => random_vector(&mut rng).normalize(),
            };
            run_round(&level, level.start(&mut rng), normal, [30, 60, 144][round % 3], seconds);
        }
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn one_that_is_dropped_on_any_slice_of_spot_lands_and_runs_in_the_corpus() {
    let level = Level::new(SPOT, &SPOT.load(), Pose::IDENTITY);
    for across in -6..=6 {
        for normal in [Vec3::X, Vec3::NEG_X] {
            run_round(&level, Vec3::new(across as f32, 22.0, 0.0), normal, 60, 24);
        }
    }
}
