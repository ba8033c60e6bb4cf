//! The unfinished files of this process, so that an interrupt can remove them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, TempPath};

static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Removes the draft of every unfinished [`OutputFile`](super::OutputFile), and then calls `exit`.
/// No draft is begun or finished meanwhile. It is for the thread that handles Ctrl-C.
pub fn discard_drafts<T>(exit: impl FnOnce() -> T) -> T {
    let drafts = drafts();
    drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
    exit()
}

/// A hidden file, which is removed unless it is given a name.
#[derive(Debug)]
pub(super) struct Draft(Option<TempPath>);

impl Draft {
    pub(super) fn begin_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut drafts = drafts();
        let made = Builder::new().prefix(".anyup-").make_in(folder, |path| File::create_new(path));
        let (file, path) = made?.into_parts();
        drafts.insert(path.to_path_buf());
        Ok((file, Self(Some(path))))
    }

    /// Renames it, which replaces a link at `name` and never follows one.
    pub(super) fn rename(mut self, name: &Path) -> io::Result<()> {
        self.end(|path| path.persist(name).map_err(|failure| failure.error))
    }

    fn end(&mut self, end: impl FnOnce(TempPath) -> io::Result<()>) -> io::Result<()> {
        let Some(path) = self.0.take() else { return Ok(()) };
        let mut drafts = drafts();
        drafts.remove(&*path);
        end(path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = self.end(TempPath::close);
    }
}

fn drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}
