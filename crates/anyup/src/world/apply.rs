//! What each edit does.

use std::sync::Arc;

use glam::Vec3;

use super::actor::{Pin, Role, Unit, with_unit};
use super::cameras::Rig;
use super::error::{finite, sound_pose};
use super::hash::Digest;
use super::object::Plan;
use super::objects::{Placed, Placement};
use super::stage::{Course, Mover};
use super::{
    Actor, Edit, Handle, Id, Input, Kind, Object, Result, Start, Thing, World, WorldError,
};
use crate::config::Config;
use crate::frame::{Motion, Pose};
use crate::gravity::Ambient;

/// Lends the [`Unit`] of a mover of any kind, with the context of its steps.
macro_rules! with_mover {
    ($world:ident, $id:expr, |$unit:ident, $context:pat_param| $body:expr) => {
        $world
            .lend($id, |role, $context, _| Some(with_unit!(role, $unit => $body)))
            .ok_or_else(|| $world.handles.is_not($id, "a mover"))
    };
}

impl World {
    /// Makes an edit. If that adds something, this gives its handle.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<Handle>> {
        let kept =
            (self.journal.is_kept && !matches!(edit, Edit::StepTo { .. })).then(|| edit.clone());
        let mut added = None;
        match edit {
            Edit::Add(thing) => added = Some(self.create(*thing)?),
            Edit::Remove(id) => self.destroy(id)?,
            Edit::Change(id, object) => self.replace_object(id, object.prepare()?)?,
            Edit::Set(id, values) => self.assign_settings(id, &values)?,
            Edit::Paused(id, paused) => self.pause(id, paused)?,
            Edit::Teleport(id, pose) => self.put(id, sound_pose(pose)?)?,
            Edit::MoveTo(id, pose) => self.send(id, sound_pose(pose)?)?,
            Edit::Face(id, rotation) => {
                let rotation = sound_pose(Pose::new(Vec3::ZERO, rotation))?.rotation;
                with_mover!(self, id, |it, _| Mover::face(
                    &mut it.running.now,
                    rotation,
                    &it.config
                ))?;
            }
            Edit::Shift(id, offset) => {
                finite("offset", offset)?;
                with_mover!(self, id, |it, _| it.running.now.shift(offset))?;
            }
            Edit::Pin { mover, pose, velocity } => self.pin_at(
                mover,
                Pin { pose: sound_pose(pose)?, velocity: finite("velocity", velocity)? },
            )?,
            Edit::Walker(id, state) => match self.role_mut(id)? {
                Role::Walker(unit, _) => unit.running.now = *state,
                _ => return Err(self.handles.is_not(id, "a walker")),
            },
            Edit::Racer(id, state) => match self.role_mut(id)? {
                Role::Racer(unit, _) => unit.running.now = *state,
                _ => return Err(self.handles.is_not(id, "a racer")),
            },
            Edit::Control(id, input) => self.set_input(id, input)?,
            Edit::Overrule(id, input) => self.set_overruling(id, input)?,
            Edit::Act(id, action) => {
                action.check()?;
                self.actor_mut(id)?.queued.push(action);
            }
            Edit::Errand(id, errand) => self.assign(id, errand)?,
            Edit::Driver(id, config) => self.hire_driver(id, config)?,
            Edit::Racing(id, racing) => {
                self.entrant_mut(id)?.withdrawn = !racing;
                self.actors.place(id).into_iter().for_each(|place| self.update_entry(place));
            }
            Edit::Respawn(id) => {
                self.entrant_mut(id)?;
                self.race.iter_mut().for_each(|race| race.contest.respawn(id));
            }
            Edit::Laps(id, laps) => self.count_laps(id, laps)?,
            Edit::Progress(id, progress) => {
                self.put_on_route(id, progress)?;
                self.move_descendants(id, true);
            }
            Edit::Target { camera, target } => self.retarget(camera, target)?,
            Edit::Look(id, angles) => self.turn_camera(id, angles)?,
            Edit::Stick(id, stick) => _ = self.push_stick(id, stick)?,
            Edit::Cut(cut) => _ = self.lawns.cut(&self.objects, cut),
            Edit::Blow(gust) => self.lawns.blow(gust),
            Edit::DefaultGravity(acceleration) => {
                acceleration.map(|it| finite("default gravity", it)).transpose()?;
                self.fall_by(acceleration);
            }
            Edit::StepTo { stage, dt } => self.step_to(stage, dt),
        }
        self.work.mover_bodies.take();
        self.journal.pending.extend(kept);
        Ok(added)
    }

    fn create(&mut self, thing: Thing) -> Result<Handle> {
        let (context, mut birth) = (self.objects.context(self.clock.dt()), Digest::default());
        let kind = match thing {
            Thing::Object { object, parent } => {
                birth.add_object(&object);
                self.create_object(*object, parent).map(|()| Kind::Object)?
            }
            Thing::Walker { start, config } => {
                let role = Role::Walker(unit(&start, config, &context)?, None);
                self.create_actor(&start, role, &mut birth)?
            }
            Thing::Racer { start, config } => {
                let role = Role::Racer(unit(&start, config, &context)?, Box::default());
                self.create_actor(&start, role, &mut birth)?
            }
            Thing::Prop { start, config } => {
                let role = Role::Prop(unit(&start, config, &context)?);
                self.create_actor(&start, role, &mut birth)?
            }
            Thing::FollowCamera { target, config } => {
                config.validate()?;
                birth.add_number(self.handles.identity(target)?.birth);
                self.mount(target, Rig::Follow(config, Default::default()))
                    .map(|()| Kind::Camera)?
            }
            Thing::ChaseCamera { target, config } => {
                config.validate()?;
                birth.add_number(self.handles.identity(target)?.birth);
                self.mount(target, Rig::Chase(config, Default::default())).map(|()| Kind::Camera)?
            }
            Thing::Race { route, rules } => self.begin_race(*route, rules).map(|()| Kind::Race)?,
        };
        Ok(self.handles.add(kind, birth.finish()))
    }

    fn create_actor(&mut self, start: &Start, role: Role, birth: &mut Digest) -> Result<Kind> {
        let id = self.handles.next();
        let name = start.name.clone().unwrap_or_else(|| self.actors.made_up_name(id));
        if self.actors.names.contains_key(&*name) {
            return Err(WorldError::NameTaken(name));
        }
        birth.add_vectors([start.position]);
        let (named, seed) = (start.name.is_some(), start.seed.unwrap_or(id.0));
        let actor = Actor { named, seed, ..Actor::new(id, name.into(), role) };
        let kind = actor.kind();
        self.actors.push(actor);
        self.update_entry(self.actors.all.len() - 1);
        Ok(kind)
    }

    fn create_object(&mut self, object: Object, parent: Option<Id>) -> Result<()> {
        let (id, plan) = (self.handles.next(), Arc::new(object.prepare()?));
        let start = plan.object.trajectory.start();
        let (pose, carrier) = match parent {
            None => (start, None),
            Some(parent) => {
                let wrong = || self.handles.is_not(parent, "a mover or an object");
                let inherited = self.objects.placed.get(&parent).map(|it| it.placement.carrier);
                (
                    self.pose_of(parent).ok_or_else(wrong)?.pose(start),
                    inherited.unwrap_or(Some(parent)),
                )
            }
        };
        let (course, motion) = (Course::starting(self.clock.seconds()), Motion::still(pose));
        // Its own field must be there to judge its grass by.
        self.objects.install(
            id,
            Placed { plan: plan.clone(), placement: Placement { parent, carrier, course, motion } },
        );
        let lawn = self.sow(&plan.object, pose).inspect_err(|_| self.objects.uninstall(id))?;
        self.replace_lawn(id, lawn);
        if let Some(actor) = carrier.and_then(|carrier| self.actors.get_mut(carrier)) {
            actor.carries = true;
        }
        Ok(())
    }

    pub(super) fn replace_object(&mut self, id: Id, plan: Plan) -> Result<()> {
        let old = self.placed_mut(id)?.clone();
        let (was, object, mut placement) = (&old.plan.object, &plan.object, old.placement);
        if object.trajectory != was.trajectory {
            let (seconds, paused) = (self.clock.seconds(), placement.course.is_paused());
            placement.course = Course::starting(seconds);
            placement.course.set_paused(paused, seconds);
        }
        let lawn =
            (!object.grows_as(was)).then(|| self.sow(object, placement.motion.now)).transpose()?;
        if object.trigger.map(|it| it.role) != was.trigger.map(|it| it.role) {
            self.visits.forget(id);
        }
        self.objects.install(id, Placed { plan: plan.into(), placement });
        match lawn {
            Some(lawn) => self.replace_lawn(id, lawn),
            None => self.retune_lawn(id),
        }
        Ok(())
    }

    fn destroy(&mut self, id: Id) -> Result<()> {
        let kind = self.handles.identity(id)?.kind;
        let mut doomed = Vec::new();
        self.objects.descendants(id, &mut doomed);
        doomed.push(id);
        let carrier = self.objects.placed.get(&id).and_then(|it| it.placement.carrier);
        for id in doomed {
            self.objects.uninstall(id);
            self.lawns.set(id, None);
            self.visits.forget(id);
            self.handles.remove(id);
        }
        if let Some(actor) = carrier.and_then(|carrier| self.actors.get_mut(carrier)) {
            actor.carries = self.objects.children(actor.id).next().is_some();
        }
        self.actors.remove(id);
        self.cameras.remove(&id);
        self.race.iter_mut().for_each(|race| race.contest.leave(id));
        if kind == Kind::Race {
            self.end_race();
        }
        Ok(())
    }

    fn pause(&mut self, id: Id, paused: bool) -> Result<()> {
        match self.handles.identity(id)?.kind {
            Kind::Object => {
                let seconds = self.clock.seconds();
                self.placed_mut(id)?.placement.course.set_paused(paused, seconds);
                self.objects.show_trigger(id);
                self.objects.stir(id);
            }
            Kind::Camera => self.camera_mut(id)?.paused = paused,
            Kind::Race => self.race.iter_mut().for_each(|race| race.paused = paused),
            Kind::Walker | Kind::Racer | Kind::Prop => self.actor_mut(id)?.paused = paused,
        }
        Ok(())
    }

    fn put(&mut self, id: Id, pose: Pose) -> Result<()> {
        let seconds = self.clock.seconds();
        if let Some(Placed { plan, placement }) = self.objects.placed.get_mut(&id) {
            placement.course.put(pose, &plan.object.trajectory, seconds);
            let carrier = placement.carrier.and_then(|it| self.actors.get(it)).map(Actor::pose);
            self.objects.set_motion(id, Motion::still(self.objects.pose_at(id, seconds, carrier)));
        } else {
            let moved =
                with_mover!(self, id, |it, context| it.running.teleport(pose, &it.config, context));
            moved.map_err(|_| self.handles.is_not(id, "a mover or an object"))?;
        }
        self.move_descendants(id, true);
        Ok(())
    }

    fn send(&mut self, id: Id, pose: Pose) -> Result<()> {
        let seconds = self.clock.seconds();
        let Placed { plan, placement } = self.placed_mut(id)?;
        placement.course.put(pose, &plan.object.trajectory, seconds);
        self.objects.stir(id);
        Ok(())
    }

    fn pin_at(&mut self, id: Id, pin: Pin) -> Result<()> {
        with_mover!(self, id, |it, context| {
            Mover::teleport(&mut it.running.now, pin.pose, &it.config, context);
            it.running.now.set_velocity(pin.velocity);
        })?;
        self.actor_mut(id)?.pinned = Some(pin);
        Ok(())
    }

    fn set_input(&mut self, id: Id, input: Input) -> Result<()> {
        input.check()?;
        match (self.role_mut(id)?, input) {
            (Role::Walker(unit, _), Input::Walker(input)) => unit.controls.input = input,
            (Role::Racer(unit, _), Input::Racer(input)) => unit.controls.input = input,
            (Role::Prop(_), Input::Prop) => {}
            _ => return Err(self.handles.is_not(id, taker(input))),
        }
        with_unit!(self.role_mut(id)?, it => it.controls.see_presses());
        Ok(())
    }

    fn set_overruling(&mut self, id: Id, input: Option<Input>) -> Result<()> {
        input.iter().try_for_each(Input::check)?;
        match (self.role_mut(id)?, input) {
            (Role::Walker(unit, _), Some(Input::Walker(input))) => {
                unit.controls.overruled = Some(input)
            }
            (Role::Racer(unit, _), Some(Input::Racer(input))) => {
                unit.controls.overruled = Some(input)
            }
            (Role::Prop(_), Some(Input::Prop)) => {}
            (role, None) => with_unit!(role, it => it.controls.overruled = None),
            (_, Some(input)) => return Err(self.handles.is_not(id, taker(input))),
        }
        Ok(())
    }

    pub(super) fn fall_by(&mut self, acceleration: Option<Vec3>) {
        self.default_gravity = acceleration;
        self.objects
            .fields
            .set_ambient(acceleration.map_or(Ambient::UntilFirstField, Ambient::Everywhere));
    }

    pub(super) fn actor_mut(&mut self, id: Id) -> Result<&mut Actor> {
        self.actors.get_mut(id).ok_or_else(|| self.handles.is_not(id, "a mover"))
    }

    pub(super) fn role_mut(&mut self, id: Id) -> Result<&mut Role> {
        self.actor_mut(id).map(|actor| &mut actor.role)
    }

    pub(super) fn placed_mut(&mut self, id: Id) -> Result<&mut Placed> {
        self.objects.placed.get_mut(&id).ok_or_else(|| self.handles.is_not(id, "an object"))
    }
}

fn unit<M: Mover>(
    start: &Start,
    config: M::Config,
    context: &crate::Context,
) -> Result<Box<Unit<M>>> {
    start.check()?;
    config.validate()?;
    Ok(Unit::new(config, M::start(start, &config, context)))
}

/// The kind of mover that takes `input`.
fn taker(input: Input) -> &'static str {
    match input {
        Input::Walker(_) => "a walker",
        Input::Racer(_) => "a racer",
        Input::Prop => "a prop",
    }
}
