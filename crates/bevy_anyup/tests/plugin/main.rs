//! The plugin as a game meets it, with no renderer.

mod drawing;
mod editing;
mod game;
mod ground;
mod playing;
mod presses;
mod rivals;
mod rollback;
mod triggers;
