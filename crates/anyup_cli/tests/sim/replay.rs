//! What `--record` writes, `--replay` plays.

use std::fs;

use crate::{Desk, SCENE};

#[test]
fn a_replay_gives_the_summary_of_the_run() {
    let errands = "seconds = 3\nobject = [{ box = [20, 1, 20], position = [0, -0.5, 0] }]
        walker = [{ go_to = [0, 0, -5] }, { position = [3, 0, 0], go_to = [3, 9, -50] }]";
    let crowd = "seconds = 2\n[[walker]]\ncount = 300\nsolid = false\ninput = [{ right = 1 }]";
    for (scene, words) in [(errands, "arrived at"), (crowd, "120 ticks"), ("hz = 7", "70 ticks")] {
        let desk = Desk::new(scene);
        let summary = desk.sim("scene.toml --record run.json");
        assert!(summary.contains(words), "{summary}");
        assert_eq!(desk.sim("--replay run.json --record again.json"), summary);
        assert_eq!(desk.read("again.json"), desk.read("run.json"));
    }
}

#[test]
fn a_replay_takes_the_scene_beside_it_first() {
    let desk = Desk::new(SCENE);
    fs::create_dir(desk.0.path().join("moved")).unwrap();
    let summary = desk.sim("scene.toml --record moved/run.json");
    assert_eq!(desk.sim("--replay moved/run.json"), summary);
    desk.write("moved/scene.toml", SCENE);
    desk.write("scene.toml", "title = 'Another level of that name'");
    assert_eq!(desk.sim("--replay moved/run.json"), summary);
}

#[test]
fn an_error_quotes_nothing_from_a_file_that_a_recording_names() {
    let desk = Desk::new(SCENE);
    desk.sim("scene.toml --record run.json");
    for private in ["hunter2 = 1", "hz = 'hunter2'", "hunter2", r#"{"asset": "hunter2"}"#] {
        desk.write("scene.toml", private);
        let ran = desk.anyup("sim --replay run.json");
        assert!(ran.status == 2 && ran.err.contains("does not load as a scene"), "{}", ran.err);
        assert!(!ran.err.contains("hunter2"));
    }
}

#[cfg(unix)]
#[test]
fn a_recording_plays_from_a_pipe() {
    let desk = Desk::new(SCENE);
    let summary = desk.sim("scene.toml --record run.json");
    let line = r#"cat run.json | "$0" sim scene.toml --replay /dev/stdin"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_anyup")]).current_dir(&desk.0);
    assert_eq!(String::from_utf8(shell.output().unwrap().stdout).unwrap(), summary);
}
