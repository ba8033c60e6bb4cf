//! Walkers that find their own way.

use std::sync::Arc;

use glam::Vec3;

use super::actor::Role;
use super::error::{finite, finite_number};
use super::{Edit, Handle, Id, Result, World};
use crate::nav::{Agent, Navigator, Status, Task};

/// What a walker does by itself. Points are in world space. A target is any mover or object, and
/// while that is missing, the walker stands still.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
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
}

impl<T: Copy> Errand<T> {
    /// The task of one tick. `locate` says where a target is, if it is there.
    pub fn task(&self, locate: impl FnOnce(T) -> Option<Vec3>) -> Option<Task<'_>> {
        Some(match self {
            Self::Chase(target) => Task::chase(locate(*target)?),
            Self::Flee(target) => Task::flee(locate(*target)?),
            Self::GoTo(point) => Task::go_to(*point),
            Self::Patrol(points) => Task::patrol(points),
            Self::Wander { home, radius } => Task::wander(*home, *radius),
        })
    }

    /// Whether a walker on it takes pickups and reaches goals. Only one that was sent somewhere
    /// does: a chaser or a guard leaves them to the player.
    pub fn collects(&self) -> bool {
        matches!(self, Self::GoTo(_))
    }

    /// The same errand, with its target under another name.
    pub fn try_map<U, E>(
        self,
        name: impl FnOnce(T) -> std::result::Result<U, E>,
    ) -> std::result::Result<Errand<U>, E> {
        Ok(match self {
            Self::Chase(target) => Errand::Chase(name(target)?),
            Self::Flee(target) => Errand::Flee(name(target)?),
            Self::GoTo(point) => Errand::GoTo(point),
            Self::Patrol(points) => Errand::Patrol(points),
            Self::Wander { home, radius } => Errand::Wander { home, radius },
        })
    }

    fn check(&self) -> Result<()> {
        match self {
            Self::Chase(_) | Self::Flee(_) => Ok(()),
            Self::GoTo(point) => finite("go_to", *point).map(drop),
            Self::Patrol(points) => {
                points.iter().try_for_each(|it| finite("patrol", *it).map(drop))
            }
            Self::Wander { home, radius } => {
                finite("wander", *home).and(finite_number("wander", *radius)).map(drop)
            }
        }
    }
}

/// A walker's errand, and the agent that runs it.
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub(super) errand: Errand<Id>,
    pub(super) agent: Agent,
}

impl Assignment {
    pub(super) fn status(&self) -> Status {
        self.agent.status()
    }
}

/// The navigator, which is made when an agent first needs it.
#[derive(Clone, Debug, Default)]
pub(super) struct Navigation {
    /// With the revision of the objects that it was made for.
    pub(super) navigator: Option<(Arc<Navigator>, u64)>,
}

impl Navigation {
    /// As it was when the objects were at the revision `then`, for a world that has gone back to
    /// those objects and calls them `now`.
    pub(super) fn resumed(&self, then: u64, now: u64) -> Self {
        let current = self.navigator.clone().filter(|(_, revision)| *revision == then);
        Self { navigator: current.map(|(navigator, _)| (navigator, now)) }
    }
}

impl World {
    /// Gives a walker an errand, or with `None` hands it back to the game. On an errand its agent
    /// steers it, and the buttons of [`control`](Self::control) still count.
    pub fn set_errand(&mut self, walker: Handle, errand: Option<Errand>) -> Result<()> {
        let errand = errand.map(|errand| errand.try_map(|target| self.id(target))).transpose()?;
        self.edit(walker, |id| Edit::Errand(id, errand))
    }

    pub(super) fn assign(&mut self, id: Id, errand: Option<Errand<Id>>) -> Result<()> {
        errand.iter().try_for_each(Errand::check)?;
        let Some((seed, Role::Walker(_, assignment))) =
            self.actors.get_mut(id).map(|it| (it.seed, &mut it.role))
        else {
            return Err(self.handles.is_not(id, "a walker"));
        };
        let agent = assignment.as_ref().map_or(Agent::new(seed), |old| old.agent);
        *assignment = errand.map(|errand| Box::new(Assignment { errand, agent }));
        Ok(())
    }

    pub(super) fn steer_agents(&mut self) {
        for place in 0..self.actors.all.len() {
            let actor = &mut self.actors.all[place];
            let Role::Walker(_, slot @ Some(_)) = &mut actor.role else { continue };
            let Some(mut assignment) = slot.take_if(|_| !actor.paused) else { continue };
            let navigator = self.navigator();
            let task = assignment.errand.task(|target| Some(self.pose_of(target)?.position));
            let context = self.objects.context(self.clock.dt());
            let Role::Walker(unit, slot) = &mut self.actors.all[place].role else { continue };
            unit.controls.steered = Some(task.map_or_else(Default::default, |task| {
                assignment.agent.steer(task, &unit.running.now, &unit.config, &navigator, &context)
            }));
            *slot = Some(assignment);
        }
    }

    fn navigator(&mut self) -> Arc<Navigator> {
        let (objects, kept) = (&self.objects, &mut self.navigation.navigator);
        kept.take_if(|(_, revision)| *revision != objects.revision);
        let make =
            || (Navigator::new(&objects.bodies, objects.fields.clone()).into(), objects.revision);
        kept.get_or_insert_with(make).0.clone()
    }
}
