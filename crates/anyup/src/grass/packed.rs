//! A lawn as a renderer wants it: raw words, and which of them changed.

use super::Lawn;
use super::chunk::{BLADES, Chunk};
use crate::geometry::Aabb;

/// A lawn's own storage, for a renderer that unpacks blades in its vertex shader. To draw a few
/// blades, [`Lawn::blades`] is simpler.
///
/// Blades lie in chunks of 64 neighbours, in no order within a chunk, so the first few of each are
/// an even sample. Each aligned run of 2, 4, 8... chunks is a compact patch. A chunk changes only
/// while it is pressed or cut; recovery and regrowth follow from the time.
///
/// | words | for each blade, with the signed low half first |
/// |---|---|
/// | 0, 64, 128 | the x, y and z of its root in the body's frame, as `f32` |
/// | 192 | its direction at rest |
/// | 256 | its share of [`tallest`](Self::tallest); the age of its trampling, in beats |
/// | 320 | its trampling |
/// | 384 | the push that holds it, which counts only if the chunk was pressed at this beat |
/// | 448 | the share of its length that the last cut left, as `u16`, two blades to a word |
/// | 480, 481 | for the chunk: the beats at which it was last pressed and cut |
///
/// `blade.wgsl` in `bevy_anyup` is a complete reader of this layout.
#[derive(Clone, Copy, Debug)]
pub struct PackedLawn<'a>(&'a Lawn);

impl Lawn {
    /// Its storage, for a renderer.
    pub fn packed(&self) -> PackedLawn<'_> {
        PackedLawn(self)
    }
}

impl PackedLawn<'_> {
    /// Goes up whenever the layout changes.
    pub const VERSION: u32 = 1;
    /// The blades in a chunk. The last one is filled up with blades of no height. It may change
    /// with the [`VERSION`](Self::VERSION).
    pub const CHUNK_BLADES: usize = BLADES;
    /// The words in a chunk.
    pub const CHUNK_WORDS: usize = 7 * BLADES + BLADES / 2 + 2;

    /// The number of chunks.
    pub fn chunks(self) -> usize {
        self.0.chunks.len()
    }

    /// The length of the longest blade, in metres.
    pub fn tallest(self) -> f32 {
        self.0.tallest
    }

    /// The lawn's time, in beats of 1/1024 s. It wraps round.
    pub fn beat(self) -> u32 {
        self.0.clock.beat() as u32
    }

    /// A box that holds the roots of a chunk, in the body's frame; empty if there is no such chunk.
    pub fn bounds(self, chunk: usize) -> Aabb {
        self.0.chunks.get(chunk).map_or(Aabb::EMPTY, Chunk::bounds)
    }

    /// A mark to give to [`changed_since`](Self::changed_since) later.
    pub fn revision(self) -> u64 {
        self.0.revision
    }

    /// The chunks that changed after `revision`, in order. Since 0, all did.
    pub fn changed_since(self, revision: u64) -> impl Iterator<Item = usize> {
        let changed = move |(chunk, &last)| (last > revision).then_some(chunk);
        self.0.revisions.iter().enumerate().filter_map(changed)
    }

    /// Adds the words of a chunk to `words`, or nothing if there is no such chunk.
    pub fn write(self, index: usize, words: &mut Vec<u32>) {
        let Some(chunk) = self.0.chunks.get(index) else {
            return;
        };
        words.extend(chunk.roots.as_flattened().iter().map(|part| part.to_bits()));
        for field in [&chunk.stances, &chunk.heights_and_ages, &chunk.trampled, &chunk.held] {
            words.extend(field.iter().map(|word| word.cast_unsigned()));
        }
        let stubble = self.0.stubble_of(index);
        let shares = stubble.map_or([[u16::MAX; 2]; BLADES / 2], |stubble| stubble.shares);
        words.extend(shares.map(|[low, high]| u32::from(low) | u32::from(high) << 16));
        words.extend(
            [self.0.pressed[index], stubble.map_or(0, |it| it.beat)].map(|beat| beat as u32),
        );
    }
}
