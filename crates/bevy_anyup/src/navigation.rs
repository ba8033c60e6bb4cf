//! Keeps the navigator in step with the level.

use std::sync::{Arc, OnceLock};

use anyup::nav::Navigator;
use bevy::prelude::*;

use crate::DefaultGravity;
use crate::fingerprint::Fingerprint;
use crate::gravity::Pulls;
use crate::ground::Grounds;

/// The navigator, which is made when it is first asked for. It holds the level as that was then,
/// so a rollback must bring back the same one.
#[derive(Resource, Clone, Default)]
pub(crate) struct Navigation {
    navigator: OnceLock<Arc<Navigator>>,
    /// The ground, the fields and the default gravity that it is for.
    level: (Fingerprint, Fingerprint, Vec3),
}

impl Navigation {
    pub(crate) fn navigator(&self, grounds: &Grounds, pulls: &Pulls) -> &Navigator {
        let (.., default_gravity) = self.level;
        self.navigator.get_or_init(|| match pulls.fields.iter().len() {
            0 => Navigator::new(&grounds.lasting(), default_gravity).into(),
            _ => Navigator::new(&grounds.lasting(), pulls.fields.clone()).into(),
        })
    }
}

pub(crate) fn forget_if_stale(
    (grounds, pulls, default_gravity): (Res<Grounds>, Res<Pulls>, Res<DefaultGravity>),
    mut navigation: ResMut<Navigation>,
) {
    let level = (grounds.print, pulls.print, default_gravity.0);
    if navigation.level != level {
        *navigation = Navigation { navigator: OnceLock::new(), level };
    }
}
