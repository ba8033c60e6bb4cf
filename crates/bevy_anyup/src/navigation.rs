//! Keeps the navigator in step with the level.

use std::sync::OnceLock;

use anyup::nav::Navigator;
use anyup::surface::{Body, BodyId};
use bevy::prelude::*;

use crate::index::Index;

/// The navigators. Each follows the level only while somebody needs it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Navigation {
    /// The agents' navigator. Its budget is part of the game's state.
    pub(crate) navigator: Navigator,
    /// The one for the game's own questions, from the first on. Those must not use up that budget.
    asked: OnceLock<Navigator>,
}

impl Navigation {
    pub(crate) fn navigator(&self, index: &Index, dt: f32) -> &Navigator {
        self.asked.get_or_init(|| {
            let mut navigator = Navigator::default();
            follow(&mut navigator, index, dt);
            navigator
        })
    }

    /// Begins a tick of `dt` seconds for each navigator that is in use.
    pub(crate) fn update(&mut self, index: &Index, dt: f32, has_agents: bool) {
        let needed =
            has_agents.then_some(&mut self.navigator).into_iter().chain(self.asked.get_mut());
        needed.for_each(|navigator| follow(navigator, index, dt));
    }
}

fn follow(navigator: &mut Navigator, index: &Index, dt: f32) {
    let counts = |id: BodyId, body: &Body| body.owner.is_none() && index.is_navigable(id);
    navigator.update_with(&index.bodies, counts, &index.fields, dt);
}
