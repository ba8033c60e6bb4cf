//! Results go to standard output; progress, warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyup_scene::{Scene, SceneError, builtin};
use indicatif::{ProgressBar, ProgressStyle};

/// Prints a result. A reader that has seen enough, such as `head`, is no error.
pub(crate) fn print(result: impl Display) -> io::Result<()> {
    match write!(io::stdout().lock(), "{result}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Prints one line of this `kind` to standard error.
pub(crate) fn note(kind: &str, message: impl Display) {
    _ = writeln!(io::stderr().lock(), "{kind}: {}", printable(&message.to_string()));
}

/// Text from a file, made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    let shown = |letter: char| {
        if letter.is_control() { letter.escape_default().to_string() } else { letter.into() }
    };
    text.chars().map(shown).collect()
}

/// Loads a file or a built-in scene, and prints its warnings.
pub(crate) fn open(path: &Path) -> Result<Scene, SceneError> {
    let scene = builtin::open(path)?;
    scene.warnings.iter().for_each(|warning| note("warning", warning));
    Ok(scene)
}

/// A bar that shows only on a terminal.
pub(crate) fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
