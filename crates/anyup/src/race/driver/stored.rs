//! How a driver is saved.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Driver;
use super::escape::Escape;
use super::jump::Jump;
use super::lanes::{Lanes, SIDE_LANES};
use super::stuck::StuckTimer;
use super::survey::{PLACES, Place, Survey};
use crate::race::stored::StoredSpot;
use crate::stored::{self, Lead, Mark, Saved};
use crate::twin::{Twin, twin_struct};

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    places: Vec<StoredPlace>,
    spacing: f32,
    first: i64,
    horizon: StoredSpot,
    lane: Option<i8>,
    branch: Option<u32>,
    jump: Option<StoredJump>,
    watch: StoredWatch,
    escape: Option<StoredEscape>,
}

#[derive(Serialize, Deserialize)]
struct StoredPlace {
    bend: f32,
    twist: f32,
    /// A bit for each lane, from lane -15 up.
    open: u32,
    pads: u32,
    jump: Option<StoredJump>,
}

twin_struct!(Jump => StoredJump { lip: f32, slowest: f32, fastest: Option<f32> });
twin_struct!(Escape => StoredEscape { retreat: Option<Vec3>, exit: Vec3, seconds: f32 });
twin_struct!(StuckTimer => StoredWatch {
    anchor: Vec3,
    seconds_still: f32,
    #[serde(rename = "mark")]
    best_progress: f32,
    seconds_stalled: f32,
});

#[derive(Deserialize)]
pub(crate) struct Version1 {
    #[serde(default)]
    survey: Lead<Survey1>,
    lane: Option<i8>,
}
stored::version_1!(Version1, survey: Survey1);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Survey1 {
    places: [Place1; 32],
    spacing: f32,
    first: i64,
    horizon: StoredSpot,
}

#[derive(Default, Serialize, Deserialize)]
struct Place1 {
    bend: f32,
    twist: f32,
    open: Lanes1,
    pads: Lanes1,
}

/// A bit for each lane, from lane -4 to lane 4.
#[derive(Default, Serialize, Deserialize)]
struct Lanes1(u16);

impl Mark for Survey1 {
    fn mark() -> Self {
        Self { spacing: -1.0, ..Self::default() }
    }

    fn is_mark(&self) -> bool {
        self.spacing == -1.0
    }
}

impl Saved for Driver {
    const NAME: &'static str = "Driver";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = Version1;

    fn store(&self) -> Stored {
        let Self { survey: Survey { places, spacing, first, horizon }, lane, branch, .. } = *self;
        let place = |Place { bend, twist, open, pads, jump }| StoredPlace {
            bend,
            twist,
            open: open.0,
            pads: pads.0,
            jump: Twin::store(&jump),
        };
        Stored {
            places: places.map(place).into(),
            spacing,
            first,
            horizon: Twin::store(&horizon),
            lane,
            branch,
            jump: Twin::store(&self.jump),
            watch: Twin::store(&self.stuck_timer),
            escape: Twin::store(&self.escape),
        }
    }

    fn upgrade(Version1 { survey, lane }: Version1) -> Stored {
        let Survey1 { places, spacing, first, horizon } = survey.value();
        let lanes = |Lanes1(bits)| u32::from(bits & 0x1ff) << (15 - 4);
        let place = |Place1 { bend, twist, open, pads }| StoredPlace {
            bend,
            twist,
            open: lanes(open),
            pads: lanes(pads),
            jump: None,
        };
        Stored {
            places: places.map(place).into(),
            spacing,
            first,
            horizon,
            lane,
            ..Self::default().store()
        }
    }

    fn load(stored: Stored) -> Result<Self, String> {
        let Stored { places, spacing, first, horizon, lane, branch, jump, watch, escape } = stored;
        let places: [StoredPlace; PLACES] =
            places.try_into().map_err(|_| format!("it does not know {PLACES} places"))?;
        let places = places.map(|StoredPlace { bend, twist, open, pads, jump }| Place {
            bend,
            twist,
            open: Lanes(open),
            pads: Lanes(pads),
            jump: jump.load(),
        });
        if i32::try_from(first).is_err() || lane.is_some_and(|it| i32::from(it).abs() > SIDE_LANES)
        {
            return Err("its place or its lane is out of range".into());
        }
        let survey = Survey { places, spacing, first, horizon: horizon.load() };
        let (jump, escape) = (jump.load(), escape.load());
        let driver = Self { survey, lane, branch, jump, stuck_timer: watch.load(), escape };
        // Only a NaN differs from itself.
        let copy = driver;
        (driver == copy).then_some(driver).ok_or_else(|| "one of its numbers is NaN".into())
    }
}
stored::serde_by_saved!(Driver);
