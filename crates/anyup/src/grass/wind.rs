//! The steady wind. It is only drawn, so this is the reference for shaders.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::frame::direction::flatten;

/// The wind over a lawn, at one moment. No query feels it.
///
/// Its waves travel through space and are laid flat on the ground, so they need no map of the
/// surface and have no seam. Any wind round a ball is calm somewhere: this one is calm in the two
/// small spots that face straight into it and away from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    direction: Vec3,
    travel: f32,
}

impl Wind {
    /// The waves repeat after this many metres, so a renderer's count of them can wrap round.
    pub const PERIOD: f64 = 1000.0;

    /// A wind along `direction`, in the lawn's frame, that has blown `travel` metres so far.
    pub fn new(direction: Vec3, travel: f64) -> Self {
        Self { direction: direction.normalize_or_zero(), travel: (travel % Self::PERIOD) as f32 }
    }

    /// Which way and how hard it blows on a blade at `root` that stands along the unit `up`. The
    /// result is square to `up`, and at most 1 long.
    pub fn at(self, root: Vec3, up: Vec3) -> Vec3 {
        let along = root.dot(self.direction) - self.travel;
        let wave = |length: f32| libm::sinf(along * (TAU / length));
        let swell = 0.5 + 0.32 * wave(12.5) + 0.18 * wave(5.0);
        let flat = flatten(self.direction, up);
        flat * ((0.1 + 0.9 * swell * swell) / (flat.length_squared() + 0.02).sqrt())
    }
}
