//! Recordings of a game that adds things to its world as it plays.

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::gravity::{Bearing, FieldShape};
use anyup::world::{Attraction, Object, Start, World};
use anyup_scene::Simulation;
use anyup_scene::output::{OutputFile, OutputKind};
use anyup_scene::replay::{Recording, RecordingWriter, Replay};
use tempfile::TempDir;

use crate::stage::*;

/// Plays on a floor for so many `ticks`, with `edit` before each. Returns the simulation, the
/// recording that was written as it ran, and the one that was saved at the end.
fn played(ticks: u64, mut edit: impl FnMut(&mut World)) -> (Simulation, [Recording; 2]) {
    let (mut simulation, folder) = (run(FLOOR, 0.0), TempDir::new().unwrap());
    let paths = ["written.json", "saved.json"].map(|name| folder.path().join(name));
    let mut recording = Recording::new(simulation.scene());
    let file = OutputFile::create(&paths[0], OutputKind::Recording, &[]).unwrap();
    let mut writer = RecordingWriter::begin(recording.clone(), file).unwrap();
    for _ in 0..ticks {
        edit(simulation.world_mut());
        simulation.step();
        recording.record(&simulation);
        writer.record(&simulation).unwrap();
    }
    writer.end().unwrap().finish().unwrap();
    recording.save(&paths[1]).unwrap();
    (simulation, paths.map(|path| Recording::load(path).unwrap()))
}

fn replayed(recording: Recording) -> Simulation {
    let (mut simulation, ticks) = (run(FLOOR, 0.0), recording.ticks());
    let mut replay = Replay::new(recording, simulation.scene());
    (0..ticks).for_each(|_| replay.step(&mut simulation));
    assert_eq!(replay.changes().next(), None);
    simulation
}

#[test]
fn a_shot_in_every_tick_has_a_take_of_its_own_and_replays_to_the_same_bits() {
    const TICKS: u64 = 400;
    let mut shots = Vec::new();
    let (simulation, recordings) = played(TICKS, |world| {
        let start = Start::at(Vec3::new(shots.len() as f32, 9.0, 0.0));
        let start = start.named(format!("shot {}", shots.len()));
        shots.push(world.add_prop(start, Default::default()).unwrap());
        shots.iter().rev().nth(3).into_iter().for_each(|&old| world.remove(old).unwrap());
    });
    for recording in recordings {
        let spans = recording.takes().iter().map(|take| (take.first_tick(), take.ticks()));
        assert!(spans.eq((0..TICKS).map(|tick| (tick, TICKS.min(tick + 3)))));
        assert_eq!(replayed(recording).hash(), simulation.hash());
    }
}

#[test]
fn an_object_with_a_field_shape_of_the_games_own_keeps_later_edits_on_their_targets() {
    #[derive(Debug)]
    struct Sheet;

    impl FieldShape for Sheet {
        fn bearing(&self, point: Vec3) -> Bearing {
            Bearing::toward(point.with_y(0.0), point)
        }
    }

    let (_, recordings) = played(1, |world| {
        let sheet = Object::field(Attraction::Shape(std::sync::Arc::new(Sheet)));
        world.add_object(sheet.named("sheet")).unwrap();
        let [moved, _] =
            ["moved", "left"].map(|name| world.add_object(Object::default().named(name)).unwrap());
        world.teleport(moved, Pose::at(Vec3::X)).unwrap();
    });
    for simulation in recordings.map(replayed) {
        let world = simulation.world();
        let places =
            ["sheet", "moved", "left"].map(|it| world.pose(world.find(it).unwrap()).unwrap());
        assert_eq!(places.map(|pose| pose.position), [Vec3::ZERO, Vec3::X, Vec3::ZERO]);
    }
}
