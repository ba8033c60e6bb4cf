//! Names for the files that the playground makes by itself.

use std::path::{Path, PathBuf};

use anyup_scene::output::numbered;

/// `stem.extension` or, if that is taken, the first free one of `stem-2.extension` and so on.
pub(crate) fn unused(stem: &Path, extension: &str) -> PathBuf {
    let first = stem.with_added_extension(extension);
    let free = numbered(&first).find(|file| file.symlink_metadata().is_err());
    free.unwrap_or_default()
}
