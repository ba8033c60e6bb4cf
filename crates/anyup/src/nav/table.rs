//! A quick hash map for small integer keys, and fingerprints that are the same on every platform.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::Vec3;

use crate::config::{Config, Value};
use crate::frame::Pose;
use crate::geometry::Aabb;
use crate::random::GOLDEN;

/// No result may depend on the order of its entries.
pub(super) type Table<K, V> = HashMap<K, V, BuildHasherDefault<Fingerprint>>;

/// A multiplicative hash. The values are our own, so it need not stand up to chosen ones.
/// Saves hold fingerprints, so its formula must not change.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    #[inline]
    pub(super) fn word(self, word: impl Into<u64>) -> Self {
        Self((self.0 ^ word.into()).wrapping_add(1).wrapping_mul(GOLDEN).rotate_left(26))
    }

    #[inline]
    pub(super) fn number(self, number: f32) -> Self {
        self.word(number.to_bits())
    }

    #[inline]
    pub(super) fn vector(self, vector: Vec3) -> Self {
        vector.to_array().into_iter().fold(self, Self::number)
    }

    pub(super) fn bounds(self, bounds: Aabb) -> Self {
        self.vector(bounds.min).vector(bounds.max)
    }

    pub(super) fn pose(self, pose: Pose) -> Self {
        pose.rotation.to_array().into_iter().fold(self.vector(pose.position), Self::number)
    }

    /// Adds the settings that differ from their defaults, so that a new setting changes no saved
    /// fingerprint. It is slow, so keep it out of a usual tick.
    pub(super) fn settings(self, settings: &impl Config) -> Self {
        settings.changes().fold(self, |mut print, (name, value)| {
            print.write(name.as_bytes());
            match value {
                Value::Unset => print,
                Value::Bool(yes) => print.word(yes),
                Value::Number(number) => print.word(number.to_bits()),
                Value::Vector(vector) => print.vector(vector),
                Value::Word(word) => word.bytes().fold(print, Self::word),
            }
        })
    }
}

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(4) {
            self.write_u32(chunk.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        *self = self.word(word);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        *self = self.word(word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
