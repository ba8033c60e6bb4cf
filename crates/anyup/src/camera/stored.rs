//! The saved forms that both kinds of camera share.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::blend::{Blend, Spring};
use super::{ChaseMode, FollowMode, View};
use crate::twin::{Twin, stored_as_they_are};

stored_as_they_are!(View, ChaseMode, FollowMode);

/// Each part is a gap, and the speed at which it changes.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBlend {
    pivot: [Vec3; 2],
    turn: [Vec3; 2],
    arm: [Vec3; 2],
    fov: [Vec3; 2],
}

/// A blend that is over is stored as `None`.
impl Twin<Blend> for Option<StoredBlend> {
    fn store(blend: &Blend) -> Self {
        let [pivot, turn, arm, fov] =
            [blend.pivot, blend.turn, blend.arm, blend.fov].map(|part| [part.gap, part.speed]);
        (!blend.is_over()).then_some(StoredBlend { pivot, turn, arm, fov })
    }

    fn load(self) -> Blend {
        let Some(StoredBlend { pivot, turn, arm, fov }) = self else { return Blend::default() };
        let [pivot, turn, arm, fov] =
            [pivot, turn, arm, fov].map(|[gap, speed]| Spring { gap, speed });
        Blend { pivot, turn, arm, fov }
    }
}

/// `loaded`, if its numbers are `finite`.
pub(super) fn if_finite<T>(finite: bool, loaded: T) -> Result<T, String> {
    finite.then_some(loaded).ok_or_else(|| "it holds a number that is not finite".into())
}
