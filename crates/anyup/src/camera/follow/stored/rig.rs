//! The saved form of a following camera's rig.

use serde::{Deserialize, Serialize};

use super::camera::StoredStance;
use crate::camera::follow::state::CameraState;
use crate::camera::stored::if_finite;
use crate::camera::{FollowCamera, FollowInput, FollowRig, Stick};
use crate::stored::{self, NoVersion1, Saved};
use crate::twin::Twin;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRig {
    camera: Option<FollowCamera>,
    before: Option<StoredStance>,
    target: Option<u64>,
    stick: Stick,
    yaw: f32,
    pitch: f32,
}

impl Saved for FollowRig {
    const NAME: &'static str = "FollowRig";
    const VERSION: u32 = 2;
    type Stored = StoredRig;
    type Version1 = NoVersion1;

    fn store(&self) -> StoredRig {
        let Self { camera, before, target, stick, look: FollowInput { yaw, pitch } } = *self;
        StoredRig { camera, before: Twin::store(&before), target, stick, yaw, pitch }
    }

    fn upgrade(old: NoVersion1) -> StoredRig {
        match old {}
    }

    fn load(stored: StoredRig) -> Result<Self, String> {
        let StoredRig { camera, before, target, stick, yaw, pitch } = stored;
        let before: Option<CameraState> = before.load();
        let finite = (yaw + pitch).is_finite() && before.is_none_or(|it| it.view().is_finite());
        if_finite(finite, Self { camera, before, target, stick, look: FollowInput { yaw, pitch } })
    }
}
stored::serde_by_saved!(FollowRig);
