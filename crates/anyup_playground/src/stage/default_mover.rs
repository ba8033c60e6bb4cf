//! Someone to play as, in a level that has nobody in it.

use anyup::glam::Vec3;
use anyup_scene::{Scene, SceneError, check};

/// Adds a ship at the start of the route or, with no route, a fox on the main floor. It goes into
/// the scene's text as well, so that it can be tuned and saved like any other.
pub(super) fn add_if_none(scene: &mut Scene) -> Result<(), SceneError> {
    if !scene.movers.is_empty() {
        return Ok(());
    }
    let table = match &scene.route {
        Some(route) => {
            let (facing, up) = (route.direction(0.0), route.up(0.0).unwrap_or(Vec3::Y));
            let position = route.point(0.0) + up;
            format!(
                "\n[[racer]]\nname = \"ship\"\nposition = {position}\nfacing = {facing}\nup = {up}\n"
            )
        }
        None => {
            let position = check::pick_start(scene).unwrap_or_default();
            format!("\n[[walker]]\nname = \"fox\"\nposition = {position}\n")
        }
    };
    scene.movers = table.parse::<Scene>()?.movers;
    scene.text = format!("{}{table}", scene.text).into();
    Ok(())
}
