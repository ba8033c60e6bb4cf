//! An agent as release 0.1 saved it. These types must never change.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Stored, StoredAim, StoredLeap, StoredLeaping, StoredStatus};
use crate::stored::{self, Lead};
use crate::surface::BodyId;

#[derive(Deserialize)]
#[expect(dead_code, reason = "a format with no field names has to read every field")]
pub(crate) struct Agent {
    #[serde(default)]
    dice: Lead<Dice>,
    status: StoredStatus,
    wait: f32,
    ground: Option<BodyId>,
    aim: Aim,
    plan: Option<Plan>,
    post: u32,
    stalled: f32,
    last_center: Vec3,
}
stored::version_1!(Agent, dice: Dice);

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dice(u64);

impl stored::Mark for Dice {
    /// No seed that a person would choose.
    fn mark() -> Self {
        Self(0xa6e7_5a7e_d0c4_19b3)
    }

    fn is_mark(&self) -> bool {
        *self == Self::mark()
    }
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "as above")]
enum Aim {
    Hold,
    Goal { up: Vec3 },
    Past(Mark),
    Onto(Mark),
    Stroll(Vec3),
    Round(f32),
    Leap(Leap, Leaping),
    Queue(f32),
    Dodge { toward: Vec3, jump: bool },
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "as above")]
struct Mark {
    point: Vec3,
    up: Vec3,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "as above")]
struct Plan {
    from: Mark,
    to: Vec3,
    step: u32,
    kept: f32,
}

#[derive(Deserialize)]
struct Leap {
    takeoff: Option<Vec3>,
    aim: Option<Vec3>,
}

#[derive(Deserialize)]
struct Leaping {
    seconds: f32,
    presses: u32,
    holding: bool,
    flown: bool,
}

impl Agent {
    /// It finishes a leap that it is in. Any other way is thought out afresh, at once.
    pub(super) fn upgrade(self) -> Stored {
        let aim = match self.aim {
            Aim::Leap(Leap { takeoff, aim }, Leaping { seconds, presses, holding, flown }) => {
                let leaping = StoredLeaping {
                    seconds,
                    unaided: seconds,
                    presses,
                    holding,
                    flown,
                    ..Default::default()
                };
                StoredAim::Leap(StoredLeap { takeoff, via: None, aim }, leaping)
            }
            _ => StoredAim::Hold,
        };
        let Self { dice, status, post, last_center, .. } = self;
        Stored { dice: dice.value().0, status, aim, post, last_center, ..Stored::default() }
    }
}
