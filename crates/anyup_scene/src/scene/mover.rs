//! Walkers and racers, as a scene sets them up.

use anyup::Context;
use anyup::camera::{ChaseConfig, FollowConfig};
use anyup::frame::{Frame, Pose};
use anyup::glam::{Vec2, Vec3};
use anyup::race::DriverConfig;
use anyup::racer::{Racer, RacerConfig, RacerInput};
use anyup::walker::WalkerConfig;
use anyup::world::{self, Start};

use super::{Gamepad, Look, Origin, Scene, Script};

/// A walker or a racer, and where it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mover {
    /// No other mover of its scene has this name.
    pub name: String,
    /// A walker's feet, or a racer's centre.
    pub position: Vec3,
    /// The way that it faces, which need not be square to its up.
    pub facing: Vec3,
    /// Whether it is the one that a window hands to the player.
    pub player: bool,
    /// Hints for drawing it.
    pub look: Look,
    /// What it is.
    pub setup: Setup,
    /// Where it is written, if it was read from a file.
    pub origin: Option<Origin>,
}

impl Mover {
    /// A mover at `position` that faces -Z.
    pub fn new(name: impl Into<String>, position: Vec3, setup: Setup) -> Self {
        Self {
            name: name.into(),
            position,
            facing: Vec3::NEG_Z,
            player: false,
            look: Look::default(),
            setup,
            origin: None,
        }
    }

    /// The same mover, with its start taken from the frame of `pose` to the world.
    #[must_use]
    pub fn placed(mut self, pose: Pose) -> Self {
        (self.position, self.facing) = (pose.point(self.position), pose.vector(self.facing));
        if let Setup::Racer(setup) = &mut self.setup {
            setup.up = pose.vector(setup.up);
        }
        self
    }

    /// How it begins in a world, as the mover at `index` of its scene.
    pub fn start(&self, index: usize) -> Start {
        let start = Start::at(self.position)
            .with_facing(self.facing)
            .named(&*self.name)
            .with_seed(index as u64);
        match &self.setup {
            Setup::Walker(_) => start,
            Setup::Racer(setup) => start.with_up(setup.up).with_speed(setup.start_speed),
        }
    }

    /// Its setup, if it is a walker.
    pub fn walker(&self) -> Option<&WalkerSetup> {
        if let Setup::Walker(setup) = &self.setup { Some(setup) } else { None }
    }

    /// Its setup, if it is a racer.
    pub fn racer(&self) -> Option<&RacerSetup> {
        if let Setup::Racer(setup) = &self.setup { Some(setup) } else { None }
    }
}

impl Scene {
    /// The index of the mover that it is played as: the one that says so, or else the first that
    /// has no errand and no driver, or else the first.
    pub fn player(&self) -> Option<usize> {
        let rank = |(_, mover): &(usize, &Mover)| match &mover.setup {
            _ if mover.player => 0,
            Setup::Walker(walker) if walker.errand.is_none() => 1,
            Setup::Racer(racer) if racer.driver.is_none() => 1,
            _ => 2,
        };
        self.movers.iter().enumerate().min_by_key(rank).map(|(index, _)| index)
    }
}

/// What kind of mover something is, with all that belongs to that kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Setup {
    /// It walks.
    Walker(WalkerSetup),
    /// It hovers.
    Racer(RacerSetup),
}

/// The tuning of a walker, and what moves it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WalkerSetup {
    /// Its size and its moves.
    pub config: WalkerConfig,
    /// The config before and after the lengths that its file leaves out were scaled to its size.
    pub(crate) scaling: Option<Box<[WalkerConfig; 2]>>,
    /// The camera that follows it.
    pub camera: FollowConfig,
    /// Its `input`.
    pub script: Script<Gamepad>,
    /// What it does by itself. That takes the place of the script's directions.
    pub errand: Option<Errand>,
    /// How it runs that errand.
    pub errand_config: world::ErrandConfig,
    /// The name of the object or mover that the errand's points ride with, from where both start.
    pub errand_on: Option<String>,
}

impl WalkerSetup {
    /// The world's errand, for a walker that starts at `home`. `find` gives a mover or an object by
    /// its name, and the pose that it starts at.
    pub fn errand_in_world<T>(
        &self,
        home: Vec3,
        mut find: impl FnMut(&str) -> Option<(T, Pose)>,
    ) -> Option<world::Errand<T>> {
        let carrier = self.errand_on.as_deref().and_then(&mut find);
        let local = |point| carrier.as_ref().map_or(point, |(_, pose)| pose.local_point(point));
        let errand = match self.errand.as_ref()? {
            Errand::Chase(name) => return Some(world::Errand::Chase(find(name)?.0)),
            Errand::Flee(name) => return Some(world::Errand::Flee(find(name)?.0)),
            Errand::GoTo(point) => world::Errand::GoTo(local(*point)),
            Errand::Patrol(points) => {
                world::Errand::Patrol(points.iter().copied().map(local).collect())
            }
            Errand::Wander(radius) => world::Errand::Wander { home: local(home), radius: *radius },
        };
        Some(match carrier {
            Some((carrier, _)) => world::Errand::On(carrier, errand.into()),
            None => errand,
        })
    }

    /// Whether its script steers by its camera, so that that must run even if nobody watches.
    pub fn steers_by_camera(&self) -> bool {
        self.script.changes().any(|(_, gamepad)| gamepad.stick != Vec2::ZERO)
    }
}

/// The tuning of a racer, and what moves it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RacerSetup {
    /// Its size and handling.
    pub config: RacerConfig,
    /// The camera that follows it.
    pub camera: ChaseConfig,
    /// Its `input`.
    pub script: Script<RacerInput>,
    /// The AI that drives it, in place of the script's controls.
    pub driver: Option<DriverConfig>,
    /// Its up at the start.
    pub up: Vec3,
    /// Its speed at the start, in m/s.
    pub start_speed: f32,
}

impl Default for RacerSetup {
    fn default() -> Self {
        Self {
            config: RacerConfig::default(),
            camera: ChaseConfig::default(),
            script: Script::default(),
            driver: None,
            up: Vec3::Y,
            start_speed: 0.0,
        }
    }
}

impl RacerSetup {
    /// The racer as it starts, at `position`.
    pub fn start(&self, position: Vec3, facing: Vec3, context: &Context) -> Racer {
        Racer::new(position, Frame::new(self.up, facing), &self.config, context)
            .with_speed(self.start_speed)
    }
}

/// What a walker does by itself. Its agent's seed is its index among the scene's movers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// Goes after the mover or the object of this name.
    Chase(String),
    /// Keeps away from the mover or the object of this name.
    Flee(String),
    /// Goes to this point.
    GoTo(Vec3),
    /// Goes round these points.
    Patrol(Vec<Vec3>),
    /// Strolls within this many metres of its start.
    Wander(f32),
}
