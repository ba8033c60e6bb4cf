//! Lets a racer keep its speed through a body that gives way.

use anyup::world::stage::Mover;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Push;
use crate::{Racer, RacerState};

/// Corrects a racer's step, which takes whatever it hits for a wall, once the engine has said how
/// heavy that is.
#[derive(SystemParam)]
pub struct Recoil<'w, 's> {
    racers: Query<'w, 's, (&'static Racer, &'static mut RacerState)>,
}

impl Recoil<'_, '_> {
    /// Leaves the racer of `push` only the loss of speed, and the turn, that this `impulse` on the
    /// body accounts for. Other movers are left as they are.
    pub fn soften(&mut self, push: &Push, impulse: Vec3) {
        let Ok((racer, mut state)) = self.racers.get_mut(push.mover) else { return };
        // It is 0 for a body that does not give way at all, and near 1 for a very light one.
        let undone = 1.0 - impulse.length() / (push.mass * push.speed);
        if !(0.0..1.0).contains(&undone) {
            return;
        }
        let (before, ship) = (*state.running.before(), &mut state.running.now);
        let lost = (before.velocity() - ship.velocity()).project_onto_normalized(push.direction);
        let velocity = ship.velocity() + lost * undone;
        let rotation = ship.pose().rotation.lerp(before.pose().rotation, undone);
        Mover::face(ship, rotation, racer);
        ship.set_velocity(velocity);
    }
}
