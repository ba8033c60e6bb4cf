//! The saved forms of a following camera.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::camera::follow::camera::LastSeen;
use crate::camera::follow::state::CameraState;
use crate::camera::stored::{StoredBlend, if_finite};
use crate::camera::{FollowCamera, FollowConfig, FollowMode, View};
use crate::frame::Frame;
use crate::stored::{self, Lead, Mark, Saved};
use crate::surface::BodyId;
use crate::twin::{Twin, twin_struct};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FrameVersion1 {
    up: Vec3,
    forward: Vec3,
}

impl Mark for FrameVersion1 {
    fn mark() -> Self {
        Self { up: Vec3::mark(), ..Self::default() }
    }

    fn is_mark(&self) -> bool {
        self.up.is_mark()
    }
}

#[derive(Deserialize)]
pub(crate) struct Version1 {
    #[serde(default)]
    frame: Lead<FrameVersion1>,
    pitch: f32,
    feet: Vec3,
    lag: Vec3,
    height: Option<f32>,
    reach: f32,
    view: View,
}
stored::version_1!(Version1, frame: FrameVersion1);

twin_struct!(FollowCamera => pub(crate) StoredCamera {
    #[serde(rename = "stance")]
    state: StoredStance,
    heading: Frame,
    seen: Option<StoredSeen>,
    view: View,
});
twin_struct!(LastSeen => StoredSeen { course: Frame, ground: Option<BodyId> });
twin_struct!(CameraState => pub(super) StoredStance {
    mode: FollowMode,
    #[serde(rename = "rest")]
    rest_offset: Vec3,
    fov: f32,
    frame: Frame,
    pitch: f32,
    feet: Vec3,
    body_up: Vec3,
    height: f32,
    lag: Vec3,
    #[serde(rename = "reach")]
    boom_share: f32,
    blend: Option<StoredBlend>,
});

impl Saved for FollowCamera {
    const NAME: &'static str = "FollowCamera";
    const VERSION: u32 = 2;
    type Stored = StoredCamera;
    type Version1 = Version1;

    fn store(&self) -> StoredCamera {
        StoredCamera::store(self)
    }

    /// What version 1 did not hold comes from the settings and the target at the next step.
    fn upgrade(
        Version1 { frame, pitch, feet, lag, height, reach, view }: Version1,
    ) -> StoredCamera {
        let FrameVersion1 { up, forward } = frame.value();
        let (heading, height) = (Frame::new(up, forward), height.unwrap_or_default());
        let new = CameraState::new(&FollowConfig::default(), feet, heading);
        let state = Twin::store(&CameraState { pitch, lag, height, boom_share: reach, ..new });
        StoredCamera { state, heading, seen: None, view }
    }

    fn load(stored: StoredCamera) -> Result<Self, String> {
        let camera: Self = stored.load();
        let Self { state, heading, view, .. } = camera;
        let finite = view.is_finite() && state.view().is_finite() && heading.right().is_finite();
        if_finite(finite, camera)
    }
}
stored::serde_by_saved!(FollowCamera);
