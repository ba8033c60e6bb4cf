//! Kinks, and places where ships fall off.

use std::f32::consts::TAU;

use anyup::glam::{Quat, Vec3};
use anyup_scene::check::FindingKind::{FallOff, Kink};

use crate::draft::{Draft, drafts};

const RADIUS: f32 = 150.0;
const SLICES: u32 = 300;

fn on_circle(slice: u32, radius: f32) -> Vec3 {
    Quat::from_rotation_y(TAU * (slice % SLICES) as f32 / SLICES as f32) * Vec3::X * radius
}

/// A round circuit 24 m wide. Each slice is 3.1 m long, begins at its `height`, and is missing if it has none.
fn circuit(draft: &mut Draft, height: impl Fn(u32) -> Option<f32>) -> &mut Draft {
    let corner =
        |slice, side: f32| on_circle(slice, RADIUS + side) + Vec3::Y * height(slice).unwrap_or(0.0);
    let quads = (0..SLICES).filter(|&slice| height(slice).is_some());
    let quads = quads.map(|slice| {
        [
            corner(slice, -12.0),
            corner(slice, 12.0),
            corner(slice + 1, 12.0),
            corner(slice + 1, -12.0),
        ]
    });
    let points: Vec<[f32; 3]> = (0..SLICES)
        .step_by(3)
        .map(|slice| draft.pose.point(on_circle(slice, RADIUS)).into())
        .collect();
    let racer = format!(
        "top_speed = 50\nup = {}\nfacing = {}",
        draft.pose.vector(Vec3::Y),
        draft.pose.vector(Vec3::NEG_Z)
    );
    draft.plain_gravity().mesh(quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]), "");
    draft.line(&format!("[route]\npoints = {points:?}")).table("racer", [RADIUS, 1.0, 0.0], &racer)
}

#[test]
fn a_smooth_circuit_with_a_gap_that_ships_clear_is_sound_and_driven_all_round() {
    for mut draft in drafts(2) {
        let report = circuit(&mut draft, |slice| (slice != 100).then_some(0.0)).expect_nothing();
        let track = report.track.unwrap();
        assert!(track.driven == track.length && report.ground.is_none());
    }
}

#[test]
fn a_sharp_ridge_across_the_deck_is_one_kink() {
    for mut draft in drafts(3) {
        let ridge = draft.rng.u32(60..280);
        circuit(&mut draft, |slice| Some(if slice == ridge { 3.0 } else { 0.0 })).expect(
            Kink,
            on_circle(ridge, RADIUS),
            6.0,
        );
    }
}

#[test]
fn a_gap_too_long_to_jump_is_one_fall_and_its_replay_falls_too() {
    for mut draft in drafts(3) {
        let lip = draft.rng.u32(60..240);
        circuit(&mut draft, |slice| (!(lip..lip + 30).contains(&slice)).then_some(0.0));
        let finding = draft.expect(FallOff, on_circle(lip, RADIUS), 13.0);
        assert!(draft.replay(&finding).race().unwrap().standing(0).respawns > 0);
    }
}
