//! The grass that a planet hides.

use anyup::frame::Pose;
use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::grass::{Eye, GrassConfig, Horizon, Lawn, LawnView};
use anyup::surface::{Shape, TriMesh};

use crate::stage::*;

/// Whether the line from `eye` to `point` passes through the planet, which is round the origin.
fn is_behind_planet(eye: Vec3, point: Vec3) -> bool {
    let span = point - eye;
    let share = (-eye.dot(span) / span.length_squared()).clamp(0.0, 1.0);
    (eye + span * share).length() < RADIUS
}

#[test]
fn a_patch_is_hidden_only_when_the_planet_is_in_the_way_of_all_of_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut direction = || any_direction(&mut rng);
    let horizon = Horizon::of(&Shape::mesh(TriMesh::icosphere(RADIUS, 3))).unwrap();
    let mut hidden = 0;
    for _ in 0..1000 {
        let (root, eye) = (direction() * RADIUS, direction() * 13.0);
        if horizon.hides(Aabb::around(root, 0.1), 0.5, Eye::perspective(eye)) {
            assert!(is_behind_planet(eye, root + direction() * 0.5));
            hidden += 1;
        }
    }
    assert!(hidden > 500, "{hidden}");
}

#[test]
fn the_hole_of_a_torus_hides_nothing() {
    assert!(Horizon::of(&Shape::mesh(TriMesh::torus(10.0, 2.0, 16))).is_none());
}

#[test]
fn a_view_hides_the_tiles_that_none_of_its_eyes_can_see() {
    for pose in orientations(2) {
        let mut lawn = planet(GrassConfig::default());
        lawn.set_pose(pose);
        let mut view = LawnView::default();
        view.set_budget(usize::MAX);
        let mut hidden_from = |lawn: &Lawn, eyes: &[Vec3]| {
            let placed: Vec<_> = eyes.iter().map(|&it| Eye::perspective(pose.point(it))).collect();
            view.update(lawn, &placed, 0.0);
            let hidden = (0..view.tiles().len()).filter(|&tile| view.is_hidden(tile, 1.0));
            let blades = hidden.flat_map(|tile| &view.instances()[LawnView::places(tile)]);
            let tips = blades
                .filter(|[root, ..]| root[3] > 0.0)
                .map(|[root, up, _]| Vec3::from_slice(root) + Vec3::from_slice(up) * root[3]);
            let tips: Vec<Vec3> = tips.collect();
            assert!(tips.iter().all(|&tip| eyes.iter().all(|&eye| is_behind_planet(eye, tip))));
            tips.len()
        };
        let from_one = hidden_from(&lawn, &[POLE * 1.2]);
        assert!(from_one > 0);
        assert!(hidden_from(&lawn, &[POLE * 1.2, POLE * -1.2]) < from_one);

        // The same view is then given a field, which hides nothing.
        let flat = Lawn::sow(&field(20.0), Pose::IDENTITY, &GrassConfig::default()).unwrap();
        assert_eq!(hidden_from(&flat, &[POLE * 1.2]), 0);
    }
}
