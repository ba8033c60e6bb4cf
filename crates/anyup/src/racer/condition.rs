//! What weapons, pickups and zones do to a racer, and what a display shows of it.

use super::{Racer, RacerEvents, RacerInput};
use crate::surface::BodyId;

/// What the game and the ground have done to a racer for the time being.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Effects {
    /// In seconds.
    pub(super) stun_left: f32,
    /// From 0 to 1.
    pub(super) slipstream: f32,
    /// The game's own limit, in m/s.
    pub(super) speed_limit: Option<f32>,
    pub(super) patch: Option<BodyId>,
    pub(super) asks_for_respawn: bool,
    /// Whether the game wrecked it, and no step has reported that yet.
    pub(super) owes_wreck: bool,
}

impl Effects {
    pub(super) fn end_tick(&mut self, dt: f32, events: &mut RacerEvents) {
        // A stun ends with the tick that is nearest to its time, so that rounding adds no tick.
        self.stun_left = if self.stun_left < 1.5 * dt { 0.0 } else { self.stun_left - dt };
        events.wrecked |= std::mem::take(&mut self.owes_wreck);
    }
}

impl Racer {
    /// What is left in its boost tank, from 0 to 1.
    pub fn boost_left(&self) -> f32 {
        self.boost_left
    }

    /// Fills or drains its boost tank to `share`, from 0 to 1.
    pub fn set_boost_left(&mut self, share: f32) {
        set_share(&mut self.boost_left, share);
    }

    /// Whether it boosted in the last tick.
    pub fn is_boosting(&self) -> bool {
        self.boosting
    }

    /// From 1 (whole) to 0 (wrecked).
    pub fn health(&self) -> f32 {
        self.health
    }

    /// Sets its health, from 0 to 1, for weapons and repairs. At 0 it is wrecked, and its next
    /// step reports [`RacerEvents::wrecked`].
    pub fn set_health(&mut self, health: f32) {
        self.effects.owes_wreck |= self.health > 0.0 && health <= 0.0;
        set_share(&mut self.health, health);
    }

    /// Makes it ignore its input and coast for `seconds`. A longer stun that it has already stays.
    pub fn stun(&mut self, seconds: f32) {
        self.effects.stun_left = self.effects.stun_left.max(seconds).min(f32::MAX);
    }

    /// How long it stays stunned, in seconds.
    pub fn stun_left(&self) -> f32 {
        self.effects.stun_left
    }

    /// Makes it brake down to `limit` m/s on a deck and keep under that, until this is called with
    /// `None`. Ground can set a limit too, and the lower of the two counts.
    pub fn set_speed_limit(&mut self, limit: Option<f32>) {
        self.effects.speed_limit =
            limit.filter(|limit| limit.is_finite()).map(|limit| limit.max(0.0));
    }

    /// The limit that the game has set, in m/s.
    pub fn speed_limit(&self) -> Option<f32> {
        self.effects.speed_limit
    }

    /// How deep it is in another ship's slipstream, from 0 to 1.
    pub fn slipstream(&self) -> f32 {
        self.effects.slipstream
    }

    /// Says how deep it is in a slipstream, from 0 to 1, until this is called again.
    /// [`Slipstreams`](super::Slipstreams) works that out for a whole field.
    pub fn set_slipstream(&mut self, share: f32) {
        set_share(&mut self.effects.slipstream, share);
    }

    /// The body under it, if that has a terrain that affects racers or has a `ground_tag`. A patch
    /// that lies flush with a plain deck is found, whichever of the two carries the ship.
    pub fn patch(&self) -> Option<BodyId> {
        self.effects.patch.filter(|_| self.is_grounded())
    }

    /// Whether its last input had [`respawn`](field@RacerInput::respawn) set.
    pub(crate) fn asks_for_respawn(&self) -> bool {
        self.effects.asks_for_respawn
    }

    /// The part of `input` that it obeys.
    pub(super) fn allowed(&self, input: RacerInput) -> RacerInput {
        if self.effects.stun_left > 0.0 {
            RacerInput::default()
        } else if input.reverse > 0.0 {
            RacerInput { throttle: 0.0, boost: false, ..input }
        } else {
            input
        }
    }
}

fn set_share(share: &mut f32, value: f32) {
    if !value.is_nan() {
        *share = value.clamp(0.0, 1.0);
    }
}
