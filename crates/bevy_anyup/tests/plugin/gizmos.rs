use bevy::gizmos::GizmoPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_anyup::prelude::*;

use crate::game::*;

/// The ends of each line that `shown` draws of a chase round a planet.
fn drawn(show: fn(&mut AnyupGizmos)) -> (Vec<Vec3>, [Vec3; 2]) {
    let mut game = Game::with(|app| {
        app.add_plugins((
            AssetPlugin::default(),
            MeshPlugin,
            GizmoPlugin,
            AnyupGizmosPlugin::default(),
        ));
        let mut shown = AnyupGizmos::all(false);
        show(&mut shown);
        app.insert_resource(shown);
    });
    game.planet();
    let fox = game.walker(Vec3::NEG_Y * RADIUS);
    let yak = game.spawn((Agent::chase(fox), at(Vec3::X * RADIUS)));
    game.run(4);
    let gizmos = game.world().resource::<Assets<GizmoAsset>>().iter();
    let points = gizmos.flat_map(|(_, it)| it.list_positions.iter().chain(&it.strip_positions));
    (
        points.copied().filter(|point| point.is_finite()).collect(),
        [fox, yak].map(|it| game.position(it)),
    )
}

#[test]
fn each_kind_of_gizmo_is_drawn_where_its_subject_is_and_only_when_asked_for() {
    assert_eq!(drawn(|_| {}).0, []);

    let (arrows, _) = drawn(|shown| shown.fields = true);
    assert!(
        arrows.len() > 100 && arrows.iter().all(|it| (RADIUS..2.0 * RADIUS).contains(&it.length()))
    );

    let (outlines, movers) = drawn(|shown| shown.contacts = true);
    let is_on_a_mover = |point: &Vec3| movers.iter().any(|feet| feet.distance(*point) < 2.0);
    assert!(!outlines.is_empty() && outlines.iter().all(is_on_a_mover));

    let (path, [fox, yak]) = drawn(|shown| shown.paths = true);
    assert_near(path[0], yak, 1.0);
    assert_near(path[path.len() - 1], fox, 1.0);
    assert!(path.iter().all(|point| (point.length() - RADIUS).abs() < 0.5));
}
