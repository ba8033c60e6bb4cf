//! Walkers that run round a lumpy body in planes that cut it anywhere.

use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use anyup::{Context, Scratch};
use fastrand::Rng;

use crate::{ITOKAWA, Level, SPOT, Sample, random_vector};

/// How a ring is run.
#[derive(Clone, Copy)]
struct Run {
    hz: usize,
    speed: f32,
    /// It first goes this far the other way, in metres.
    run_up: f32,
    seconds: usize,
}

const USUAL: Run = Run { hz: 60, speed: 6.0, run_up: 0.0, seconds: 24 };

/// Holds `right` from `feet`, and checks that in every two seconds it gets on, or laps an islet.
fn run_round(level: &Level, feet: Vec3, normal: Vec3, Run { hz, speed, run_up, seconds }: Run) {
    let context = Context::new(&level.bodies, &level.fields, 1.0 / hz as f32);
    let config = WalkerConfig::default().with_ring(Some(normal)).with_speed(speed);
    let (mut walker, mut scratch) =
        (Walker::new(feet, Vec3::NEG_Z, &config, &context), Scratch::default());
    for _ in 0..(run_up / speed * hz as f32) as usize {
        walker.step(&config, WalkerInput::default().with_right(-1.0), &context, &mut scratch);
    }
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
        assert!(farthest > 0.25 * speed || turned > TAU, "stopped {case}: {walker:?}");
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
            let run = Run { hz: [30, 60, 144][round % 3], seconds, ..USUAL };
            run_round(&level, level.start(&mut rng), normal, run);
        }
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn one_that_is_dropped_on_any_slice_of_spot_lands_and_runs_in_the_corpus() {
    let level = Level::new(SPOT, &SPOT.load(), Pose::IDENTITY);
    for across in -6..=6 {
        for normal in [Vec3::X, Vec3::NEG_X] {
            run_round(&level, Vec3::new(across as f32, 22.0, 0.0), normal, USUAL);
        }
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_ring_that_cuts_a_hollow_nearly_flat_gets_through_it_in_the_corpus() {
    let rings = [
        (SPOT, 8.0, [-1.5698, -4.1115, 1.5713], [0.6285, -0.0001, 0.7778], 144),
        (SPOT, 8.0, [0.6707, -3.526, 0.3312], [0.5703, -0.8175, 0.0802], 60),
        (SPOT, 8.0, [0.388, 3.4561, 0.1839], [0.0, 0.0, 1.0], 60),
        (SPOT, 8.0, [-0.7934, -3.8915, 5.1508], [0.0004, -0.9973, -0.0733], 30),
        (SPOT, 8.0, [0.4765, 7.2139, -2.8944], [0.0, -1.0, 0.0], 144),
        (ITOKAWA, 0.03, [4.3607, -2.6905, 1.1509], [-0.3536, -0.2052, 0.9126], 144),
        (SPOT, 5.0, [1.4661, 4.178, -1.3817], [0.6567, 0.1572, 0.7376], 144),
        (SPOT, 5.0, [0.4715, 4.6409, -1.4432], [-0.2245, -0.6059, -0.7632], 60),
        (SPOT, 5.0, [0.2312, -2.3942, 3.4236], [0.7679, 0.5082, 0.3899], 60),
        (SPOT, 5.0, [-0.0498, -2.0801, 4.1825], [0.6268, 0.3518, -0.6952], 60),
        (SPOT, 8.0, [-0.9353, -3.6967, 1.3876], [0.0, 1.0, 0.0], 60),
    ];
    for (sample, scale, feet, normal, hz) in rings {
        let sample = Sample { scale, ..sample };
        let level = Level::new(sample, &sample.load(), Pose::IDENTITY);
        for (speed, seconds) in [(6.0, 4), (2.0, 6)] {
            let run = Run { hz, speed, run_up: 3.0, seconds };
            run_round(&level, feet.into(), Vec3::from(normal).normalize(), run);
        }
    }
}
