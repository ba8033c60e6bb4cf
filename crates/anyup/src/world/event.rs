//! What happened in a tick.

use glam::Vec3;

use super::Handle;
use crate::grass::Harvest;
use crate::prop::PropEvents;
use crate::race::RaceEvents;
use crate::racer::RacerEvents;
use crate::walker::WalkerEvents;

/// Something that happened in a tick. Each holds the handles of those that it happened to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// A walker landed, jumped or hit a wall, say.
    Walker { walker: Handle, events: WalkerEvents },
    /// A racer landed, hit a wall or crossed a pad, say.
    Racer { racer: Handle, events: RacerEvents },
    /// A prop hit something, or came to rest.
    Prop { prop: Handle, events: PropEvents },
    /// Two solid movers touched.
    Contact(Contact),
    /// A racer completed a lap, finished, or was put back on the route.
    Race { racer: Handle, events: RaceEvents },
    /// A mover's cut took some grass.
    Harvest { mover: Handle, harvest: Harvest },
    /// A mover came into a trigger.
    Entered { trigger: Handle, mover: Handle },
    /// A mover left a trigger, or was paused or removed in it.
    Exited { trigger: Handle, mover: Handle },
    /// A mover took a pickup, or was the first to reach a goal.
    Reached { trigger: Handle, mover: Handle },
}

/// Two solid movers touched. It comes in every tick in which one runs into or presses on the other.
///
/// ```
/// # use anyup::world::{Handle, World, WorldError};
/// fn stomp(world: &mut World, player: Handle) -> Result<(), WorldError> {
///     let up = world.up_at(world.pose(player)?.position).unwrap_or_default();
///     let stomped = world.contacts(player).find(|it| it.normal.dot(up) > 0.7 && it.speed > 2.0);
///     stomped.map_or(Ok(()), |contact| world.remove(contact.other))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<T = Handle> {
    /// One of the two.
    pub mover: T,
    /// The other.
    pub other: T,
    /// Where they touched.
    pub point: Vec3,
    /// The unit direction in which `other` pushed `mover`.
    pub normal: Vec3,
    /// How fast they were closing, in m/s.
    pub speed: f32,
}

impl<T: Copy + PartialEq> Contact<T> {
    /// The same contact with `mover` as its [`mover`](Self::mover), if that was in it.
    pub fn seen_by(self, mover: T) -> Option<Self> {
        let turned = Self { mover: self.other, other: self.mover, normal: -self.normal, ..self };
        [self, turned].into_iter().find(|contact| contact.mover == mover)
    }

    /// The same contact under other names, if both have one.
    pub fn map<U>(self, name: impl Fn(T) -> Option<U>) -> Option<Contact<U>> {
        let Self { point, normal, speed, .. } = self;
        Some(Contact { mover: name(self.mover)?, other: name(self.other)?, point, normal, speed })
    }
}
