//! All that animating a walker needs, in one place.

use anyup::frame::Frame;
use anyup::gravity::Gravity;
use anyup::walker::{Mode, WalkerEvents};
use bevy::prelude::*;

use crate::index::Index;
use crate::{Clock, Paused, Walker, WalkerState};

/// How fast the lean follows the acceleration, per second.
const LEAN_RATE: f32 = 10.0;

/// Beside a [`Walker`]: what its model should show. Read it in `Update`.
///
/// Speeds are over the ground, so a rider on a lift stands still. The `animation` example drives an
/// `AnimationGraph` with it.
#[derive(Component, Clone, Debug, Default)]
#[require(Walker)]
#[non_exhaustive]
pub struct Gait {
    /// Its velocity to its own right (x) and ahead (y), in m/s. Its length is the speed of its legs.
    pub stride: Vec2,
    /// How fast it rises, in m/s. It is negative in a fall.
    pub rise: f32,
    /// How far a runner would tilt to its right (x) and ahead (y) to keep its balance, in degrees.
    pub lean: Vec2,
    /// What moves it: its legs, a dash, a ledge or water, say.
    pub mode: Mode,
    /// Whether it stands on something.
    pub is_grounded: bool,
    /// Whether it crouches.
    pub is_crouching: bool,
    /// What happened to it in this frame's ticks, of which there may be several or none.
    pub events: Vec<WalkerEvents>,
    /// The last tick of the frame before. A rollback plays ticks up to that again.
    shown_tick: u64,
}

impl Gait {
    /// Its speed over the ground, in m/s.
    pub fn speed(&self) -> f32 {
        self.stride.length()
    }

    /// The turn that gives a model, as a child of the walker, this `share` of its lean.
    pub fn tilt(&self, share: f32) -> Quat {
        let Vec2 { x: right, y: ahead } = (self.lean * share).map(f32::to_radians);
        Quat::from_scaled_axis(Vec3::new(-ahead, 0.0, -right))
    }
}

pub(crate) fn forget_events(clock: Res<Clock>, mut gaits: Query<&mut Gait>) {
    for mut gait in &mut gaits {
        gait.bypass_change_detection().shown_tick = clock.ticks();
        if !gait.events.is_empty() {
            gait.events.clear();
        }
    }
}

pub(crate) fn follow(
    (index, clock): (Res<Index>, Res<Clock>),
    mut walkers: Query<(&mut Gait, &WalkerState), Without<Paused>>,
) {
    for (mut gait, state) in &mut walkers {
        let (frame, velocity) = (state.frame(), state.relative_velocity());
        let across =
            |frame: Frame, it: Vec3| Vec2::new(it.dot(frame.right()), it.dot(frame.forward()));
        let before = state.running.before();
        let runs = state.is_grounded() && before.is_grounded();
        let push =
            if runs { (velocity - before.relative_velocity()) / clock.dt() } else { Vec3::ZERO };
        let (push, weight) = (across(frame, push), index.fields.at(state.position()).length());
        let balanced = push.normalize_or_zero() * ops::atan2(push.length(), weight).to_degrees();
        gait.lean.smooth_nudge(&balanced, LEAN_RATE, clock.dt());
        (gait.stride, gait.rise) = (across(frame, velocity), velocity.dot(frame.up()));
        (gait.mode, gait.is_grounded) = (state.mode(), state.is_grounded());
        gait.is_crouching = state.is_crouching();
        if clock.ticks() > gait.shown_tick && state.events() != default() {
            gait.events.push(state.events());
        }
    }
}
