//! A blade at rest, as a tick reads it from a chunk.

use glam::Vec3;

use super::lanes::{HALF, Lanes, Scalar, Tangent2, Vector, halves, round};

/// 1 in a frame's 16-bit fixed point. It is even, which frees the lowest bit.
const FRAME_FULL: f32 = 32_766.0;

/// What never changes about the blade in each lane.
#[derive(Clone, Copy)]
pub(super) struct BladeLanes<L: Lanes> {
    pub(super) root: Vector<L>,
    pub(super) frame: BladeFrame<L>,
    /// In metres, uncut.
    pub(super) height: L::Float,
}

/// A blade's direction at rest, stored as the Householder reflection that maps it to the Z axis.
///
/// The same reflection takes the plane square to the blade to the XY plane, so one word gives a whole
/// frame, with no square root and no direction in which it fails.
#[derive(Clone, Copy)]
pub(super) struct BladeFrame<L: Lanes> {
    /// The mirror's normal, scaled so that its z is 1 or -1.
    mirror: Vector<L>,
    /// 2 over the squared length of `mirror`.
    scale: L::Float,
}

impl<L: Lanes> BladeFrame<L> {
    /// The frames of `words`, to a hundredth of a degree, which is near enough to push them.
    #[inline(always)]
    pub(super) fn load(lanes: L, words: &[i32]) -> Self {
        let ([x, y], unit) = (lanes.load_halves(words), lanes.splat(1.0 / (FRAME_FULL * HALF)));
        Self::new(lanes, Vector { x: x * unit, y: y * unit, z: lanes.load_sign(words) })
    }

    #[inline(always)]
    fn new(lanes: L, mirror: Vector<L>) -> Self {
        let squared = lanes.splat(1.0) + mirror.x * mirror.x + mirror.y * mirror.y;
        Self { mirror, scale: lanes.splat(2.0) / squared }
    }

    /// The part of `vector` that is square to the blade.
    #[inline(always)]
    pub(super) fn across(self, vector: Vector<L>) -> Tangent2<L> {
        let depth = self.mirror.dot(vector) * self.scale;
        Tangent2([vector.x - self.mirror.x * depth, vector.y - self.mirror.y * depth])
    }

    /// The part of `vector` that is along the blade.
    #[inline(always)]
    pub(super) fn along(self, vector: Vector<L>) -> L::Float {
        self.mirror.dot(vector) * self.scale - self.mirror.z * vector.z
    }
}

impl BladeFrame<Scalar> {
    /// The word that stands for the unit direction `up`.
    #[inline(always)]
    pub(super) fn word(up: Vec3) -> i32 {
        let mirror = up * (FRAME_FULL / (1.0 + up.z.abs()));
        let (x, y) = (2 * round(0.5 * mirror.x), round(mirror.y));
        ((x + i32::from(up.z < 0.0)) & 0xffff) | (y << 16)
    }

    /// The frame that `word` stands for.
    #[inline(always)]
    pub(super) fn exact(word: i32) -> Self {
        let ([x, y], unit) = (halves(word & !1), 1.0 / FRAME_FULL);
        Self::new(Scalar, Vector { x: x * unit, y: y * unit, z: Scalar.load_sign(&[word]) })
    }

    #[inline(always)]
    pub(super) fn up(self) -> Vec3 {
        Vec3::from(self.mirror) * self.scale - Vec3::Z * self.mirror.z
    }

    /// `tilt` in the lawn's frame.
    #[inline(always)]
    pub(super) fn unfold(self, tilt: Tangent2<Scalar>) -> Vec3 {
        let (mirror, flat) = (Vec3::from(self.mirror), Vec3::new(tilt.0[0], tilt.0[1], 0.0));
        flat - mirror * (mirror.dot(flat) * self.scale)
    }
}
