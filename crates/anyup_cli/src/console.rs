//! Results go to standard output; progress, warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use anyup_scene::output::printable;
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

/// Loads a file or a built-in scene, and prints its warnings.
pub(crate) fn open(path: &Path) -> Result<Scene, SceneError> {
    builtin::open(path).inspect(warn_of)
}

pub(crate) fn warn_of(scene: &Scene) {
    scene.warnings.iter().for_each(|warning| note("warning", warning));
}

/// A bar that shows only on a terminal.
pub(crate) fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
