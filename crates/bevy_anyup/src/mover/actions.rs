//! What a game does to a mover, besides steering it.

use anyup::surface::TriangleCache;
use anyup::world::Action;
use bevy::prelude::*;

/// Launches, teleports and cuts that wait for a mover's next step. Every mover has this.
///
/// Unlike a call on its state, they can be given with the spawn. In a scene they are recorded.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// use bevy_anyup::{Action, Actions};
///
/// fn throw(mut commands: Commands) {
///     commands.spawn((Prop::default(), Actions::from(Action::Launch(Vec3::new(0.0, 5.0, -9.0)))));
/// }
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Actions {
    pub(crate) queued: Vec<Action>,
    pub(super) done: Vec<Action>,
    /// The triangles near its last step. This is only a cache, kept here because every mover has `Actions`.
    pub(super) cache: TriangleCache,
}

impl Actions {
    /// Does `action` in the next tick.
    pub fn push(&mut self, action: Action) {
        self.queued.push(action);
    }

    /// What was done in the last tick.
    pub fn done(&self) -> &[Action] {
        &self.done
    }
}

impl From<Action> for Actions {
    fn from(action: Action) -> Self {
        Self { queued: vec![action], ..default() }
    }
}
