//! The whole width of a deck, and routes that are off it.

use std::f32::consts::TAU;

use anyup::glam::{Quat, Vec3};
use anyup_scene::check::FindingKind::{Hole, Kink, MissingRail, RouteOffDeck};
use anyup_scene::check::quick_warnings;

use crate::draft::{Draft, drafts};

fn circle(radius: f32, count: u32) -> impl Iterator<Item = Vec3> {
    (0..count)
        .map(move |it| Quat::from_rotation_y(TAU * it as f32 / count as f32) * Vec3::Z * radius)
}

/// A sprint of 500 m along -Z on a deck 24 m wide, with a hole from 100 to 140 m between two x.
fn holed_sprint(draft: &mut Draft, [left, right]: [f32; 2]) -> &mut Draft {
    draft.plain_gravity().block([-12.0, -1.0, -100.0], [12.0, 0.0, 30.0]);
    draft.block([-12.0, -1.0, -540.0], [12.0, 0.0, -140.0]);
    for [from, to] in [[-12.0, left], [right, 12.0]].into_iter().filter(|[from, to]| from < to) {
        draft.block([from, -1.0, -140.0], [to, 0.0, -100.0]);
    }
    draft.route([0.0, -250.0, -500.0].map(|z| Vec3::Z * z), "closed = false")
}

#[test]
fn a_hole_a_lip_and_a_missing_rail_beside_the_line_are_each_found_and_replayed() {
    for mut draft in drafts(4) {
        holed_sprint(&mut draft, [3.0, 12.0])
            .object([-7.5, 0.0, -250.0], "name = 'lip'\nbox = [9, 1, 10]");
        draft.block([-13.0, 0.0, -540.0], [-12.0, 2.0, 30.0]);
        draft
            .block([12.0, 0.0, -350.0], [13.0, 2.0, 30.0])
            .block([12.0, 0.0, -540.0], [13.0, 2.0, -410.0]);
        let found = draft.expect_all(&[
            (Hole, [7.5, 0.0, -120.0], 2.0),
            (Kink, [-7.5, 0.0, -245.0], 2.0),
            (MissingRail, [12.0, 0.0, -380.0], 2.0),
        ]);
        assert_eq!(found[1].object, "lip");
        assert!([0, 2].iter().all(|&fall| draft.replay_ends_at(&found[fall]).y < -10.0));
        assert!(quick_warnings(&draft.scene()).is_empty());
    }
}

#[test]
fn a_hole_under_the_route_and_a_bite_out_of_an_open_edge_blame_the_deck() {
    for (mut draft, span) in drafts(4).zip([[-3.0, 3.0], [6.0, 12.0], [-12.0, -5.0], [-8.0, -5.0]])
    {
        let middle = [0.5 * (span[0] + span[1]), 0.0, -120.0];
        holed_sprint(&mut draft, span).expect(Hole, middle, 8.0);
    }
}

#[test]
fn a_route_that_cuts_across_the_infield_or_is_not_scaled_is_the_only_finding() {
    let kerbed = "lathe = [[114, 1], [112, 1], [112, 0], [88, 0], [88, 1], [86, 1]]\nfacets = 96";
    let skipping = circle(100.0, 48).enumerate().filter(|(it, _)| !(13..24).contains(it));
    let routes: [Vec<Vec3>; 3] =
        [circle(100.0, 4).collect(), circle(10.0, 24).collect(), skipping.map(|it| it.1).collect()];
    for (mut draft, route) in drafts(6).zip(routes.iter().cycle()) {
        draft.plain_gravity().object(Vec3::ZERO, kerbed).route(route.iter().copied(), "");
        draft.expect(RouteOffDeck, Vec3::ZERO, 90.0);
        assert!(quick_warnings(&draft.scene())[0].message.contains("the deck"));
    }
    for mut draft in drafts(2) {
        draft
            .plain_gravity()
            .object(Vec3::ZERO, kerbed)
            .route(circle(100.0, 48), "")
            .expect_nothing();
    }
}

#[test]
fn a_route_with_no_deck_is_reported_as_it_was_typed() {
    let mut draft = drafts(1).next().unwrap();
    let typed = circle(10.0, 24).map(|point| (point * 10.0).round() / 10.0);
    draft.object(Vec3::ZERO, "lathe = [[112, 0], [88, 0]]").route(typed, "").line("[[racer]]");
    assert!(draft.expect(RouteOffDeck, [0.0, 0.0, 10.0], 0.01).message.contains("its 63 m"));
}
