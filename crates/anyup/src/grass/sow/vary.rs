//! What makes one blade unlike the next: spread of height, lean, tussocks and gravity.

use glam::{IVec3, Vec3};

use crate::frame::direction::{angle, flatten};
use crate::grass::dice::Dice;
use crate::grass::{GrassConfig, Sprout};

/// How far blades splay at a full tussock's rim, as the tangent of the angle.
const SPLAY: f32 = 0.7;
/// By what share a full tussock's rim is lower than its middle.
const DOME: f32 = 0.6;
/// By what share one full tussock may be taller or shorter than another.
const VIGOUR: f32 = 0.45;
/// Gravity turns a blade by at most this many degrees from the normal, so that it stays over the
/// ground.
const STEEPEST: f32 = 80.0;

/// The settings that vary blades.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variety {
    config: GrassConfig,
    /// The tangent of the largest lean.
    lean: f32,
}

impl Variety {
    pub(super) fn new(config: &GrassConfig) -> Self {
        Self { config: *config, lean: libm::tanf(config.lean.to_radians()) }
    }

    /// Whether any blade differs from the next.
    pub(super) fn varies(&self) -> bool {
        self.config.height_spread + self.config.lean + self.config.clumping > 0.0
    }

    /// The length of the longest blade that it gives for a height of 1, in metres.
    pub(super) fn tallest(&self) -> f32 {
        let GrassConfig { height, height_spread, clumping, .. } = self.config;
        height * (1.0 + height_spread) * (1.0 + clumping * (VIGOUR + 0.4 * DOME))
    }

    /// The blade that grows from `plain`, which stands along the normal. `sky` is gravity's up.
    pub(super) fn sprout(&self, plain: Sprout, sky: Option<Vec3>, dice: &mut Dice) -> Sprout {
        let (config, normal) = (&self.config, plain.up);
        let mut height =
            config.height * plain.height * (1.0 + config.height_spread * dice.signed());
        let stem = sky.map_or(normal, |sky| stand_up(normal, sky, config.upright));
        let mut up = stem;
        if config.lean > 0.0 {
            up += in_disc(stem, dice) * self.lean;
        }
        if config.clumping > 0.0 {
            let tussock = Tussock::nearest(plain.root / config.clump_size, config.seed);
            let outward = flatten(tussock.offset, normal).clamp_length_max(1.0);
            let shape = VIGOUR * tussock.vigour + DOME * (0.4 - outward.length());
            height *= 1.0 + config.clumping * shape;
            up += outward * (config.clumping * SPLAY);
        }
        // A blade that gravity has laid low must not lean on into the ground.
        up += normal * (0.5 * stem.dot(normal) - up.dot(normal)).max(0.0);
        Sprout::new(plain.root, up.normalize_or(normal), height)
    }
}

/// `normal`, turned a `share` of the way toward `sky`. Under an overhang, where that would be into
/// the ground, the turn dwindles until blades on a ceiling hang straight down.
fn stand_up(normal: Vec3, sky: Vec3, share: f32) -> Vec3 {
    let degrees = angle(normal, sky).to_degrees();
    let turn = degrees.min(STEEPEST * (180.0 - degrees) / (180.0 - STEEPEST)) * share;
    let (sin, cos) = libm::sincosf(turn.to_radians());
    normal * cos + flatten(sky, normal).normalize_or_zero() * sin
}

/// A point of the unit disc that is square to the unit `normal`.
fn in_disc(normal: Vec3, dice: &mut Dice) -> Vec3 {
    let (first, second) = normal.any_orthonormal_pair();
    loop {
        let (x, y) = (dice.signed(), dice.signed());
        if x * x + y * y <= 1.0 {
            return first * x + second * y;
        }
    }
}

/// Each cell of a grid in space holds one tussock, so they need no map of the surface.
struct Tussock {
    /// From its middle to the blade, in cells.
    offset: Vec3,
    /// From -1 to 1.
    vigour: f32,
}

impl Tussock {
    fn nearest(point: Vec3, seed: u32) -> Self {
        let corner = point.as_ivec3().wrapping_sub(IVec3::from(point.cmplt(Vec3::ZERO)));
        let within = point - corner.as_vec3();
        let mut nearest = Self { offset: Vec3::splat(2.0), vigour: 0.0 };
        for bits in 0..8 {
            let step = IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
            let [x, y, z] = corner.wrapping_add(step).to_array().map(|it| it as u64);
            let word =
                Dice::new((x << 42) ^ (y << 21) ^ z ^ u64::from(seed).rotate_right(7)).word();
            let signed = |part: u32| f32::from((word >> (16 * part)) as i16) / 32_768.0;
            let offset = within - step.as_vec3() - Vec3::new(signed(0), signed(1), signed(2)) * 0.4;
            if offset.length_squared() < nearest.offset.length_squared() {
                nearest = Self { offset, vigour: signed(3) };
            }
        }
        nearest
    }
}
