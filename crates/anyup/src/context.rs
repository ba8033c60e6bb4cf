//! What a step is given: the world around the mover, and room to work in.

use crate::gravity::Gravity;
use crate::surface::{Nearby, Shortlist, Surface, TriangleCache};

/// The world as a mover sees it during one tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Context<'a> {
    /// What can be touched, with every body already at its pose for the end of this tick.
    pub surface: &'a dyn Surface,
    /// Which way things fall.
    pub gravity: &'a dyn Gravity,
    /// The length of the tick, in seconds.
    pub dt: f32,
}

impl<'a> Context<'a> {
    /// A tick of `dt` seconds in this world.
    pub fn new(surface: &'a dyn Surface, gravity: &'a dyn Gravity, dt: f32) -> Self {
        Self { surface, gravity, dt }
    }

    /// Whether time moves on. A step does nothing in a tick of zero, negative or unknown length.
    #[inline]
    pub(crate) fn advances(&self) -> bool {
        self.dt > 0.0 && self.dt <= f32::MAX
    }
}

/// Working memory for steps. Keep one per thread, and a warm step allocates nothing.
///
/// It holds no state: any scratch gives the same result.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(crate) nearby: Nearby,
    pub(crate) shortlist: Shortlist,
}

impl Scratch {
    /// Does `work` with one walker's own `cache`. Walkers that share a scratch step faster so.
    #[inline]
    pub fn with_cache<T>(
        &mut self,
        cache: &mut TriangleCache,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        std::mem::swap(&mut self.shortlist.cache, cache);
        let result = work(self);
        std::mem::swap(&mut self.shortlist.cache, cache);
        result
    }
}
