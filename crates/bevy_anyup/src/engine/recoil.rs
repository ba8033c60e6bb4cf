//! Lets a racer or a prop keep its speed through a body that gives way.

use anyup::world::stage::Mover;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Push;
use crate::{PropState, Racer, RacerState};

/// Corrects the step of a racer or a prop, which takes whatever it hits for a wall, once the engine
/// has said how heavy that is.
#[derive(SystemParam)]
pub struct Recoil<'w, 's> {
    racers: Query<'w, 's, (&'static Racer, &'static mut RacerState)>,
    props: Query<'w, 's, &'static mut PropState>,
}

impl Recoil<'_, '_> {
    /// Leaves the mover of `push` only the loss of speed, and the turn, that this `impulse` on the
    /// body accounts for. A walker, whose legs set its speed, is left as it is.
    pub fn soften(&mut self, push: &Push, impulse: Vec3) {
        // It is 0 for a body that does not give way at all, and near 1 for a very light one.
        let undone = 1.0 - impulse.length() / (push.mass * push.speed);
        if !(0.0..1.0).contains(&undone) {
            return;
        }
        let softened = |before: Vec3, after: Vec3| {
            after + (before - after).project_onto_normalized(push.direction) * undone
        };
        if let Ok((racer, mut state)) = self.racers.get_mut(push.mover) {
            let (before, ship) = (*state.running.before(), &mut state.running.now);
            let velocity = softened(before.velocity(), ship.velocity());
            let rotation = ship.pose().rotation.lerp(before.pose().rotation, undone);
            Mover::face(ship, rotation, racer);
            ship.set_velocity(velocity);
        } else if let Ok(mut state) = self.props.get_mut(push.mover) {
            let velocity = softened(state.running.before().velocity(), state.velocity());
            state.running.now.set_velocity(velocity);
        }
    }
}
