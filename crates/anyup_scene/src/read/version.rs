//! The version of a stored format.

use super::syntax::Item;
use crate::error::{ErrorKind, Place, Result};
use crate::scene::Scene;

/// Checks a scene's `version`, or a level's `anyup_version`.
pub(super) fn check(item: &Item) -> Result<()> {
    check_format(item.whole(1..=u32::MAX)?, Scene::VERSION, &item.place)
}

/// Refuses a file whose format is later than the one `known`.
pub(crate) fn check_format(version: u32, known: u32, place: &Place) -> Result<()> {
    if version <= known {
        return Ok(());
    }
    let cause = format!("this is format version {version}, and the latest known here is {known}");
    Err(place.error(ErrorKind::Version, cause).with_cure("update anyup"))
}
