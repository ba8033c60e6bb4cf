//! Where something is at any time.

use std::iter;
use std::sync::Arc;

use super::{Keyframes, Motion, Movement, Pose};
use crate::config::{Config, ConfigError};

/// A start, and the movements and keyframes that carry it from there: its own, then those of its parents.
#[derive(Clone, Debug, Default)]
pub struct Trajectory {
    start: Pose,
    carrier: Option<Arc<Carrier>>,
    /// Whether the innermost carrier is the thing itself, and not a parent.
    has_own_drive: bool,
}

/// Two are equal if the same drives carry them from the same start, whoever owns those.
impl PartialEq for Trajectory {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.carrier == other.carrier
    }
}

/// Something that moves by itself, and takes along whatever is fixed to it.
#[derive(Debug, PartialEq)]
struct Carrier {
    start: Pose,
    drive: Drive,
    /// What carries it in turn.
    outer: Option<Arc<Carrier>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Drive {
    Movement(Movement),
    Keyframes(Arc<Keyframes>),
}

impl Trajectory {
    /// From `start`, by `movement`.
    pub fn new(start: Pose, movement: Movement) -> Self {
        Self::default().child(start, movement)
    }

    /// The trajectory of something that starts at the world pose `start`, rides on this one, and
    /// has a `movement` of its own besides.
    #[must_use]
    pub fn child(&self, start: Pose, movement: Movement) -> Self {
        self.driven(start, (!movement.is_still()).then_some(Drive::Movement(movement)))
    }

    /// The same for something that follows `keyframes` of its own.
    #[must_use]
    pub fn keyframed_child(&self, start: Pose, keyframes: impl Into<Arc<Keyframes>>) -> Self {
        let keyframes = keyframes.into();
        self.driven(start, (!keyframes.is_still()).then_some(Drive::Keyframes(keyframes)))
    }

    /// The same from another `start`. It keeps its own movement or keyframes, and its parents.
    #[must_use]
    pub(crate) fn with_start(&self, start: Pose) -> Self {
        self.without_own_drive().driven(start, self.own().map(|own| own.drive.clone()))
    }

    /// The same with `movement` in place of its own movement or keyframes. It keeps its parents.
    #[must_use]
    pub fn with_movement(&self, movement: Movement) -> Self {
        self.without_own_drive().child(self.start, movement)
    }

    /// Its own movement, apart from those of its parents.
    pub fn own_movement(&self) -> Movement {
        match self.own().map(|own| &own.drive) {
            Some(Drive::Movement(movement)) => *movement,
            _ => Movement::default(),
        }
    }

    /// Whether a parent moves it.
    pub fn is_carried(&self) -> bool {
        !self.without_own_drive().is_still()
    }

    /// The world pose at time zero.
    pub fn start(&self) -> Pose {
        self.start
    }

    /// Whether it stays at its start.
    pub fn is_still(&self) -> bool {
        self.carrier.is_none()
    }

    /// The movements that carry it, from its own to its outermost parent's.
    pub fn movements(&self) -> impl Iterator<Item = Movement> {
        self.carriers().filter_map(|carrier| match carrier.drive {
            Drive::Movement(movement) => Some(movement),
            Drive::Keyframes(_) => None,
        })
    }

    /// The keyframes that carry it, in the same order.
    pub fn keyframes(&self) -> impl Iterator<Item = &Keyframes> {
        self.carriers().filter_map(|carrier| match &carrier.drive {
            Drive::Keyframes(keyframes) => Some(&**keyframes),
            Drive::Movement(_) => None,
        })
    }

    /// Refuses one that could give a pose that is not finite.
    pub fn validate(&self) -> Result<(), ConfigError> {
        for start in self.carriers().map(|carrier| carrier.start).chain([self.start]) {
            ConfigError::unless_finite("position", start.position)?;
            if !start.rotation.is_normalized() {
                return Err(ConfigError::new("rotation", "must be a unit quaternion"));
            }
        }
        self.movements().try_for_each(|movement| movement.validate())?;
        self.keyframes().try_for_each(Keyframes::validate)
    }

    /// The world pose `seconds` after the start.
    pub fn pose_at(&self, seconds: f64) -> Pose {
        self.carriers().fold(self.start, |pose, carrier| {
            let now = match &carrier.drive {
                Drive::Movement(movement) => movement.pose_at(carrier.start, seconds),
                Drive::Keyframes(keyframes) => keyframes.pose_at(carrier.start, seconds),
            };
            if pose == carrier.start { now } else { now.pose(carrier.start.inverse().pose(pose)) }
        })
    }

    /// The move during the `tick`, counted from 0, of a simulation at `hz` ticks a second.
    pub fn motion(&self, tick: u64, hz: f64) -> Motion {
        Motion::new(self.pose_at(tick as f64 / hz), self.pose_at((tick + 1) as f64 / hz))
    }

    fn driven(&self, start: Pose, drive: Option<Drive>) -> Self {
        let (outer, has_own_drive) = (self.carrier.clone(), drive.is_some());
        let carrier = match drive {
            Some(drive) => Some(Arc::new(Carrier { start, drive, outer })),
            None => outer,
        };
        Self { start, carrier, has_own_drive }
    }

    fn own(&self) -> Option<&Carrier> {
        self.carrier.as_deref().filter(|_| self.has_own_drive)
    }

    fn without_own_drive(&self) -> Self {
        let carrier = self.own().map_or(&self.carrier, |own| &own.outer);
        Self { start: self.start, carrier: carrier.clone(), has_own_drive: false }
    }

    fn carriers(&self) -> impl Iterator<Item = &Carrier> {
        iter::successors(self.carrier.as_deref(), |carrier| carrier.outer.as_deref())
    }
}

/// A trajectory is stored as a flat list, since formats limit how deep a value may nest.
#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Drive, Keyframes, Movement, Pose, Trajectory};

    /// More than a level can have. A chain is dropped by recursion, so its length must be bounded.
    const MOST_CARRIERS: usize = 4096;

    #[derive(Serialize, Deserialize)]
    struct Stored {
        start: Pose,
        /// From its own to its outermost parent's.
        carriers: Vec<(Pose, StoredDrive)>,
        has_own_drive: bool,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum StoredDrive {
        Movement(#[serde(with = "crate::stored::by_name")] Movement),
        Keyframes(Keyframes),
    }

    impl Serialize for Trajectory {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            let carriers = self.carriers().map(|carrier| {
                let drive = match &carrier.drive {
                    Drive::Movement(movement) => StoredDrive::Movement(*movement),
                    Drive::Keyframes(keyframes) => StoredDrive::Keyframes((**keyframes).clone()),
                };
                (carrier.start, drive)
            });
            let Self { start, has_own_drive, .. } = *self;
            Stored { start, carriers: carriers.collect(), has_own_drive }.serialize(to)
        }
    }

    impl<'de> Deserialize<'de> for Trajectory {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let Stored { start, carriers, has_own_drive } = Stored::deserialize(from)?;
            if carriers.len() > MOST_CARRIERS {
                return Err(Error::custom(format!("more than {MOST_CARRIERS} parents carry it")));
            }
            let inner = |outer: Self, (start, drive)| match drive {
                StoredDrive::Movement(movement) => outer.child(start, movement),
                StoredDrive::Keyframes(keyframes) => outer.keyframed_child(start, keyframes),
            };
            let whole = Self {
                start,
                has_own_drive,
                ..carriers.into_iter().rev().fold(Self::default(), inner)
            };
            whole.validate().map(|()| whole).map_err(Error::custom)
        }
    }
}
