//! Where the files that a scene or a model names come from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Hands the loader the files that a scene or a model names. [`Disk`] and [`MemoryFiles`] are two,
/// and so is any `Fn(&Path) -> io::Result<Vec<u8>>`.
///
/// A path is the folder of the file that names it, joined to the name.
pub trait Resolver {
    /// The whole file. A missing one is [`ErrorKind::NotFound`]. The loader has no room for more
    /// than `most` bytes, so a longer one may be refused unread, as [`ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// The names in a folder, if they can be listed. With them, letter case in a scene's paths
    /// does not matter, and an error can suggest a name.
    fn names_in(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// Whether a link takes `path`, which by its name is in `folder` or below it, out of there.
    fn links_out_of(&self, _folder: &Path, _path: &Path) -> bool {
        false
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>>> Resolver for F {
    fn read(&self, path: &Path, _most: usize) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// The ordinary files of this machine. A folder, a device or a pipe is
/// [`ErrorKind::IsADirectory`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Resolver for Disk {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        // Asked before opening, since to open a pipe is to wait for its writer.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(ErrorKind::IsADirectory.into());
        }
        let length = usize::try_from(metadata.len()).ok().filter(|&length| length <= most);
        let mut bytes = Vec::with_capacity(length.ok_or(ErrorKind::FileTooLarge)?);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn links_out_of(&self, folder: &Path, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(Path::new(".").join(path));
        real(path).is_ok_and(|path| !real(folder).is_ok_and(|folder| path.starts_with(folder)))
    }
}

/// Files that a host has fetched, by path.
///
/// A host that cannot wait for a file, as in a browser, loads once, fetches what
/// [`take_missing`](Self::take_missing) lists, and loads again, until nothing new is listed.
///
/// ```
/// use anyup_scene::{MemoryFiles, Scene};
///
/// let (name, text) = ("levels/oval.toml", b"route.file = 'oval.csv'");
/// let mut files = MemoryFiles::default();
/// assert!(Scene::from_bytes(name, text, &files).is_err());
/// for path in files.take_missing() {
///     assert!(path.ends_with("levels/oval.csv"));
///     files.insert(path, "0,0,0\n30,0,0\n0,0,40\n");
/// }
/// assert_eq!(Scene::from_bytes(name, text, &files)?.route.unwrap().length(), 120.0);
/// # Ok::<(), anyup_scene::SceneError>(())
/// ```
#[derive(Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<PathBuf, Vec<u8>>,
    missing: Mutex<BTreeSet<PathBuf>>,
}

impl MemoryFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(normalize(path.as_ref()), bytes.into());
    }

    /// The paths that were asked for in vain since the last call.
    pub fn take_missing(&mut self) -> Vec<PathBuf> {
        let missing = self.missing.get_mut().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(missing).into_iter().collect()
    }
}

impl Resolver for MemoryFiles {
    fn read(&self, path: &Path, _most: usize) -> io::Result<Vec<u8>> {
        let path = normalize(path);
        self.files.get(&path).cloned().ok_or_else(|| {
            self.missing.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
            ErrorKind::NotFound.into()
        })
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let folder = normalize(folder);
        let name = |path: &PathBuf| {
            Some(path.strip_prefix(&folder).ok()?.iter().next()?.to_str()?.to_owned())
        };
        self.files.keys().filter_map(name).collect()
    }
}

/// [`Resolver::read`], held to `most` even if the resolver takes no notice of it.
pub(crate) fn read(resolver: &dyn Resolver, path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let bytes = resolver.read(path, most)?;
    if bytes.len() <= most { Ok(bytes) } else { Err(ErrorKind::FileTooLarge.into()) }
}

/// `path` from `folder` on, if by its name it is in that folder or below it.
pub(crate) fn relative_path(folder: &Path, path: &Path) -> Option<PathBuf> {
    let way = normalize(path).strip_prefix(normalize(folder)).ok()?.to_owned();
    way.components().all(|part| matches!(part, Component::Normal(_))).then_some(way)
}

/// `path` with no `.`, and with `..` only at its start.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}
