//! Recording, replaying and ghosts.

use std::fs;

use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::walker::WalkerInput;
use anyup::world::{Stage, Start};
use anyup_scene::output::{OutputFile, OutputKind};
use anyup_scene::replay::{Change, MoverTick, Recording, RecordingWriter, Replay};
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
fn a_control_that_is_not_finite_spoils_no_recording() {
    let mut simulation = run(&level(""), 0.0);
    let (mut recording, mut pushed) =
        (Recording::new(simulation.scene()), Recording::new(simulation.scene()));
    for tick in 0..120 {
        let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, 1.0][tick / 3 % 5];
        let input = Input::Walker(WalkerInput::default().with_forward(1.0).with_right(odd));
        let action = Action::Launch(Vec3::Y * odd);
        simulation.control(0, Some(input));
        simulation.act(0, action);
        simulation.step();
        recording.record(&simulation);
        let fox = MoverTick { name: "fox", input, actions: &[action], pose: Pose::IDENTITY };
        pushed.record_tick([], [fox]);
    }
    let (changes, replayed) = replay(reloaded(&recording, |text| text).unwrap(), &level(""));
    assert_eq!((changes, replayed.hash()), (vec![], simulation.hash()));
    let forward = Input::Walker(WalkerInput::default().with_forward(1.0));
    assert_eq!(reloaded(&pushed, |text| text).unwrap().takes()[0].input(0), Some(forward));
}

#[test]
fn a_game_s_edits_and_its_movers_that_come_and_go_replay_to_the_same_bits() {
    let mut simulation = run(&level(""), 0.0);
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.json");
    let file = OutputFile::create(&path, OutputKind::Recording, &[]).unwrap();
    let mut writer = RecordingWriter::begin(Recording::new(simulation.scene()), file).unwrap();
    let [fox, yak] = [0, 1].map(|mover| simulation.handles().movers[mover].mover);
    let mut guest = None;
    for tick in 0..120 {
        if tick == 70 {
            simulation.play_scripts();
        }
        let world = simulation.world_mut();
        match tick {
            10 | 60 => {
                let start = Start::from(Vec3::Z * 10.0).named("guest");
                let walker = *guest.insert(world.add_walker(start, Default::default()).unwrap());
                world.control(walker, WalkerInput::default().with_right(1.0)).unwrap();
                world.act(walker, Action::Launch(Vec3::Z * 3.0)).unwrap();
            }
            20 | 30 => world.set_paused(fox, tick == 20).unwrap(),
            40 => world.remove(guest.unwrap()).unwrap(),
            50 => world.remove(yak).unwrap(),
            55 => _ = world.add_prop(Vec3::NEG_X * 12.0, Default::default()).unwrap(),
            70 => {
                world.step_to(Stage::Part, 1.0 / 60.0);
                world.teleport(fox, Pose::at(Vec3::NEG_Z * 11.0)).unwrap();
            }
            // Enough of them to end a reel.
            _ => (0..5).for_each(|_| world.shift(fox, Vec3::X * 0.001).unwrap()),
        }
        simulation.step();
        writer.record(&simulation).unwrap();
    }
    writer.end().unwrap().finish().unwrap();

    let recording = Recording::load(&path).unwrap();
    let take = &recording.takes()[recording.take_of("guest").unwrap()];
    let is_there = [9, 10, 39, 40, 60].map(|tick| take.pose(tick).is_some());
    assert_eq!(is_there, [false, true, true, false, true]);
    for recording in [reloaded(&recording, |text| text).unwrap(), recording] {
        let (changes, replayed) = replay(recording, &level(""));
        assert_eq!((changes, replayed.hash()), (vec![], simulation.hash()));
    }
}

#[test]
fn version_1_opens_with_the_null_that_it_wrote_for_nan() {
    let text = r#"{"format":"anyup recording","version":1,"anyup":"0.1.0","scene":"","level":"0",
        "hz":60.0,"takes":[{"name":"fox","inputs":[[0,{"walker":{"forward":null,"right":1.0}}]],
        "actions":[],"poses":"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAPw=="}]}"#;
    let old = reloaded(&play().0, |_| text.into()).unwrap();
    for recording in [reloaded(&old, |text| text).unwrap(), old] {
        let Some(Input::Walker(input)) = recording.takes()[0].input(0) else { panic!() };
        assert!(input.forward == 0.0 && input.right == 1.0 && recording.ticks() == 1);
    }
}

#[test]
fn a_rollback_takes_the_undone_ticks_out_of_a_recording() {
    let scene: anyup_scene::Scene =
        "object = [{ box = [90, 1, 90] }]\nwalker = [{ position = [0, 0.5, 0] }]".parse().unwrap();
    let mut simulation = Simulation::new(scene.clone()).unwrap();
    let mut recording = Recording::new(&scene);
    let mut play = |simulation: &mut Simulation, forward: f32| {
        let walker = simulation.handles().movers[0].mover;
        let input = WalkerInput::default().with_forward(forward);
        simulation.world_mut().control(walker, input).unwrap();
        for _ in 0..20 {
            simulation.step();
            recording.record(simulation);
        }
    };
    play(&mut simulation, 0.5);
    let saved = simulation.snapshot();
    simulation.world_mut().add_walker(Vec3::splat(9.0), Default::default()).unwrap();
    play(&mut simulation, 1.0);
    simulation.restore(&saved).unwrap();
    play(&mut simulation, -1.0);
    assert_eq!((recording.ticks(), recording.takes().len()), (40, 1));

    let mut replay = Replay::new(recording, &scene);
    let mut again = Simulation::new(scene).unwrap();
    (0..40).for_each(|_| replay.step(&mut again));
    assert_eq!(replay.changes().next(), None);
    assert_eq!(again.actors()[0].pose(), simulation.actors()[0].pose());
}
