//! What makes one blade unlike the next: spread of height, lean, tussocks and gravity.

use glam::Vec3;

use crate::frame::direction::{angle, flatten};
use crate::geometry::with_best_simd;
use crate::grass::GrassConfig;
use crate::grass::batch::{BLADES, BladeBatch, Points, Row};
use crate::grass::lanes::round;
use crate::random::Rng;

/// How far blades splay at a full tussock's rim, as the tangent of the angle.
const SPLAY: f32 = 0.7;
/// By what share a full tussock's rim is lower than its middle.
const DOME: f32 = 0.6;
/// By what share one full tussock may be taller or shorter than another.
const VIGOUR: f32 = 0.45;
/// Gravity turns a blade by at most this many degrees from the normal, so that it stays over the
/// ground.
const STEEPEST: f32 = 80.0;
/// What a step along each axis adds to the name of a point of the tussocks' grid.
const STRIDES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];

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

    /// The length of the longest blade that it gives for a height of 1, in metres.
    pub(super) fn tallest(&self) -> f32 {
        let GrassConfig { height, height_spread, clumping, .. } = self.config;
        height * (1.0 + height_spread) * (1.0 + clumping * (VIGOUR + 0.4 * DOME))
    }

    /// Varies the first `lanes` blades of `batch`, which are numbered from `first`, and stand along
    /// the normal with a height of about 1. `stems` are their directions, if gravity turns them.
    pub(super) fn apply(
        &self,
        batch: &mut BladeBatch,
        stems: Option<&Points>,
        first: u64,
        lanes: usize,
        tallest: f32,
    ) {
        let GrassConfig { height, height_spread, lean, clumping, clump_size, seed, .. } =
            self.config;
        let (salt, lanes) = (Rng::for_item(first, seed).next_u64() as u32, lanes.min(BLADES));
        with_best_simd(
            #[inline(always)]
            || {
                let is_plain = height_spread + lean + clumping == 0.0 && stems.is_none();
                if is_plain {
                    for own in &mut batch.heights {
                        *own = at_most(*own * height, tallest);
                    }
                    return;
                }
                let mut tussocks = Tussocks { offsets: Points::ZERO, vigours: [0.0; BLADES] };
                if clumping > 0.0 {
                    tussocks.find(
                        &batch.roots,
                        clump_size.recip(),
                        seed,
                        lanes.next_multiple_of(8),
                    );
                }
                let stems = *stems.unwrap_or(&batch.ups);
                for lane in 0..lanes {
                    let (normal, stem) = (batch.ups.get(lane), stems.get(lane));
                    let random = hash32(salt.wrapping_add((lane as u32).wrapping_mul(0x9e37_79b9)));
                    let outward = flatten(tussocks.offsets.get(lane), normal);
                    let out = at_most(outward.length(), 1.0);
                    let splay = outward * (clumping * SPLAY * out / (outward.length() + 1e-9));
                    let up = stem + in_disc(stem, hash32(random)) * self.lean + splay;
                    // A blade that gravity has laid low must not lean on into the ground.
                    let up = up - normal * at_most(up.dot(normal) - 0.5 * stem.dot(normal), 0.0);
                    let shape = VIGOUR * tussocks.vigours[lane] + DOME * (0.4 - out);
                    let scale =
                        (1.0 + height_spread * signed(random, 0, 16)) * (1.0 + clumping * shape);
                    batch.ups.set(lane, up / up.length());
                    batch.heights[lane] = at_most(batch.heights[lane] * height * scale, tallest);
                }
            },
        );
    }
}

/// Unlike `min`, this is one SIMD instruction.
#[inline(always)]
fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

/// A hash of 32 bits, which unlike one of 64 runs with SIMD.
#[inline(always)]
fn hash32(word: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x7feb_352d);
    let word = (word ^ word >> 15).wrapping_mul(0x846c_a68b);
    word ^ word >> 16
}

/// A number from -1 to 1, from so many `bits` of `word` after the highest that are `skipped`.
#[inline(always)]
fn signed(word: u32, skipped: u32, bits: u32) -> f32 {
    ((word << skipped).cast_signed() >> (32 - bits)) as f32 * (2.0 / (1 << bits) as f32)
}

/// `normal`, turned a `share` of the way toward `gravity_up`. Under an overhang, where that would
/// be into the ground, the turn dwindles until blades on a ceiling hang straight down.
pub(super) fn stand_up(normal: Vec3, gravity_up: Vec3, share: f32) -> Vec3 {
    let degrees = angle(normal, gravity_up).to_degrees();
    let turn = degrees.min(STEEPEST * (180.0 - degrees) / (180.0 - STEEPEST)) * share;
    let (sin, cos) = libm::sincosf(turn.to_radians());
    normal * cos + flatten(gravity_up, normal).normalize_or_zero() * sin
}

/// A point of the unit disc that is square to the unit `normal`: one of a square, pulled in.
#[inline(always)]
fn in_disc(normal: Vec3, random: u32) -> Vec3 {
    let ((first, second), x, y) =
        (normal.any_orthonormal_pair(), signed(random, 0, 16), signed(random, 16, 16));
    first * (x * (1.0 - 0.5 * y * y).sqrt()) + second * (y * (1.0 - 0.5 * x * x).sqrt())
}

/// The nearest tussock of each blade. Each point of a grid in space has one near it, so they need
/// no map of the surface.
struct Tussocks {
    /// From its middle to the blade, in cells.
    offsets: Points,
    /// From -1 to 1.
    vigours: Row,
}

impl Tussocks {
    /// Finds them for the first `lanes` of `roots`, with `scale` cells to the metre.
    #[inline(always)]
    fn find(&mut self, roots: &Points, scale: f32, seed: u32, lanes: usize) {
        let (mut names, mut within) = ([hash32(seed); BLADES], Points::ZERO);
        for (axis, stride) in STRIDES.into_iter().enumerate() {
            for (lane, name) in names.iter_mut().enumerate().take(lanes) {
                let place = roots.0[axis][lane] * scale;
                let corner = round(place - 0.5);
                within.0[axis][lane] = place - corner as f32;
                *name = name.wrapping_add(corner.cast_unsigned().wrapping_mul(stride));
            }
        }
        for (lane, &name) in names.iter().enumerate().take(lanes) {
            let within = within.get(lane);
            let nearest = Tussock::of_face(name, within, 0).or(Tussock::of_face(name, within, 1));
            self.offsets.set(lane, nearest.offset);
            self.vigours[lane] = signed(nearest.random, 24, 8);
        }
    }
}

/// One tussock, as a blade lies to it.
#[derive(Clone, Copy)]
struct Tussock {
    offset: Vec3,
    squared: f32,
    random: u32,
}

impl Tussock {
    /// That of one corner of the grid cell of this `name`, for a blade at a place `within` that.
    #[inline(always)]
    fn new(name: u32, within: Vec3, [x, y, z]: [u32; 3]) -> Self {
        let stride = (x * STRIDES[0]).wrapping_add(y * STRIDES[1]).wrapping_add(z * STRIDES[2]);
        let random = hash32(name.wrapping_add(stride));
        let stray = Vec3::new(signed(random, 0, 8), signed(random, 8, 8), signed(random, 16, 8));
        let offset = within - Vec3::new(x as f32, y as f32, z as f32) - stray * 0.4;
        Self { offset, squared: offset.length_squared(), random }
    }

    /// The nearest of the four corners that have this `z`. A loop here would not run with SIMD.
    #[inline(always)]
    fn of_face(name: u32, within: Vec3, z: u32) -> Self {
        let low = Self::new(name, within, [0, 0, z]).or(Self::new(name, within, [1, 0, z]));
        low.or(Self::new(name, within, [0, 1, z])).or(Self::new(name, within, [1, 1, z]))
    }

    /// The nearer of the two, with no branch.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let is_nearer = other.squared < self.squared;
        let pick = |own: f32, other: f32| if is_nearer { other } else { own };
        let (a, b) = (self.offset, other.offset);
        Self {
            offset: Vec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)),
            squared: pick(self.squared, other.squared),
            random: if is_nearer { other.random } else { self.random },
        }
    }
}
