//! Random input with every move, in several orientations.

use anyup::Scratch;
use anyup::frame::Pose;
use anyup::geometry::Ray;
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Layers, Surface};
use anyup::walker::{Up, Walker, WalkerConfig, WalkerInput};
use fastrand::Rng;

use crate::{HZ, ITOKAWA, Level, SPOT, Sample, random_vector};

const SAMPLES: [Sample; 5] = [
    ITOKAWA,
    SPOT,
    Sample { file: "levels/ahoy_playground.glb", scale: 1.0 },
    Sample { file: "levels/avian_character_controller_demo.glb", scale: 1.0 },
    Sample { file: "levels/zdm2.glb", scale: 1.0 },
];

fn random_input(rng: &mut Rng) -> WalkerInput {
    let tilt = 1.5 * random_vector(rng);
    let input = WalkerInput::default().with_forward(tilt.x).with_right(tilt.y);
    input.with_jump(rng.u8(..3) == 0).with_crouch(rng.u8(..8) == 0).with_dash(rng.u8(..8) == 0)
}

/// What came of some play, in ticks.
#[derive(Debug, Default)]
struct Tally {
    ticks: u32,
    grounded: u32,
    /// In the air and yet at rest, so that it could not jump.
    hung: u32,
    /// With the surface more than 2 cm inside the capsule.
    overlapped: u32,
}

/// Plays for half a minute from a random start, or until it has fallen off the level.
fn play(level: &Level, config: &WalkerConfig, rng: &mut Rng, tally: &mut Tally) {
    let (context, mut scratch) = (level.context(), Scratch::default());
    let mut walker = Walker::new(level.start(rng), random_vector(rng), config, &context);
    let mut input = WalkerInput::default();
    for _ in 0..30 * HZ {
        if rng.u8(..30) == 0 {
            input = random_input(rng);
        }
        let before = walker;
        walker.step(config, input, &context, &mut scratch);
        let (pose, capsule) = (walker.pose(), walker.capsule(config));
        assert!(
            pose.position.is_finite() && pose.rotation.is_finite() && walker.velocity().is_finite()
        );
        let crossed = level
            .bodies
            .cast_ray(Ray::between(before.capsule(config).start, capsule.start), Layers::ALL);
        assert!(crossed.is_none(), "{before:?} went through {crossed:?} with {input:?}");
        let is_in =
            |point: Vec3| level.bodies.nearest(point, capsule.radius - 0.02, Layers::ALL).is_some();
        tally.ticks += 1;
        tally.grounded += u32::from(walker.is_grounded());
        tally.overlapped += u32::from(is_in(capsule.start) || is_in(capsule.end));
        let falls = !walker.is_grounded() && !walker.is_dashing();
        tally.hung += u32::from(falls && pose.position.distance(before.position()) < 1e-4);
        if level.pose.local_point(pose.position).y < level.shape.bounds().min.y - 20.0 {
            break;
        }
    }
}

fn play_everywhere(seconds: u32) {
    let configs = [
        ("usual", WalkerConfig::default()),
        ("platformer", WalkerConfig::platformer()),
        ("clinging", WalkerConfig::default().with_up(Up::Surface)),
    ];
    let mut rng = Rng::with_seed(1);
    for sample in SAMPLES {
        let shape = sample.load();
        let turns = [
            Vec3::ZERO,
            Vec3::X * std::f32::consts::PI,
            random_vector(&mut rng),
            2.0 * random_vector(&mut rng),
        ];
        let levels = turns.map(|turn| {
            Level::new(sample, &shape, Pose::new(10.0 * turn, Quat::from_scaled_axis(turn)))
        });
        for (name, config) in &configs {
            let mut tally = Tally::default();
            for (level, played) in levels.iter().zip(1..) {
                while tally.ticks < played * seconds * HZ {
                    play(level, config, &mut rng, &mut tally);
                }
            }
            println!("{} {name}: {tally:?}", sample.file);
            assert!(tally.grounded > tally.ticks / 4);
            assert!(tally.hung <= tally.ticks / 1000);
            // One that clings must turn in corners where there is no room to.
            assert!(
                tally.overlapped <= if config.up == Up::Surface { tally.ticks / 100 } else { 0 }
            );
        }
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn half_a_minute_each_way_passes_through_no_triangle_in_the_corpus() {
    play_everywhere(30);
}

#[test]
#[ignore = "the long form, which needs ANYUP_CORPUS"]
fn ten_minutes_each_way_pass_through_no_triangle() {
    play_everywhere(600);
}
