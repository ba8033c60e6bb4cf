//! Makes the plugin's types known to inspectors.

use bevy::prelude::*;

use crate::*;

pub(crate) fn types(app: &mut App) {
    app.register_type::<(Clock, StableId, StableIds, Placement, Eased, Moving)>()
        .register_type::<(Ground, GroundShape, GroundTerrain, GravityField, DefaultGravity)>()
        .register_type::<(Walker, WalkerControls, WalkerState, Agent, FollowCamera)>()
        .register_type::<(Racer, RacerControls, RacerState, Hull, ChaseCamera, Prop, PropState)>()
        .register_type::<(Race, Contestant, AiDriver, Paused, Trigger, Upright)>();
}
