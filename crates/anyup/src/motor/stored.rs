//! The saved form of a motor.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::hint::Hint;
use super::overrun::Overruns;
use super::reference::ReferenceBody;
use super::{Ground, Hold, MotorState};
use crate::crowd::Perch;
use crate::frame::{Frame, Pose};
use crate::geometry::Capsule;
use crate::gravity::FieldId;
use crate::stored::{NoVersion1, Saved, serde_by_saved};
use crate::surface::{BodyId, Trail};
use crate::twin::{Twin, twin_struct};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct StoredMotor {
    pub(crate) center: Vec3,
    pub(crate) residue: Vec3,
    pub(crate) last_center: Vec3,
    pub(crate) between_ticks: bool,
    pub(crate) radius: f32,
    pub(crate) squeeze: Option<StoredSqueeze>,
    pub(crate) crouching: bool,
    pub(crate) scramble: f32,
    pub(crate) course: Frame,
    pub(crate) yaw: f32,
    pub(crate) roll: Vec3,
    pub(crate) even_roll: Vec3,
    pub(crate) stair_lag: f32,
    pub(crate) own: Vec3,
    pub(crate) carried: Vec3,
    pub(crate) drift: Vec3,
    pub(crate) acceleration: Vec3,
    pub(crate) ballistic: bool,
    pub(crate) pull: Vec3,
    pub(crate) field: Option<FieldId>,
    pub(crate) ground: Option<StoredGround>,
    pub(crate) ground_tag: u32,
    pub(crate) hold: Option<StoredHold>,
    pub(crate) home: Option<StoredHome>,
    pub(crate) perch: Option<StoredPerch>,
    pub(crate) wall: Option<Vec3>,
    pub(crate) anchor: Vec3,
}

/// The same in versions 1 and 2.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Ground")]
pub(crate) struct StoredGround {
    body: BodyId,
    point: Vec3,
    normal: Vec3,
    velocity: Vec3,
    plane: Vec3,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSqueeze {
    squash: f32,
    jammed: bool,
    overruns: Vec<(BodyId, Vec3)>,
    lost_count: bool,
}

twin_struct!(Hold => pub(crate) StoredHold { body: BodyId, point: Vec3, normal: Vec3 });

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredHome {
    body: BodyId,
    field_position: Vec3,
    field_rotation: Quat,
    velocity: Vec3,
    swing: Vec3,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPerch {
    body: BodyId,
    ends: [Vec3; 2],
    radius: f32,
    velocity: Vec3,
    guess: Option<Vec3>,
}

impl Saved for MotorState {
    const NAME: &'static str = "MotorState";
    const VERSION: u32 = 2;
    type Stored = StoredMotor;
    type Version1 = NoVersion1;

    fn store(&self) -> StoredMotor {
        StoredMotor {
            center: self.center,
            residue: self.residue,
            last_center: self.last_center,
            between_ticks: self.is_between_ticks,
            radius: self.radius,
            squeeze: (self.squash < 1.0).then(|| StoredSqueeze {
                squash: self.squash,
                jammed: self.is_jammed,
                overruns: self.overruns.trails().map(|trail| (trail.body, trail.point)).collect(),
                lost_count: self.overruns.has_lost_count,
            }),
            crouching: self.is_crouching,
            scramble: self.scramble,
            course: self.course,
            yaw: self.yaw,
            roll: self.body_roll,
            even_roll: self.camera_roll,
            stair_lag: self.stair_lag,
            own: self.own_velocity,
            carried: self.platform_velocity,
            drift: self.drift,
            acceleration: self.acceleration,
            ballistic: self.is_ballistic,
            pull: self.pull,
            field: self.field,
            ground: self.ground.map(|Ground { body, point, normal, velocity, plane, .. }| {
                StoredGround { body, point, normal, velocity, plane }
            }),
            ground_tag: self.ground.map_or(0, |ground| ground.tag),
            hold: Twin::store(&self.hold),
            home: self.reference.map(|ReferenceBody { body, field, velocity, spin_velocity }| {
                StoredHome {
                    body,
                    field_position: field.position,
                    field_rotation: field.rotation,
                    velocity,
                    swing: spin_velocity,
                }
            }),
            perch: self.perch.map(|Perch { body, capsule, velocity, guess }| StoredPerch {
                body,
                ends: [capsule.start, capsule.end],
                radius: capsule.radius,
                velocity,
                guess,
            }),
            wall: self.wall,
            anchor: self.anchor,
        }
    }

    fn upgrade(old: NoVersion1) -> StoredMotor {
        match old {}
    }

    fn load(stored: StoredMotor) -> Result<Self, String> {
        let squeeze = stored.squeeze.as_ref();
        let mut overruns = Overruns::default();
        if let Some(squeeze) = squeeze {
            overruns.has_lost_count = squeeze.lost_count;
            squeeze.overruns.iter().for_each(|&(body, point)| overruns.add(Trail { body, point }));
        }
        let state = Self {
            center: stored.center,
            residue: stored.residue,
            last_center: stored.last_center,
            is_between_ticks: stored.between_ticks,
            radius: stored.radius,
            squash: squeeze.map_or(1.0, |squeeze| squeeze.squash),
            is_jammed: squeeze.is_some_and(|squeeze| squeeze.jammed),
            overruns,
            is_crouching: stored.crouching,
            scramble: stored.scramble,
            course: stored.course,
            yaw: stored.yaw,
            body_roll: stored.roll,
            camera_roll: stored.even_roll,
            stair_lag: stored.stair_lag,
            own_velocity: stored.own,
            platform_velocity: stored.carried,
            drift: stored.drift,
            acceleration: stored.acceleration,
            is_ballistic: stored.ballistic,
            pull: stored.pull,
            field: stored.field,
            ground: stored.ground.map(|StoredGround { body, point, normal, velocity, plane }| {
                Ground { body, point, normal, velocity, plane, tag: stored.ground_tag }
            }),
            hold: stored.hold.load(),
            reference: stored.home.map(|home| ReferenceBody {
                body: home.body,
                field: Pose::new(home.field_position, home.field_rotation),
                velocity: home.velocity,
                spin_velocity: home.swing,
            }),
            perch: stored.perch.map(|StoredPerch { body, ends, radius, velocity, guess }| Perch {
                body,
                capsule: Capsule::new(ends[0], ends[1], radius),
                velocity,
                guess,
            }),
            wall: stored.wall,
            anchor: stored.anchor,
            was_loaded: Hint(true),
            rest: Hint(None),
        };
        state.check().map(|()| state).map_err(String::from)
    }
}

serde_by_saved!(MotorState);

impl MotorState {
    fn check(&self) -> Result<(), &'static str> {
        /// How far a unit vector's squared length, or the cosine of a right angle, may be off.
        const OFF: f32 = 1e-3;
        let mut vectors =
            [self.residue, self.last_center, self.drift, self.acceleration, self.pull, self.anchor]
                .into_iter()
                .chain(self.ground.into_iter().flat_map(|it| [it.point, it.velocity]))
                .chain(self.overruns.trails().map(|trail| trail.point))
                .chain(
                    self.reference
                        .into_iter()
                        .flat_map(|it| [it.field.position, it.velocity, it.spin_velocity]),
                )
                .chain(
                    self.perch
                        .into_iter()
                        .flat_map(|it| [it.capsule.start, it.capsule.end, it.velocity]),
                );
        let mut directions = [self.course.up(), self.course.forward()]
            .into_iter()
            .chain(self.ground.into_iter().flat_map(|it| [it.normal, it.plane]))
            .chain(self.wall);
        if !self.is_finite() || vectors.any(|vector| !vector.length().is_finite()) {
            Err("it holds a number that is not finite")
        } else if !(self.radius > 0.0 && self.squash > 0.0 && self.squash <= 1.0) {
            Err("its size is not positive")
        } else if !(0.0..f32::INFINITY).contains(&self.scramble) {
            Err("the length of its scramble is negative or endless")
        } else if self.is_jammed && self.squash == 1.0 {
            Err("it is jammed at its full size")
        } else if !directions.all(|it| (it.length_squared() - 1.0).abs() < OFF) {
            Err("one of its directions is not of unit length")
        } else if self.course.up().dot(self.course.forward()).abs() > OFF {
            Err("its heading is not square to its up")
        } else {
            Ok(())
        }
    }
}
