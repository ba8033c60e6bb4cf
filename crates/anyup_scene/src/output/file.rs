//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::error::{ErrorKind, Place, Result, SceneError};

/// A file that takes the place of any old one only when it is [`finish`](Self::finish)ed.
/// Dropping it leaves the old one as it was.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// A device or a pipe has no draft: it cannot be replaced, and is written to directly.
    draft: Option<TempPath>,
}

impl OutputFile {
    /// Begins a draft beside `path`, so that a folder that cannot be written to is found out early.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Place::file(path)
                .error(ErrorKind::File, "it cannot be written, because its folder does not exist")
                .with_cure("make the folder first"),
            _ => unwritable(path, &error),
        })
    }

    /// Runs `write` on the draft, and names the file if that fails.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.writer).map_err(|error| unwritable(&self.path, &error))
    }

    /// Puts the draft in the file's place.
    pub fn finish(mut self) -> Result<()> {
        self.write(|writer| writer.flush())?;
        let placed = self.draft.map_or(Ok(()), |draft| draft.persist(&self.path));
        placed.map_err(|failure| unwritable(&self.path, &failure.error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        let writable = old.as_ref().map(|_| File::options().append(true).open(path)).transpose()?;
        if let Some(device) = writable.filter(|_| !path.is_file() || is_stream(path)) {
            return Ok(Self { path: path.into(), writer: BufWriter::new(device), draft: None });
        }
        // A link stays a link: it is its target that is replaced.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.into() };
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        let (file, draft) = Builder::new()
            .prefix(".anyup-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { path, writer: BufWriter::new(file), draft: Some(draft) })
    }
}

fn unwritable(path: &Path, error: &io::Error) -> SceneError {
    Place::file(path).error(ErrorKind::File, format!("it cannot be written: {error}"))
}

/// These name a stream that is already open, even where the shell has pointed it at a file.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}
