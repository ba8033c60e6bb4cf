//! Keeps the navigator in step with the level.

use std::sync::OnceLock;

use anyup::nav::Navigator;
use bevy::prelude::*;

use crate::DefaultGravity;
use crate::gravity::Pulls;
use crate::ground::Grounds;

/// The navigator, which is made when it is first asked for.
#[derive(Resource, Default)]
pub(crate) struct Navigation {
    navigator: OnceLock<Navigator>,
    /// The edits of the ground and of the fields that it knows of, and the default gravity.
    level: (u64, u64, Vec3),
}

impl Navigation {
    pub(crate) fn navigator(&self, grounds: &Grounds, pulls: &Pulls) -> &Navigator {
        let (.., default_gravity) = self.level;
        self.navigator.get_or_init(|| match pulls.fields.iter().len() {
            0 => Navigator::new(&grounds.bodies, default_gravity),
            _ => Navigator::new(&grounds.bodies, pulls.fields.clone()),
        })
    }
}

pub(crate) fn forget_if_stale(
    (grounds, pulls, default_gravity): (Res<Grounds>, Res<Pulls>, Res<DefaultGravity>),
    mut navigation: ResMut<Navigation>,
) {
    let level = (grounds.edits, pulls.edits, default_gravity.0);
    if navigation.level != level {
        *navigation = Navigation { navigator: OnceLock::new(), level };
    }
}
