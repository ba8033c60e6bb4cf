//! What decides where a walker can go. Walkers with one profile share a graph.

use std::hash::Hasher;

use glam::Vec3;

use super::Lattice;
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::nav::table::Fingerprint;
use crate::walker::WalkerConfig;

/// The spacing of samples, in radii of the walker.
const SPACING: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct AgentProfile {
    /// Its `ring` is in the graph's space.
    pub(in crate::nav) config: WalkerConfig,
    /// How far the plane of its ring is from the origin, along its normal.
    ring_offset: f32,
    /// Whether it keeps off ground that the game has marked.
    pub(in crate::nav) is_wary: bool,
}

impl AgentProfile {
    /// What a saved ledger knows it by.
    pub(in crate::nav) fn fingerprint(&self) -> u64 {
        let settings = Fingerprint::default().settings(&self.config);
        settings.number(self.ring_offset).word(self.is_wary).finish()
    }

    /// The profile of an agent at `feet` in a graph that lies at `space`. It leaves out what makes
    /// no difference, so that more walkers share a graph.
    pub(in crate::nav) fn of_agent(config: &WalkerConfig, feet: Vec3, space: Pose) -> Self {
        /// Keeps the top two bits of the mantissa: a speed is rounded down by less than a fifth.
        const COARSE: u32 = !0 << 21;
        /// A ring's normal is rounded to this many parts, and its offset to half a radius.
        const PARTS: f32 = 16_384.0;
        let normal = config.ring.map(|ring| space.local_vector(ring.normalize_or_zero()));
        let ring = normal.map(|normal| ((normal * PARTS).round() + 0.0).normalize_or(Vec3::Z));
        let (offset, step) = (ring.map_or(0.0, |ring| ring.dot(feet)), 0.5 * config.radius);
        let usual = WalkerConfig::default();
        let config = WalkerConfig {
            speed: f32::from_bits(config.speed.to_bits() & COARSE),
            ring,
            turn_rate: usual.turn_rate,
            solid: usual.solid,
            mass: usual.mass,
            grass_reach: usual.grass_reach,
            ..*config
        };
        // Adding zero turns -0 into 0, which is equal to it but prints otherwise.
        Self { config, ring_offset: (offset / step).round() * step + 0.0, is_wary: true }
    }

    /// The profile of a player, who may go anywhere. Its ring is not heeded.
    pub(in crate::nav) fn of_player(config: &WalkerConfig) -> Self {
        Self { config: config.with_ring(None), ring_offset: 0.0, is_wary: false }
    }

    pub(in crate::nav) fn lattice(&self) -> Lattice {
        Lattice { spacing: SPACING * self.config.radius }
    }

    /// The nearest point of its ring's plane, if it has one.
    #[inline]
    pub(in crate::nav) fn confined(&self, point: Vec3) -> Vec3 {
        self.config.ring.map_or(point, |ring| flatten(point, ring) + ring * self.ring_offset)
    }

    /// The unit `direction`, turned into its ring's plane if it has one.
    #[inline]
    pub(in crate::nav) fn turned_in(&self, direction: Vec3) -> Vec3 {
        self.config.ring.map_or(direction, |ring| flatten(direction, ring).normalize_or_zero())
    }
}
