//! `AnyUpRace`.

use std::rc::Rc;
use std::sync::LazyLock;

use anyup::glam::Affine3A;
use anyup::race::{Race, RaceConfig};
use anyup::track::Route;
use anyup::world::{Handle, SettingGroup};
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::convert::{affine, finite_number, vector3};
use crate::ground::Grounds;
use crate::memo::Memo;
use crate::path_curve::PathCurve;
use crate::problem::{Problem, Result};
use crate::property::{Property, PropertyValues, Schema};
use crate::space::{Link, Member, Rank, with_space, with_thing};
use crate::tree::lineage;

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
    pub(super) values: Rc<PropertyValues>,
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
        with_thing(this, |bridge, _| Ok(bridge.world.race().map_or(0.0, Race::countdown)))
    }

    /// The seconds since the start.
    #[func(gd_self)]
    fn get_time(this: Gd<Self>) -> f32 {
        with_thing(this, |bridge, _| Ok(bridge.world.race().map_or(0.0, Race::time)))
    }

    /// The racers, from the leader down.
    #[func(gd_self)]
    fn get_ranking(this: Gd<Self>) -> Array<Gd<Node3D>> {
        with_thing(this, |bridge, _| {
            Ok(bridge.world.standings().filter_map(|(racer, _)| bridge.node(racer)).collect())
        })
    }

    /// In metres.
    #[func(gd_self)]
    fn get_route_length(this: Gd<Self>) -> f32 {
        with_thing(this, |bridge, _| Ok(bridge.world.route().map_or(0.0, Route::length)))
    }

    /// The global point that is `distance` metres along the route.
    #[func(gd_self)]
    fn get_route_point(this: Gd<Self>, distance: f32) -> Vector3 {
        with_thing(this, |bridge, _| {
            let distance = finite_number("distance", distance)?;
            let point = bridge.world.route().map(|route| route.point(distance));
            Ok(point.map(|it| vector3(bridge.world.route_pose().point(it))).unwrap_or_default())
        })
    }
}

node_class!(AnyUpRace, SCHEMA, RaceMember);

/// What a route was made from. With another, the race begins anew.
#[derive(PartialEq)]
enum Origin {
    /// A path that has been moved this often, with this revision of its curve.
    Path { moves: u64, curve: u64 },
    /// The ground ahead of the racers.
    Found,
}

/// Where a path was when a route was made from it.
struct PathPlace {
    global: Transform3D,
    on_deck: Option<Affine3A>,
}

impl PathPlace {
    fn of(path: &Gd<Node3D>, bridge: &Bridge) -> Self {
        let global = path.get_global_transform();
        let deck = bridge.world.route().and_then(|route| bridge.node_of_body(route.carrier()?.0));
        let deck = deck.filter(|it| it.is_inside_tree()).map(|it| it.get_global_transform());
        Self { global, on_deck: deck.map(|deck| affine(deck).inverse() * affine(global)) }
    }

    /// Whether the path has stayed still, or has only moved with the deck that its route rides.
    fn is_like(&self, other: &Self) -> bool {
        /// What rounding leaves of a turn, and in metres of a place some kilometres out.
        const ROUNDING: (f32, f32) = (1e-4, 0.01);
        self.global == other.global
            || self.on_deck.zip(other.on_deck).is_some_and(|(own, other)| {
                own.matrix3.abs_diff_eq(other.matrix3, ROUNDING.0)
                    && own.translation.abs_diff_eq(other.translation, ROUNDING.1)
            })
    }
}

#[derive(Default)]
struct RaceMember {
    handle: Option<Handle>,
    curve: PathCurve,
    path_place: Option<PathPlace>,
    path_moves: u64,
    routing: Memo<Origin>,
    tuning: Memo<u64>,
    has_started: bool,
    has_ended: bool,
}

impl Member for RaceMember {
    fn rank(&self) -> Rank {
        Rank::Race
    }

    fn sync(&mut self, link: &Link, bridge: &mut Bridge, grounds: &mut Grounds) -> Result {
        let path = link.values.node("path")?;
        let origin = match &path {
            Some(path) => {
                let now = PathPlace::of(path, bridge);
                self.path_moves +=
                    u64::from(self.path_place.as_ref().is_some_and(|it| !it.is_like(&now)));
                Origin::Path { moves: self.path_moves, curve: self.curve.follow(path)? }
            }
            None if self.handle.is_some()
                || bridge.world.actors().iter().any(|it| it.racer().is_some()) =>
            {
                Origin::Found
            }
            None => {
                return Err(Problem::new("it needs a `path`, or a racer to find the route from"));
            }
        };
        if self.routing.is_due(origin) {
            self.leave(link, bridge, grounds);
            self.routing.outcome = self.begin(link, bridge, grounds, path.as_ref());
        }
        if self.tuning.is_due(link.values.revision()) {
            let rules = link.values.config::<RaceConfig>(SettingGroup::RACE);
            self.tuning.outcome = rules.and_then(|rules| match self.handle {
                Some(race) => Ok(bridge.world.set_config(race, rules)?),
                None => {
                    self.routing.outcome = self.begin(link, bridge, grounds, path.as_ref());
                    Ok(())
                }
            });
        }
        self.tuning.outcome.clone().and(self.routing.outcome.clone())
    }

    fn leave(&mut self, _: &Link, bridge: &mut Bridge, _: &mut Grounds) {
        self.handle.take().into_iter().for_each(|race| bridge.remove(race));
        (self.has_started, self.has_ended) = (false, false);
    }

    fn handle(&self) -> Option<Handle> {
        self.handle
    }

    fn show(&mut self, link: &Link, bridge: &mut Bridge) {
        let Some(race) = bridge.world.race().filter(|_| self.handle.is_some()) else { return };
        let (has_started, has_ended) = (race.countdown() <= 0.0, race.is_over());
        if !std::mem::replace(&mut self.has_started, has_started) && has_started {
            bridge.emit(link.id(), "started", &[]);
        }
        if !std::mem::replace(&mut self.has_ended, has_ended) && has_ended {
            bridge.emit(link.id(), "ended", &[]);
        }
    }
}

impl RaceMember {
    fn begin(
        &mut self,
        link: &Link,
        bridge: &mut Bridge,
        grounds: &Grounds,
        path: Option<&Gd<Node3D>>,
    ) -> Result {
        let outcome = self.add_race(link, bridge, grounds, path);
        self.path_place = path.map(|path| PathPlace::of(path, bridge));
        outcome.map(|race| self.handle = race)
    }

    /// The editor only checks the path, since finding or fitting a route takes a while.
    fn add_race(
        &self,
        link: &Link,
        bridge: &mut Bridge,
        grounds: &Grounds,
        path: Option<&Gd<Node3D>>,
    ) -> Result<Option<Handle>> {
        if let Some(race) = link.values.adopted.take() {
            return Ok(Some(race));
        }
        let rules = link.values.config(SettingGroup::RACE)?;
        let drawn = path.map(|it| self.route(it.get_global_transform())).transpose()?;
        let route = match (drawn, bridge.is_edited) {
            (Some(route), true) => route,
            (None, true) => return Ok(None),
            (Some(route), false) => bridge.world.fit_route(&route, rules),
            (None, false) => bridge.world.find_route()?,
        };
        let parent = path.into_iter().flat_map(lineage).find_map(|it| grounds.object_of(&it));
        Ok(Some(match parent.filter(|_| route.carrier().is_none()) {
            Some(deck) => bridge.world.add_race_on(deck, &route, rules)?,
            None => bridge.world.add_race(&route, rules)?,
        }))
    }

    fn route(&self, transform: Transform3D) -> Result<Route> {
        let (line, transform) = (self.curve.line()?, affine(transform));
        let points: Vec<_> = line.points.iter().map(|&it| transform.transform_point3(it)).collect();
        let route = if line.closed { Route::closed(&points) } else { Route::open(&points) };
        route.map_err(|error| Problem::new(format!("its `path` makes no route: {error}")))
    }
}
