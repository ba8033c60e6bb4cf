//! A recording that is too long to stay in memory.

use std::fs;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::walker::WalkerInput;
use anyup_scene::replay::{MoverTick, Recording};
use anyup_scene::{ErrorKind, Input};
use tempfile::TempDir;

/// The pose that the take of this number has in `tick`, in [`long_recording`].
fn made_up(take: usize, tick: u64) -> Option<Pose> {
    let is_away = take == 1 && !(500..900).contains(&(tick % 1000));
    (!is_away).then(|| Pose::new(Vec3::new(take as f32, tick as f32, 0.0), Quat::IDENTITY))
}

/// More than stays in memory, with a second mover that comes and goes.
fn long_recording() -> Recording {
    let mut recording = Recording::new(&"[[walker]]\ncount = 40".parse().unwrap());
    let names: Vec<String> = recording.takes().iter().map(|take| take.name().into()).collect();
    for tick in 0..7000 {
        let input = Input::Walker(WalkerInput::default().with_forward((tick / 50) as f32));
        let movers = names.iter().enumerate().filter_map(|(number, name)| {
            Some(MoverTick { name, input, actions: &[], pose: made_up(number, tick)? })
        });
        recording.record_tick([], movers);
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
