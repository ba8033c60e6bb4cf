//! The saved forms of a chase camera and its rig.

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::rig::{LastSeen, Running};
use super::{ChaseCamera, ChaseMode, ChaseRig};
use crate::camera::View;
use crate::camera::stored::{StoredBlend, if_finite};
use crate::frame::Lag;
use crate::stored::{self, Lead, Mark, NoVersion1, Saved};
use crate::twin::{Twin, stored_as_they_are, twin_struct};

twin_struct!(Lag => #[derive(Default)] pub(crate) StoredLag { rotation: Quat, behind: Vec3 });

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

twin_struct!(ChaseCamera => pub(crate) StoredCamera {
    lag: StoredLag,
    #[serde(rename = "room")]
    boom_share: f32,
    speed: f32,
    view: View,
});

impl Saved for ChaseCamera {
    const NAME: &'static str = "ChaseCamera";
    const VERSION: u32 = 2;
    type Stored = StoredCamera;
    type Version1 = CameraVersion1;

    fn store(&self) -> StoredCamera {
        StoredCamera::store(self)
    }

    fn upgrade(CameraVersion1 { lag, room, speed, view }: CameraVersion1) -> StoredCamera {
        StoredCamera { lag: lag.value(), boom_share: room, speed, view }
    }

    fn load(stored: StoredCamera) -> Result<Self, String> {
        let camera: Self = stored.load();
        let Self { lag: Lag { rotation, behind }, boom_share, speed, view } = camera;
        let finite =
            view.is_finite() && rotation.is_finite() && (behind * boom_share * speed).is_finite();
        if_finite(finite, camera)
    }
}
stored::serde_by_saved!(ChaseCamera);

stored_as_they_are!(ChaseCamera);
twin_struct!(LastSeen => StoredSeen { id: u64, mode: ChaseMode, centre: Vec3 });
twin_struct!(Running => pub(crate) StoredRig {
    camera: ChaseCamera,
    seen: Option<StoredSeen>,
    blend: Option<StoredBlend>,
    before: View,
    view: View,
});

impl Saved for ChaseRig {
    const NAME: &'static str = "ChaseRig";
    const VERSION: u32 = 2;
    type Stored = Option<StoredRig>;
    type Version1 = NoVersion1;

    fn store(&self) -> Self::Stored {
        Twin::store(&self.running)
    }

    fn upgrade(old: NoVersion1) -> Self::Stored {
        match old {}
    }

    fn load(stored: Self::Stored) -> Result<Self, String> {
        let running: Option<Running> = stored.load();
        let finite = running.is_none_or(|it| it.before.is_finite() && it.view.is_finite());
        if_finite(finite, Self { running })
    }
}
stored::serde_by_saved!(ChaseRig);
