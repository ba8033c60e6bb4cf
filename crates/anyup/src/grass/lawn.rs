//! All the blades on one body.

use std::fmt;
use std::sync::Arc;

use super::chunk::{BLADES, Chunk, FULL};
use super::cut::Stubble;
use super::index::Index;
use super::lanes::{Flat, Lanes, Scalar};
use super::press::Contact;
use super::push::Push;
use super::recovery::{BEATS_PER_SECOND, Clock, blend, recovery};
use super::ring::Ring;
use super::{Blade, GrassConfig};
use crate::config::{Config, ConfigError};
use crate::frame::Pose;

/// Room for this many contacts is set aside when sowing, which is enough for hundreds of walkers.
const USUAL_CONTACTS: usize = 8192;

/// All the blades on one body. They live in its frame, and so move with it for nothing.
#[derive(Clone)]
pub struct Lawn {
    pub(super) config: GrassConfig,
    pub(super) pose: Pose,
    pub(super) clock: Clock,
    /// The length of the last tick, in seconds.
    pub(super) dt: f32,
    pub(super) simd: bool,

    /// The number of blades. Only the last chunk may have fewer than all its lanes in use.
    pub(super) len: usize,
    /// The length of the longest blade, in metres.
    pub(super) tallest: f32,
    pub(super) chunks: Vec<Chunk>,
    pub(super) index: Index,
    /// For each chunk, the beat at which it was last pressed.
    pub(super) pressed: Vec<i64>,
    /// For each chunk, the `revision` at which it last changed.
    pub(super) revisions: Vec<u64>,
    /// Counts steps, cuts and restores. Unlike the clock, it never goes back.
    pub(super) revision: u64,
    /// The chunks that are cut, in order. Snapshots share it until it changes.
    pub(super) stubble: Arc<Vec<Stubble>>,

    pub(super) pushes: Vec<Push>,
    pub(super) rings: Vec<Ring>,
    /// Like `contacts`, for whole runs of chunks.
    pub(super) approaches: Vec<Contact>,
    pub(super) contacts: Vec<Contact>,
}

impl Lawn {
    /// The most blades that one lawn may have. They take 0.9 GB, and twice that while being sown.
    pub const MAX_BLADES: usize = 30_000_000;

    pub(super) fn new(
        chunks: Vec<Chunk>,
        len: usize,
        tallest: f32,
        pose: Pose,
        config: GrassConfig,
    ) -> Self {
        Self {
            config,
            pose,
            clock: Clock::default(),
            dt: 0.0,
            simd: true,
            len,
            tallest,
            index: Index::new(&chunks),
            pressed: vec![0; chunks.len()],
            revisions: vec![1; chunks.len()],
            revision: 1,
            stubble: Arc::default(),
            pushes: Vec::new(),
            rings: Vec::new(),
            approaches: Vec::with_capacity((USUAL_CONTACTS / 4).min(chunks.len() + 16)),
            contacts: Vec::with_capacity(USUAL_CONTACTS.min(4 * chunks.len())),
            chunks,
        }
    }

    /// The number of blades.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no blade.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The settings in force.
    pub fn config(&self) -> &GrassConfig {
        &self.config
    }

    /// Changes how the blades bend, recover and regrow. The settings from `density` to
    /// `max_slope` say where and how they grow, and take a new sowing.
    pub fn set_config(&mut self, config: &GrassConfig) -> Result<(), ConfigError> {
        config.validate()?;
        self.config = *config;
        Ok(())
    }

    /// Where its body is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Moves its body between ticks. A pose that is not finite is ignored.
    pub fn set_pose(&mut self, pose: Pose) {
        if pose.position.is_finite() && pose.rotation.is_finite() {
            self.pose = pose;
        }
    }

    /// Turns SIMD off, or on again. The scalar reference is slower, and gives the same bits.
    #[doc(hidden)]
    pub fn set_simd(&mut self, simd: bool) {
        self.simd = simd;
    }

    /// Every blade, in an order that never changes.
    pub fn blades(&self) -> impl ExactSizeIterator<Item = Blade> {
        (0..self.len).map(|index| self.local_blade(index).placed(self.pose))
    }

    /// The blade at this place in [`blades`](Self::blades).
    pub fn blade(&self, index: usize) -> Option<Blade> {
        (index < self.len).then(|| self.local_blade(index).placed(self.pose))
    }

    /// The numbers of the blades in a chunk.
    pub(super) fn blades_of(&self, chunk: usize) -> std::ops::Range<usize> {
        chunk * BLADES..self.len.min((chunk + 1) * BLADES)
    }

    pub(super) fn local_blade(&self, index: usize) -> Blade {
        let (chunk, lane) = (index / BLADES, index % BLADES);
        let stalk = self.chunks[chunk].stalk(Scalar, lane, self.tallest);
        Blade {
            root: stalk.root.into(),
            up: stalk.stance.up(),
            direction: stalk.stance.tilted(self.tilt(chunk, lane)),
            height: stalk.height * self.grown(chunk, lane),
            full_height: stalk.height,
        }
    }

    fn tilt(&self, index: usize, lane: usize) -> Flat<Scalar> {
        let chunk = &self.chunks[index];
        let waited = self.clock.beat().saturating_sub(self.pressed[index]);
        let [_, age] = Scalar.load_halves(&chunk.heights_and_ages[lane..]);
        let seconds = (age + waited as f32).max(0.0) / BEATS_PER_SECOND;
        let trampled = Flat(Scalar.load_halves(&chunk.trampled[lane..]));
        let held = match waited {
            0 => Flat(Scalar.load_halves(&chunk.held[lane..])),
            _ => Flat::zero(Scalar),
        };
        if held.length_squared() + trampled.length_squared() == 0.0 {
            return held;
        }
        let tilt = blend(held, trampled.times(recovery(&self.config, seconds)));
        tilt.times(libm::sinf(self.config.max_tilt.to_radians()) / (FULL + 1.0))
    }
}

impl fmt::Debug for Lawn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lawn = formatter.debug_struct("Lawn");
        lawn.field("len", &self.len).field("pose", &self.pose).field("config", &self.config);
        lawn.finish_non_exhaustive()
    }
}
