//! A level so large that its open ground is crossed in strides.

use anyup::glam::Vec3;
use anyup_scene::check::FindingKind::{Hole, Pit, UnreachableGoal};

use crate::draft::drafts;

#[test]
fn a_small_hole_a_well_and_a_high_pickup_are_found_on_a_wide_plain() {
    let mut draft = drafts(2).last().unwrap();
    // A square 300 m wide, round a hole at x = 101 and a well at x = -71.
    draft.plain_gravity().block([-150.0, -3.0, -150.0], [150.0, 0.0, 40.0]);
    draft.block([-150.0, -3.0, 42.0], [150.0, 0.0, 150.0]);
    for [from, to] in [[-150.0, -72.0], [-70.0, 100.0], [102.0, 150.0]] {
        draft.block([from, -3.0, 40.0], [to, 0.0, 42.0]);
    }
    draft
        .block([-73.0, -4.0, 39.0], [-69.0, -3.0, 43.0])
        .block([60.0, 0.0, -90.0], [62.0, 1.0, -88.0]);
    draft.table("goal", [61.0, 3.5, -89.0], "radius = 0.3").table("goal", [-140.0, 1.0, 133.0], "");
    draft.table("pickup", [20.0, 9.0, -30.0], "").walker(Vec3::ZERO, "").expect_all(&[
        (Hole, [101.0, 0.0, 41.0], 0.7),
        (Pit, [-71.0, -3.0, 41.0], 1.0),
        (UnreachableGoal, [20.0, 9.0, -30.0], 0.01),
    ]);
}
