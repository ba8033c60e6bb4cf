//! A mover in a world, of any kind.

use std::sync::Arc;

use glam::Vec3;

use super::agents::Assignment;
use super::racing::Entrant;
use super::stage::{Controls, Mover, Running, SweptCapsule};
use super::{Action, Events, Id, Input, Kind};
use crate::camera::View;
use crate::frame::Pose;
use crate::geometry::Capsule;
use crate::nav::Status;
use crate::prop::Prop;
use crate::racer::Racer;
use crate::surface::TriangleCache;
use crate::walker::Walker;

/// A walker, a racer or a prop, as it is after the last tick.
#[derive(Clone, Debug)]
pub struct Actor {
    pub(super) id: Id,
    pub(super) name: Arc<str>,
    /// Whether the game gave it that name.
    pub(super) named: bool,
    pub(super) seed: u64,
    pub(super) paused: bool,
    pub(super) taken_over: bool,
    /// Whether objects hang from it.
    pub(super) carries: bool,
    /// Whether it is a walker that rests, and that nothing has touched since its last step.
    pub(super) is_idle: bool,
    pub(super) role: Role,
    /// To be done to it just before its next step.
    pub(super) queued: Vec<Action>,
    pub(super) actions: Vec<Action>,
    pub(super) pinned: Option<Pin>,
    pub(super) view: View,
    pub(super) cache: TriangleCache,
}

#[derive(Clone, Debug)]
pub(super) enum Role {
    Walker(Box<Unit<Walker>>, Option<Box<Assignment>>),
    Racer(Box<Unit<Racer>>, Box<Entrant>),
    Prop(Box<Unit<Prop>>),
}

/// What every kind of mover has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit<M: Mover> {
    pub(super) config: M::Config,
    pub(super) running: Running<M>,
    pub(super) controls: Controls<M::Input>,
}

/// Where a recording or a server says that a mover is, until its next step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pin {
    pub(super) pose: Pose,
    pub(super) velocity: Vec3,
}

/// Runs `$body` with `$unit` bound to the [`Unit`] of a role, whatever its kind.
macro_rules! with_unit {
    ($role:expr, $unit:ident => $body:expr) => {
        match $role {
            $crate::world::actor::Role::Walker($unit, _) => $body,
            $crate::world::actor::Role::Racer($unit, _) => $body,
            $crate::world::actor::Role::Prop($unit) => $body,
        }
    };
}
pub(super) use with_unit;

impl<M: Mover> Unit<M> {
    pub(super) fn new(config: M::Config, state: M) -> Box<Self> {
        Box::new(Self { config, running: state.into(), controls: Controls::default() })
    }
}

impl Actor {
    pub(super) fn new(id: Id, name: Arc<str>, role: Role) -> Self {
        Self {
            id,
            name,
            named: true,
            seed: id.0,
            paused: false,
            taken_over: false,
            carries: false,
            is_idle: false,
            role,
            queued: Vec::new(),
            actions: Vec::new(),
            pinned: None,
            view: View::default(),
            cache: TriangleCache::default(),
        }
    }

    /// Its id. [`World::handle`](super::World::handle) gives its handle.
    pub fn id(&self) -> Id {
        self.id
    }

    /// A name that no other mover of its world has: the one that it was given, or one made up.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a walker, a racer or a prop.
    pub fn kind(&self) -> Kind {
        match self.role {
            Role::Walker(..) => Kind::Walker,
            Role::Racer(..) => Kind::Racer,
            Role::Prop(_) => Kind::Prop,
        }
    }

    /// Its state, if it is a walker.
    pub fn walker(&self) -> Option<&Walker> {
        if let Role::Walker(unit, _) = &self.role { Some(&unit.running.now) } else { None }
    }

    /// Its state, if it is a racer.
    pub fn racer(&self) -> Option<&Racer> {
        if let Role::Racer(unit, _) = &self.role { Some(&unit.running.now) } else { None }
    }

    /// Its state, if it is a prop.
    pub fn prop(&self) -> Option<&Prop> {
        if let Role::Prop(unit) = &self.role { Some(&unit.running.now) } else { None }
    }

    /// A walker's feet or another's centre, and its rotation.
    pub fn pose(&self) -> Pose {
        self.pinned
            .map_or_else(|| with_unit!(&self.role, it => it.running.now.pose()), |pin| pin.pose)
    }

    /// Where to draw it, a `share` (0 to 1) of the way through the last tick. It is eased on
    /// stairs, and a racer's hull banks and bobs.
    pub fn drawn_pose(&self, share: f32) -> Pose {
        with_unit!(&self.role, it => it.running.drawn_pose(share))
    }

    /// The position of its [`pose`](Self::pose), which takes less to work out.
    pub fn position(&self) -> Vec3 {
        let own = || with_unit!(&self.role, it => it.running.now.position());
        self.pinned.map_or_else(own, |pin| pin.pose.position)
    }

    /// That of its [`position`](Self::position), in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.pinned
            .map_or_else(|| with_unit!(&self.role, it => it.running.velocity()), |pin| pin.velocity)
    }

    /// The room that it takes up.
    pub fn capsule(&self) -> Capsule {
        with_unit!(&self.role, it => it.running.now.capsule(&it.config))
    }

    /// Whether it stands, hovers or lies on something.
    pub fn is_grounded(&self) -> bool {
        with_unit!(&self.role, it => it.running.now.is_grounded())
    }

    /// What it stands, hovers or lies on: an object, or another mover.
    pub fn ground(&self) -> Option<Id> {
        match &self.role {
            Role::Walker(unit, _) => unit.running.now.ground().map(|ground| ground.body),
            Role::Racer(unit, _) => unit.running.now.ground().map(|ground| ground.body),
            Role::Prop(unit) => unit.running.now.ground(),
        }
    }

    /// The unit normal of a walker's or a racer's [`ground`](Self::ground).
    pub fn ground_normal(&self) -> Option<Vec3> {
        let of_walker = self.walker().and_then(Walker::ground).map(|ground| ground.normal);
        of_walker.or_else(|| Some(self.racer()?.ground()?.normal))
    }

    /// Whether the game has [taken it over](super::World::take_over) from a script.
    pub fn is_taken_over(&self) -> bool {
        self.taken_over
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether an input is held [over](super::World::overrule) the game's and its AI's.
    pub fn is_overruled(&self) -> bool {
        with_unit!(&self.role, it => it.controls.overruled.is_some())
    }

    /// Whether it was teleported or respawned in the last tick, or since.
    pub fn teleported(&self) -> bool {
        with_unit!(&self.role, it => it.running.teleported())
    }

    /// What the last camera to follow it showed.
    pub fn view(&self) -> View {
        self.view
    }

    /// How a walker's errand is going, if it has one.
    pub fn errand(&self) -> Option<Status> {
        let Role::Walker(_, assignment) = &self.role else { return None };
        assignment.as_deref().map(Assignment::status)
    }

    /// A racer's index in the [`race`](super::World::race), if it is in one.
    pub fn race_entry(&self) -> Option<usize> {
        if let Role::Racer(_, entrant) = &self.role { entrant.index } else { None }
    }

    /// What it was asked in the last tick, by the game or by its AI.
    pub fn input(&self) -> Input {
        match &self.role {
            Role::Walker(unit, _) => unit.running.input().into(),
            Role::Racer(unit, _) => unit.running.input().into(),
            Role::Prop(_) => Input::Prop,
        }
    }

    /// What was done to it in the last tick.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// What happened to it in the last tick.
    pub fn events(&self) -> Events {
        match &self.role {
            Role::Walker(unit, _) => Events::Walker(unit.running.events()),
            Role::Racer(unit, entrant) => Events::Racer(unit.running.events(), entrant.events),
            Role::Prop(unit) => Events::Prop(unit.running.events()),
        }
    }

    /// Its capsule and how far that moved in this tick, unless it is paused.
    pub(super) fn swept_capsule(&self) -> Option<SweptCapsule> {
        let collects = match &self.role {
            Role::Walker(_, assignment) => {
                assignment.as_ref().is_none_or(|it| it.errand.collects())
            }
            Role::Racer(..) => true,
            Role::Prop(_) => false,
        };
        let swept = || with_unit!(&self.role, it => it.running.swept_capsule(self.id, &it.config));
        (!self.paused).then(|| SweptCapsule { collects, ..swept() })
    }
}
