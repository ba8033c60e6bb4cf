//! Saved games.

use anyup::frame::Movement;
use anyup::glam::Vec3;
use anyup::gravity::FieldForm;
use anyup::surface::{Shape, TriMesh};
use anyup::world::{Handle, Object, Snapshot, Start, World, WorldError};

use crate::{assert_near, slab};

fn through_json(world: &World) -> Snapshot {
    serde_json::from_str(&serde_json::to_string(&world.snapshot()).unwrap()).unwrap()
}

fn build(objects: impl IntoIterator<Item = Object>) -> (World, Vec<Handle>) {
    let mut world = World::default();
    let handles = objects.into_iter().map(|it| world.add_object(it).unwrap()).collect();
    (world, handles)
}

fn run(world: &mut World, seconds: u32) {
    (0..60 * seconds).for_each(|_| world.step(1.0 / 60.0));
}

#[test]
fn a_save_loads_into_a_level_of_another_order_that_lacks_a_destroyed_crate() {
    let (floor, barrel) = (slab(50.0).at(Vec3::NEG_Y * 0.5), slab(1.0).at(Vec3::X * 5.0));
    let ferry = slab(4.0)
        .at(Vec3::new(100.0, 4.5, 0.0))
        .with_movement(Movement::default().with_shuttle(Vec3::X * 20.0));
    let (mut first, objects) = build([barrel, floor.clone(), ferry.clone()]);
    first.add_walker(Vec3::ZERO, Default::default()).unwrap();
    first
        .add_walker(Start::at(Vec3::new(100.0, 5.0, 0.0)).named("rider"), Default::default())
        .unwrap();
    run(&mut first, 2);
    first.remove(objects[0]).unwrap();

    let (mut second, objects) = build([ferry, floor]);
    let player = second.add_walker(Vec3::Z * 9.0, Default::default()).unwrap();
    assert!(second.restore(&through_json(&first)).unwrap().missing.is_empty());
    assert_near(second.pose(objects[0]).unwrap().position, [110.0, 4.5, 0.0], 1e-4);
    [&mut first, &mut second].into_iter().for_each(|world| run(world, 3));
    assert_near(second.pose(player).unwrap().position, [0.0; 3], 1e-3);
    assert_near(
        second.pose(second.find("rider").unwrap()).unwrap().position,
        [115.0, 5.0, 0.0],
        0.01,
    );
    assert_eq!(second.hash(), first.hash());
}

#[test]
fn a_large_mesh_is_saved_by_reference_and_its_rider_falls_if_the_level_lacks_it() {
    let moon = || Object::ground(Shape::mesh(TriMesh::icosphere(5.0, 4))).named("moon");
    let sun = || Object::field(FieldForm::Point).at(Vec3::NEG_Y * 1e3);
    let (mut first, _) = build([moon(), sun()]);
    first.add_walker(Start::at(Vec3::Y * 5.0).named("fox"), Default::default()).unwrap();
    run(&mut first, 1);
    assert!(serde_json::to_string(&first.snapshot()).unwrap().len() < 5000);
    for (objects, missing) in [(vec![sun(), moon()], vec![]), (vec![sun()], vec!["moon"])] {
        let (mut second, _) = build(objects);
        assert_eq!(second.restore(&through_json(&first)).unwrap().missing, missing);
        run(&mut second, 1);
        assert_eq!(second.actors()[0].is_grounded(), missing.is_empty());
    }
}

#[test]
fn a_save_of_another_level_or_a_later_version_is_refused() {
    let ((first, _), (mut second, _)) = (build([slab(5.0)]), build([slab(9.0)]));
    assert_eq!(second.restore(&through_json(&first)), Err(WorldError::OtherLevel));
    let later = r#"{ "version": 3, "state": { "what": "no release has seen" } }"#;
    assert!(serde_json::from_str::<Snapshot>(later).unwrap_err().to_string().contains("version 3"));
}

#[test]
fn a_save_with_any_number_changed_is_refused_or_plays_without_a_panic() {
    let mut game = crate::random_edits::Game::new(5);
    (0..60).for_each(|_| game.play());
    let text = serde_json::to_string(&game.world.snapshot()).unwrap();
    let digits: Vec<_> =
        text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let (mut damaged, at) = (text.clone(), rng.choice(&digits).unwrap());
        damaged
            .replace_range(*at..=*at, rng.choice(["0", "9", "-1", "1e38", "4000000000"]).unwrap());
        match serde_json::from_str(&damaged).ok().and_then(|it| game.world.restore(&it).ok()) {
            Some(_) => (0..3).for_each(|_| game.world.step(1.0 / 60.0)),
            None => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_box_with_no_volume_is_saved_and_one_of_no_finite_size_is_refused() {
    let (mut world, _) = build([Object::ground(Shape::cuboid(Vec3::ZERO))]);
    world.restore(&through_json(&world)).unwrap();
    let error = world.add_object(Object::ground(Shape::cuboid(Vec3::NAN))).unwrap_err();
    assert!(error.to_string().contains("finite"), "{error}");
}
