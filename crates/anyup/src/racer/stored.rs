//! How a racer is saved. These types are formats: a change to one needs a new version.

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::Racer;
use super::arch::{Arch, Seam};
use super::condition::Effects;
use super::fly::Flight;
use super::hull::Hull;
use super::ride::Footing;
use crate::frame::{Frame, Lag};
use crate::gravity::FieldId;
use crate::stored::{self, Lead, Saved};
use crate::surface::{BodyId, Trail};
use crate::twin::{Twin, twin_struct};

#[derive(Deserialize)]
pub(crate) struct Version1 {
    #[serde(default)]
    position: Lead<Vec3>,
    frame: Frame,
    velocity: Vec3,
    travel: Vec3,
    footing: Option<StoredFooting>,
    flight: StoredFlight,
    field: Option<FieldId>,
    yaw_rate: f32,
    hull: StoredHull,
    boost_left: f32,
    boosting: bool,
    scraping: bool,
    health: f32,
}
stored::version_1!(Version1, position: Vec3);

twin_struct!(Racer => pub(crate) Stored {
    position: Vec3,
    frame: Frame,
    velocity: Vec3,
    travel: Vec3,
    footing: Option<StoredFooting>,
    arch: Option<[StoredSeam; 2]>,
    overrun: Option<StoredTrail>,
    flight: StoredFlight,
    field: Option<FieldId>,
    yaw_rate: f32,
    hull: StoredHull,
    boost_left: f32,
    boosting: bool,
    scraping: bool,
    health: f32,
    effects: StoredEffects,
});
twin_struct!(Footing => StoredFooting {
    body: BodyId,
    face: Vec3,
    clearance: f32,
    excess: f32,
    rise: f32,
    settle_rate: f32,
    carried: Vec3,
});
twin_struct!(Seam => StoredSeam { point: Vec3, inward: Vec3, up: Vec3, lift: f32, cant: Vec3 });
twin_struct!(Trail => StoredTrail { body: BodyId, point: Vec3 });
twin_struct!(Flight => StoredFlight { seconds: f32, up: Vec3 });
twin_struct!(Hull => StoredHull { lag: StoredLag, phase: f32, rise: f32 });
twin_struct!(Lag => StoredLag { rotation: Quat, behind: Vec3 });
twin_struct!(Effects => #[derive(Default)] StoredEffects {
    stun_left: f32,
    slipstream: f32,
    speed_limit: Option<f32>,
    patch: Option<BodyId>,
    asks_for_respawn: bool,
    owes_wreck: bool,
});

impl Twin<Arch> for [StoredSeam; 2] {
    fn store(live: &Arch) -> Self {
        live.0.each_ref().map(Twin::store)
    }

    fn load(self) -> Arch {
        Arch(self.map(Twin::load))
    }
}

impl Saved for Racer {
    const NAME: &'static str = "Racer";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = Version1;

    fn store(&self) -> Stored {
        Stored::store(self)
    }

    fn upgrade(old: Version1) -> Stored {
        Stored {
            position: old.position.value(),
            frame: old.frame,
            velocity: old.velocity,
            travel: old.travel,
            footing: old.footing,
            arch: None,
            overrun: None,
            flight: old.flight,
            field: old.field,
            yaw_rate: old.yaw_rate,
            hull: old.hull,
            boost_left: old.boost_left,
            boosting: old.boosting,
            scraping: old.scraping,
            health: old.health,
            effects: StoredEffects::default(),
        }
    }

    fn load(stored: Stored) -> Result<Self, String> {
        let racer: Self = stored.load();
        racer.check()?;
        Ok(racer)
    }
}
stored::serde_by_saved!(Racer);

impl Racer {
    /// Refuses a state that no step could have made.
    fn check(&self) -> Result<(), &'static str> {
        /// How far rounding may have taken a unit vector from its length or its angle.
        const ROUNDING: f32 = 1e-2;
        let is_unit = |vector: Vec3| (vector.length_squared() - 1.0).abs() < ROUNDING;
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        let is_amount = |amount: f32| (0.0..=f32::MAX).contains(&amount);
        let (up, forward, effects) = (self.up(), self.frame.forward(), self.effects);
        let is_square = is_unit(up) && is_unit(forward) && up.dot(forward).abs() < ROUNDING;
        let holds = |it: Footing| {
            is_unit(it.face) && is_amount(it.settle_rate) && (it.clearance + it.excess).is_finite()
        };
        let is_seam = |it: &Seam| {
            (it.point + it.cant + it.lift).is_finite() && is_unit(it.inward) && is_unit(it.up)
        };
        let Hull { lag, phase, .. } = self.hull;
        let checks = [
            (is_share(self.health), "its health is not from 0 to 1"),
            (is_share(self.boost_left), "its boost is not from 0 to 1"),
            (is_share(effects.slipstream), "its slipstream is not from 0 to 1"),
            (is_amount(effects.stun_left), "its stun is negative or endless"),
            (effects.speed_limit.is_none_or(is_amount), "its speed limit is negative or endless"),
            (is_square, "its up and heading are not unit vectors at right angles"),
            (self.is_finite() && self.travel.is_finite(), "its place or motion is not finite"),
            (lag.behind.is_finite() && is_share(phase), "its hull is not in a pose"),
            (
                self.flight.seconds >= 0.0 && is_unit(self.flight.up),
                "its flight has a negative time or no unit up",
            ),
            (self.footing.is_none_or(holds), "its hold on the deck has a number out of range"),
            (self.arch.is_none_or(|arch| arch.0.iter().all(is_seam)), "its deck has no curve"),
            (
                self.overrun.is_none_or(|it| it.point.is_finite()),
                "what crushes it is not at a finite place",
            ),
        ];
        checks.into_iter().find(|(is_sound, _)| !is_sound).map_or(Ok(()), |(_, cause)| Err(cause))
    }
}
