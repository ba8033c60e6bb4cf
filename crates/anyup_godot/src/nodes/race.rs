//! `AnyUpRace`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::race::{Race, RaceConfig};
use anyup::track::Route;
use anyup::world::{Handle, SettingGroup};
use godot::prelude::*;

use crate::convert::{affine, finite_number, vector3};
use crate::ground::Grounds;
use crate::problem::{Memo, Problem, Result};
use crate::property::{Property, Schema, Sheet};
use crate::space::{Link, Member, Rank, with_space, with_thing};
use crate::stage::Stage;
use crate::watch::PathCurve;

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let about = "A race, which every racer enters. It counts laps, and puts fallen ships back.";
    let path =
        "The route, in driving order. With none, it is found on the ground ahead of the racers.";
    Schema::new("AnyUpRace", about)
        .with(Property::node("path", "Path3D", path))
        .section("Rules", "")
        .settings(SettingGroup::RACE)
});

#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub(super) struct AnyUpRace {
    base: Base<Node3D>,
    pub(super) sheet: Rc<Sheet>,
}

#[godot_api]
impl AnyUpRace {
    /// The countdown is over.
    #[signal]
    fn started();
    /// Every racer has finished, or the time for that has run out.
    #[signal]
    fn ended();

    /// Begins it anew, with its countdown and its grid.
    #[func(gd_self)]
    fn restart(this: Gd<Self>) {
        let node = this.upcast::<Node3D>();
        with_space(&node, |space| {
            space.renew(&node);
            Ok(())
        });
    }

    /// The seconds that are left before the start.
    #[func(gd_self)]
    fn get_countdown_left(this: Gd<Self>) -> f32 {
        with_thing(this, |stage, _| Ok(stage.world.race().map_or(0.0, Race::countdown)))
    }

    /// The seconds since the start.
    #[func(gd_self)]
    fn get_time(this: Gd<Self>) -> f32 {
        with_thing(this, |stage, _| Ok(stage.world.race().map_or(0.0, Race::time)))
    }

    /// The racers, from the leader down.
    #[func(gd_self)]
    fn get_ranking(this: Gd<Self>) -> Array<Gd<Node3D>> {
        with_thing(this, |stage, _| {
            Ok(stage.world.standings().filter_map(|(racer, _)| stage.node(racer)).collect())
        })
    }

    /// In metres.
    #[func(gd_self)]
    fn get_route_length(this: Gd<Self>) -> f32 {
        with_thing(this, |stage, _| Ok(stage.world.route().map_or(0.0, Route::length)))
    }

    /// The global point that is `distance` metres along the route.
    #[func(gd_self)]
    fn get_route_point(this: Gd<Self>, distance: f32) -> Vector3 {
        with_thing(this, |stage, _| {
            let distance = finite_number("distance", distance)?;
            Ok(stage.world.route().map(|route| vector3(route.point(distance))).unwrap_or_default())
        })
    }
}

node_class!(AnyUpRace, SCHEMA, RaceMember);

/// What a route was made from. With another, the race begins anew.
#[derive(PartialEq)]
enum Origin {
    /// A path at this transform, with this revision of its curve.
    Path(Transform3D, u64),
    /// The ground ahead of the racers.
    Found,
}

#[derive(Default)]
struct RaceMember {
    handle: Option<Handle>,
    curve: PathCurve,
    routing: Memo<Origin>,
    tuning: Memo<u64>,
    has_started: bool,
    has_ended: bool,
}

impl Member for RaceMember {
    fn rank(&self) -> Rank {
        Rank::Race
    }

    fn sync(&mut self, link: &Link, stage: &mut Stage, grounds: &mut Grounds) -> Result {
        let origin = match link.sheet.node("path")? {
            Some(path) => Origin::Path(path.get_global_transform(), self.curve.follow(&path)?),
            None if self.handle.is_some()
                || stage.world.actors().iter().any(|it| it.racer().is_some()) =>
            {
                Origin::Found
            }
            None => {
                return Err(Problem::new("it needs a `path`, or a racer to find the route from"));
            }
        };
        let transform =
            if let Origin::Path(transform, _) = origin { Some(transform) } else { None };
        if self.routing.is_due(origin) {
            self.leave(link, stage, grounds);
            self.routing.outcome = self.begin(link, stage, transform);
        }
        if self.tuning.is_due(link.sheet.revision()) {
            let rules = link.sheet.config::<RaceConfig>(SettingGroup::RACE);
            self.tuning.outcome = rules.and_then(|rules| match self.handle {
                Some(race) => Ok(stage.world.set_config(race, rules)?),
                None => {
                    self.routing.outcome = self.begin(link, stage, transform);
                    Ok(())
                }
            });
        }
        self.tuning.outcome.clone().and(self.routing.outcome.clone())
    }

    fn leave(&mut self, _: &Link, stage: &mut Stage, _: &mut Grounds) {
        self.handle.take().into_iter().for_each(|race| stage.remove(race));
        (self.has_started, self.has_ended) = (false, false);
    }

    fn handle(&self) -> Option<Handle> {
        self.handle
    }

    fn show(&mut self, link: &Link, stage: &mut Stage) {
        let Some(race) = stage.world.race().filter(|_| self.handle.is_some()) else { return };
        let (has_started, has_ended) = (race.countdown() <= 0.0, race.is_over());
        if !std::mem::replace(&mut self.has_started, has_started) && has_started {
            stage.emit(link.id(), "started", &[]);
        }
        if !std::mem::replace(&mut self.has_ended, has_ended) && has_ended {
            stage.emit(link.id(), "ended", &[]);
        }
    }
}

impl RaceMember {
    /// The editor only checks the path, since finding or fitting a route takes a while.
    fn begin(&mut self, link: &Link, stage: &mut Stage, path: Option<Transform3D>) -> Result {
        if let Some(race) = link.sheet.adopted.take() {
            self.handle = Some(race);
            return Ok(());
        }
        let rules = link.sheet.config(SettingGroup::RACE)?;
        let route = match (path.map(|it| self.route(it)).transpose()?, stage.is_edited) {
            (Some(route), true) => route,
            (None, true) => return Ok(()),
            (Some(route), false) => stage.world.fit_route(&route),
            (None, false) => stage.world.find_route()?,
        };
        self.handle = Some(stage.world.add_race(&route, rules)?);
        Ok(())
    }

    fn route(&self, transform: Transform3D) -> Result<Route> {
        let (line, transform) = (self.curve.line()?, affine(transform));
        let points: Vec<_> = line.points.iter().map(|&it| transform.transform_point3(it)).collect();
        let route = if line.closed { Route::closed(&points) } else { Route::open(&points) };
        route.map_err(|error| Problem::new(format!("its `path` makes no route: {error}")))
    }
}
