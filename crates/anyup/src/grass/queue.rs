//! Chunks that wait to be pressed.
//!
//! Much of a tick would go in waiting for memory. So chunks are pressed some time after they are
//! found, while the next part of the tree is fetched.

use super::chunk::Chunk;
use super::press::{Job, Press};
use super::push_tilts::PushTilts;
use super::zone::Parts;

pub(super) struct Queue<'a, 'b> {
    press: &'b Press<'b>,
    /// Each chunk, with the end of its part of `sources`.
    chunks: [Option<(&'a mut Chunk, usize)>; Queue::MOST],
    len: usize,
    sources: &'b mut Vec<u32>,
    tilts: PushTilts,
    checksum: u64,
}

impl<'a, 'b> Queue<'a, 'b> {
    /// It holds the chunks of one branch, and the last of the branch before.
    pub(super) const MOST: usize = Parts::MOST + 1;

    /// An empty one, which keeps its lists in the empty `sources`.
    pub(super) fn new(press: &'b Press, sources: &'b mut Vec<u32>) -> Self {
        Self {
            press,
            chunks: [const { None }; Queue::MOST],
            len: 0,
            sources,
            tilts: PushTilts::NONE,
            checksum: 0,
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, chunk: &'a mut Chunk, sources: impl Iterator<Item = u32>) {
        if self.len == Self::MOST {
            self.advance();
        }
        sources.for_each(|source| self.sources.push(source));
        self.chunks[self.len] = Some((chunk, self.sources.len()));
        self.len += 1;
    }

    /// Presses all but the last, whose successor is not known yet and so cannot be fetched.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        if self.len > 1 {
            self.press_first(self.len - 1);
        }
    }

    /// Presses them all. Returns a checksum of all the trampling that it has done.
    pub(super) fn finish(&mut self) -> u64 {
        self.press_first(self.len);
        self.checksum
    }

    #[inline(never)]
    fn press_first(&mut self, count: usize) {
        let mut start = 0;
        for place in 0..count {
            let Some((chunk, end)) = self.chunks[place].take() else { break };
            let next = self.chunks.get(place + 1).and_then(|it| it.as_ref()).map(|it| &*it.0);
            let sources = &self.sources[std::mem::replace(&mut start, end)..end];
            let mut job = Job { chunk, sources, next, tilts: &mut self.tilts };
            self.checksum = self.checksum.wrapping_add(self.press.run(&mut job));
        }
        self.sources.drain(..start);
        let last = self.chunks.get_mut(count).and_then(Option::take);
        self.chunks[0] = last.map(|(chunk, end)| (chunk, end - start));
        self.len -= count;
    }
}
