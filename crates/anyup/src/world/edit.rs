//! Every change to a world, as data that a recording can hold and a peer can apply.

use glam::{Quat, Vec2, Vec3};

use super::{Action, Errand, Id, Input, Object, Stage, Start};
use crate::camera::{ChaseConfig, FollowConfig};
use crate::config::Value;
use crate::frame::Pose;
use crate::grass::{Cut, Gust};
use crate::prop::PropConfig;
use crate::race::{DriverConfig, RaceConfig};
use crate::racer::{Racer, RacerConfig};
use crate::track::Route;
use crate::walker::{Walker, WalkerConfig};

/// One change to a [`World`](super::World). Each is what the world's method of that name does.
///
/// It names things by [`Id`], so the same edits and steps make the same world anywhere.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described at the world's method")]
pub enum Edit {
    Add(Box<Thing>),
    Remove(Id),
    /// An object becomes this one, where it is.
    Change(Id, Box<Object>),
    Set(Id, Vec<(String, Value)>),
    Paused(Id, bool),
    Teleport(Id, Pose),
    MoveTo(Id, Pose),
    Face(Id, Quat),
    Shift(Id, Vec3),
    Pin {
        mover: Id,
        pose: Pose,
        velocity: Vec3,
    },
    /// A walker's state becomes this one, as [`with_walker`](super::World::with_walker) left it.
    Walker(Id, Box<Walker>),
    /// A racer's state becomes this one, as [`with_racer`](super::World::with_racer) left it.
    Racer(Id, Box<Racer>),
    Control(Id, Input),
    Overrule(Id, Option<Input>),
    Act(Id, Action),
    Errand(Id, Option<Errand<Id>>),
    Driver(
        Id,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name::optional"))]
        Option<DriverConfig>,
    ),
    Racing(Id, bool),
    Respawn(Id),
    Target {
        camera: Id,
        target: Id,
    },
    Look(Id, Vec2),
    Stick(Id, Vec2),
    Cut(Cut),
    Blow(Gust),
    DefaultGravity(Option<Vec3>),
    StepTo {
        stage: Stage,
        dt: f32,
    },
    Laps(Id, u32),
    Progress(Id, f32),
    TakeOver(Id),
}

/// What an [`Edit::Add`] adds.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described at the world's `add_` method")]
pub enum Thing {
    Object {
        object: Box<Object>,
        parent: Option<Id>,
    },
    Walker {
        start: Start,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name"))]
        config: WalkerConfig,
    },
    Racer {
        start: Start,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name"))]
        config: RacerConfig,
    },
    Prop {
        start: Start,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name"))]
        config: PropConfig,
    },
    FollowCamera {
        target: Id,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name"))]
        config: FollowConfig,
    },
    ChaseCamera {
        target: Id,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name"))]
        config: ChaseConfig,
    },
    Race {
        route: Box<Route>,
        #[cfg_attr(feature = "serde", serde(with = "crate::stored::by_name"))]
        rules: RaceConfig,
    },
}

impl Edit {
    /// Whether it only shapes a mover's input or actions. A recording that holds those for each
    /// tick has no need of it.
    pub fn is_input(&self) -> bool {
        matches!(
            self,
            Self::Control(..)
                | Self::Overrule(..)
                | Self::TakeOver(..)
                | Self::Act(..)
                | Self::Look(..)
                | Self::Stick(..)
        )
    }
}

/// The edits that were accepted, if the game keeps them.
#[derive(Debug, Default)]
pub(super) struct Journal {
    pub(super) is_kept: bool,
    /// Those since the last tick ended.
    pub(super) pending: Vec<Edit>,
    /// Those that led up to the end of the last tick.
    pub(super) last: Vec<Edit>,
}

impl Journal {
    pub(super) fn note(&mut self, edit: impl FnOnce() -> Edit) {
        if self.is_kept {
            self.pending.push(edit());
        }
    }

    pub(super) fn end_tick(&mut self) {
        std::mem::swap(&mut self.pending, &mut self.last);
        self.pending.clear();
    }
}
