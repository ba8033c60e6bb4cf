//! Openings in the ground.

use anyup::glam::Vec3;
use anyup::surface::TriMesh;
use anyup_scene::check::FindingKind::Hole;

use crate::draft::{Draft, drafts, sheet};

/// Gives `draft` a planet of radius 10 m with one face missing, and returns where that was.
fn planet_less_a_face(draft: &mut Draft, keys: &str) -> Vec3 {
    let mut faces: Vec<_> = TriMesh::icosphere(10.0, 2).triangles().collect();
    let gap = faces.remove(draft.rng.usize(..faces.len())).into_iter().sum::<Vec3>() / 3.0;
    draft.mesh(faces, keys).walker(gap * -1.05, "");
    gap
}

#[test]
fn a_missing_square_of_a_floor_is_one_hole_and_its_replay_falls_through() {
    for (mut draft, side) in drafts(4).zip([2.0, 1.0, 1.5, 6.0]) {
        let mut middle = || ((draft.within(5.0) / side).floor() + 0.5) * side;
        let gap = Vec3::new(middle(), 0.0, middle());
        draft.plain_gravity().mesh(sheet(side, 0.0, |middle| middle.distance(gap) < 0.1), "");
        let finding = draft.walker([-11.0, 0.0, -11.0], "").expect(Hole, gap, 0.5);
        assert_eq!(finding.object, "ground");
        assert!(draft.replay_ends_at(&finding).y < -5.0);
    }
}

#[test]
fn a_missing_face_of_a_planet_is_one_hole_in_point_and_in_surface_gravity() {
    for (mut draft, gravity) in drafts(4).zip(["point", "surface"].into_iter().cycle()) {
        let gap = planet_less_a_face(&mut draft, &format!("gravity = '{gravity}'"));
        draft.expect(Hole, gap, 0.7);
    }
}

#[test]
fn a_missing_face_of_a_hollow_world_or_a_spinning_planet_is_one_hole() {
    for mut draft in drafts(2) {
        let gap = planet_less_a_face(&mut draft, "gravity = 'point'\nspin = [5, 20, 0]");
        draft.expect(Hole, gap, 0.7);
    }
    for mut draft in drafts(2) {
        let mut faces: Vec<_> = TriMesh::icosphere(10.0, 2).triangles().collect();
        let gap = faces.remove(100).into_iter().sum::<Vec3>() / 3.0;
        draft
            .mesh(faces, "gravity = 'point'\ngravity_inverted = true")
            .walker(gap * -0.95, "")
            .expect(Hole, gap, 0.7);
    }
}

#[test]
fn two_holes_are_two_findings_and_a_crack_too_narrow_to_fall_through_is_none() {
    for mut draft in drafts(2) {
        let gaps = [Vec3::new(-5.0, 0.0, 3.0), Vec3::new(1.0, 0.0, 3.0)];
        let missing = |at: Vec3| {
            gaps.iter().any(|&gap| (at - gap).abs().max_element() < 1.0)
                || (at.x.abs() < 6.0 && at.z == -5.25)
        };
        let report = draft
            .plain_gravity()
            .mesh(sheet(0.5, 0.0, missing), "")
            .walker([9.0, 0.0, 9.0], "")
            .check();
        let found = |gap| {
            report
                .findings
                .iter()
                .any(|finding| finding.position.distance(draft.pose.point(gap)) < 0.5)
        };
        assert!(
            report.findings.len() == 2 && gaps.into_iter().all(found),
            "{:#?}",
            crate::draft::brief(&report)
        );
    }
}

#[test]
fn a_shaft_through_a_thick_floor_and_a_gap_against_a_wall_are_holes() {
    for mut draft in drafts(2) {
        draft.floor_with_shaft([3.0, -2.0], 3.0, 1.0).walker([-9.0, 0.0, 0.0], "").expect(
            Hole,
            [3.0, 0.0, -2.0],
            0.5,
        );
    }
    for mut draft in drafts(2) {
        let gap = Vec3::new(11.0, 0.0, 1.0);
        draft
            .plain_gravity()
            .mesh(sheet(2.0, 0.0, |middle| middle == gap), "")
            .block([12.0, -1.0, -12.0], [13.0, 3.0, 12.0]);
        draft.walker(Vec3::ZERO, "").expect(Hole, gap, 1.0);
    }
}

#[test]
fn what_follows_from_a_hole_is_left_out() {
    let gap = Vec3::new(3.0, 0.0, 3.0);
    for mut draft in drafts(2) {
        // A cellar with no way out.
        draft
            .plain_gravity()
            .mesh(sheet(2.0, 0.0, |middle| middle == gap), "")
            .block([0.0, -5.0, 0.0], [6.0, -4.0, 6.0]);
        for [min, max] in [
            [[0.0, 0.0], [0.2, 6.0]],
            [[5.8, 0.0], [6.0, 6.0]],
            [[0.0, 0.0], [6.0, 0.2]],
            [[0.0, 5.8], [6.0, 6.0]],
        ] {
            draft.block([min[0], -4.0, min[1]], [max[0], -0.1, max[1]]);
        }
        draft.walker([-5.0, 0.0, 0.0], "").expect(Hole, gap, 0.5);
    }
    for mut draft in drafts(2) {
        draft
            .plain_gravity()
            .mesh(sheet(2.0, 0.0, |middle| middle == gap), "")
            .walker(gap + Vec3::Y, "")
            .expect(Hole, gap, 0.5);
    }
}

#[test]
fn with_no_start_it_picks_one_and_says_so() {
    for mut draft in drafts(2) {
        let gap = Vec3::new(3.0, 0.0, -5.0);
        draft
            .plain_gravity()
            .mesh(sheet(2.0, 0.0, |middle| middle == gap), "")
            .expect(Hole, gap, 0.5);
        let report = draft.check();
        assert!(draft.pose.local_point(report.picked_start.unwrap()).y.abs() < 0.5);
        assert!(report.notes[0].contains("picked"));
    }
}

#[test]
fn a_hole_barely_wider_than_a_walker_and_a_bent_one_are_each_one_hole() {
    for mut draft in drafts(8) {
        let gap = Vec3::new(2.5, 0.0, -3.5);
        draft.plain_gravity().mesh(sheet(1.0, 0.0, |middle| middle == gap), "");
        draft.walker([-9.0, 0.0, 0.0], "").expect(Hole, gap, 0.5);
    }
    for mut draft in drafts(3) {
        let in_arm = |along: f32, across: f32| along.abs() < 4.0 && across == -3.0;
        draft
            .plain_gravity()
            .mesh(sheet(2.0, 0.0, |at| in_arm(at.x, at.z) || in_arm(at.z, at.x)), "");
        draft.walker([-9.0, 0.0, 9.0], "").expect(Hole, [-2.0, 0.0, -2.0], 1.5);
    }
}
