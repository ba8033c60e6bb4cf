//! A run that fails harms no file.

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
    desk.write("old.csv", "precious");
    assert_eq!(desk.anyup("sim scene.toml --trace old.csv --grass /dev/full").status, 2);
    assert_eq!(desk.read("old.csv"), "precious");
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
