//! Scene files, levels from Blender, and recordings.

use anyup_scene::Simulation;
use anyup_scene::replay::{Change, Recording, Replay};

use crate::{assert_near, path, played, scene};

#[test]
fn a_level_from_blender_keeps_its_meaning() {
    let halo = played("halo.glb", 1.0);
    let names: Vec<_> = halo.scene().movers.iter().map(|mover| &*mover.name).collect();
    assert_eq!(names, ["Fox", "Yak", "Comet", "Swift"]);
    assert_eq!((halo.world().fields().iter().len(), halo.scene().goals.len()), (3, 1));
    assert_near(halo.actors()[0].position(), [0.0, 14.0, 0.0], 0.1);
    assert!(halo.actors().iter().all(|actor| actor.is_grounded()));
    assert!(halo.race().is_some() && halo.lawns().next().is_some());
}

#[test]
fn a_recording_plays_back_and_gives_its_ghost() {
    let recording = Recording::load(path("yard_recording.json")).unwrap();
    assert_eq!(
        recording.load_scene(path("yard_recording.json")).unwrap().source,
        path("yard.toml")
    );
    assert_eq!(recording.seconds(), 3.0);
    assert_near(recording.ghost(1, 2.0).unwrap().position, [10.0, 4.5, 0.0], 1e-3);

    let yard = scene("yard.toml");
    let (mut replay, mut simulation) =
        (Replay::new(recording, &yard), Simulation::new(yard).unwrap());
    (0..120).for_each(|_| replay.step(&mut simulation));
    assert_near(simulation.actors()[0].position(), [0.0, 0.774_743, -5.910_005], 1e-5);
    assert!(replay.changes().all(|change| *change != Change::Level));
}

#[test]
fn a_recording_of_a_race_still_knows_its_level() {
    let recording = Recording::load(path("oval_recording.json")).unwrap();
    let (oval, last) = (scene("oval.toml"), recording.ghost(0, 2.5).unwrap());
    assert!(recording.is_of(&oval));
    let (mut replay, mut simulation) =
        (Replay::new(recording, &oval), Simulation::new(oval).unwrap());
    (0..150).for_each(|_| replay.step(&mut simulation));
    assert_eq!(simulation.actors()[0].pose(), last);
}
