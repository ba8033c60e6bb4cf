//! The plugin as a game meets it. Only the ignored tests of `lawns` draw.

mod agents;
#[cfg(feature = "render")]
mod animation;
mod cameras;
mod churn;
mod contacts;
mod drawing;
mod editing;
mod game;
#[cfg(feature = "render")]
mod gizmos;
mod gravity;
mod ground;
#[cfg(feature = "scene")]
mod laid_tracks;
mod lawns;
#[cfg(feature = "scene")]
mod level_meaning;
#[cfg(feature = "scene")]
mod level_movers;
#[cfg(feature = "scene")]
mod levels;
#[cfg(feature = "render")]
mod manual;
mod moves;
#[cfg(feature = "scene")]
mod parity;
mod playing;
mod presses;
#[cfg(feature = "scene")]
mod released;
#[cfg(feature = "scene")]
mod replays;
mod rivals;
mod rollback;
mod saving;
#[cfg(feature = "scene")]
mod scenes;
mod streaming;
mod triggers;
