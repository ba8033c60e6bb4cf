//! Recording, replaying and ghosts.

use std::fs;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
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
        kind(|text| text.replace("\"version\":2", "\"version\":3").replace("takes", "other")),
        ErrorKind::Version
    );
    assert_eq!(kind(|text| text[..text.len() / 2].into()), ErrorKind::Format);
    assert_eq!(kind(|text| text.replace("\"poses\":\"", "\"poses\":\"AAAA")), ErrorKind::Format);
    assert_eq!(kind(|text| text.replacen("\"from\":0", "\"from\":1", 1)), ErrorKind::Format);
    assert_eq!(kind(|text| text.replace("\"ticks\":120", "\"ticks\":9")), ErrorKind::Format);
    assert_eq!(
        kind(|text| text.replace("\"ticks\":120", "\"ticks\":1000000000000")),
        ErrorKind::Format
    );
    assert_eq!(kind(|text| text.replace("\"hz\":60.0", "\"hz\":0")), ErrorKind::Format);
}

#[test]
fn every_key_that_can_change_a_run_is_in_the_fingerprint() {
    let text = "[[object]]\nbox = [6, 6, 6]\ngravity = 'surface'\ngravity_smoothing = 2
        crease_angle = 30\ncrack_width = 0.01
        [[object]]\ngravity = 'curve'\ngravity_points = [[0, 0, 0], [0, 0, -900], [0, -5, -990]]
        [[goal]]\nradius = 1\n[[pickup]]\nposition = [0, 7, 0]";
    let recording = Recording::new(&text.parse().unwrap());
    assert!(recording.is_of(&format!("title = 'Other'\n{text}").parse().unwrap()));
    for (old, new) in [
        ("smoothing = 2", "smoothing = 0.5"),
        ("angle = 30", "angle = 10"),
        ("width = 0.01", "width = 0.1"),
        ("-5, -990", "-6, -990"),
        ("radius = 1", "radius = 2"),
        ("0, 7, 0", "0, 8, 0"),
    ] {
        assert!(!recording.is_of(&text.replace(old, new).parse().unwrap()), "{new}");
    }
}

#[test]
fn controls_and_actions_that_are_not_finite_are_kept() {
    let mut simulation = run(&level(""), 0.0);
    let mut recording = Recording::new(simulation.scene());
    let stun = Action::KnockBack { velocity: Vec3::NAN, seconds: f32::INFINITY };
    for tick in 0..120 {
        let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, 1.0][tick / 3 % 5];
        let input = WalkerInput::default().with_forward(1.0).with_toward(Vec3::X.with_z(odd));
        simulation.control(0, Some(Input::Walker(input.with_right(odd))));
        if tick == 100 {
            simulation.act(0, stun);
        }
        simulation.step();
        recording.record(&simulation);
    }
    let loaded = reloaded(&recording, |text| text).unwrap();
    assert_eq!(format!("{:?}", loaded.takes()[0].actions(100).next()), format!("{:?}", Some(stun)));
    let (changes, replayed) = replay(loaded, &level(""));
    assert_eq!((changes, replayed.hash()), (vec![], simulation.hash()));
}

#[test]
fn version_1_opens_with_the_null_that_it_wrote_for_nan() {
    let text = r#"{"format":"anyup recording","version":1,"anyup":"0.1.0","scene":"","level":"0",
        "hz":60.0,"takes":[{"name":"fox","inputs":[[0,{"walker":{"forward":null,"right":1.0}}]],
        "actions":[],"poses":"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAPw=="}]}"#;
    let old = reloaded(&play().0, |_| text.into()).unwrap();
    for recording in [reloaded(&old, |text| text).unwrap(), old] {
        let Some(Input::Walker(input)) = recording.takes()[0].input(0) else { panic!() };
        assert!(input.forward.is_nan() && input.right == 1.0 && recording.ticks() == 1);
    }
}

/// The pose that the take of this number has in `tick`, in [`long_recording`].
fn made_up(take: usize, tick: u64) -> Option<Pose> {
    let is_away = take == 1 && !(500..900).contains(&(tick % 1000));
    (!is_away).then(|| Pose::new(Vec3::new(take as f32, tick as f32, 0.0), Quat::IDENTITY))
}

/// More than stays in memory, with a second mover that comes and goes.
fn long_recording() -> Recording {
    let mut recording = Recording::new(&"[[walker]]\ncount = 40".parse().unwrap());
    for (number, take) in recording.takes_mut().iter_mut().enumerate() {
        for tick in 0..7000 {
            let input = Input::Walker(WalkerInput::default().with_forward((tick / 50) as f32));
            made_up(number, tick).into_iter().for_each(|pose| take.push_at(tick, input, &[], pose));
        }
    }
    recording
}

#[test]
fn a_long_recording_is_read_from_its_file_in_any_order_and_any_layout() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.json");
    long_recording().save(&path).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    fs::write(&path, format!("\u{FEFF}{json:#}").replace('\n', "\r\n")).unwrap();

    let (recording, mut random) = (Recording::load(&path).unwrap(), fastrand::Rng::with_seed(3));
    assert_eq!((recording.ticks(), recording.takes()[1].first_tick()), (7000, 500));
    for tick in (0..7000).step_by(37).chain((0..20).map(|_| random.u64(..7000))) {
        for (number, take) in recording.takes().iter().enumerate() {
            assert_eq!(take.pose(tick), made_up(number, tick));
        }
        let input = WalkerInput::default().with_forward((tick / 50) as f32);
        assert_eq!(recording.takes()[0].input(tick), Some(Input::Walker(input)));
    }
    assert_eq!(recording.check_file(), Ok(()));

    let unread = Recording::load(&path).unwrap();
    fs::write(&path, "").unwrap();
    assert_eq!(unread.takes()[0].pose(6999), None, "the end is not in memory");
    assert_eq!(unread.check_file().unwrap_err().kind(), ErrorKind::File);
}
