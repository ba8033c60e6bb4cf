//! The saved forms of a stick.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::camera::follow::stick::HeldPress;
use crate::camera::stored::if_finite;
use crate::camera::{Stick, View};
use crate::frame::{Frame, Pose};
use crate::stored::{self, Lead, Mark, Saved};
use crate::twin::{Twin, twin_struct};

#[derive(Deserialize)]
pub(crate) struct Version1 {
    #[serde(default)]
    hold: Lead<Option<HoldVersion1>>,
}
stored::version_1!(Version1, hold: Option<HoldVersion1>);

#[derive(Serialize, Deserialize)]
pub(crate) struct HoldVersion1 {
    pressed: Vec2,
    right: Vec3,
    ahead: Vec3,
    up: Vec3,
    view: View,
}

impl Mark for Option<HoldVersion1> {
    fn mark() -> Self {
        let ([right, ahead, up], view) = ([Vec3::mark(); 3], View::new(Pose::IDENTITY, 0.0));
        Some(HoldVersion1 { pressed: Vec2::ZERO, right, ahead, up, view })
    }

    fn is_mark(&self) -> bool {
        self.as_ref().is_some_and(|hold| hold.up.is_mark())
    }
}

twin_struct!(HeldPress => pub(crate) StoredHold { pressed: Vec2, screen: Frame });

impl Saved for Stick {
    const NAME: &'static str = "Stick";
    const VERSION: u32 = 2;
    type Stored = Option<StoredHold>;
    type Version1 = Version1;

    fn store(&self) -> Self::Stored {
        Twin::store(&self.hold)
    }

    fn upgrade(old: Version1) -> Self::Stored {
        old.hold.value().map(|HoldVersion1 { pressed, ahead, up, .. }| StoredHold {
            pressed,
            screen: Frame::new(up, ahead),
        })
    }

    fn load(stored: Self::Stored) -> Result<Self, String> {
        let hold: Option<HeldPress> = stored.load();
        let finite = hold.is_none_or(|it| it.screen.right().is_finite());
        if_finite(finite, Self { hold })
    }
}
stored::serde_by_saved!(Stick);
