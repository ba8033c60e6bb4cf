//! The colours that models and panels share.

use bevy::color::Color;

pub(crate) const NIGHT: Color = Color::srgb_u8(20, 20, 52);
pub(crate) const INK: Color = Color::srgb_u8(42, 30, 44);
pub(crate) const CREAM: Color = Color::srgb_u8(255, 244, 224);
pub(crate) const MIST: Color = Color::srgb_u8(176, 182, 222);
pub(crate) const ORANGE: Color = Color::srgb_u8(250, 124, 38);
pub(crate) const GOLD: Color = Color::srgb_u8(255, 208, 66);
pub(crate) const TEAL: Color = Color::srgb_u8(40, 200, 206);
pub(crate) const ROSE: Color = Color::srgb_u8(255, 104, 128);
pub(crate) const BARK: Color = Color::srgb_u8(122, 80, 58);
pub(crate) const LEAF: Color = Color::srgb_u8(74, 164, 92);
pub(crate) const STONE: Color = Color::srgb_u8(176, 172, 196);
