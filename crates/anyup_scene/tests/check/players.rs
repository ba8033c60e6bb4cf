//! Every walker is played, from its own start, for what is meant for it.

use anyup::glam::Vec3;
use anyup::walker::WalkerConfig;
use anyup_scene::Scene;
use anyup_scene::check::FindingKind::{BuriedStart, Unplayed, UnreachableGoal, WeightlessStart};
use anyup_scene::check::quick_warnings;

use crate::draft::drafts;

#[test]
fn a_start_in_an_open_hill_a_pickup_and_an_agent_s_goal_are_each_found() {
    for mut draft in drafts(4) {
        let errand = format!("go_to = {}", draft.pose.point(Vec3::new(30.0, 20.0, 0.0)));
        draft.plain_gravity().object(Vec3::ZERO, "lathe = [[10, -8], [8, 5], [0, 5]]");
        draft.walker(Vec3::ZERO, &errand).table("pickup", [0.0, 25.0, 0.0], "").expect_all(&[
            (BuriedStart, [0.0; 3], 0.01),
            (UnreachableGoal, [30.0, 20.0, 0.0], 0.01),
            (UnreachableGoal, [0.0, 25.0, 0.0], 0.01),
        ]);
    }
}

#[test]
fn a_start_on_the_floor_under_a_hill_is_buried_but_one_under_a_canopy_is_not() {
    for mut draft in drafts(2) {
        draft.floor().object(Vec3::ZERO, "lathe = [[8, -0.2], [4, 3], [0, 4]]");
        draft.walker(Vec3::X, "").expect(BuriedStart, Vec3::X, 0.01);
    }
    for mut draft in drafts(2) {
        draft.floor().object(Vec3::ZERO, "lathe = [[8, 2.5], [4, 3], [0, 4]]");
        draft.walker(Vec3::X, "").expect_nothing();
    }
}

#[test]
fn a_start_afloat_is_sound_if_the_walker_can_swim_ashore() {
    for mut draft in drafts(2) {
        draft.floor().object([0.0, 2.0, 0.0], "box = [6, 4, 6]\nwater = true");
        draft.walker(Vec3::Y * 3.0, "swim_speed = 3").table("pickup", [9.0, 1.0, 9.0], "");
        draft.expect_nothing();
    }
}

#[test]
fn a_pickup_by_the_route_that_no_walker_reaches_is_named_in_a_note() {
    for mut draft in drafts(1) {
        let corners = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
        let points = corners.map(|corner| draft.pose.point(100.0 * corner).to_string()).join(", ");
        draft.plain_gravity().line(&format!("[[track]]\nwidth = 20\npoints = [{points}]"));
        draft.line("[[racer]]\ndriver = 'ai'").block([90.0, -6.0, 15.0], [110.0, -5.0, 35.0]);
        draft.walker([100.0, -5.0, 25.0], "").table("pickup", [100.0, 15.0, 25.0], "name = 'high'");
        let notes = draft.table("pickup", [100.0, -4.5, 22.0], "name = 'low'").check().notes;
        assert!(notes.iter().any(|note| note.contains("No walker got to \"high\".")), "{notes:?}");
    }
}

#[test]
fn the_fourth_build_of_walker_is_played_too() {
    for mut draft in drafts(3) {
        draft.plain_gravity();
        for x in [0.0, 100.0] {
            draft.block([x - 5.0, -1.0, -5.0], [x + 5.0, 0.0, 5.0]);
        }
        for (x, radius) in [(-2.0, 0.3), (0.0, 0.4), (2.0, 0.5)] {
            draft.walker([x, 0.0, 0.0], &format!("radius = {radius}"));
        }
        let errand =
            format!("radius = 0.6\ngo_to = {}", draft.pose.point(Vec3::new(100.0, 0.0, 3.0)));
        draft.walker([100.0, 0.0, 0.0], &errand).table("goal", [100.0, 1.0, 3.0], "");
        assert!(draft.expect_nothing().ground.unwrap().share() > 0.98);
    }
}

#[test]
fn a_guard_must_get_to_its_posts_from_its_own_start() {
    for mut draft in drafts(2) {
        let posts = [[5.0, 0.0, 5.0], [-5.0, 9.0, 0.0], [50.0, 0.0, 0.0]];
        let posts = posts.map(|post| draft.pose.point(post.into()).to_array());
        draft.floor().block([45.0, -1.0, -5.0], [55.0, 0.0, 5.0]).walker([48.0, 0.0, 0.0], "");
        draft.walker(Vec3::ZERO, &format!("name = 'guard'\npatrol = {posts:?}"));
        assert_eq!(draft.expect(UnreachableGoal, [50.0, 0.0, 0.0], 0.01).object, "guard");
    }
}

#[test]
fn walkers_of_one_size_are_each_judged_by_their_own_moves_and_speed() {
    // A jump of 1.2 m lasts 1 s, so at 2 m/s it falls short of a gap of 4 m.
    for (mut draft, (able, unable, height)) in drafts(2)
        .zip([("ledge_grab = true", "", 2.4), ("speed = 7", "speed = 2\ndash_speed = 0", 0.0)])
    {
        let (gap, post) = (if height > 0.0 { 0.0 } else { 4.0 }, [19.0, height, 0.0]);
        draft.floor().block([12.0 + gap, -1.0, -4.0], [22.0, height, 4.0]);
        let errand = format!("go_to = {}", draft.pose.point(post.into()));
        draft.walker(Vec3::Z, &format!("{able}\n{errand}"));
        draft.walker(Vec3::ZERO, &format!("name = 'stuck'\n{unable}\n{errand}"));
        let report = draft.check();
        let unreachable = report.findings.iter().filter(|it| it.kind == UnreachableGoal);
        assert_eq!(unreachable.map(|it| &*it.object).collect::<Vec<_>>(), ["stuck"]);
    }
}

#[test]
fn an_agent_s_goal_beyond_ground_that_it_must_avoid_is_out_of_reach() {
    for mut draft in drafts(2) {
        let errand = format!("go_to = {}", draft.pose.point(Vec3::X * 9.0));
        draft.floor().object(Vec3::ZERO, "box = [12, 0.02, 26]\navoid = true");
        draft.walker(Vec3::X * -9.0, &errand).expect(UnreachableGoal, Vec3::X * 9.0, 0.01);
    }
}

#[test]
fn a_start_on_ground_that_no_field_reaches_is_a_fault_and_a_warning() {
    for mut draft in drafts(3) {
        draft.block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
        draft.object([0.0, 20.0, 30.0], "sphere = 2\ngravity = 'point'\ngravity_range = 5");
        draft.walker(Vec3::ZERO, "input = [{ at = 0.5, jump = true }]");
        assert_eq!(draft.expect(WeightlessStart, Vec3::ZERO, 0.01).object, "block");
        assert_eq!(quick_warnings(&draft.scene()).len(), 1);
    }
}

#[test]
fn a_level_that_cannot_be_played_is_not_passed() {
    for mut draft in drafts(2) {
        draft.object(
            [0.0, -0.5, 0.0],
            "box = [20, 1, 20]\ngravity = 'directional'\ngravity_strength = 0",
        );
        draft.expect(Unplayed, Vec3::ZERO, 1.0);
    }
}

#[test]
fn a_finding_s_replay_has_the_very_walker_that_was_tested() {
    let usual = WalkerConfig::default();
    let builds = [
        format!("height = 3.6\nstep_height = {}", usual.step_height),
        format!("radius = 0.1\nheight = 0.3\nsnap_distance = {}", usual.snap_distance),
        format!("radius = 1.5\ncrouch_height = {}\nair_jumps = 2", usual.crouch_height),
        "height = 0.5\nlayers = 4294967295\nring = [0, 0.6, 0.8]\nledge_grab = true".into(),
    ];
    for (mut draft, keys) in drafts(4).zip(builds) {
        draft.plain_gravity().block([-4.0; 3], [4.0; 3]).walker(Vec3::ZERO, &keys);
        let finding = draft.expect(BuriedStart, Vec3::ZERO, 0.01);
        let config = |scene: &Scene| scene.movers[0].walker().unwrap().config;
        assert_eq!(config(draft.replay(&finding).scene()), config(&draft.scene()), "{keys}");
    }
}

#[test]
fn of_hundreds_of_coins_only_the_one_on_a_guard_s_island_is_out_of_reach() {
    for mut draft in drafts(2) {
        draft
            .floor()
            .block([45.0, -1.0, -5.0], [55.0, 0.0, 5.0])
            .walker([48.0, 0.0, 0.0], "wander = 1");
        for number in 0..400 {
            let [x, z] = [number % 20, number / 20].map(|step| step as f32 - 10.0);
            let place = if number == 200 { [52.0, 1.0, 0.0] } else { [x, 1.0, z] };
            draft.table("pickup", place, "radius = 0.3");
        }
        draft.walker(Vec3::ZERO, "").expect(UnreachableGoal, [52.0, 1.0, 0.0], 0.01);
    }
}
