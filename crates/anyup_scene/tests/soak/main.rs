//! Seeded random play on rough ground, judged by geometry that shares no code with `anyup`.
//!
//! A seed names a level, its orientation, and a few plays on it, so a fault can be run again alone.
//! `scripts/soak.sh` runs the long form.

mod judge;
mod levels;
mod play;
mod ship;
mod walker;

use std::ops::Range;

use fastrand::Rng;
use levels::{CORPUS, GENERATED, Ground, Level};
use play::play;
use ship::Ship;
use walker::Person;

/// How many ships, and how many walkers, play on the level of one seed.
const PLAYS: u64 = 6;

/// Plays each seed on one of `grounds` or on generated ground, until `hours` have been simulated.
fn soak(seeds: Range<u64>, hours: f64, grounds: &[Ground]) {
    let (mut seconds, mut faults) = ([0.0; 2], Vec::new());
    for seed in seeds {
        if seconds[0] + seconds[1] >= hours * 3600.0 {
            break;
        }
        let mut rng = Rng::with_seed(seed);
        let level = match seed as usize % (GENERATED.len() + grounds.len()) {
            index if index < GENERATED.len() => Level::new(GENERATED[index](&mut rng), &mut rng),
            index => Level::new(grounds[index - GENERATED.len()].clone(), &mut rng),
        };
        for _ in 0..PLAYS {
            let plays = [play::<Ship>(&level, rng.fork()), play::<Person>(&level, rng.fork())];
            for (total, played) in seconds.iter_mut().zip(plays) {
                *total += played.seconds;
                if let Some(fault) = played.fault {
                    println!("seed {seed}, {}: {fault}", level.ground.name);
                    faults.push(seed);
                }
            }
        }
    }
    let [ships, walkers] = seconds.map(|seconds| seconds / 3600.0);
    println!("{ships:.2} hours of ships and {walkers:.2} of walkers: {} faults", faults.len());
    assert!(faults.is_empty(), "faults with the seeds {faults:?}");
}

#[test]
fn a_short_soak_on_generated_ground_is_clean() {
    soak(0..8, f64::INFINITY, &[]);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn a_soak_on_every_mesh_of_the_corpus_is_clean() {
    let number = |name: &str| std::env::var(name).ok().map(|it| it.parse::<f64>().expect(name));
    let first = number("ANYUP_SOAK_SEED").unwrap_or(0.0) as u64;
    let grounds = CORPUS.map(|(file, scale)| Ground::load(file, scale));
    soak(first..u64::MAX, number("ANYUP_SOAK_HOURS").unwrap_or(1.0), &grounds);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn in_the_corpus_a_large_ship_neither_wedges_between_two_decks_nor_freezes_on_a_sliver() {
    let grounds = CORPUS.map(|(file, scale)| Ground::load(file, scale));
    for seed in [360, 412] {
        soak(seed..seed + 1, f64::INFINITY, &grounds);
    }
}

#[test]
fn the_judge_sees_a_crossing_and_excuses_a_way_round() {
    use anyup::glam::Vec3;
    let corners = [Vec3::new(-1.0, 0.0, -1.0), Vec3::new(1.0, 0.0, -1.0), Vec3::Z];
    let judge = judge::Judge::new(vec![corners]);
    let (over, under) = (Vec3::Y * 0.25, Vec3::NEG_Y * 0.25);
    assert!(!judge.has_way(over, under, 0.8) && judge.has_way(over, under, 3.0));
    assert!(judge.is_within(over, 0.26) && !judge.is_within(over, 0.24));
    assert!(judge.is_within(Vec3::Z * 2.0, 1.01) && !judge.is_within(Vec3::Z * 2.0, 0.99));
}
