//! The saved forms of a following camera.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::camera::follow::camera::Seen;
use crate::camera::follow::stance::Stance;
use crate::camera::stored::{StoredBlend, if_finite};
use crate::camera::{FollowCamera, FollowConfig, FollowMode, View};
use crate::frame::Frame;
use crate::stored::{self, Lead, Mark, Saved};
use crate::surface::BodyId;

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

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCamera {
    stance: StoredStance,
    heading: Frame,
    seen: Option<StoredSeen>,
    view: View,
}

#[derive(Serialize, Deserialize)]
struct StoredSeen {
    course: Frame,
    ground: Option<BodyId>,
}

impl Saved for FollowCamera {
    const NAME: &'static str = "FollowCamera";
    const VERSION: u32 = 2;
    type Stored = StoredCamera;
    type Version1 = Version1;

    fn store(&self) -> StoredCamera {
        let Self { stance, heading, seen, view } = *self;
        let seen = seen.map(|Seen { course, ground }| StoredSeen { course, ground });
        StoredCamera { stance: stance.into(), heading, seen, view }
    }

    /// What version 1 did not hold comes from the settings and the target at the next step.
    fn upgrade(
        Version1 { frame, pitch, feet, lag, height, reach, view }: Version1,
    ) -> StoredCamera {
        let FrameVersion1 { up, forward } = frame.value();
        let (heading, height) = (Frame::new(up, forward), height.unwrap_or_default());
        let new = Stance::new(&FollowConfig::default(), feet, heading);
        let stance = Stance { pitch, lag, height, reach, ..new }.into();
        StoredCamera { stance, heading, seen: None, view }
    }

    fn load(StoredCamera { stance, heading, seen, view }: StoredCamera) -> Result<Self, String> {
        let seen = seen.map(|StoredSeen { course, ground }| Seen { course, ground });
        let stance = Stance::from(stance);
        let finite = view.is_finite() && stance.view().is_finite() && heading.right().is_finite();
        if_finite(finite, Self { stance, heading, seen, view })
    }
}
stored::serde_by_saved!(FollowCamera);

#[derive(Serialize, Deserialize)]
pub(super) struct StoredStance {
    mode: FollowMode,
    rest: Vec3,
    fov: f32,
    frame: Frame,
    pitch: f32,
    feet: Vec3,
    body_up: Vec3,
    height: f32,
    lag: Vec3,
    reach: f32,
    blend: Option<StoredBlend>,
}

impl From<Stance> for StoredStance {
    fn from(live: Stance) -> Self {
        let Stance { mode, rest, fov, frame, pitch, feet, body_up, height, lag, reach, .. } = live;
        let blend = StoredBlend::of(live.blend);
        Self { mode, rest, fov, frame, pitch, feet, body_up, height, lag, reach, blend }
    }
}

impl From<StoredStance> for Stance {
    fn from(it: StoredStance) -> Self {
        let StoredStance {
            mode, rest, fov, frame, pitch, feet, body_up, height, lag, reach, ..
        } = it;
        let blend = StoredBlend::load(it.blend);
        Self { mode, rest, fov, frame, pitch, feet, body_up, height, lag, reach, blend }
    }
}
