//! No output harms another file, and a run that fails harms none.

use std::fs;

use crate::{Desk, SCENE};

#[test]
fn a_failed_run_leaves_old_files_whole_and_no_drafts() {
    let desk = Desk::new(SCENE);
    desk.write("bad.toml", "hz = 0");
    desk.write("old.csv", "precious");
    let failures = [
        ("bad.toml --trace old.csv", "`hz`"),
        ("scene.toml --trace old.csv --grass none/a.csv", "its folder does not exist"),
        ("scene.toml --trace old.csv --grass .", "cannot be written"),
        ("scene.toml --trace old.csv --grass ./old.csv", "the output of --trace"),
        ("scene.toml --trace ./scene.toml", "read by this run"),
    ];
    for (arguments, words) in failures {
        let ran = desk.anyup(&format!("sim {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{arguments}: {}", ran.err);
        assert_eq!([desk.read("old.csv"), desk.read("scene.toml")], ["precious", SCENE]);
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_one_output_leaves_the_others_whole() {
    let desk = Desk::new(SCENE);
    desk.sim("scene.toml --seconds 0.1 --trace old.csv");
    let old = desk.read("old.csv");
    assert_eq!(desk.anyup("sim scene.toml --trace old.csv --grass /dev/full").status, 2);
    assert_eq!(desk.read("old.csv"), old);
}

#[cfg(unix)]
#[test]
fn a_trace_can_go_through_a_link_or_to_standard_output() {
    let desk = Desk::new(SCENE);
    desk.write("old.csv", "");
    std::os::unix::fs::symlink("old.csv", desk.0.path().join("link.csv")).unwrap();
    desk.sim("scene.toml --trace link.csv");
    assert!(
        desk.0.path().join("link.csv").is_symlink() && desk.read("old.csv").starts_with("t,name")
    );
    assert!(desk.sim("scene.toml --trace /dev/stdout").starts_with(&desk.read("old.csv")));
}

#[test]
fn an_output_replaces_a_file_of_its_own_kind_and_no_other() {
    let desk = Desk::new(SCENE);
    desk.write("route.csv", "x,y,z\n1,2,3\n");
    desk.write("level.json", r#"{"asset":{"version":"2.0"}}"#);
    desk.sim("--seconds 0 --trace trace --grass grass --record record");
    for flag in ["trace", "grass", "record"] {
        for file in ["scene.toml", "route.csv", "level.json", "trace", "grass", "record"] {
            let old = desk.read(file);
            let ran = desk.anyup(&format!("sim loop --seconds 0.1 --{flag} {file}"));
            let expected = if flag == file { (0, false) } else { (2, true) };
            assert_eq!((ran.status, desk.read(file) == old), expected, "--{flag} {file}");
        }
    }
    assert!(desk.anyup("sim --replay record --record ./record").err.contains("read by this run"));
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_to_another_kind_of_file() {
    let desk = Desk::new(SCENE);
    for (link, target) in [("a.csv", "scene.toml"), ("b.csv", "missing")] {
        std::os::unix::fs::symlink(target, desk.0.path().join(link)).unwrap();
        assert_eq!(desk.anyup(&format!("sim --seconds 0 --trace {link}")).status, 2);
    }
    assert!(desk.read("scene.toml") == SCENE && !desk.0.path().join("missing").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_draft() {
    use std::process::Command;
    for signal in ["-INT", "-TERM"] {
        let desk = Desk::new(SCENE);
        let mut run = Command::new(env!("CARGO_BIN_EXE_anyup"));
        run.args("sim scene.toml --seconds 1e6 --grass a.csv --record b.json".split(' '));
        let mut run = run.current_dir(&desk.0).spawn().unwrap();
        let files = || fs::read_dir(&desk.0).unwrap().count();
        while files() < 3 && run.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill {signal} {}", run.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!((run.wait().unwrap().code(), files()), (None, 1), "{signal}");
    }
}
