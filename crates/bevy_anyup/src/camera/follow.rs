//! The camera for walkers.

use anyup::camera::{self as core, FollowConfig, FollowInput, Stick, View};
use bevy::prelude::*;

use crate::place::{Driven, release};
use crate::{AnyupQuery, Placement, StableId, Walker, WalkerState};

/// Follows a [`Walker`]: orbiting, in first person, side on or isometric. Put it beside a
/// `Camera3d`. It writes the `Transform`, and a perspective projection's field of view.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn play(mut camera: Single<&mut FollowCamera>, mut controls: Single<&mut WalkerControls>) {
///     let (left_stick, mouse) = (Vec2::Y, Vec2::new(0.5, 0.0));
///     camera.look(mouse.x, mouse.y);
///     controls.toward = camera.steer(left_stick);
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[require(Driven)]
#[component(on_remove = release::<()>)]
#[reflect(Component, Debug)]
pub struct FollowCamera {
    /// The walker. The camera cuts when this changes, or when the walker is teleported.
    #[entities]
    pub target: Entity,
    /// Its mode, distance and easing.
    pub config: FollowConfig,
    #[reflect(ignore)]
    look: FollowInput,
    #[reflect(ignore)]
    stick: Stick,
    #[reflect(ignore)]
    shot: Option<Shot>,
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    of: StableId,
    entity: Entity,
    camera: core::FollowCamera,
    view: View,
    walker_up: Vec3,
}

impl FollowCamera {
    /// An orbiting camera behind `target`.
    pub fn new(target: Entity) -> Self {
        Self { target, config: default(), look: default(), stick: default(), shot: None }
    }

    /// Sets [`config`](field@Self::config).
    #[must_use]
    pub fn with_config(self, config: FollowConfig) -> Self {
        Self { config, ..self }
    }

    /// Turns it by these angles, in degrees, as [`FollowInput`] takes them. They add up until the
    /// next tick.
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        self.look.yaw += yaw;
        self.look.pitch += pitch;
    }

    /// The way on the ground that a `stick` points on the screen, where +Y is up the screen, for
    /// [`WalkerInput::toward`](field@anyup::walker::WalkerInput::toward). It stays steady while the
    /// stick is held, also round to a planet's underside. Call it in every frame.
    pub fn steer(&mut self, stick: Vec2) -> Vec3 {
        self.shot.map_or(Vec3::ZERO, |shot| self.stick.steer(stick, shot.view, shot.walker_up))
    }

    /// What it showed at the last tick.
    pub fn view(&self) -> Option<View> {
        self.shot.map(|shot| shot.view)
    }
}

/// Forgets a look that no tick took.
pub(crate) fn forget_looks(mut cameras: Query<&mut FollowCamera>) {
    cameras.iter_mut().for_each(|mut it| it.bypass_change_detection().look = default());
}

pub(crate) fn follow(
    world: AnyupQuery,
    walkers: Query<(&StableId, &Walker, &WalkerState, &Placement), Without<FollowCamera>>,
    ids: Query<(Entity, &StableId), With<WalkerState>>,
    mut cameras: Query<(&mut FollowCamera, &mut Placement)>,
) {
    for (mut follow, placement) in &mut cameras {
        if let Some(shot) = follow.shot.filter(|shot| shot.entity == follow.target)
            && !ids.contains(shot.entity)
            && let Some(entity) = super::respawned(shot.of, ids.iter())
        {
            follow.target = entity;
        }
        let Ok((&of, walker, state, target)) = walkers.get(follow.target) else { continue };
        let (config, look) = (follow.config, std::mem::take(&mut follow.look));
        let running = follow.shot.filter(|shot| shot.of == of && !target.teleported());
        let mut camera = running.map_or_else(
            || core::FollowCamera::new(&config, state.position(), state.course()),
            |shot| shot.camera,
        );
        let view = camera.step(&config, look, state.pose(), state.height(walker), &world.context());
        follow.shot = Some(Shot { of, entity: follow.target, camera, view, walker_up: state.up() });
        super::show(view, running.is_none(), placement);
    }
}
