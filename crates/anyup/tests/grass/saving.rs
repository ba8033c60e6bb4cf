//! Cuts and settings in a saved game.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::grass::{Cut, Cuts, GrassConfig, Lawn};
use anyup::surface::{Body, Shape};

use crate::cutting::{heights, mow};
use crate::stage::*;

fn mown_by_a_wall() -> (Lawn, Lawn) {
    let mut lawn = planet(GrassConfig::default());
    let wall = Body::new(Shape::cuboid(Vec3::new(9.0, 3.0, 0.1)), Pose::at(ground(0.0, 0.3)));
    let post = Body::new(Shape::sphere(0.2), Pose::at(ground(1.0, -0.3) * 1.01));
    lawn.set_obstacles([&wall, &post]);
    let uncut = lawn.clone();
    mow(&mut lawn, 0..5);
    lawn.cut(Cut::arc(ground(-3.0, -1.0), POLE, Vec3::X, 1.5, 100.0));
    (lawn, uncut)
}

#[test]
fn cuts_survive_a_saved_game_bit_for_bit() {
    let (lawn, mut loaded) = mown_by_a_wall();
    let cuts: Cuts = serde_json::from_str(&serde_json::to_string(&lawn.cuts()).unwrap()).unwrap();
    assert_eq!(cuts, lawn.cuts());
    loaded.restore(&cuts).unwrap();
    assert_eq!((heights(&loaded), loaded.digest()), (heights(&lawn), lawn.digest()));
}

#[test]
fn damaged_cuts_are_refused_or_harmless_and_newer_ones_are_refused() {
    let (lawn, mut loaded) = mown_by_a_wall();
    let saved = serde_json::to_value(lawn.cuts()).unwrap();
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..200 {
        let mut marks = saved["state"]["marks"].as_str().unwrap().as_bytes().to_vec();
        let at = rng.usize(..marks.len());
        marks[at] = rng.alphanumeric() as u8;
        let mut damaged = saved.clone();
        damaged["state"]["marks"] = String::from_utf8(marks).unwrap().into();
        match serde_json::from_value(damaged) {
            Ok(cuts) => _ = loaded.restore(&cuts),
            Err(error) => refused += usize::from(error.to_string().contains("damaged")),
        }
        assert!(loaded.height_at(POLE, 1.0) <= 0.5);
    }
    assert!(refused > 20);
    let mut newer = saved;
    newer["version"] = 3.into();
    assert!(serde_json::from_value::<Cuts>(newer).unwrap_err().to_string().contains("version 3"));
}

#[test]
fn a_lawn_of_30_by_30_metres_that_was_mown_tick_by_tick_saves_in_under_40_kilobytes() {
    let config = GrassConfig::default().with_density(160.0).with_regrow_seconds(600.0);
    let mut lawn = Lawn::sow(&field(30.0), Pose::IDENTITY, &config).unwrap();
    for (row, step) in (0..16).flat_map(|row| (0..=300).map(move |step| (row, step))) {
        let facing = if row % 2 == 0 { Vec3::X } else { Vec3::NEG_X };
        let feet = facing * (step as f32 * 0.1 - 15.0) + Vec3::Z * (row as f32 * 1.9 - 14.25);
        tick(&mut lawn, &[]);
        lawn.cut(Cut::arc(feet, Vec3::Y, facing, 1.0, 180.0));
    }
    assert!(lawn.missing().blades > lawn.len() * 999 / 1000);
    let bytes = serde_json::to_string(&lawn.cuts()).unwrap().len();
    assert!(bytes < 40_000, "{bytes} bytes");
}

#[test]
fn grass_that_never_regrows_comes_back_from_json() {
    for config in [GrassConfig::meadow(), GrassConfig::meadow().with_regrow_seconds(f32::INFINITY)]
    {
        let text = serde_json::to_string(&config).unwrap();
        assert_eq!(serde_json::from_str::<GrassConfig>(&text).unwrap(), config);
    }
}
