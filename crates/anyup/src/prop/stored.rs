//! How a prop is saved.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Prop, Support};
use crate::frame::Pose;
use crate::gravity::FieldId;
use crate::stored::{self, NoVersion1, Saved};
use crate::surface::BodyId;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredProp {
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
    support: Option<StoredSupport>,
    field: Option<FieldId>,
    travel: Vec3,
}

#[derive(Serialize, Deserialize)]
struct StoredSupport {
    body: BodyId,
    normal: Vec3,
    velocity: Vec3,
}

impl Saved for Prop {
    const NAME: &'static str = "Prop";
    const VERSION: u32 = 2;
    type Stored = StoredProp;
    type Version1 = NoVersion1;

    fn store(&self) -> StoredProp {
        let Self { pose, velocity, spin, travel, support, field } = *self;
        let support = support.map(|Support { body, normal, velocity }| StoredSupport {
            body,
            normal,
            velocity,
        });
        StoredProp { pose, velocity, spin, support, field, travel }
    }

    fn upgrade(old: NoVersion1) -> StoredProp {
        match old {}
    }

    fn load(stored: StoredProp) -> Result<Self, String> {
        let StoredProp { pose, velocity, spin, support, field, travel } = stored;
        let support = support.map(|StoredSupport { body, normal, velocity }| Support {
            body,
            normal,
            velocity,
        });
        let prop = Self { pose, velocity, spin, travel, support, field };
        prop.is_finite().then_some(prop).ok_or_else(|| "its pose or its speed is not finite".into())
    }
}

stored::serde_by_saved!(Prop);
