//! `anyup check`, as a game's CI would run it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const SOUND: &str = "object = [{ sphere = 5, gravity = 'point' }]";

/// A floor of four boxes round a shaft at the origin.
const HOLED: &str = "
walker = [{ position = [4, 0, 4] }]
object = [
    { name = 'west', box = [5, 1, 12], position = [-3.5, -0.5, 0] },
    { name = 'east', box = [5, 1, 12], position = [3.5, -0.5, 0] },
    { name = 'north', box = [2, 1, 5], position = [0, -0.5, -3.5] },
    { name = 'south', box = [2, 1, 5], position = [0, -0.5, 3.5] },
]";

fn anyup(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_anyup")).current_dir(folder).args(arguments).output().unwrap()
}

fn folder_with(scene: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.toml"), scene).unwrap();
    folder
}

#[test]
fn a_sound_level_exits_0_and_says_how_much_was_covered_and_from_where() {
    let output = anyup(folder_with(SOUND).path(), &["check", "level.toml"]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(
        text.contains("picked") && text.contains("314 of 314 m²") && text.contains("No faults"),
        "{text}"
    );
    assert!(output.stderr.is_empty(), "a pipe gets no progress bar");
}

#[test]
fn a_fault_exits_1_and_json_gives_its_kind_place_object_and_advice() {
    let output = anyup(folder_with(HOLED).path(), &["check", "level.toml", "--json"]);
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    let [finding] = &json["findings"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(finding["kind"], "hole");
    assert!((0..3).all(|axis| finding["position"][axis].as_f64().unwrap().abs() < 0.3));
    assert!(
        ["object", "message", "advice"]
            .iter()
            .all(|key| finding[key].as_str().is_some_and(|text| !text.is_empty()))
    );
    assert!(json["coverage"].as_f64().unwrap() > 0.95);
}

#[test]
fn a_replay_runs_from_its_own_folder_with_the_same_model() {
    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/blender/halo.glb");
    let folder = folder_with(
        "object = [{ model = 'halo.glb' }]\nwalker = [{ name = 'lost', position = [0, 1, 0] }]",
    );
    fs::copy(model, folder.path().join("halo.glb")).unwrap();
    let output = anyup(folder.path(), &["check", "level.toml", "--replays", "bugs/new"]);
    assert!(String::from_utf8(output.stdout).unwrap().contains("1-buried_start.toml"));
    assert_eq!(
        anyup(folder.path(), &["sim", "bugs/new/1-buried_start.toml"]).status.code(),
        Some(0)
    );
}

#[test]
fn bad_input_exits_2_and_prints_no_report() {
    let folder = folder_with(SOUND);
    for arguments in [
        &["check", "nowhere.toml"][..],
        &["check"],
        &["check", "level.toml", "--replays", "level.toml"],
    ] {
        let output = anyup(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(output.stdout.is_empty() && !output.stderr.is_empty());
    }
}

#[cfg(unix)]
#[test]
fn replays_replace_only_replays_and_follow_no_link() {
    let folder = folder_with(HOLED);
    let at = |name: &str| folder.path().join(name);
    fs::write(at("empty"), "").unwrap();
    std::os::unix::fs::symlink("empty", at("1-hole.toml")).unwrap();
    fs::write(at("1-hole-2.toml"), SOUND).unwrap();
    for (level, replay) in [("level", "1-hole-3"), ("level", "1-hole-3"), ("1-hole-3", "1-hole-4")]
    {
        let output = anyup(folder.path(), &["check", &format!("{level}.toml"), "--replays", "."]);
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains(&format!("Replay: ./{replay}.toml")), "{text}");
    }
    let kept = ["empty", "1-hole-2.toml"].map(|name| fs::read_to_string(at(name)).unwrap());
    assert_eq!(kept, ["", SOUND]);
}

#[test]
fn a_name_cannot_command_the_terminal_or_forge_a_line() {
    let scene = r#"object = [{ box = 20, gravity = "directional", gravity_strength = 0 }]
        walker = [{ name = "\u001b[31mred\nForged\u202e", position = [0, 10, 0] }]"#;
    let output = anyup(folder_with(scene).path(), &["check", "level.toml"]);
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(text.contains(r"red\nForged") && !text.contains(['\u{1b}', '\u{202e}']), "{text}");
}

#[test]
fn a_report_is_one_page_in_which_names_stay_text_and_it_replaces_only_a_report() {
    let name = "</script><img src=x>";
    let folder = folder_with(&format!(
        "title = '{name}'\n{}",
        HOLED.replace("name = '", &format!("name = '{name}"))
    ));
    let report =
        |file| anyup(folder.path(), &["check", "level.toml", "--report", file]).status.code();
    fs::write(folder.path().join("mine.html"), "<!doctype html>").unwrap();
    assert_eq!(["a.html", "a.html", "mine.html", "level.toml"].map(report), [1, 1, 2, 2].map(Some));
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("<h3>hole</h3>") && page.contains("&lt;/script&gt;&lt;img src=x&gt;"));
    assert!(!page.contains("<img") && !page.contains("://"));
}

#[test]
fn sim_warns_of_a_weightless_start_and_of_a_route_off_its_deck() {
    let moon = "object = [{ box = [40, 1, 40], position = [0, -0.5, 0] },
        { sphere = 2, position = [0, 20, 30], gravity = 'point', gravity_range = 5 }]\n[[walker]]";
    let unscaled = "object = [{ lathe = [[112, 0], [88, 0]] }]\nracer = [{ driver = 'ai' }]
        route = { points = [[0, 0, 10], [10, 0, 0], [0, 0, -10], [-10, 0, 0]] }";
    for (scene, words) in [(moon, "no gravity field reaches"), (unscaled, "is not on the deck")] {
        let folder = folder_with(scene);
        let sim = anyup(folder.path(), &["sim", "level.toml", "--seconds", "0"]);
        assert!(sim.status.success() && String::from_utf8(sim.stderr).unwrap().contains(words));
        let check = anyup(folder.path(), &["check", "level.toml"]);
        assert_eq!(check.status.code(), Some(1));
        assert!(String::from_utf8(check.stdout).unwrap().contains(words));
    }
}
