//! `look` and `color`.

use super::syntax::{Item, Keys};
use crate::error::Result;
use crate::scene::Look;

/// Any model may have properties of these names.
pub(super) const KEYS: [&str; 2] = ["look", "color"];

/// `inherited`, changed by the keys that are there.
pub(super) fn read(keys: &mut Keys, inherited: &Look) -> Result<Look> {
    let (name, color) = (keys.get_if_ours("look", word)?, keys.get_if_ours("color", color)?);
    Ok(Look {
        name: name.unwrap_or_else(|| inherited.name.clone()),
        color: color.or(inherited.color),
        grass: inherited.grass.clone(),
    })
}

pub(super) fn word(item: &Item) -> Result<String> {
    item.name().map(|word| word.to_lowercase())
}

fn color(item: &Item) -> Result<[u8; 3]> {
    let digits = item.text().unwrap_or_default().trim_start_matches('#');
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 => Ok([red, green, blue]),
        _ => Err(item.must_be("a colour such as \"#ff8800\"")),
    }
}
