//! How an agent is saved.

mod version_1;

use glam::Vec3;

use super::board::Crossing;
use super::bump::Bump;
use super::ferry::Trip;
use super::follow::Plan;
use super::lane::Lane;
use super::unstick::Stall;
use super::{Agent, Aim};
use crate::frame::Pose;
use crate::nav::Status;
use crate::nav::ground_point::GroundPoint;
use crate::nav::leap::{Leap, Leaping};
use crate::nav::obstacle::{Obstacle, Obstacles};
use crate::random::Rng;
use crate::stored::{self, Saved};
use crate::surface::BodyId;
use crate::twin::{Twin, twin_enum, twin_struct};

twin_struct!(Agent => #[derive(Default)] pub(crate) Stored {
    dice: u64,
    status: StoredStatus,
    wait: f32,
    waited: Option<u32>,
    island: Option<BodyId>,
    aim: StoredAim,
    lane: Option<StoredLane>,
    plan: Option<StoredPlan>,
    asked: Option<StoredPlan>,
    obstacles: [Option<StoredObstacle>; 4],
    trip: Option<StoredTrip>,
    scouting: f32,
    post: u32,
    stall: StoredStall,
    bump: StoredBump,
    last_center: Vec3,
    fallen: f32,
});

twin_enum!(Status => #[derive(Default)] StoredStatus { #[default] Moving, Arrived, Unreachable, Falling });

twin_enum!(Aim => #[derive(Default)] StoredAim {
    #[default]
    Hold,
    Goal(up: Vec3),
    Past(spot: StoredGroundPoint),
    Onto(spot: StoredGroundPoint),
    DeadEnd(spot: StoredGroundPoint),
    Stroll(point: Vec3),
    Leap(leap: StoredLeap, leaping: StoredLeaping),
    Cross(crossing: StoredCrossing, leaping: StoredLeaping),
    Queue(away: f32),
    Dodge(toward: Vec3),
});

twin_enum!(Obstacle => StoredObstacle {
    Island(island: Option<BodyId>, pose: Pose),
    Jam(feet: Vec3),
    Leaps(start: Vec3),
});

twin_struct!(GroundPoint => StoredGroundPoint { point: Vec3, up: Vec3 });
twin_struct!(Leap => StoredLeap { takeoff: Option<Vec3>, via: Option<Vec3>, aim: Option<Vec3> });
twin_struct!(Crossing => StoredCrossing { onto: BodyId, aim: Vec3, jumps: bool });
twin_struct!(Lane => StoredLane { start: Vec3, forward: Vec3, side: Vec3, length: f32 });
twin_struct!(Bump => #[derive(Default)] StoredBump { expected: Option<Vec3>, away: Vec3, seconds: f32 });
twin_struct!(Stall => #[derive(Default)] StoredStall { seconds: f32, tries: u32, place: Vec3 });

twin_struct!(Leaping => #[derive(Default)] StoredLeaping {
    seconds: f32,
    unaided: f32,
    presses: u32,
    holding: bool,
    flown: bool,
    has_fallen: bool,
    bounced: bool,
});

twin_struct!(Plan => StoredPlan {
    from: StoredGroundPoint,
    to: Vec3,
    is_shared: bool,
    step: u32,
    kept: f32,
    dead_end: Option<Vec3>,
    lead: Option<Vec3>,
    is_interim: bool,
});

twin_struct!(Trip => StoredTrip {
    ferry: BodyId,
    dock: Vec3,
    exit: Option<Vec3>,
    goal: Vec3,
    has_boarded: bool,
    patience: f32,
});

impl Twin<Rng> for u64 {
    fn store(live: &Rng) -> Self {
        live.0
    }

    fn load(self) -> Rng {
        Rng(self)
    }
}

impl Twin<Obstacles> for [Option<StoredObstacle>; 4] {
    fn store(live: &Obstacles) -> Self {
        live.0.each_ref().map(Twin::store)
    }

    fn load(self) -> Obstacles {
        Obstacles(self.map(Twin::load))
    }
}

impl Saved for Agent {
    const NAME: &'static str = "Agent";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = version_1::Agent;

    fn store(&self) -> Stored {
        Twin::store(self)
    }

    fn upgrade(old: version_1::Agent) -> Stored {
        old.upgrade()
    }

    fn load(stored: Stored) -> Result<Self, String> {
        match [stored.wait, stored.scouting, stored.fallen].iter().all(|it| it.is_finite()) {
            true => Ok(stored.load()),
            false => Err("one of its timers is not a number".into()),
        }
    }
}
stored::serde_by_saved!(Agent);
