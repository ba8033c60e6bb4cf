//! Carries the controls to the player's mover.

use bevy::prelude::*;
use bevy_anyup::prelude::*;

use super::{MainCamera, Player};
use crate::controls::Controls;

/// A mover that the player has left does not run on with the last keys held.
pub(super) fn clear_input(
    left: On<Remove, Player>,
    mut movers: Query<AnyOf<(&mut WalkerControls, &mut RacerControls)>>,
) {
    match movers.get_mut(left.entity) {
        Ok((Some(mut walker), _)) => walker.input = default(),
        Ok((_, Some(mut racer))) => racer.input = default(),
        _ => {}
    }
}

pub(super) fn walk(
    controls: Res<Controls>,
    mut camera: Single<&mut FollowCamera, With<MainCamera>>,
    mut walker: Single<&mut WalkerControls, With<Player>>,
) {
    camera.look(controls.look.x, controls.look.y);
    walker.input = WalkerInput::default()
        .with_toward(camera.steer(controls.stick))
        .with_jump(controls.jump)
        .with_crouch(controls.crouch)
        .with_dash(controls.dash);
}

pub(super) fn drive(controls: Res<Controls>, mut racer: Single<&mut RacerControls, With<Player>>) {
    racer.input = RacerInput::default()
        .with_throttle(controls.throttle)
        .with_reverse(controls.brake)
        .with_steer(controls.steer)
        .with_pitch(controls.pitch)
        .with_left_brake(controls.left_brake)
        .with_right_brake(controls.right_brake)
        .with_boost(controls.boost);
}
