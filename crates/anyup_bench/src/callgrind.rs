//! Counting instructions, by running this program again under callgrind.

use std::process::{Command, Stdio};

/// The option that makes this program do only the work that is counted.
pub(crate) const OPTION: &str = "counted-work";

/// Does `work`, of which callgrind counts all and nothing else.
#[unsafe(no_mangle)]
#[inline(never)]
pub(crate) fn counted_by_callgrind(work: &mut dyn FnMut()) {
    work();
    // This keeps the call from becoming a jump, which would end the count at once.
    std::hint::black_box(());
}

/// What a run with [`OPTION`] printed, a line for each piece of work, with that work's instructions.
/// Without valgrind, says that the rows are skipped.
pub(crate) fn count() -> Option<Vec<(String, f64)>> {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let dump = folder.path().join("count");
    let run = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet"])
        .args(["--toggle-collect=counted_by_callgrind", "--dump-after=counted_by_callgrind"])
        .arg(format!("--callgrind-out-file={}", dump.display()))
        .arg(std::env::current_exe().expect("this program has a path"))
        .arg(format!("--{OPTION}"))
        .stderr(Stdio::inherit())
        .output()
        .inspect_err(|error| eprintln!("skipped: counting instructions needs valgrind ({error})"))
        .ok()?;
    if !run.status.success() {
        eprintln!("skipped: the last counts, since valgrind stopped. Version 3.19 cannot run Jolt");
    }
    let total = |part: usize| {
        let text = std::fs::read_to_string(dump.with_extension(part.to_string())).ok()?;
        text.lines().find_map(|line| line.strip_prefix("summary: "))?.parse().ok()
    };
    let counted =
        |(line, part): (&str, _)| (line.to_owned(), total(part).expect("each part has a summary"));
    Some(String::from_utf8_lossy(&run.stdout).lines().zip(1..).map(counted).collect())
}
