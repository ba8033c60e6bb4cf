//! The route that a scene is raced on, once its ground is known.

use std::sync::Arc;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::track::Route;

use crate::error::{Place, Result};
use crate::scene::{DerivedRoute, Scene};

/// A `[[branch]]`, and where it is written.
pub(in crate::read) struct Branch {
    pub(in crate::read) line: Route,
    pub(in crate::read) place: Place,
}

/// Finds the route if there is none but something at the place `needed_by` needs one. Then adds
/// the `branches`, and fits it all to the deck.
pub(in crate::read) fn resolve_route(
    scene: &mut Scene,
    needed_by: Option<Place>,
    branches: Vec<Branch>,
) -> Result<()> {
    let given = scene.route.clone();
    let needed_by = needed_by.or_else(|| branches.first().map(|branch| branch.place.clone()));
    let mut route = match (&given, needed_by) {
        (Some(route), _) => scene.fixed_to_its_deck(Route::clone(route)),
        (None, Some(place)) => find(scene, &place)?,
        (None, None) => return Ok(()),
    };
    for Branch { line, place } in branches {
        route = route.with_branch(line).map_err(|error| place.bad_value(error))?;
    }
    let used = Arc::new(scene.fit_route(&route));
    (scene.route, scene.derived_route) = (Some(used.clone()), Some(DerivedRoute { used, given }));
    Ok(())
}

/// Warns of an open road where a circuit seems to be meant: there are laps to drive, or the road
/// goes on a long way behind the start.
fn find(scene: &mut Scene, place: &Place) -> Result<Route> {
    /// Further than any run-up to a grid, in metres.
    const LONG_WAY: f32 = 250.0;
    let starts = scene.racer_starts();
    let route = scene.find_route_from(&starts, place)?;
    let about =
        |start: &Pose| start.pose(Pose::new(Vec3::ZERO, Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)));
    let backward: Vec<Pose> = starts.iter().take(1).map(about).collect();
    let is_new = |point: Vec3| {
        let nearest = route.nearest(point);
        route.point(nearest).distance(point) > route.width(nearest).unwrap_or(0.0)
    };
    let is_more_road = |back: Route| back.length() > LONG_WAY && is_new(back.point(LONG_WAY));
    let goes_on_behind = || scene.find_route_from(&backward, place).is_ok_and(is_more_road);
    if !route.is_closed() && (scene.race.laps > 1 || goes_on_behind()) {
        let Vec3 { x, y, z } = route.point(route.length());
        scene.warnings.push(place.warning(format!(
            "no circuit was found: the deck runs out at ({x:.1}, {y:.1}, {z:.1}), {:.0} m from \
            the start, so the race ends there",
            route.length()
        )));
    }
    Ok(route)
}
