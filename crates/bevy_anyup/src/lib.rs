//! Bevy plugin for anyup: walkers, hover racers and grass on any surface.
//!
//! Add [`AnyupPlugin`], spawn components, and write input. Every rule of movement is in [`anyup`];
//! this crate only carries entities to it and back.
//!
//! | to get | spawn | steer with | read |
//! |---|---|---|---|
//! | something to stand on | [`Ground`], [`Moving`] | | [`AnyupQuery`] |
//! | gravity | [`GravityField`], [`Upright`] | | [`AnyupQuery`] |
//! | a walker | [`Walker`], [`FollowCamera`] | [`WalkerControls`] | [`WalkerState`], [`WalkerMessage`] |
//! | its animation | [`Gait`] | | [`Gait`] |
//! | a racer | [`Racer`], [`Hull`], [`ChaseCamera`] | [`RacerControls`] | [`RacerState`], [`RacerMessage`] |
//! | a rock or a missile | [`Prop`] | [`Actions`] | [`PropState`], [`PropMessage`] |
//! | a stomp or a ram | two solid movers | | [`ContactMessage`] |
//! | a chaser | [`Agent`] | [`Errand`] | [`Agent::status`] |
//! | a race | [`Race`], [`Contestant`], [`AiDriver`] | | [`Race::standings`], [`RaceMessage`] |
//! | a pickup or goal | [`Trigger`] | | [`TriggerEntered`], [`TriggerExited`], [`TriggerReached`] |
//!
//! # Features
//! - `render` (default): draws grass and gizmos. Leave it off on a server.
//! - `scene`: scene files, recordings, and the custom properties of a glTF.

#![expect(clippy::type_complexity, reason = "queries are types")]

mod agent;
mod camera;
mod changes;
mod clock;
mod dirty;
pub mod engine;
mod find_dirty;
mod gait;
#[cfg(feature = "render")]
mod gizmos;
pub mod grass;
mod gravity;
mod ground;
mod id;
mod index;
mod mover;
mod navigation;
mod pause;
mod place;
mod plugin;
mod query;
mod race;
mod register;
mod rollback;
#[cfg(feature = "scene")]
pub mod scene;
mod schedule;
mod shared;
mod trigger;
mod upright;
mod work;

pub use anyup;
pub use anyup::world::Action;

pub use agent::{Agent, Errand};
pub use camera::{ChaseCamera, FollowCamera};
pub use clock::Clock;
pub use gait::Gait;
#[cfg(feature = "render")]
pub use gizmos::{AnyupGizmos, AnyupGizmosPlugin};
pub use gravity::{DefaultGravity, GravityField};
pub use ground::{Ground, GroundLoading, GroundShape, GroundTerrain};
pub use id::{StableId, StableIds};
pub use mover::{
    Actions, ContactMessage, Prop, PropMessage, PropState, Racer, RacerControls, RacerMessage,
    RacerState, Walker, WalkerControls, WalkerMessage, WalkerState,
};
pub use place::moving::OnTrajectory;
pub use place::{AnyupEase, Eased, Hull, Moving, Paused, Placement};
pub use plugin::AnyupPlugin;
pub use query::{AnyupFilter, AnyupQuery, GroundHit};
pub use race::{AiDriver, Contestant, Race, RaceMessage};
pub use rollback::StateRegistry;
pub(crate) use schedule::Lockstep;
pub use schedule::{AnyupSystems, AnyupTick};
pub use trigger::{Trigger, TriggerEntered, TriggerExited, TriggerReached};
pub use upright::Upright;

/// What most games need. No name in it is also in Bevy's, Avian's or Rapier's prelude.
pub mod prelude {
    pub use anyup::camera::{ChaseConfig, FollowConfig};
    pub use anyup::frame::Movement;
    pub use anyup::gravity::FieldConfig;
    pub use anyup::prop::PropConfig;
    pub use anyup::race::{DriverConfig, RaceConfig};
    pub use anyup::racer::{RacerConfig, RacerInput};
    pub use anyup::surface::{Layers, Terrain};
    pub use anyup::walker::{WalkerConfig, WalkerInput};
    pub use anyup::world::TriggerRole;

    pub use crate::grass::*;
    #[cfg(feature = "scene")]
    pub use crate::scene::{
        AnyupLevel, LevelAge, LevelError, LevelMover, LevelRole, LoadedLevel, SpawnMovers,
    };
    pub use crate::{
        Agent, AiDriver, AnyupEase, AnyupFilter, AnyupPlugin, AnyupQuery, AnyupSystems, AnyupTick,
        ChaseCamera, Clock, ContactMessage, Contestant, DefaultGravity, Eased, Errand,
        FollowCamera, Gait, GravityField, Ground, GroundLoading, GroundShape, GroundTerrain, Hull,
        Moving, Paused, Placement, Prop, PropMessage, PropState, Race, RaceMessage, Racer,
        RacerControls, RacerMessage, RacerState, StableId, Trigger, TriggerEntered, TriggerExited,
        TriggerReached, Upright, Walker, WalkerControls, WalkerMessage, WalkerState,
    };
    #[cfg(feature = "render")]
    pub use crate::{AnyupGizmos, AnyupGizmosPlugin};
}

/// Has the manual's first game compiled as a test.
#[cfg(all(doctest, feature = "render"))]
#[doc = include_str!("../../../docs/start/bevy.md")]
struct Start;

/// Likewise for the plugin's page of the manual.
#[cfg(all(doctest, feature = "render", feature = "scene"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
