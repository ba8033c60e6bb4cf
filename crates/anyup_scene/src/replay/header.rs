//! What a recording's file says before its ticks.

use serde::{Deserialize, Serialize};

use super::fingerprint;
use crate::scene::Scene;

pub(super) const FORMAT: &str = "anyup recording";
pub(super) const VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) format: String,
    pub(super) version: u32,
    /// The version of anyup that made it.
    pub(super) anyup: String,
    pub(super) scene: String,
    /// Fingerprints are in hexadecimal, because many readers of JSON round a large number.
    pub(super) level: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) details: Option<String>,
    pub(super) hz: f64,
    /// The names of the scene's movers, in its order.
    #[serde(default)]
    pub(super) movers: Vec<String>,
}

impl Header {
    pub(super) fn of(scene: &Scene) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            anyup: env!("CARGO_PKG_VERSION").into(),
            scene: scene.source.to_string_lossy().into(),
            level: fingerprint::level(scene),
            details: Some(fingerprint::details(scene)),
            hz: scene.hz,
            movers: scene.movers.iter().map(|mover| mover.name.clone()).collect(),
        }
    }
}
