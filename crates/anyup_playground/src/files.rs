//! Names for the files that the playground makes by itself.

use std::path::{Path, PathBuf};

/// `stem.extension` or, if that is taken, the first free one of `stem-2.extension` and so on.
pub(crate) fn unused(stem: &Path, extension: &str) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 {
            format!(".{extension}")
        } else {
            format!("-{number}.{extension}")
        });
        PathBuf::from(name)
    };
    (1..).map(numbered).find(|file| file.symlink_metadata().is_err()).unwrap_or_default()
}
