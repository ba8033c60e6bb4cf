//! What a walker does by itself.

use glam::Vec3;

use super::error::{finite, finite_number};
use super::{Handle, Result};
use crate::config::{ConfigError, settings};
use crate::frame::{Motion, Pose};
use crate::nav::Task;
use crate::surface::Body;

/// What a walker does by itself. Points are in world space. A target is any mover or object, and
/// while that is missing, the walker stands still.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
// Bevy cannot reflect the `Box` in it, so it is reflected as one value.
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug),
    reflect(where T: Clone + std::fmt::Debug)
)]
#[non_exhaustive]
pub enum Errand<T = Handle> {
    /// Goes after a target.
    Chase(T),
    /// Keeps away from a target.
    Flee(T),
    /// Goes to a point.
    GoTo(Vec3),
    /// Goes round some points.
    Patrol(Vec<Vec3>),
    /// Strolls about a point.
    Wander {
        /// That point.
        home: Vec3,
        /// How far from it, in metres.
        radius: f32,
    },
    /// An errand whose points are in the frame of a target, so that they ride with it: a guard's
    /// posts on a spinning planet.
    On(T, Box<Errand<T>>),
}

settings! {
    /// How a walker runs its errand. In a scene file each name starts with `errand_`.
    pub struct ErrandConfig {
        /// How near to come or how far to flee, in metres. With none, that follows the sizes of the
        /// walker and of its target.
        distance: Option<f32> = None => 0.0..=1e6,
    }
}

/// What an errand needs to know of a target, at the start of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Where it is.
    pub pose: Pose,
    /// How wide it is, in metres. With none, it is taken to be as wide as a person.
    pub radius: Option<f32>,
}

impl Target {
    /// A target at `pose`, of this `radius` in metres.
    pub const fn new(pose: Pose, radius: Option<f32>) -> Self {
        Self { pose, radius }
    }

    /// An object with this `motion` and `body`, as agents see it when they steer. By then it has
    /// moved on by a tick, unless it `is_carried` by a mover, and its riders have not.
    pub fn of_object(motion: Motion, is_carried: bool, body: Option<&Body>) -> Self {
        let radius = body.map(|Body { shape, .. }| match shape.as_capsule() {
            Some(_) => 0.5 * shape.bounds().size().max_element(),
            None => 0.5 * shape.bounds().size().length(),
        });
        Self::new(if is_carried { motion.now } else { motion.before }, radius)
    }
}

impl<T: Copy> Errand<T> {
    /// The task of one tick. `locate` says where a target is, if it is there.
    pub fn task(
        &self,
        config: &ErrandConfig,
        locate: &mut impl FnMut(T) -> Option<Target>,
    ) -> Option<Task<'_>> {
        let mut about = |target: T, task: fn(Vec3) -> Task<'static>| {
            let Target { pose, radius } = locate(target)?;
            let task = task(pose.position);
            Some(radius.map_or(task, |radius| task.with_target_radius(radius)))
        };
        let task = match self {
            Self::Chase(target) => about(*target, Task::chase)?,
            Self::Flee(target) => about(*target, Task::flee)?,
            Self::GoTo(point) => Task::go_to(*point),
            Self::Patrol(points) => Task::patrol(points),
            Self::Wander { home, radius } => Task::wander(*home, *radius),
            Self::On(carrier, errand) => errand.task(config, locate)?.on(locate(*carrier)?.pose),
        };
        Some(config.distance.filter(|_| !self.wanders()).map_or(task, |it| task.with_distance(it)))
    }

    fn wanders(&self) -> bool {
        matches!(self.plain(), Self::Wander { .. })
    }

    /// The errand, apart from what it rides on.
    fn plain(&self) -> &Self {
        if let Self::On(_, errand) = self { errand } else { self }
    }

    /// Whether a walker on it takes pickups and reaches goals. Only one that was sent somewhere
    /// does: a chaser or a guard leaves them to the player.
    pub fn collects(&self) -> bool {
        matches!(self.plain(), Self::GoTo(_))
    }

    /// The same errand, with its target under another name.
    pub fn try_map<U, E>(
        self,
        mut name: impl FnMut(T) -> std::result::Result<U, E>,
    ) -> std::result::Result<Errand<U>, E> {
        self.rename(&mut name)
    }

    fn rename<U, E>(
        self,
        name: &mut impl FnMut(T) -> std::result::Result<U, E>,
    ) -> std::result::Result<Errand<U>, E> {
        Ok(match self {
            Self::Chase(target) => Errand::Chase(name(target)?),
            Self::Flee(target) => Errand::Flee(name(target)?),
            Self::GoTo(point) => Errand::GoTo(point),
            Self::Patrol(points) => Errand::Patrol(points),
            Self::Wander { home, radius } => Errand::Wander { home, radius },
            Self::On(carrier, errand) => Errand::On(name(carrier)?, errand.rename(name)?.into()),
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Chase(_) | Self::Flee(_) => Ok(()),
            Self::GoTo(point) => finite("go_to", *point).map(drop),
            Self::Patrol(points) => {
                points.iter().try_for_each(|it| finite("patrol", *it).map(drop))
            }
            Self::Wander { home, radius } => {
                finite("wander", *home).and(finite_number("wander", *radius)).map(drop)
            }
            Self::On(_, errand) => match **errand {
                Self::Chase(_) | Self::Flee(_) | Self::On(..) => {
                    let problem = "needs an errand with points of its own: go to, patrol or wander";
                    Err(ConfigError::new("errand_on", problem).into())
                }
                _ => errand.check(),
            },
        }
    }
}
