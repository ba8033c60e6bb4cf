//! The groups of settings in a scene: where each is kept, in the scene, the world and the file.

use anyup::config::{Config, Setting, SettingError, Value};
use anyup::world::SettingGroup;
use anyup_scene::{Origin, Scene, Setup};
use bevy::prelude::*;

/// Any [`Config`], as a trait object.
pub(super) trait Tunable {
    fn settings(&self) -> &'static [Setting];
    fn value(&self, name: &str) -> Value;
    /// After an error, nothing has changed.
    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), SettingError>;
    /// Whether the setting's type can hold `value`, whatever its limits.
    fn can_hold(&self, name: &str, value: &Value) -> bool;
}

impl<T: Config> Tunable for T {
    fn settings(&self) -> &'static [Setting] {
        T::SETTINGS
    }

    fn value(&self, name: &str) -> Value {
        self.get(name).unwrap_or(Value::Unset)
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), SettingError> {
        self.set(name, value.clone())
    }

    fn can_hold(&self, name: &str, value: &Value) -> bool {
        let mut copy = *self;
        copy.assign(name, value).is_ok()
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

    /// Changes one setting in the scene, wherever that value is valid.
    pub(super) fn write(self, name: &str, value: &Value, scene: &mut Scene) {
        let set = |config: &mut dyn Tunable| _ = config.set_value(name, value);
        for at in self.movers(scene) {
            match (self, &mut scene.movers[at].setup) {
                (Self::Mover(_), Setup::Walker(walker)) => set(&mut walker.config),
                (Self::Mover(_), Setup::Racer(racer)) => set(&mut racer.config),
                (Self::Camera(_), Setup::Walker(walker)) => set(&mut walker.camera),
                (Self::Camera(_), Setup::Racer(racer)) => set(&mut racer.camera),
                (_, Setup::Racer(racer)) => racer.driver.iter_mut().for_each(|it| set(it)),
                _ => {}
            }
        }
        match self {
            Self::Mover(_) | Self::Camera(_) | Self::Driver(_) => {}
            Self::Gravity(at) => {
                scene.objects[at].field.iter_mut().for_each(|it| set(&mut it.config))
            }
            Self::Grass(at) => scene.objects[at].grass.iter_mut().for_each(|it| set(it)),
            Self::Terrain(at) => set(&mut scene.objects[at].terrain),
            Self::Race => set(&mut scene.race),
        }
    }

    /// The index of each mover that it is for: all those of one table of the file.
    pub(super) fn movers(self, scene: &Scene) -> Vec<usize> {
        let (Self::Mover(first) | Self::Camera(first) | Self::Driver(first)) = self else {
            return Vec::new();
        };
        let movers = &scene.movers;
        (0..movers.len()).filter(|&at| movers[at].origin == movers[first].origin).collect()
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

    /// The name that one of its settings has in a scene file, and in a world.
    pub(super) fn full_name(self, setting: &str) -> String {
        let prefix = match self {
            Self::Camera(_) => "camera_",
            Self::Driver(_) => SettingGroup::DRIVER.prefix,
            Self::Gravity(_) => SettingGroup::FIELD.prefix,
            Self::Grass(_) => SettingGroup::GRASS.prefix,
            Self::Mover(_) | Self::Terrain(_) | Self::Race => "",
        };
        format!("{prefix}{setting}")
    }

    /// The keys that can stand for one of its settings in a file, the usual one first.
    pub(super) fn keys(self, setting: &str) -> Vec<String> {
        let short = match (self, setting) {
            (Self::Camera(_), "mode") => Some("camera"),
            (Self::Grass(_), "density") => Some("grass"),
            _ => None,
        };
        short.map(String::from).into_iter().chain([self.full_name(setting)]).collect()
    }
}
