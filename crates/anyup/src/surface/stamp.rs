//! Telling cheaply that the bodies in a place are as they were.

use super::{Body, BodyId, Terrain};
use crate::random::mix;

/// A hash of the bodies at rest in one place, as [`Surface::stamp`](super::Surface::stamp) gives
/// it.
///
/// A surface of your own may use any number that changes when they do, such as a count of its
/// edits. It means nothing outside the running program, so do not save it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub u64);

impl Stamp {
    #[inline]
    pub(crate) fn with(self, word: u64) -> Self {
        Self(mix(self.0, word))
    }

    #[inline]
    pub(crate) fn with_numbers<const N: usize>(self, numbers: [f32; N]) -> Self {
        let word = |pair: &[f32]| {
            pair.iter().rev().fold(0, |word, it| word << 32 | u64::from(it.to_bits()))
        };
        numbers.chunks(2).fold(self, |stamp, pair| stamp.with(word(pair)))
    }

    /// Stands for both, whatever their order.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    /// The stamp of one body, or `None` if it moves.
    pub(super) fn of_body(id: BodyId, body: &Body) -> Option<Self> {
        if !body.motion.is_still() {
            return None;
        }
        // Of the terrain, only what a walker can feel counts.
        let Terrain { traction, conveyor, spring, one_way, climb, water, ground_tag, .. } =
            body.terrain;
        let flags = [one_way, climb, water, body.terrain == Terrain::default()];
        let (pose, bounds) = (body.motion.now, body.shape.bounds());
        let own = Self(1)
            .with(id.0)
            .with(body.owner.map_or(0, |owner| owner.0.wrapping_add(1)))
            .with_numbers(pose.position.to_array())
            .with_numbers(pose.rotation.to_array())
            .with_numbers(bounds.min.to_array())
            .with_numbers(bounds.max.to_array())
            .with_numbers([traction, spring, conveyor.x, conveyor.y, conveyor.z])
            .with(flags.iter().fold(ground_tag.into(), |bits, &flag| bits << 1 | u64::from(flag)));
        Some(match (body.shape.as_mesh(), body.shape.as_capsule()) {
            (Some(mesh), _) => own.with(mesh.fingerprint()),
            (_, round) => {
                own.with_numbers(round.map_or([0.0; 4], |it| it.start.extend(it.radius).to_array()))
            }
        })
    }
}
