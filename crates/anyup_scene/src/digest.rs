//! Hashes that are the same on every platform.

use std::hash::Hasher;
use std::io;

use anyup::glam::Vec3;
use serde::Serialize;
use twox_hash::XxHash64;

#[derive(Default)]
pub(crate) struct Digest(XxHash64);

impl Digest {
    /// Floats are written so that they round-trip, so every bit of them counts.
    pub(crate) fn add(&mut self, value: &impl Serialize) {
        // Only a map with keys that are not text can fail, and no state holds one.
        _ = serde_json::to_writer(self, value);
    }

    /// The same, but quick enough for every vertex and every blade.
    pub(crate) fn add_vectors(&mut self, vectors: impl IntoIterator<Item = Vec3>) {
        for vector in vectors {
            self.0.write(vector.to_array().map(f32::to_le_bytes).as_flattened());
        }
    }

    pub(crate) fn finish(self) -> u64 {
        self.0.finish()
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
