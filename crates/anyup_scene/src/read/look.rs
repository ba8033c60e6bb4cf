//! `look` and `color`.

use super::syntax::{Item, Keys};
use crate::error::Result;
use crate::scene::Look;

/// `inherited`, changed by the keys that are there.
pub(super) fn read(keys: &mut Keys, inherited: &Look) -> Result<Look> {
    // In a level, these words are more likely to be another tool's than ours.
    let mut typed = |key| keys.item(key).filter(|item| !item.is_property() || item.text().is_ok());
    let name = typed("look").map(word).transpose()?;
    let color = match typed("color").map(|item| (color(item), item.is_property())) {
        Some((Err(error), false)) => return Err(error),
        color => color.and_then(|(color, _)| color.ok()),
    };
    Ok(Look {
        name: name.unwrap_or_else(|| inherited.name.clone()),
        color: color.or(inherited.color),
        grass: inherited.grass.clone(),
    })
}

pub(super) fn word(item: &Item) -> Result<String> {
    item.text().map(str::to_lowercase)
}

fn color(item: &Item) -> Result<[u8; 3]> {
    let digits = item.text().unwrap_or_default().trim_start_matches('#');
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 => Ok([red, green, blue]),
        _ => Err(item.must_be("a colour such as \"#ff8800\"")),
    }
}
