//! Finding and reading the files that a scene names.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::syntax::Item;
use crate::error::{ErrorKind, Place, Result, SceneError};
use crate::spelling;

/// The file that `item` names, from `folder`. As on Windows, either slash parts folders and
/// letter case does not matter, though an exact match comes first.
pub(super) fn find(item: &Item, folder: &Path) -> Result<PathBuf> {
    let typed = item.text()?;
    let exact = folder.join(typed.replace('\\', "/"));
    if exact.is_file() {
        return Ok(exact);
    }
    let found = exact.components().fold(PathBuf::new(), |path, part| match part {
        Component::Normal(name) if !path.join(name).exists() => {
            let wanted = name.to_string_lossy().to_lowercase();
            let other = names_in(&path).into_iter().find(|other| other.to_lowercase() == wanted);
            path.join(other.map_or(name.into(), PathBuf::from))
        }
        _ => path.join(part),
    });
    if found.is_file() {
        return Ok(found);
    }
    let problem = if found.exists() { "is not an ordinary file" } else { "does not exist" };
    let cause = format!("the {} {:?} {problem}", item.key, exact.display().to_string());
    let error = item.place.error(ErrorKind::File, cause);
    Err(suggest(error, &found, "paths are relative to the scene file"))
}

/// The bytes of a text file that is no longer than `most`.
pub(crate) fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let place = Place::file(path);
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= most => Ok(bytes),
        Ok(_) => Err(place
            .error(ErrorKind::Limit, format!("it is longer than the limit of {} MB", most >> 20))),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// Why the file at `path` gave this `error`.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> SceneError {
    let failure = |cause: &str| Place::file(path).error(ErrorKind::File, cause);
    match error.kind() {
        io::ErrorKind::NotFound => {
            suggest(failure("there is no such file"), path, "check the path")
        }
        _ if path.is_dir() => failure("this is a folder").with_cure("give a file in it"),
        _ => failure(&format!("it cannot be read: {error}")),
    }
}

/// Whether the name of `path` ends in one of the `extensions`, in any letter case.
pub(super) fn is_any(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| extensions.iter().any(|other| ending.eq_ignore_ascii_case(other)))
}

fn suggest(error: SceneError, missing: &Path, otherwise: &str) -> SceneError {
    let name = missing.file_name().unwrap_or_default().to_string_lossy();
    let others = names_in(missing.parent().unwrap_or(missing));
    match spelling::near_miss(&name, others.iter().filter(|other| **other != name)) {
        Some(other) => error.with_cure(format!("did you mean {other:?}?")),
        None => error.with_cure(otherwise),
    }
}

/// Sorted, so that the same one is picked on every machine.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// Whether an ordinary file begins as glTF does, whatever its name.
pub(super) fn starts_as_model(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && (&start == b"glTF" || start[0] == b'{')
}
