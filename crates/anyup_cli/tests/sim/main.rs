//! `anyup sim`, run as a user runs it.

mod files;
mod replay;
mod route;
mod trace;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A walker on a grassy planet, and a ship on a floor far from it.
const SCENE: &str = "seconds = 0.5
[[object]]
sphere = 5
gravity = 'point'
grass = 2
[[object]]
box = [400, 2, 400]
position = [0, 99, 0]
[[walker]]
name = 'fox'
position = [0, 5, 0]
input = [{ forward = 1 }]
[[racer]]
name = 'ship'
position = [0, 101, 0]
top_speed = 60
start_speed = 60
input = [{ throttle = 1 }]
";

/// A working folder that holds `scene.toml`.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new(scene: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("scene.toml", scene);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn anyup(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_anyup"));
        let output =
            command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// The standard output of a run that succeeds with nothing to warn of.
    #[track_caller]
    fn sim(&self, arguments: &str) -> String {
        let ran = self.anyup(&format!("sim {arguments}"));
        assert_eq!((ran.status, &*ran.err), (0, ""));
        ran.out
    }
}

#[test]
fn with_no_scene_it_runs_the_tour_and_prints_the_results() {
    let summary = Desk::new("").sim("");
    for words in ["fox", "arrived at", "best lap", "blades", "state hash: "] {
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn a_built_in_scene_is_run_by_name_unless_a_file_has_that_name() {
    let desk = Desk::new("");
    assert!(desk.sim("--list").starts_with("tour\n"));
    assert!(
        desk.sim("Tour --seconds 1").starts_with("A chase, a race and a lawn: 1.00 s, 60 ticks")
    );
    desk.write("tour", "title = 'Mine'");
    assert!(desk.sim("tour").starts_with("Mine"));
    assert!(desk.anyup("sim nothing").err.contains("a built-in scene: tour"));
}

#[test]
fn bad_input_and_bad_usage_exit_with_2_and_print_no_result() {
    let desk = Desk::new("[[object]]\ngravity = 'piont'");
    let expected =
        "error: scene.toml, line 2: unknown gravity \"piont\"; did you mean \"point\"?\n";
    assert_eq!(desk.anyup("sim scene.toml").err, expected);
    for arguments in [
        "",
        "sim scene.toml",
        "sim none.glb",
        "sim --threads 0",
        "sim --seconds nan",
        "sim --tarce a",
        "sim --replay scene.toml",
    ] {
        let ran = desk.anyup(arguments);
        assert!(ran.status == 2 && ran.out.is_empty() && !ran.err.is_empty(), "{arguments}");
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_does_not_stop_the_run() {
    let ran = Desk::new("[[object]]\ngravity_range = 3").anyup("sim scene.toml");
    assert!(
        ran.status == 0
            && ran.err.starts_with("warning: scene.toml, line 2: ")
            && ran.out.contains("state hash")
    );
}

#[test]
fn help_has_examples() {
    for arguments in ["--help", "sim --help"] {
        assert!(Desk::new("").anyup(arguments).out.contains("Examples:\n  anyup sim"));
    }
}

#[test]
fn a_recording_replays_in_its_own_scene_and_says_when_that_has_changed() {
    let desk = Desk::new(SCENE);
    let recorded = desk.sim("scene.toml --record run.json --trace a.csv");
    desk.write("scene.toml", &SCENE.replace("forward = 1", "right = 1"));
    assert_eq!(desk.sim("--replay run.json --trace b.csv"), recorded);
    assert_eq!(desk.read("a.csv"), desk.read("b.csv"));

    desk.write("scene.toml", &SCENE.replace("sphere = 5", "sphere = 4"));
    let ran = desk.anyup("sim scene.toml --replay run.json");
    assert!(
        ran.status == 0 && ran.err.starts_with("warning: the level has changed"),
        "{}",
        ran.err
    );
}
