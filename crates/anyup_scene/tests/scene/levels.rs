//! Custom properties on the nodes of a level.

use anyup::glam::Vec3;
use anyup::grass::Lawn;
use anyup::gravity::Gravity;
use anyup::surface::{Layers, Surface};
use anyup_scene::{Errand, ErrorKind, Object, Scene, Scenery, Simulation};
use serde_json::json;

use crate::stage::mesh::*;
use crate::stage::*;

fn object<'a>(scene: &'a Scene, name: &str) -> &'a Object {
    scene.objects.iter().find(|object| object.name == name).expect(name)
}

/// The object that is solid at `point`.
fn solid_at(scene: &Scene, point: [f32; 3]) -> Option<&Object> {
    let hit = Scenery::new(scene).bodies().nearest(point.into(), 0.01, Layers::ALL)?;
    Some(&scene.objects[hit.piece.body.0 as usize])
}

#[test]
fn plain_nodes_become_one_mesh_that_still_knows_their_names() {
    let level = Level::new(json!([
        { "name": "A", "mesh": CUBE, "extras": { "author": "me", "speed": 3, "color": [1, 0, 0] } },
        { "name": "B", "mesh": CUBE, "translation": [5, 0, 0] },
    ]));
    let scene = level.load().unwrap();
    let [whole] = &scene.objects[..] else { panic!("{} objects", scene.objects.len()) };
    assert_eq!(whole.shape.as_ref().unwrap().as_mesh().unwrap().triangles().len(), 24);
    assert_eq!((whole.name_at(Vec3::new(5.0, 1.0, 0.0)), &scene.warnings[..]), ("B", &[][..]));
}

#[test]
fn a_level_plays_from_its_properties_alone_however_it_is_placed() {
    let level = Level::new(json!([
        { "name": "Moon", "mesh": CUBE, "scale": [5, 5, 5],
          "extras": { "gravity": "Surface", "grass": 2.0 } },
        { "name": "Fox", "translation": [0, -5, 0], "rotation": [0, 1, 0, 0], "mesh": CUBE,
          "extras": { "start": "walker", "speed": 2, "input": [{ "forward": 1 }], "solid": 1.0 } },
        { "name": "Star", "translation": [0, -5, 2], "mesh": CUBE, "extras": { "pickup": 0.5 } },
        { "name": "Flag", "translation": [0, 9, 0], "extras": { "goal": true } },
    ]));
    for turn in turns() {
        let mut simulation =
            Simulation::new(level.load_with(&format!("rotation = {turn}\nscale = 2")).unwrap())
                .unwrap();
        simulation.run(2.0);
        assert_near(
            turn.inverse() * simulation.actors()[0].position(),
            Vec3::new(0.0, -10.0, 3.9),
            0.05,
        );
        assert_about(
            simulation.lawns().map(Lawn::len).sum::<usize>() as f32,
            6.0 * 400.0 * 2.0,
            50.0,
        );
        assert!(
            touches(&simulation, &simulation.handles().pickups)[0].is_some()
                && touches(&simulation, &simulation.handles().goals) == [None]
        );
        assert_eq!(simulation.scene().objects.len(), 1);
    }
}

#[test]
fn an_empty_holds_a_field_of_its_own_size() {
    let extras = json!({ "gravity": "box", "gravity_range": 1, "gravity_priority": 2.0 });
    let level =
        Level::new(json!([{ "translation": [9, 0, 0], "scale": [4, 1, 1], "extras": extras }]));
    let world = Scenery::new(&level.load().unwrap());
    assert_near(world.fields().at(Vec3::new(12.0, 1.5, 0.0)), Vec3::NEG_Y * 9.81, 1e-4);
    assert_eq!(world.fields().at(Vec3::new(12.0, 2.5, 0.0)), Vec3::ZERO);
}

#[test]
fn children_ride_on_their_parent_and_add_their_own_movement() {
    let level = Level::new(json!([
        { "name": "Hub", "children": [1], "extras": { "spin": [0, 90, 0] } },
        { "name": "Lift", "mesh": CUBE, "translation": [10, 0, 0],
          "extras": { "shuttle": [4, 0, 0], "shuttle_seconds": 1 } },
    ]));
    let lift =
        |keys| object(&level.load_with(keys).unwrap(), "Lift").trajectory.pose_at(1.0).position;
    assert_near(lift(""), Vec3::NEG_Z * 14.0, 1e-4);
    assert_near(
        lift("rotation = [90, 0, 0]\nscale = 2\nshuttle = [8, 0, 0]"),
        Vec3::new(2.0, 28.0, 0.0),
        1e-4,
    );
}

#[test]
fn grass_and_pads_pass_down_from_an_empty_but_not_from_a_mesh() {
    let level = Level::new(json!([
        { "name": "Group", "children": [1, 2],
          "extras": { "grass": 3, "boost": 9, "drawn": false } },
        { "mesh": CUBE },
        { "mesh": CUBE, "translation": [5, 0, 0], "extras": { "grass_height": 2, "boost": 0 } },
        { "name": "Planet", "mesh": CUBE, "translation": [10, 0, 0], "children": [4],
          "extras": { "grass": 3, "layers": 4 } },
        { "name": "Tree", "mesh": CUBE, "translation": [5, 0, 0] },
        { "mesh": CUBE, "translation": [20, 0, 0], "children": [6], "extras": { "solid": 0 } },
        { "mesh": CUBE, "translation": [5, 0, 0] },
    ]));
    let scene = level.load().unwrap();
    let at = |x| {
        solid_at(&scene, [x, 1.0, 0.0]).map(|object| {
            (
                object.grass.map(|grass| [grass.density, grass.height]),
                object.terrain.boost,
                object.drawn,
                object.layers.0,
            )
        })
    };
    assert_eq!(at(0.0), Some((Some([3.0, 0.5]), 9.0, false, 1)));
    assert_eq!(at(5.0), Some((Some([3.0, 2.0]), 0.0, false, 1)));
    assert_eq!(at(10.0), Some((Some([3.0, 0.5]), 0.0, true, 4)));
    assert_eq!([at(15.0), at(20.0), at(25.0)], [Some((None, 0.0, true, 4)), None, None]);
}

#[test]
fn a_groups_surface_field_takes_in_its_children_unless_they_move() {
    let pull = |extras| {
        let level = Level::new(json!([
            { "children": [1, 2], "extras": { "gravity": "surface" } },
            { "mesh": CUBE },
            { "mesh": CUBE, "translation": [20, 0, 0], "extras": extras },
        ]));
        Scenery::new(&level.load().unwrap()).fields().at(Vec3::X * 15.0) / 9.81
    };
    assert_near(pull(json!({ "grass": 1 })), Vec3::X, 0.01);
    assert_near(pull(json!({ "spin": [0, 1, 0] })), Vec3::NEG_X, 0.01);
}

#[test]
fn a_line_of_vertices_is_a_route_that_runs_the_way_the_first_racer_faces() {
    for (rotation, way) in [([0, 0, 0, 1], Vec3::NEG_Z), ([0, 1, 0, 0], Vec3::Z)] {
        let level = Level::new(json!([
            { "mesh": LOOP, "extras": { "route": 1 } },
            { "translation": [100, 1, 0], "rotation": rotation,
          "extras": { "start": "racer", "driver": "ai" } },
        ]));
        let route = level.load().unwrap().route.unwrap();
        assert_about(route.length(), 800.0, 0.01);
        assert_near(route.direction(route.nearest(Vec3::X * 100.0)), way, 1e-3);
    }
}

#[test]
fn the_route_carries_the_rules_of_the_race() {
    let level = Level::new(
        json!([{ "mesh": LOOP, "extras": { "route": 1, "laps": 3.0, "countdown": 2 } }]),
    );
    let race = level.load_with("[race]\ncountdown = 5").unwrap().race;
    assert_eq!((race.laps, race.countdown), (3, 5.0));
}

#[test]
fn a_walkers_ring_and_errand_are_placed_with_its_level() {
    let level = Level::new(
        json!([{ "extras": { "start": "walker", "ring": [0, 0, 1], "go_to": [1, 0, 0] } }]),
    );
    let scene = level.load_with("rotation = [0, 90, 0]\nscale = 3").unwrap();
    let walker = scene.movers[0].walker().unwrap();
    assert_near(walker.config.ring.unwrap(), Vec3::X, 1e-5);
    assert!(
        matches!(walker.errand, Some(Errand::GoTo(point)) if point.distance(Vec3::NEG_Z * 3.0) < 1e-5)
    );
}

#[test]
fn a_row_of_empties_is_a_route_in_the_order_of_their_numbers() {
    let level = Level::new(json!([
        { "children": [1, 2, 3], "translation": [0, 7, 0], "extras": { "route": true } },
        { "name": "Gate 10", "translation": [0, 0, 9] },
        { "name": "Gate 2", "translation": [0, 0, 0] },
        { "name": "Gate 9", "translation": [9, 0, 0] },
    ]));
    let expected = [[0.0, 7.0, 0.0], [9.0, 7.0, 0.0], [0.0, 7.0, 9.0]].map(Vec3::from);
    assert_eq!(level.load().unwrap().route.unwrap().points()[..3], expected);
}

#[test]
fn a_curve_field_follows_its_nodes_own_line() {
    let level = Level::new(
        json!([{ "mesh": LOOP, "translation": [0, 5, 0], "extras": { "gravity": "curve" } }]),
    );
    let world = Scenery::new(&level.load().unwrap());
    for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        assert_near(world.fields().at(side * 103.0 + Vec3::Y * 5.0), side * -9.81, 1e-3);
    }
}

#[test]
fn red_paint_thins_the_grass() {
    let level =
        Level::new(json!([{ "mesh": PAINTED, "extras": { "grass": 1000, "grass_paint": true } }]));
    let simulation = Simulation::new(level.load().unwrap()).unwrap();
    let on_side = |side: f32| {
        simulation.lawns().flat_map(Lawn::blades).filter(|blade| blade.root.x * side > 0.0).count()
    };
    assert_about(on_side(1.0) as f32, 1500.0, 80.0);
    assert_about(on_side(-1.0) as f32, 500.0, 80.0);
}

#[test]
fn a_scene_file_overrides_a_named_node_and_the_levels_own_properties() {
    let nodes = json!([{ "name": "Crater", "mesh": CUBE, "extras": { "grass": 3, "grass_height": 2, "gravity": "point" } }]);
    let level = Level::with_extras(nodes, json!({ "slow": 1, "damage": 1, "scale": "big" }));
    let scene = level
        .load_with("slow = 2\n[[object.node]]\nname = 'crater'\ngrass = 7\ngravity = 'none'")
        .unwrap();
    let crater = object(&scene, "Crater");
    assert_eq!(crater.grass.map(|grass| [grass.density, grass.height]), Some([7.0, 2.0]));
    assert_eq!(
        (crater.field.is_none(), crater.terrain.slow, crater.terrain.damage),
        (true, 2.0, 1.0)
    );

    let error = level.load_with("[[object.node]]\nname = 'Cratre'").unwrap_err();
    assert_eq!((error.kind(), error.cure()), (ErrorKind::Name, Some("did you mean \"Crater\"?")));
    let error = level.load_with("[[object.node]]\nname = 'Crater'\ngras = 1").unwrap_err();
    assert_eq!((error.kind(), error.place().line), (ErrorKind::UnknownKey, Some(5)));
}

#[test]
fn a_near_miss_is_warned_of_and_other_tools_properties_are_not() {
    let extras = json!({ "gravty": "point", "grass_hieght": 1, "prop": 1.0, "loop": true, "cycles": { "a": 1 }, "mass": 3, "skin": "red" });
    let scene =
        Level::new(json!([{ "name": "Moon", "mesh": CUBE, "extras": extras }])).load().unwrap();
    let mut warnings: Vec<String> = scene.warnings.iter().map(ToString::to_string).collect();
    warnings.sort();
    assert!(warnings.len() == 2 && scene.objects[0].field.is_none(), "{warnings:?}");
    assert!(warnings[0].ends_with("did you mean `grass_height`?"));
    assert!(warnings[1].ends_with(
        "level.gltf, object \"Moon\": the property `gravty` is ignored; did you mean `gravity`?"
    ));
}

#[test]
fn a_bad_property_names_the_file_and_the_object() {
    let cases = [
        (CUBE, json!({ "gravity": "piont" }), "unknown gravity \"piont\"; did you mean \"point\"?"),
        (CUBE, json!({ "grass": "40" }), "change the property's type to Float"),
        (CUBE, json!({ "spin": 5 }), "`spin` must be"),
        (CUBE, json!({ "start": "walker", "speed": -1 }), "`speed` must be"),
        (CUBE, json!({ "start": "walker", "chase": "Fox" }), "no other mover"),
        (CUBE, json!({ "anyup_version": 2 }), "update anyup"),
        (CUBE, json!({ "route": true }), "Loose Edges"),
        (FORK, json!({ "route": true }), "forks at [-100, 0, -100]"),
    ];
    for (mesh, extras, words) in cases {
        let message = Level::new(json!([{ "name": "Crater", "mesh": mesh, "extras": extras }]))
            .load()
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("level.gltf, object \"Crater\": ") && message.contains(words),
            "{message}"
        );
    }
}

#[test]
fn a_child_takes_the_grass_of_its_group_and_a_slip_in_a_key_only_warns() {
    let level = Level::new(json!([
        { "name": "Group", "children": [1], "extras": { "grass": 5, "spni": [0, 1, 0] } },
        { "name": "Flag", "mesh": CUBE, "extras": { "goal": 3 } },
    ]));
    let scene = level.load().unwrap();
    let density = object(&scene, "Flag").grass.map(|grass| grass.density);
    assert_eq!((scene.goals[0].radius, density, scene.warnings.len()), (3.0, Some(5.0), 1));
}

#[test]
fn a_start_inside_a_rock_of_the_level_itself_is_found_by_a_check() {
    let level = Level::new(json!([
        { "name": "Floor", "mesh": mesh::PAINTED, "scale": [12, 1, 12] },
        { "name": "Rock", "mesh": mesh::CUBE, "translation": [0, 2, 0], "scale": [2, 2, 2] },
        { "name": "Hero", "extras": { "start": "walker" } },
    ]));
    let report = anyup_scene::check::check(&level.load().unwrap(), |_| {}).unwrap();
    let kinds: Vec<_> = report.findings.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, [anyup_scene::check::FindingKind::BuriedStart]);
}
