//! The saved forms that both kinds of camera share.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::blend::{Blend, Spring};

/// Each part is a gap, and the speed at which it changes.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBlend {
    pivot: [Vec3; 2],
    turn: [Vec3; 2],
    arm: [Vec3; 2],
    fov: [Vec3; 2],
}

impl StoredBlend {
    /// None for a blend that is over.
    pub(super) fn of(blend: Blend) -> Option<Self> {
        let [pivot, turn, arm, fov] =
            [blend.pivot, blend.turn, blend.arm, blend.fov].map(|part| [part.gap, part.speed]);
        (!blend.is_over()).then_some(Self { pivot, turn, arm, fov })
    }

    pub(super) fn load(stored: Option<Self>) -> Blend {
        let Some(Self { pivot, turn, arm, fov }) = stored else { return Blend::default() };
        let [pivot, turn, arm, fov] =
            [pivot, turn, arm, fov].map(|[gap, speed]| Spring { gap, speed });
        Blend { pivot, turn, arm, fov }
    }
}

/// `loaded`, if its numbers are `finite`.
pub(super) fn if_finite<T>(finite: bool, loaded: T) -> Result<T, String> {
    finite.then_some(loaded).ok_or_else(|| "it holds a number that is not finite".into())
}
