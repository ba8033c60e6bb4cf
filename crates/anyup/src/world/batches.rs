//! Sharing movers out between threads.

use super::actor::with_unit;
use super::{Actor, Event};
use crate::Scratch;
use crate::geometry::prefetch_all;

/// The working memory of a run of movers that one thread takes. No two share a line of the cache.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Batch {
    pub(super) scratch: Scratch,
    /// What happened to its movers, in their order.
    pub(super) events: Vec<Event>,
}

/// Does `work` to each mover, in parallel where there are many.
pub(super) fn for_each_actor(
    actors: &mut [Actor],
    batches: &mut Vec<Batch>,
    work: impl Fn(&mut Actor, &mut Batch) + Sync,
) {
    /// Fewer movers than this step sooner than another thread wakes.
    const LEAST_BATCH: usize = 16;
    let run = |(actors, batch): (&mut [Actor], &mut Batch)| {
        for place in 0..actors.len() {
            if let Some(next) = actors.get(place + 1) {
                prefetch(next);
            }
            work(&mut actors[place], batch);
        }
    };
    let count = actors.len().div_ceil(LEAST_BATCH).clamp(1, most_batches());
    batches.resize_with(batches.len().max(count), Batch::default);
    #[cfg(feature = "rayon")]
    if count > 1 {
        use rayon::prelude::*;
        let size = actors.len().div_ceil(count);
        return actors.par_chunks_mut(size).zip(batches).with_max_len(1).for_each(run);
    }
    run((actors, &mut batches[0]));
}

fn most_batches() -> usize {
    #[cfg(feature = "rayon")]
    if rayon::current_num_threads() > 1 {
        /// The other threads wait for the last batch, so each must be a small part of the work.
        const FOR_EACH_THREAD: usize = 32;
        return FOR_EACH_THREAD * rayon::current_num_threads();
    }
    1
}

/// Asks for the memory of a step. With many movers, that has left the cache since the last.
#[inline]
fn prefetch(actor: &Actor) {
    with_unit!(&actor.role, it => prefetch_all(&**it));
}
