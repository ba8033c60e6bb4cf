use std::process::Command;

/// What the playground says, with no display, when it turns `arguments` down.
fn refusal(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_anyup_playground"));
    let output = command
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(!message.contains("panicked"), "{message}");
    message
}

#[test]
fn bad_input_is_named_before_any_window_opens() {
    let cases: [(&[&str], &str); 7] = [
        (&["nowhere.toml"], "nowhere.toml"),
        (&["galxy"], "galaxy"),
        (&["--replay", "nothing.json"], "nothing.json"),
        (&["--size", "0x10"], "1280x720"),
        (&["--screenshot", "shot.txt"], ".png"),
        (&["--screenshot", "no/such/folder/shot.png"], "no folder"),
        (&["--screenshot", "shot.png", "--at", "-1"], "seconds"),
    ];
    for (arguments, expected) in cases {
        let message = refusal(arguments);
        assert!(message.contains(expected), "{arguments:?}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_the_headless_runner() {
    let message = refusal(&["loop"]);
    assert!(message.contains("no display") && message.contains("anyup sim"), "{message}");
}
