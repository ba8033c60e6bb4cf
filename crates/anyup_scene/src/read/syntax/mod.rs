//! From TOML and glTF properties to typed values. Nothing here knows the keys of a scene.

mod deserialize;
mod item;
mod keys;
pub(super) mod text;
mod toml;

pub(super) use item::{Item, Value};
pub(super) use keys::Keys;
pub(crate) use toml::is_path_key;
pub(super) use toml::{fix_common_typos, parse};
