//! Grass through the plugin, on the underside of a planet.

#[cfg(feature = "render")]
mod materials;
#[cfg(feature = "render")]
mod pixels;
mod playing;
mod stage;
