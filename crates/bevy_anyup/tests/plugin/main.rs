//! The plugin as a game meets it, with no renderer.

mod drawing;
mod editing;
mod game;
#[cfg(feature = "render")]
mod gizmos;
mod ground;
#[cfg(feature = "scene")]
mod levels;
mod playing;
mod presses;
#[cfg(feature = "scene")]
mod replays;
mod rivals;
mod rollback;
#[cfg(feature = "scene")]
mod scenes;
mod triggers;
