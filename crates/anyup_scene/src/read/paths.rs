//! Finding and reading the files that a scene names.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::syntax::Item;
use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::resolver::{self, Disk, Resolver};
use crate::spelling;

/// Files that the glTF reader either reads, or knows how to turn down.
const MODELS: [&str; 12] =
    ["glb", "gltf", "blend", "blend1", "fbx", "obj", "stl", "dae", "ply", "usd", "usdc", "usdz"];

/// A file that a scene names.
pub(super) struct Named {
    pub(super) path: PathBuf,
    pub(super) bytes: Vec<u8>,
}

/// Reads the file that `item` names, from `folder`, if it has at `most` so many bytes. As on
/// Windows, either slash parts folders and letter case does not matter, though an exact match
/// comes first.
pub(super) fn fetch(
    item: &Item,
    folder: &Path,
    resolver: &dyn Resolver,
    most: usize,
) -> Result<Named> {
    let exact = folder.join(item.text()?.replace('\\', "/"));
    let mut path = exact.clone();
    let mut read = resolver::read(resolver, &path, most);
    if read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        path = in_listed_case(&exact, resolver);
        if path != exact {
            read = resolver::read(resolver, &path, most);
        }
    }
    let failure = |kind, problem: &str| {
        item.place
            .error(kind, format!("the {} {:?} {problem}", item.key, exact.display().to_string()))
    };
    match read {
        Ok(bytes) => Ok(Named { path, bytes }),
        Err(error) => Err(match error.kind() {
            io::ErrorKind::NotFound => {
                // A stranger's scene must not learn what other folders hold.
                let is_near = resolver::relative_path(folder, &path).is_some();
                let cure = is_near.then(|| suggestion(&path, resolver)).flatten();
                failure(ErrorKind::File, "does not exist")
                    .with_cure(cure.as_deref().unwrap_or("paths are relative to the scene file"))
            }
            io::ErrorKind::IsADirectory => failure(ErrorKind::File, "is not an ordinary file"),
            io::ErrorKind::FileTooLarge => failure(ErrorKind::Limit, &too_long(most as u64)),
            _ => failure(ErrorKind::File, &format!("cannot be read: {error}")),
        }),
    }
}

/// The bytes of a file that the user chose, if it is no longer than `most`. It may be a pipe.
pub(crate) fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= most => Ok(bytes),
        Ok(_) => Err(Place::file(path).error(ErrorKind::Limit, format!("it {}", too_long(most)))),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// Why the file at `path` gave this `error`.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> SceneError {
    let failure = |cause: &str| Place::file(path).error(ErrorKind::File, cause);
    match error.kind() {
        io::ErrorKind::NotFound => failure("there is no such file")
            .with_cure(suggestion(path, &Disk).as_deref().unwrap_or("check the path")),
        _ if path.is_dir() => failure("this is a folder").with_cure("give a file in it"),
        _ => failure(&format!("it cannot be read: {error}")),
    }
}

/// Whether a file is for the glTF reader, by its name or by the bytes at its `start`.
pub(super) fn is_model(path: &Path, start: &[u8]) -> bool {
    let ending = path.extension().unwrap_or_default();
    MODELS.iter().any(|other| ending.eq_ignore_ascii_case(other))
        || start.starts_with(b"glTF")
        || start.starts_with(b"{")
}

/// Enough of an ordinary file to tell a model by. A pipe is left unread.
pub(super) fn first_bytes(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    }
    start
}

fn too_long(most: u64) -> String {
    format!("is longer than the limit of {} MB", most >> 20)
}

/// `path`, with each name in the letter case in which its folder lists it.
fn in_listed_case(path: &Path, resolver: &dyn Resolver) -> PathBuf {
    path.components().fold(PathBuf::new(), |folder, part| {
        let Component::Normal(name) = part else { return folder.join(part) };
        let (name, wanted) = (name.to_string_lossy(), name.to_string_lossy().to_lowercase());
        let alike =
            resolver.names_in(&folder).into_iter().filter(|other| other.to_lowercase() == wanted);
        // The least is taken, so that it is the same one on every machine.
        match alike.min_by_key(|other| (*other != name, other.clone())) {
            Some(listed) => folder.join(listed),
            None => folder.join(part),
        }
    })
}

/// A cure that names the file beside a `missing` one whose name is nearly the same, if there is
/// one.
pub(crate) fn suggestion(missing: &Path, resolver: &dyn Resolver) -> Option<String> {
    let name = missing.file_name()?.to_string_lossy();
    let mut others = resolver.names_in(missing.parent()?);
    others.sort();
    let other = spelling::near_miss(&name, others.iter().filter(|other| **other != name))?;
    Some(format!("did you mean {other:?}?"))
}
