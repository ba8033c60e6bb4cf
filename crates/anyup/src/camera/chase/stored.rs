//! The saved forms of a chase camera and its rig.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::rig::{Running, Seen};
use super::{ChaseCamera, ChaseMode, ChaseRig};
use crate::camera::View;
use crate::camera::stored::{StoredBlend, if_finite};
use crate::frame::Lag;
use crate::stored::{self, Lead, Mark, NoVersion1, Saved};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct StoredLag {
    rotation: Quat,
    behind: Vec3,
}

impl Mark for StoredLag {
    fn mark() -> Self {
        Self { behind: Vec3::mark(), ..Self::default() }
    }

    fn is_mark(&self) -> bool {
        self.behind.is_mark()
    }
}

#[derive(Deserialize)]
pub(crate) struct CameraVersion1 {
    #[serde(default)]
    lag: Lead<StoredLag>,
    room: f32,
    speed: f32,
    view: View,
}
stored::version_1!(CameraVersion1, lag: StoredLag);

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCamera {
    lag: StoredLag,
    room: f32,
    speed: f32,
    view: View,
}

impl Saved for ChaseCamera {
    const NAME: &'static str = "ChaseCamera";
    const VERSION: u32 = 2;
    type Stored = StoredCamera;
    type Version1 = CameraVersion1;

    fn store(&self) -> StoredCamera {
        let Self { lag: Lag { rotation, behind }, room, speed, view } = *self;
        StoredCamera { lag: StoredLag { rotation, behind }, room, speed, view }
    }

    fn upgrade(CameraVersion1 { lag, room, speed, view }: CameraVersion1) -> StoredCamera {
        StoredCamera { lag: lag.value(), room, speed, view }
    }

    fn load(StoredCamera { lag, room, speed, view }: StoredCamera) -> Result<Self, String> {
        let StoredLag { rotation, behind } = lag;
        let finite =
            view.is_finite() && rotation.is_finite() && (behind * room * speed).is_finite();
        if_finite(finite, Self { lag: Lag { rotation, behind }, room, speed, view })
    }
}
stored::serde_by_saved!(ChaseCamera);

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRig {
    camera: ChaseCamera,
    seen: Option<StoredSeen>,
    blend: Option<StoredBlend>,
    before: View,
    view: View,
}

#[derive(Serialize, Deserialize)]
struct StoredSeen {
    id: u64,
    mode: ChaseMode,
    centre: Vec3,
}

impl Saved for ChaseRig {
    const NAME: &'static str = "ChaseRig";
    const VERSION: u32 = 2;
    type Stored = Option<StoredRig>;
    type Version1 = NoVersion1;

    fn store(&self) -> Self::Stored {
        self.running.map(|Running { camera, seen, blend, before, view }| StoredRig {
            camera,
            seen: seen.map(|Seen { id, mode, centre }| StoredSeen { id, mode, centre }),
            blend: StoredBlend::of(blend),
            before,
            view,
        })
    }

    fn upgrade(old: NoVersion1) -> Self::Stored {
        match old {}
    }

    fn load(stored: Self::Stored) -> Result<Self, String> {
        let running = stored.map(|StoredRig { camera, seen, blend, before, view }| Running {
            camera,
            seen: seen.map(|StoredSeen { id, mode, centre }| Seen { id, mode, centre }),
            blend: StoredBlend::load(blend),
            before,
            view,
        });
        let finite = running.is_none_or(|it| it.before.is_finite() && it.view.is_finite());
        if_finite(finite, Self { running })
    }
}
stored::serde_by_saved!(ChaseRig);
