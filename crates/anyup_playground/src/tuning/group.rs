//! The groups of settings in a scene: where each is kept, in the scene, the world and the file.

use anyup::config::{Config, ConfigError, Setting};
use anyup_scene::{Origin, Scene, Setup};
use bevy::prelude::*;
use bevy::reflect::structs::Struct;

/// Any group of settings, with its type forgotten.
pub(super) trait Tunable: Struct {
    fn settings(&self) -> &'static [Setting];
    fn check(&self) -> Result<(), ConfigError>;
}

impl<T: Config + Struct> Tunable for T {
    fn settings(&self) -> &'static [Setting] {
        T::SETTINGS
    }

    fn check(&self) -> Result<(), ConfigError> {
        self.validate()
    }
}

/// One page of the panel. The number is an index into the scene's movers or objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Mover(usize),
    Camera(usize),
    Driver(usize),
    Gravity(usize),
    Grass(usize),
    Terrain(usize),
    Race,
}

impl Group {
    /// Every group of `scene`. Movers that share a table share a page.
    pub(super) fn all(scene: &Scene) -> Vec<Self> {
        let movers = &scene.movers;
        let firsts =
            (0..movers.len()).filter(|&at| at == 0 || movers[at].origin != movers[at - 1].origin);
        let of_movers = firsts.flat_map(|at| [Self::Mover(at), Self::Camera(at), Self::Driver(at)]);
        let of_objects = (0..scene.objects.len())
            .flat_map(|at| [Self::Gravity(at), Self::Grass(at), Self::Terrain(at)]);
        let groups = of_movers.chain(of_objects).chain([Self::Race]);
        groups.filter(|group| group.read(scene).is_some()).collect()
    }

    pub(super) fn title(self, scene: &Scene) -> String {
        match self {
            Self::Mover(at) => scene.movers[at].name.clone(),
            Self::Camera(at) => format!("{}: camera", scene.movers[at].name),
            Self::Driver(at) => format!("{}: driver", scene.movers[at].name),
            Self::Gravity(at) => format!("{}: gravity", scene.objects[at].name),
            Self::Grass(at) => format!("{}: grass", scene.objects[at].name),
            Self::Terrain(at) => format!("{}: terrain", scene.objects[at].name),
            Self::Race => "the race".into(),
        }
    }

    /// A copy of its settings, if the scene has them.
    pub(super) fn read(self, scene: &Scene) -> Option<Box<dyn Tunable>> {
        Some(match self {
            Self::Mover(at) => match &scene.movers.get(at)?.setup {
                Setup::Walker(walker) => Box::new(walker.config),
                Setup::Racer(racer) => Box::new(racer.config),
                _ => return None,
            },
            Self::Camera(at) => match &scene.movers.get(at)?.setup {
                Setup::Walker(walker) => Box::new(walker.camera),
                Setup::Racer(racer) => Box::new(racer.camera),
                _ => return None,
            },
            Self::Driver(at) => Box::new(scene.movers.get(at)?.racer()?.driver?),
            Self::Gravity(at) => Box::new(scene.objects.get(at)?.field.as_ref()?.config),
            Self::Grass(at) => Box::new(scene.objects.get(at)?.grass?),
            Self::Terrain(at) => {
                let object = scene.objects.get(at).filter(|object| object.terrain != default())?;
                // A track's pads belong to its points.
                object.origin.as_ref().filter(|origin| origin.key != "track")?;
                Box::new(object.terrain)
            }
            Self::Race => Box::new(scene.route.as_ref().map(|_| scene.race)?),
        })
    }

    /// Puts `settings`, which came from [`read`](Self::read), back in the scene.
    pub(super) fn write(self, settings: &dyn Tunable, scene: &mut Scene) {
        let settings = settings.as_partial_reflect();
        let origin = self.origin(scene).cloned();
        let alike = scene.movers.iter_mut().filter(|mover| mover.origin == origin);
        match self {
            Self::Mover(_) | Self::Camera(_) | Self::Driver(_) => {
                alike.for_each(|mover| match (self, &mut mover.setup) {
                    (Self::Mover(_), Setup::Walker(walker)) => walker.config.apply(settings),
                    (Self::Mover(_), Setup::Racer(racer)) => racer.config.apply(settings),
                    (_, Setup::Walker(walker)) => walker.camera.apply(settings),
                    (Self::Camera(_), Setup::Racer(racer)) => racer.camera.apply(settings),
                    (_, Setup::Racer(racer)) => {
                        racer.driver.iter_mut().for_each(|it| it.apply(settings))
                    }
                    _ => {}
                });
            }
            Self::Gravity(at) => {
                scene.objects[at].field.iter_mut().for_each(|it| it.config.apply(settings))
            }
            Self::Grass(at) => scene.objects[at].grass.iter_mut().for_each(|it| it.apply(settings)),
            Self::Terrain(at) => scene.objects[at].terrain.apply(settings),
            Self::Race => scene.race.apply(settings),
        }
    }

    /// The table of the file that holds it, unless that is `[race]` or there is none.
    pub(super) fn origin(self, scene: &Scene) -> Option<&Origin> {
        match self {
            Self::Mover(at) | Self::Camera(at) | Self::Driver(at) => {
                scene.movers[at].origin.as_ref()
            }
            Self::Gravity(at) | Self::Grass(at) | Self::Terrain(at) => {
                scene.objects[at].origin.as_ref()
            }
            Self::Race => None,
        }
    }

    /// The keys that can stand for one of its settings in a file, the usual one first.
    pub(super) fn keys(self, setting: &str) -> Vec<String> {
        let (prefix, short) = match (self, setting) {
            (Self::Camera(_), _) => ("camera_", (setting == "mode").then_some("camera")),
            (Self::Grass(_), _) => ("grass_", (setting == "density").then_some("grass")),
            (Self::Driver(_), _) => ("driver_", None),
            (Self::Gravity(_), _) => ("gravity_", None),
            _ => ("", None),
        };
        short.map(String::from).into_iter().chain([format!("{prefix}{setting}")]).collect()
    }
}
