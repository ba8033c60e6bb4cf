//! Starts, goals, pits and tugs of war.

use anyup::glam::Vec3;
use anyup::surface::TriMesh;
use anyup_scene::check::FindingKind::{BuriedStart, FallingStart, Pit, TugOfWar, UnreachableGoal};

use crate::draft::drafts;

#[test]
fn a_start_inside_a_rock_is_the_only_finding() {
    let rocks = ["box = [4, 6, 4]", "sphere = 3", "cylinder = [2.5, 8]", "box = [0.3, 6, 4]"];
    for (mut draft, rock) in drafts(4).zip(rocks) {
        let at = Vec3::new(draft.within(8.0), 0.0, draft.within(8.0));
        draft.floor().object(at + Vec3::Y, &format!("name = 'rock'\n{rock}")).table(
            "goal",
            [11.0, 1.0, 11.0],
            "",
        );
        assert_eq!(draft.walker(at, "").expect(BuriedStart, at, 0.01).object, "rock");
    }
}

#[test]
fn a_start_inside_a_planet_is_found_in_point_and_in_surface_gravity() {
    for (mut draft, gravity) in drafts(2).zip(["point", "surface"]) {
        draft.mesh(TriMesh::icosphere(8.0, 2).triangles(), &format!("gravity = '{gravity}'"));
        draft.walker([0.0, 5.0, 0.0], "").expect(BuriedStart, [0.0, 5.0, 0.0], 0.01);
    }
}

#[test]
fn a_start_over_nothing_is_found() {
    for mut draft in drafts(2) {
        draft.floor().walker([20.0, 1.0, 0.0], "").expect(FallingStart, [20.0, 1.0, 0.0], 0.01);
    }
}

#[test]
fn a_goal_on_a_tower_is_out_of_reach_and_its_replay_goes_to_the_foot() {
    for mut draft in drafts(3) {
        let (x, z) = (draft.within(7.0), draft.within(7.0));
        draft.floor().block([x - 2.0, 0.0, z - 2.0], [x + 2.0, 5.0, z + 2.0]).table(
            "goal",
            [x, 6.0, z],
            "name = 'star'",
        );
        let finding =
            draft.walker([11.0, 0.0, 11.0], "").expect(UnreachableGoal, [x, 6.0, z], 0.01);
        assert_eq!(finding.object, "star");
        assert!(draft.replay_ends_at(&finding).distance(Vec3::new(x, 0.0, z)) < 3.2);
    }
}

#[test]
fn a_goal_on_a_planet_beyond_any_jump_is_out_of_reach() {
    for mut draft in drafts(2) {
        for x in [0.0, 30.0] {
            draft.object([x, 0.0, 0.0], "sphere = 6\ngravity = 'point'");
        }
        draft.table("goal", [30.0, 7.0, 0.0], "").walker([0.0, 6.0, 0.0], "").expect(
            UnreachableGoal,
            [30.0, 7.0, 0.0],
            0.01,
        );
    }
}

#[test]
fn a_well_deeper_than_a_jump_is_one_pit_and_its_replay_ends_in_it() {
    for (mut draft, (width, depth)) in
        drafts(4).zip([(4.0, 3.0), (1.5, 2.5), (8.0, 6.0), (3.0, 2.0)])
    {
        let (x, z) = (draft.within(5.0), draft.within(5.0));
        draft
            .floor_with_shaft([x, z], width, depth)
            .block([-12.0, -depth - 1.0, -12.0], [12.0, -depth, 12.0]);
        let finding = draft.walker([11.0, 0.0, 11.0], "").expect(Pit, [x, -depth, z], 0.8);
        assert!((draft.replay_ends_at(&finding).y + depth).abs() < 0.01);
    }
}

#[test]
fn a_steep_funnel_is_one_pit() {
    for mut draft in drafts(2) {
        draft
            .plain_gravity()
            .object(Vec3::ZERO, "lathe = [[12, 0], [2.5, 0], [0, -5]]\nfacets = 16");
        draft.walker([8.0, 0.0, 0.0], "").expect(Pit, [0.0, -4.5, 0.0], 1.0);
    }
}

#[test]
fn a_field_that_lifts_a_walker_into_one_that_drops_it_is_one_tug_of_war() {
    for mut draft in drafts(3) {
        let at = Vec3::new(draft.within(6.0), 0.0, draft.within(6.0));
        let keys = "name = 'updraft'\ngravity = 'directional'\ngravity_inverted = true\ngravity_range = 2.5\ngravity_priority = 1";
        let finding =
            draft.floor().object(at, keys).walker([11.0, 0.0, 11.0], "").expect(TugOfWar, at, 2.5);
        assert!(
            finding.message.contains("updraft") && finding.message.contains("sky"),
            "{}",
            finding.message
        );
        assert!(!draft.replay(&finding).actors()[0].is_grounded());
    }
}

#[test]
fn a_pit_only_a_little_too_deep_to_jump_out_of_is_found() {
    for mut draft in drafts(3) {
        draft.floor_with_shaft([3.0, -2.0], 4.0, 2.0).block([0.0, -3.0, -5.0], [6.0, -1.8, 1.0]);
        draft.walker([-9.0, 0.0, 0.0], "").expect(Pit, [3.0, -1.8, -2.0], 1.5);
    }
}
