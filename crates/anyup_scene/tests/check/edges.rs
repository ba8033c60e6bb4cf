//! Telling an edge from a hole, and a solid that has lost a face from a whole one.

use anyup::glam::Vec3;
use anyup::surface::TriMesh;
use anyup_scene::check::FindingKind::Hole;

use crate::draft::{drafts, sheet};

/// A box of this `size` with no top, whose rim is round `at`.
fn topless(size: Vec3, at: Vec3) -> Vec<[Vec3; 3]> {
    let whole = TriMesh::cuboid(size);
    let faces = whole.triangles().filter(|corners| corners.iter().any(|corner| corner.y < 0.0));
    faces.map(|corners| corners.map(|corner| corner + at - Vec3::Y * size / 2.0)).collect()
}

#[test]
fn the_open_middle_of_a_ring_walkway_is_no_hole_but_a_well_in_a_plaza_is() {
    for (mut draft, [outer, inner]) in
        drafts(4).zip([[12.0, 9.0], [14.0, 9.0], [6.0, 4.0], [24.0, 18.0]])
    {
        draft.plain_gravity().object(Vec3::ZERO, &format!("lathe = [[{outer}, 0], [{inner}, 0]]"));
        draft.walker([inner + 1.0, 0.0, 0.0], "").expect_nothing();
    }
    for mut draft in drafts(2) {
        draft.plain_gravity().object(Vec3::ZERO, "lathe = [[12, 0], [3, 0]]");
        draft.walker([9.0, 0.0, 0.0], "").expect(Hole, Vec3::ZERO, 1.0);
    }
}

#[test]
fn the_open_side_of_half_a_planet_is_no_hole() {
    for (mut draft, gravity) in drafts(4).zip(["point", "surface"].into_iter().cycle()) {
        let ball = TriMesh::icosphere(8.0, 3);
        let half = ball.triangles().filter(|[a, b, c]| (a + b + c).y > 0.0);
        let radius = if gravity == "point" { "gravity_radius = 0" } else { "" };
        draft.mesh(half, &format!("gravity = '{gravity}'\n{radius}"));
        draft.walker([0.0, 8.0, 0.0], "").expect_nothing();
    }
}

#[test]
fn a_slab_that_has_lost_its_top_is_a_hole_however_thin() {
    for (mut draft, depth) in drafts(4).zip([1.0, 0.5, 1.0, 4.0]) {
        let at = Vec3::new(3.0, 0.0, -2.0);
        draft
            .floor_with_shaft([at.x, at.z], 4.0, depth)
            .mesh(topless(Vec3::new(4.0, depth, 4.0), at), "");
        draft.walker([-9.0, 0.0, 0.0], "").expect(Hole, at, 1.0);
    }
    for mut draft in drafts(3) {
        let slab = TriMesh::cuboid(Vec3::new(20.0, 1.0, 20.0));
        let mut faces: Vec<_> = slab.triangles().collect();
        let top = |faces: &[[Vec3; 3]]| faces.iter().position(|it| it.iter().all(|at| at.y > 0.0));
        faces.remove(top(&faces).unwrap());
        let start = faces[top(&faces).unwrap()].iter().sum::<Vec3>() / 3.0;
        draft.plain_gravity().mesh(faces, "").walker(start, "").expect(Hole, [0.0, 0.5, 0.0], 5.0);
    }
    for mut draft in drafts(2) {
        draft.floor().mesh(topless(Vec3::new(4.0, 1.0, 4.0), Vec3::Y), "");
        draft.walker([-9.0, 0.0, 0.0], "").expect(Hole, Vec3::ZERO, 1.5);
    }
}

#[test]
fn a_pen_with_a_fence_of_one_sheet_is_no_hole() {
    for mut draft in drafts(2) {
        draft.floor().object(Vec3::ZERO, "lathe = [[3, 0], [3, 0.8]]");
        draft.walker([-9.0, 0.0, 0.0], "").expect_nothing();
    }
}

#[test]
fn a_hole_half_a_metre_from_the_outer_edge_is_found() {
    for mut draft in drafts(3) {
        let gap = Vec3::new(10.5, 0.0, 3.0);
        draft.plain_gravity().mesh(sheet(0.5, 0.0, |at| (at - gap).abs().max_element() < 1.0), "");
        draft.walker(Vec3::ZERO, "").expect(Hole, gap, 0.7);
    }
}
