//! The edits that wait for a scene's next tick.

use anyup::world::{Edit, Id};
use bevy::prelude::*;

/// Changes to the spawned scene that wait for the next tick. Unlike those that a game makes to its
/// components, they are recorded and replayed, also by `anyup sim`.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_anyup::anyup::world::Edit;
/// use bevy_anyup::scene::{Edits, SceneId};
///
/// fn freeze(mut edits: ResMut<Edits>, yak: Single<&SceneId, With<bevy_anyup::Agent>>) {
///     edits.push(Edit::Paused(yak.0, true));
/// }
/// ```
#[derive(Resource, Clone, Debug, Default)]
pub struct Edits {
    pub(super) queued: Vec<Edit>,
    pub(super) done: Vec<Edit>,
    pub(super) next_id: u64,
    pub(super) race: Option<Id>,
}

impl Edits {
    /// Makes `edit` at the start of the next tick. One that cannot be made is logged and dropped.
    pub fn push(&mut self, edit: Edit) {
        self.queued.push(edit);
    }

    /// Those that were made in the last tick.
    pub fn done(&self) -> &[Edit] {
        &self.done
    }

    /// The id of the scene's race, if it has one.
    pub fn race(&self) -> Option<Id> {
        self.race
    }
}
