//! Ten solid walkers that run about a lumpy body for a minute.

use std::f32::consts::TAU;

use anyup::Scratch;
use anyup::crowd::Crowd;
use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::walker::{Walker, WalkerConfig, WalkerInput};
use fastrand::Rng;

use crate::{HZ, ITOKAWA, Level, SPOT, Sample, random_vector};

/// Each walker takes a new direction after this many ticks.
const LEG: usize = 3 * HZ as usize;

/// Every state of each walker, from a second after its start.
fn tours(level: &Level) -> Vec<Vec<Walker>> {
    let (config, context, mut rng) = (WalkerConfig::default(), level.context(), Rng::with_seed(1));
    let (mut crowd, mut scratch) = (Crowd::default(), Scratch::default());
    let mut walkers = [(); 10]
        .map(|()| Walker::new(level.start(&mut rng), random_vector(&mut rng), &config, &context));
    let mut inputs = [WalkerInput::default(); 10];
    let mut tours = vec![Vec::new(); 10];
    for tick in 0..61 * HZ as usize {
        for (walker, input) in walkers.iter_mut().zip(&mut inputs) {
            if tick % LEG == HZ as usize {
                let (right, forward) = (TAU * rng.f32()).sin_cos();
                *input = input.with_forward(forward).with_right(right);
            }
            walker.step(&config, *input, &context, &mut scratch);
        }
        let mut solids = walkers.map(|walker| walker.solid(&config).unwrap());
        crowd.part(&mut solids, &context, &mut scratch);
        for ((walker, solid), tour) in walkers.iter_mut().zip(&solids).zip(&mut tours) {
            walker.parted(&config, solid, &context, &mut scratch);
            tour.extend((tick >= HZ as usize).then_some(*walker));
        }
    }
    tours
}

/// Whether `point` is inside the closed mesh, by the solid angle that the mesh fills round it.
fn is_inside(level: &Level, point: Vec3) -> bool {
    let half_angle = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).as_dvec3().normalize());
        a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    level.shape.as_mesh().unwrap().triangles().map(half_angle).sum::<f64>().abs()
        > std::f64::consts::PI
}

/// Checks a minute on `sample`, in which up may turn by `most_jerk` degrees RMS a tick.
fn run_about(sample: Sample, most_jerk: f32) {
    let shape = sample.load();
    let level = Level::new(sample, &shape, Pose::IDENTITY);
    let tours = tours(&level);
    let (mut squares, mut least_grounded, mut shortest) = (Vec::new(), 1f32, f32::MAX);
    for tour in &tours {
        let grounded = tour.iter().filter(|walker| walker.is_grounded()).count();
        least_grounded = least_grounded.min(grounded as f32 / tour.len() as f32);
        assert!(!tour.iter().step_by(20).any(|walker| is_inside(&level, walker.position())));
        for leg in tour.chunks(LEG) {
            let strides = leg.windows(2).map(|two| two[0].position().distance(two[1].position()));
            shortest = shortest.min(strides.sum());
        }
        squares.extend(tour.windows(2).map(|two| {
            let [before, after] = [two[0], two[1]].map(|walker| walker.frame().up());
            before.cross(after).length().atan2(before.dot(after)).to_degrees().powi(2)
        }));
    }
    let jerk = (squares.iter().sum::<f32>() / squares.len() as f32).sqrt();
    println!(
        "{}: grounded {least_grounded}, shortest leg {shortest} m, up turns {jerk}°",
        sample.file
    );
    assert!(least_grounded >= 0.99);
    assert!(shortest > 9.0, "one was stuck for half of a leg of 18 m");
    assert!(jerk < most_jerk);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn stay_on_itokawa_and_turn_smoothly_in_the_corpus() {
    run_about(ITOKAWA, 1.0);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn stay_on_spot_and_turn_smoothly_in_the_corpus() {
    run_about(SPOT, 2.0);
}
