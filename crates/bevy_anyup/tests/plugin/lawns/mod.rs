//! Grass through the plugin, on the underside of a planet.

// The library has no test target of its own, so its unit tests run here.
#[cfg(feature = "render")]
#[path = "../../../src/grass/draw/horizon.rs"]
mod horizon;
#[cfg(feature = "render")]
mod materials;
#[cfg(feature = "render")]
mod pixels;
mod playing;
mod stage;
