//! Cuts that name their blades by number.

use anyup::grass::{Cuts, GrassConfig, Lawn, RestoreError};

use crate::{assert_mown, json, scene};

fn yard_lawn(change: impl Fn(GrassConfig) -> GrassConfig) -> Lawn {
    let object = &scene("yard.toml").objects[1];
    let config = change(object.grass.unwrap());
    Lawn::sow(object.shape.as_ref().unwrap(), object.trajectory.start(), &config).unwrap()
}

#[test]
fn they_open_on_the_same_ground_under_another_seed() {
    for seed in (1..20).chain([u32::MAX]) {
        let mut other = yard_lawn(|config| config.with_seed(seed));
        other.restore(&json("cuts")).unwrap();
        assert_mown(&other);
    }
}

#[test]
fn they_are_refused_if_they_fit_no_known_seed() {
    let mut saved: serde_json::Value = json("cuts");
    for stubble in saved["stubble"].as_array_mut().unwrap() {
        stubble["shares"].as_array_mut().unwrap().reverse();
    }
    let refusal = yard_lawn(|config| config).restore(&serde_json::from_value(saved).unwrap());
    assert_eq!(refusal, Err(RestoreError::OtherSowing));
}

#[test]
fn they_open_on_the_same_ground_under_another_density() {
    let mut denser = yard_lawn(|config| config.with_density(400.0));
    denser.restore(&json("cuts")).unwrap();
    assert_mown(&denser);
    let half_disc = 400.0 * std::f32::consts::PI * 2.0;
    assert!((denser.missing().blades as f32 / half_disc - 1.0).abs() < 0.08);
}

#[test]
fn they_can_be_saved_again_before_they_have_met_their_lawn() {
    let saved = bincode::serialize(&json::<Cuts>("cuts")).unwrap();
    let mut lawn = yard_lawn(|config| config);
    lawn.restore(&bincode::deserialize(&saved).unwrap()).unwrap();
    assert_mown(&lawn);
}
