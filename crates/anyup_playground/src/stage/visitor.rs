//! A fox for levels that have nobody in them.

use anyup::glam::Vec3;
use anyup_scene::{Mover, Scene, Setup, WalkerSetup};

pub(super) fn add_if_deserted(scene: &mut Scene) {
    if scene.movers.is_empty() {
        scene.movers.push(Mover::new("fox", Vec3::ZERO, Setup::Walker(WalkerSetup::default())));
    }
}
