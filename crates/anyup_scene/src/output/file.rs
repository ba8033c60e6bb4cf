//! Writing a file whole or not at all, and never over anything else.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::OutputKind;
use super::draft::Draft;
use crate::error::{ErrorKind, Place, Result, SceneError};

/// A file that takes the place of an old one of its kind only when it is
/// [`finish`](Self::finish)ed. Dropping it leaves the old one as it was.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// A device or a pipe has no draft: it cannot be replaced, and is written to directly.
    draft: Option<Draft>,
}

impl OutputFile {
    /// Begins the file at a `path` that the user gave, so that a bad path is found out early. It
    /// is refused if it is one of the `inputs`, or a file of another kind. If `path` is a link,
    /// that is judged by its target, and the target is replaced.
    pub fn create(path: impl AsRef<Path>, kind: OutputKind, inputs: &[PathBuf]) -> Result<Self> {
        let path = path.as_ref();
        let refusal =
            |cause: String, cure| Place::file(path).error(ErrorKind::File, cause).with_cure(cure);
        if path.is_file() && !is_stream(path) {
            if is_among(path, inputs) {
                return Err(refusal("this is read by this run".into(), "give another file"));
            }
            if !kind.may_replace(path) {
                let cause = format!("this is not {}, so it is not replaced", kind.noun());
                return Err(refusal(cause, "give another file, or delete this one first"));
            }
        } else if path.is_symlink() && !is_stream(path) {
            return Err(refusal("this is a link to no ordinary file".into(), "give another file"));
        }
        Self::open(path).map_err(|error| unwritable(path, &error))
    }

    /// Begins a file whose name the program chose. Where a link, one of the `inputs` or a file of
    /// another kind has that name, it takes the next of `NAME-2.EXT`, `NAME-3.EXT` and so on.
    pub fn create_near(path: &Path, kind: OutputKind, inputs: &[PathBuf]) -> Result<Self> {
        let is_free = |path: &PathBuf| match path.symlink_metadata() {
            Ok(old) => old.is_file() && !is_among(path, inputs) && kind.may_replace(path),
            Err(_) => true,
        };
        let path = numbered(path).find(is_free).unwrap_or_default();
        Self::draft_of(path.clone()).map_err(|error| unwritable(&path, &error))
    }

    /// Where it will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs `write` on the draft, and names the file if that fails.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.writer).map_err(|error| unwritable(&self.path, &error))
    }

    /// Puts the draft in the file's place.
    pub fn finish(mut self) -> Result<()> {
        self.write(|writer| writer.flush())?;
        let Some(draft) = self.draft else { return Ok(()) };
        // With no sync, a power cut could leave the name on an empty file.
        let placed = self.writer.get_ref().sync_all().and_then(|()| draft.rename(&self.path));
        placed.map_err(|error| unwritable(&self.path, &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let writable =
            path.exists().then(|| File::options().append(true).open(path)).transpose()?;
        if let Some(device) = writable.filter(|_| !path.is_file() || is_stream(path)) {
            return Ok(Self { path: path.into(), writer: BufWriter::new(device), draft: None });
        }
        Self::draft_of(if path.is_symlink() { fs::canonicalize(path)? } else { path.into() })
    }

    fn draft_of(path: PathBuf) -> io::Result<Self> {
        let (file, draft) = Draft::begin_in(&folder_of(&path))?;
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { path, writer: BufWriter::new(file), draft: Some(draft) })
    }
}

/// `path`, and then the same with `-2`, `-3` and so on before its extension.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let with_number = move |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    [path.into()].into_iter().chain((2..).map(with_number))
}

/// Whether two paths name one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| {
        let in_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
        fs::canonicalize(path).ok().or_else(in_folder)
    };
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn is_among(path: &Path, files: &[PathBuf]) -> bool {
    files.iter().any(|file| is_same_file(path, file))
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

fn unwritable(path: &Path, error: &io::Error) -> SceneError {
    let place = Place::file(path);
    match error.kind() {
        io::ErrorKind::NotFound => place
            .error(ErrorKind::File, "it cannot be written, because its folder does not exist")
            .with_cure("make the folder first"),
        _ => place.error(ErrorKind::File, format!("it cannot be written: {error}")),
    }
}

/// These name a stream that is already open, even where the shell has pointed it at a file.
fn is_stream(path: &Path) -> bool {
    let streams = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    streams.iter().any(|stream| path.starts_with(stream))
}
