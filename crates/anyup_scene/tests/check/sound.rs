//! What looks like a fault and is none.

use anyup::glam::Vec3;
use anyup_scene::builtin;
use anyup_scene::check::FindingKind::Unplayed;
use anyup_scene::check::check;

use crate::draft::{brief, drafts, sheet};

#[test]
fn the_built_in_scenes_have_no_faults() {
    for builtin in builtin::ALL {
        let report = check(&builtin.load().unwrap(), |_| {}).unwrap();
        assert_eq!(brief(&report), [""; 0], "in {}", builtin.name);
    }
}

#[test]
fn an_outer_edge_with_a_bay_and_a_gap_to_jump_is_no_hole() {
    for mut draft in drafts(3) {
        let missing = |at: Vec3| (at.z.abs() < 2.0 && at.x < -3.0) || at.x == 5.0;
        draft.plain_gravity().mesh(sheet(2.0, 0.0, missing), "").walker(Vec3::ZERO, "");
        assert!(draft.expect_nothing().ground.unwrap().share() > 0.98);
    }
}

#[test]
fn the_sky_inside_a_ring_shaped_course_is_no_hole() {
    for mut draft in drafts(2) {
        let course = sheet(2.0, 0.0, |at| at.abs().max_element() < 10.0);
        draft.plain_gravity().mesh(course, "").walker([11.0, 0.0, 0.0], "").expect_nothing();
    }
}

#[test]
fn a_trapdoor_to_a_floor_with_a_way_back_is_no_hole() {
    for mut draft in drafts(2) {
        draft.plain_gravity().mesh(sheet(2.0, 0.0, |at| at == Vec3::ONE.with_y(0.0)), "");
        draft.block([-12.0, -4.0, -12.0], [18.0, -3.0, 12.0]);
        draft
            .block([12.0, -3.0, 0.0], [14.0, -1.0, 2.0])
            .block([14.0, -3.0, 0.0], [16.0, -2.0, 2.0]);
        draft.walker([-5.0, 0.0, 0.0], "").expect_nothing();
    }
}

#[test]
fn a_well_is_no_pit_to_a_walker_that_can_jump_out_or_that_finishes_there() {
    let wall_jumper = "wall_jump_speed = 5\nair_control = 1";
    let cases = [
        (1.0, "", false),
        (3.0, "jump_height = 3.2", false),
        (2.2, wall_jumper, false),
        (3.0, "", true),
    ];
    for (mut draft, (depth, keys, has_goal)) in drafts(4).zip(cases) {
        draft
            .floor_with_shaft([0.0, 0.0], 3.0, depth)
            .block([-12.0, -depth - 1.0, -12.0], [12.0, -depth, 12.0]);
        if has_goal {
            draft.table("goal", [0.0, 1.0 - depth, 0.0], "radius = 0.5");
        }
        draft.walker([9.0, 0.0, 0.0], keys).expect_nothing();
    }
}

#[test]
fn a_drop_from_the_start_into_the_level_and_a_hop_with_no_way_back_are_no_pits() {
    for mut draft in drafts(2) {
        draft
            .floor()
            .block([-2.0, 0.0, -2.0], [2.0, 4.0, 2.0])
            .walker([0.0, 4.0, 0.0], "")
            .expect_nothing();
    }
    for mut draft in drafts(2) {
        draft.object(Vec3::ZERO, "sphere = 8\ngravity = 'point'");
        draft.object(
            [18.0, 0.0, 0.0],
            "sphere = 4\ngravity = 'point'\ngravity_priority = 1\ngravity_range = 9",
        );
        assert!(draft.walker([0.0, 8.0, 0.0], "").expect_nothing().ground.unwrap().share() > 0.98);
    }
}

#[test]
fn a_goal_is_within_reach_by_a_jump_a_crawl_or_a_lift() {
    for mut draft in drafts(2) {
        draft
            .floor()
            .table("goal", [14.5, 2.5, 0.0], "radius = 0.3")
            .walker(Vec3::ZERO, "")
            .expect_nothing();
    }
    for mut draft in drafts(2) {
        draft.floor().block([-12.0, 1.2, -1.0], [12.0, 6.0, 1.0]).table(
            "goal",
            [0.0, 1.0, -10.0],
            "",
        );
        draft.walker([0.0, 0.0, 8.0], "").expect_nothing();
    }
    for mut draft in drafts(2) {
        let lift = format!("box = [3, 0.3, 3]\nshuttle = {}", draft.pose.vector(Vec3::Y * 8.0));
        draft.floor().block([2.0, 0.0, -4.0], [10.0, 8.0, 4.0]).object([0.4, 0.0, 0.0], &lift);
        draft.table("goal", [8.0, 9.0, 0.0], "").walker([-8.0, 0.0, 0.0], "").expect_nothing();
    }
}

#[test]
fn a_cube_a_torus_and_a_hollow_world_are_sound_and_all_covered() {
    let worlds = [
        ("box = [8, 8, 8]\ngravity = 'surface'", [0.0, 4.0, 0.0]),
        ("torus = [6, 2.5]\ngravity = 'surface'", [6.0, 2.5, 0.0]),
        ("hollow = 8\ngravity = 'point'\ngravity_inverted = true", [0.0, -7.9, 0.0]),
    ];
    for (mut draft, (keys, feet)) in drafts(3).zip(worlds) {
        let ground =
            draft.object(Vec3::ZERO, keys).walker(feet, "").expect_nothing().ground.unwrap();
        assert!(ground.share() > 0.98, "{ground:?} of {keys}");
    }
}

#[test]
fn it_reports_the_ground_that_it_covered_and_judges_no_other() {
    let mut draft = drafts(1).next().unwrap();
    let with_a_hole = sheet(2.0, 30.0, |at| at == Vec3::new(1.0, 30.0, 1.0));
    let ground =
        draft.floor().mesh(with_a_hole, "").walker(Vec3::ZERO, "").expect_nothing().ground.unwrap();
    assert!(
        (ground.covered - 576.0).abs() < 20.0 && (ground.walkable - 1148.0).abs() < 30.0,
        "{ground:?}"
    );
}

#[test]
fn an_empty_scene_is_not_passed_and_says_that_nothing_was_walked() {
    let draft = drafts(1).next().unwrap();
    assert!(draft.expect(Unplayed, Vec3::ZERO, 0.0).message.contains("no ground"));
}
