//! Finding a scene's route, and fitting one that it was given to its deck.

use std::sync::Arc;

use anyup::frame::{Frame, Pose};
use anyup::surface::BodyId;
use anyup::track::{Route, RouteConfig};

use super::{Scene, Scenery};
use crate::error::{Place, Result};

/// A route that the reader found or fitted, and the one that the scene's files gave.
#[derive(Clone, Debug)]
pub(crate) struct DerivedRoute {
    pub(crate) used: Arc<Route>,
    pub(crate) given: Option<Arc<Route>>,
}

impl Scene {
    /// The route that its racers' starts and headings lead along, found from its ground for the
    /// build of the first racer. A scene that is read with AI racers or a `[race]`, but no route,
    /// has this one.
    pub fn find_route(&self) -> Result<Route> {
        self.find_route_from(&self.racer_starts(), &Place::default())
    }

    pub(crate) fn find_route_from(&self, starts: &[Pose], place: &Place) -> Result<Route> {
        let cure =
            "give a racer a `position` on the deck and a `facing` along it, or add a [route]";
        let refusal = |cause: String| place.bad_value(cause).with_cure(cure);
        let config = self.route_config();
        let config = config
            .ok_or_else(|| refusal("there is no route, and no racer to find one from".into()))?;
        Route::find(&config, starts, &Scenery::new(self).context())
            .map(|route| self.fixed_to_its_deck(route))
            .map_err(|error| refusal(format!("there is no route, and none was found: {error}")))
    }

    /// `route` fitted to the deck that the first racer starts on.
    pub(crate) fn fit_route(&self, route: &Route) -> Route {
        let (Some(config), Some(&start)) = (self.route_config(), self.racer_starts().first())
        else {
            return route.clone();
        };
        let world = Scenery::new(self);
        let context = world.context();
        let start = if self.race.grid { route.grid_start(start, context.gravity) } else { start };
        route.fitted(&config, start, &context)
    }

    /// `route` riding the object that it lies on, if all of its deck moves as one.
    pub(crate) fn fixed_to_its_deck(&self, route: Route) -> Route {
        if self.objects.iter().all(|object| object.trajectory.is_still()) {
            return route;
        }
        let (world, config) = (Scenery::new(self), self.route_config().unwrap_or_default());
        let trajectory = |body: BodyId| &self.objects[body.0 as usize].trajectory;
        let pose_in = |body, seconds| trajectory(body).pose_at(seconds);
        match route.deck_body(&config, world.bodies(), pose_in) {
            Some(body) if !trajectory(body).is_still() => {
                route.riding(body, trajectory(body).start())
            }
            _ => route,
        }
    }

    /// Its route as its files gave it, before that was fitted.
    pub(crate) fn given_route(&self) -> Option<&Route> {
        match (&self.route, &self.derived_route) {
            (Some(route), Some(derived)) if Arc::ptr_eq(route, &derived.used) => {
                derived.given.as_deref()
            }
            (route, _) => route.as_deref(),
        }
    }

    pub(crate) fn racer_starts(&self) -> Vec<Pose> {
        let racers = self.movers.iter().filter_map(|mover| Some((mover, mover.racer()?)));
        racers
            .map(|(mover, setup)| {
                Pose::new(mover.position, Frame::new(setup.up, mover.facing).rotation())
            })
            .collect()
    }

    fn route_config(&self) -> Option<RouteConfig> {
        self.movers.iter().find_map(|mover| mover.racer()).map(|setup| (&setup.config).into())
    }
}
