//! What a game can read of a world.

use super::actor::Role;
use super::handle::Identity;
use super::stage::Touch;
use super::{Actor, Contact, Event, Handle, Id, Kind, Object, Result, World};
use crate::frame::Pose;
use crate::gravity::Fields;
use crate::motor::Motor;
use crate::surface::{Bodies, Except};
use crate::{Context, Scratch};

impl World {
    /// An empty world that expects ticks of `dt` seconds, which matters only before its first.
    pub fn with_dt(dt: f32) -> Self {
        let mut world = Self::default();
        world.clock.set_dt(dt);
        world
    }

    /// What happened in the last tick: stage by stage, and within a stage from the oldest thing on.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The contacts of one mover in the last tick, each with that as its [`mover`](Contact::mover).
    pub fn contacts(&self, mover: Handle) -> impl Iterator<Item = Contact> {
        self.events.iter().filter_map(move |event| match event {
            Event::Contact(contact) => contact.seen_by(mover),
            _ => None,
        })
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.clock.ticks()
    }

    /// Whether [`step_to`](Self::step_to) has begun a tick that is not yet finished.
    pub fn is_in_tick(&self) -> bool {
        self.stage.is_some()
    }

    /// The time at the end of the latest tick, in seconds.
    pub fn seconds(&self) -> f64 {
        self.clock.seconds()
    }

    /// Every thing, from the oldest on.
    pub fn things(&self) -> impl ExactSizeIterator<Item = (Handle, Kind)> {
        self.handles.things.values().map(|&Identity { handle, kind, .. }| (handle, kind))
    }

    /// What a handle names.
    pub fn kind(&self, thing: Handle) -> Result<Kind> {
        Ok(self.handles.identity(self.id(thing)?)?.kind)
    }

    /// Whether a handle names something that is still here.
    pub fn contains(&self, thing: Handle) -> bool {
        self.id(thing).is_ok()
    }

    /// The id of a thing.
    #[inline]
    pub fn id(&self, thing: Handle) -> Result<Id> {
        self.handles.id(thing)
    }

    /// The handle of the thing with this id, such as the body that a walker landed on.
    pub fn handle(&self, id: Id) -> Option<Handle> {
        self.handles.identity(id).ok().map(|identity| identity.handle)
    }

    /// The mover of this name, or else the oldest object that has it.
    pub fn find(&self, name: &str) -> Option<Handle> {
        let object = || {
            self.objects.placed.iter().find(|(_, it)| it.plan.object.name == name).map(|(id, _)| id)
        };
        self.handle(*self.actors.names.get(name).or_else(object)?)
    }

    /// The name of a mover or an object.
    pub fn name(&self, thing: Handle) -> Result<&str> {
        let id = self.id(thing)?;
        let object = || self.objects.placed.get(&id).map(|it| &*it.plan.object.name);
        let name = self.actors.get(id).map(Actor::name).or_else(object);
        name.ok_or_else(|| self.handles.is_not(id, "a mover or an object"))
    }

    /// A walker, a racer or a prop.
    #[inline]
    pub fn actor(&self, mover: Handle) -> Result<&Actor> {
        let id = self.id(mover)?;
        self.actors.get(id).ok_or_else(|| self.handles.is_not(id, "a mover"))
    }

    /// Every walker, racer and prop, from the oldest on.
    pub fn actors(&self) -> &[Actor] {
        &self.actors.all
    }

    /// Lends the game a copy of a walker's motor, to read it or to try a move. Unlike
    /// [`with_motor`](Self::with_motor), this changes nothing and is no edit.
    pub fn inspect_motor<T>(
        &self,
        walker: Handle,
        work: impl FnOnce(&mut Motor) -> T,
    ) -> Result<T> {
        let id = self.id(walker)?;
        let Some(Role::Walker(unit, _)) = self.actors.get(id).map(|actor| &actor.role) else {
            return Err(self.handles.is_not(id, "a walker"));
        };
        let (mut copy, others) = (unit.running.now, Except::new(self.bodies(), id));
        let context = Context { surface: &others, ..self.context() };
        Ok(copy.drive(&unit.config, &context, &mut Scratch::default(), work))
    }

    /// An object, as it was added or last changed.
    pub fn object(&self, object: Handle) -> Result<&Object> {
        let id = self.id(object)?;
        let placed =
            self.objects.placed.get(&id).ok_or_else(|| self.handles.is_not(id, "an object"))?;
        Ok(&placed.plan.object)
    }

    /// Where a mover or an object is, in world space.
    pub fn pose(&self, thing: Handle) -> Result<Pose> {
        let id = self.id(thing)?;
        self.pose_of(id).ok_or_else(|| self.handles.is_not(id, "a mover or an object"))
    }

    /// Where to draw a mover, an object or a camera, a `share` (0 to 1) of the way through the last
    /// tick. With the time that has passed since that tick, over its length, it moves evenly at any
    /// frame rate.
    pub fn drawn_pose(&self, thing: Handle, share: f32) -> Result<Pose> {
        let id = self.id(thing)?;
        match (self.actors.get(id), self.objects.placed.get(&id).map(|it| it.placement.motion)) {
            (Some(actor), _) => Ok(actor.drawn_pose(share)),
            (_, Some(motion)) if motion.is_still() || share >= 1.0 => Ok(motion.now),
            (_, Some(motion)) => Ok(motion.before.blend(motion.now, share.max(0.0))),
            _ => self.view(thing, share).map(|view| view.pose),
        }
    }

    /// Whether a thing is paused.
    pub fn is_paused(&self, thing: Handle) -> Result<bool> {
        let id = self.id(thing)?;
        if let Some(camera) = self.cameras.get(&id) {
            return Ok(camera.paused);
        }
        Ok(self.actors.get(id).is_some_and(Actor::is_paused)
            || self.objects.placed.get(&id).is_some_and(|it| it.placement.phase.is_paused())
            || self.race.as_ref().is_some_and(|race| race.id == id && race.paused))
    }

    /// The movers that were in a trigger during the last tick.
    pub fn inside(&self, trigger: Handle) -> Result<impl Iterator<Item = Handle>> {
        Ok(self.visits.inside(self.id(trigger)?).filter_map(|id| self.handle(id)))
    }

    /// Who took a pickup or first reached a goal, and when.
    pub fn reached_by(&self, trigger: Handle) -> Result<Option<Touch>> {
        Ok(self.visits.first(self.id(trigger)?))
    }

    /// What is solid. Each body has the id of its object.
    pub fn bodies(&self) -> &Bodies {
        &self.objects.bodies
    }

    /// What pulls. Each field has the id of its object.
    pub fn fields(&self) -> &Fields {
        &self.objects.fields
    }

    /// What a mover is given to step in it.
    pub fn context(&self) -> Context<'_> {
        self.objects.context(self.clock.dt())
    }

    pub(super) fn pose_of(&self, id: Id) -> Option<Pose> {
        let object = || self.objects.placed.get(&id).map(|it| it.placement.motion.now);
        self.actors.get(id).map(Actor::pose).or_else(object)
    }
}
