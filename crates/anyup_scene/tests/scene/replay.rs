//! Recording, replaying and ghosts.

use std::fs;

use anyup::glam::Vec3;
use anyup::walker::WalkerInput;
use anyup_scene::replay::{Change, Recording, Replay};
use anyup_scene::{Action, ErrorKind, Input, Simulation};
use tempfile::TempDir;

use crate::stage::*;

fn level(keys: &str) -> String {
    format!(
        "{keys}\n{PLANET}grass = 2\n[[walker]]\nname = 'fox'\nposition = [0, 10, 0]
            [[walker]]\nposition = [10, 0, 0]\nchase = 'fox'\n[[racer]]
            position = [0, -11, 0]\nup = [0, -1, 0]\ninput = [{{ throttle = 0.1 }}]\n"
    )
}

/// Two seconds of a player who mashes the controls.
fn play() -> (Recording, Simulation) {
    let (mut simulation, mut random) = (run(&level(""), 0.0), fastrand::Rng::with_seed(8));
    let mut recording = Recording::new(simulation.scene());
    for tick in 0..120 {
        let input = WalkerInput::default().with_forward(random.f32()).with_jump(tick > 90);
        simulation.control(0, Some(Input::Walker(input)));
        if tick == 30 {
            simulation.act(0, Action::Cut { radius: 3.0, degrees: 360.0 });
        }
        simulation.step();
        recording.record(&simulation);
    }
    (recording, simulation)
}

fn replay(recording: Recording, text: &str) -> (Vec<Change>, Simulation) {
    let mut simulation = run(text, 0.0);
    let mut replay = Replay::new(recording, simulation.scene());
    (0..simulation.scene().ticks_in(2.0)).for_each(|_| replay.step(&mut simulation));
    (replay.changes().cloned().collect(), simulation)
}

/// The recording after a trip through a file whose text is changed by `edit`.
fn reloaded(
    recording: &Recording,
    edit: impl Fn(String) -> String,
) -> Result<Recording, anyup_scene::SceneError> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.json");
    recording.save(&path).unwrap();
    fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    Recording::load(path)
}

#[test]
fn a_saved_run_replays_to_the_same_bits_and_a_comment_is_no_change() {
    let (recording, played) = play();
    let (changes, replayed) =
        replay(reloaded(&recording, |text| text).unwrap(), &level("# Hello\ntitle = 'Other'"));
    assert_eq!((changes, replayed.hash()), (vec![], played.hash()));
}

#[test]
fn after_the_level_changes_a_replay_says_so_and_follows_the_poses() {
    let (recording, played) = play();
    for changed in [
        level("").replace("sphere = 10", "sphere = 9"),
        level("hz = 144"),
        level("").replace("'point'", "'point'\ngravity_strength = 3"),
    ] {
        let (changes, replayed) = replay(recording.clone(), &changed);
        assert!(matches!(&changes[..], [Change::Level, Change::Strayed { .. }, ..]), "{changes:?}");
        assert_eq!(replayed.actors()[0].pose(), played.actors()[0].pose());
    }
    let (changes, _) = replay(recording, &level("").replace("fox", "cat"));
    assert_eq!(changes[..2], [Change::Level, Change::Missing("fox".into())]);
}

#[test]
fn when_the_same_input_goes_elsewhere_in_the_same_level_the_simulation_has_changed() {
    let (recording, played) = play();
    let other =
        reloaded(&recording, |text| text.replace("\"jump\":true", "\"jump\":false")).unwrap();
    let (changes, replayed) = replay(other, &level(""));
    assert!(
        matches!(&changes[..], [Change::Simulation { .. }, Change::Strayed { mover, seconds }, ..] if mover == "fox" && *seconds == 92.0 / 60.0),
        "{changes:?}"
    );
    assert_eq!(replayed.actors()[0].pose(), played.actors()[0].pose());
}

#[test]
fn a_ghost_moves_evenly_between_ticks_and_waits_at_the_end() {
    let text = format!(
        "{FLOOR}[[racer]]\nposition = [0, 1, 0]\ntop_speed = 60\nstart_speed = 60
            input = [{{ throttle = 1 }}]"
    );
    let mut simulation = run(&text, 0.0);
    let mut recording = Recording::new(simulation.scene());
    for _ in 0..60 {
        simulation.step();
        recording.record(&simulation);
    }
    for (seconds, metres) in [(0.5, 30.0), (0.5125, 30.75), (7.0, 60.0)] {
        assert_near(
            recording.ghost(0, seconds).unwrap().position,
            Vec3::new(0.0, 1.0, -metres),
            0.01,
        );
    }
}

#[test]
fn a_damaged_or_later_recording_is_refused() {
    let (recording, _) = play();
    let kind = |edit: fn(String) -> String| reloaded(&recording, edit).unwrap_err().kind();
    assert_eq!(
        kind(|text| text.replace("\"version\":1", "\"version\":2").replace("takes", "other")),
        ErrorKind::Version
    );
    assert_eq!(kind(|text| text[..text.len() / 2].into()), ErrorKind::Format);
    assert_eq!(kind(|text| text.replace("\"poses\":\"", "\"poses\":\"AAAA")), ErrorKind::Format);
    assert_eq!(kind(|text| text.replace("\"hz\":60.0", "\"hz\":0")), ErrorKind::Format);
}
