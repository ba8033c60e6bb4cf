//! A whole race, tick by tick, as a game would run it.

use std::f32::consts::TAU;

use anyup::Scratch;
use anyup::crowd::{Crowd, Solid};
use anyup::frame::Pose;
use anyup::glam::Vec3;
use anyup::race::{Driver, DriverConfig, Race, RaceConfig};
use anyup::racer::{Racer, RacerConfig, RacerInput};
use anyup::track::{Route, Track, TrackConfig, TrackPoint};

use crate::world::World;

/// Eight points on a level circle, which is driven to the right from the origin along -Z.
pub(crate) fn ring(radius: f32) -> Vec<TrackPoint> {
    let point = |index: u8| {
        let (sin, cos) = (TAU * f32::from(index) / 8.0).sin_cos();
        TrackPoint::at(Vec3::new(1.0 - cos, 0.0, -sin) * radius)
    };
    (0..8).map(point).collect()
}

pub(crate) fn points(positions: &[[f32; 3]]) -> Vec<TrackPoint> {
    positions.iter().map(|&position| TrackPoint::at(position.into())).collect()
}

pub(crate) struct Ship {
    pub(crate) racer: Racer,
    pub(crate) config: RacerConfig,
    /// With none, the driver drives.
    pub(crate) input: Option<RacerInput>,
    pub(crate) driver: Driver,
    pub(crate) skill: DriverConfig,
    pub(crate) wall_hits: u32,
}

pub(crate) struct Course {
    pub(crate) world: World,
    pub(crate) route: Route,
    pub(crate) race: Race,
    pub(crate) ships: Vec<Ship>,
    scratch: Scratch,
    crowd: Crowd,
    solids: Vec<Solid>,
}

impl Course {
    /// `route` is in the world's own axes.
    pub(crate) fn new(world: World, route: &Route, rules: RaceConfig) -> Self {
        let route = route.placed(Pose::new(Vec3::ZERO, world.turn));
        let (ships, scratch, crowd, solids) = Default::default();
        Self { world, route, race: Race::new(rules), ships, scratch, crowd, solids }
    }

    /// On a built track, of which the race knows only the mesh and a bare line of points.
    pub(crate) fn on(
        mut world: World,
        config: &TrackConfig,
        points: &[TrackPoint],
        rules: RaceConfig,
    ) -> Self {
        let track = Track::new(config, points).unwrap();
        for body in track.bodies(Pose::new(Vec3::ZERO, world.turn)) {
            world.bodies.add(body);
        }
        let line = track.route().points();
        let route = if config.closed { Route::closed(line) } else { Route::open(line) };
        Self::new(world, &route.unwrap(), rules)
    }

    pub(crate) fn enter(
        &mut self,
        config: RacerConfig,
        at: Vec3,
        velocity: Vec3,
        input: Option<RacerInput>,
    ) {
        let mut racer = self.world.spawn(&config, at, Vec3::Y, velocity);
        self.race.enter(&self.route, &mut racer, &config, &self.world.context());
        let (driver, skill) = Default::default();
        self.ships.push(Ship { racer, config, input, driver, skill, wall_hits: 0 });
    }

    /// A driven ship at the origin, or on the grid if there is one.
    pub(crate) fn enter_driven(&mut self, config: RacerConfig) {
        self.enter(config, Vec3::Y * config.hover_height, Vec3::ZERO, None);
    }

    pub(crate) fn tick(&mut self) {
        let Self { world, route, race, ships, scratch, crowd, solids } = self;
        let context = world.context();
        solids.clear();
        for (index, Ship { racer, config, input, driver, skill, wall_hits }) in
            ships.iter_mut().enumerate()
        {
            let sight = race.sight(index, route);
            let input =
                input.unwrap_or_else(|| driver.drive(skill, sight, racer, config, &context));
            let events = racer.step(config, race.allow(index, input), &context, scratch);
            *wall_hits += u32::from(events.pushed.is_some());
            solids.extend(racer.solid(config));
        }
        crowd.part(solids, &context, scratch);
        let mut solids = solids.iter();
        for (index, Ship { racer, config, .. }) in ships.iter_mut().enumerate() {
            if let Some(solid) = config.solid.then(|| solids.next()).flatten() {
                racer.parted(config, solid, &context, scratch);
            }
            race.follow(index, route, racer, config, &context);
        }
        race.end_tick(context.dt);
    }

    /// Runs for `seconds`, or until all have finished, and shows each tick to `watch`.
    pub(crate) fn watch(&mut self, seconds: f32, mut watch: impl FnMut(&Self)) {
        for _ in 0..(seconds / self.world.dt).round() as usize {
            if self.race.is_over() {
                break;
            }
            self.tick();
            watch(self);
        }
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Where a ship is, in the world's own axes.
    pub(crate) fn at(&self, index: usize) -> Vec3 {
        self.world.turn.inverse() * self.ships[index].racer.position()
    }
}
