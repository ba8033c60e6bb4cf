//! Keeps the navigator in step with the level.

use std::sync::OnceLock;

use anyup::nav::Navigator;
use anyup::surface::{Body, BodyId};
use bevy::prelude::*;

use crate::index::Index;
use crate::mover::Awake;
use crate::{Agent, Clock};

/// It follows the level only while somebody needs it.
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
}

fn follow(navigator: &mut Navigator, index: &Index, dt: f32) {
    let counts = |id: BodyId, body: &Body| body.owner.is_none() && index.is_lasting(id);
    navigator.update_with(&index.bodies, counts, &index.fields, dt);
}

pub(crate) fn update(
    (index, clock): (Res<Index>, Res<Clock>),
    navigation: ResMut<Navigation>,
    agents: Query<(), (With<Agent>, Awake)>,
) {
    let Navigation { navigator, asked } = navigation.into_inner();
    let needed = (!agents.is_empty()).then_some(navigator).into_iter().chain(asked.get_mut());
    needed.for_each(|navigator| follow(navigator, &index, clock.dt()));
}
