//! Adding, replacing and removing things.

use std::sync::Arc;

use super::actor::{Role, Unit};
use super::cameras::Rig;
use super::hash::Digest;
use super::object::Plan;
use super::objects::{Placed, Placement};
use super::stage::{Mover, TrajectoryPhase};
use super::{Actor, Handle, Id, Kind, Object, Result, Start, Thing, World, WorldError};
use crate::config::Config;
use crate::frame::Motion;

impl World {
    pub(super) fn create(&mut self, thing: Thing) -> Result<Handle> {
        let (context, mut creation_hash) =
            (self.objects.context(self.clock.dt()), Digest::default());
        let kind = match thing {
            Thing::Object { object, parent } => {
                creation_hash.add_object(&object);
                self.create_object(*object, parent).map(|()| Kind::Object)?
            }
            Thing::Walker { start, config } => {
                let role = Role::Walker(unit(&start, config, &context)?, None);
                self.create_actor(&start, role, &mut creation_hash)?
            }
            Thing::Racer { start, config } => {
                let role = Role::Racer(unit(&start, config, &context)?, Box::default());
                self.create_actor(&start, role, &mut creation_hash)?
            }
            Thing::Prop { start, config } => {
                let role = Role::Prop(unit(&start, config, &context)?);
                self.create_actor(&start, role, &mut creation_hash)?
            }
            Thing::FollowCamera { target, config } => {
                config.validate()?;
                creation_hash.add_number(self.handles.identity(target)?.creation_hash);
                self.mount(target, Rig::Follow(config, Default::default()))
                    .map(|()| Kind::Camera)?
            }
            Thing::ChaseCamera { target, config } => {
                config.validate()?;
                creation_hash.add_number(self.handles.identity(target)?.creation_hash);
                self.mount(target, Rig::Chase(config, Default::default())).map(|()| Kind::Camera)?
            }
            Thing::Race { route, rules } => self.begin_race(*route, rules).map(|()| Kind::Race)?,
        };
        Ok(self.handles.add(kind, creation_hash.finish()))
    }

    fn create_actor(
        &mut self,
        start: &Start,
        role: Role,
        creation_hash: &mut Digest,
    ) -> Result<Kind> {
        let id = self.handles.next();
        let name = start.name.clone().unwrap_or_else(|| self.actors.made_up_name(id));
        if self.actors.names.contains_key(&*name) {
            return Err(WorldError::NameTaken(name));
        }
        creation_hash.add_vectors([start.position]);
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
        let (phase, motion) =
            (TrajectoryPhase::starting(self.clock.seconds()), Motion::still(pose));
        // Install it before sowing, since `max_slope` samples its own gravity field.
        self.objects.install(
            id,
            Placed { plan: plan.clone(), placement: Placement { parent, carrier, phase, motion } },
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
            let (seconds, paused) = (self.clock.seconds(), placement.phase.is_paused());
            placement.phase = TrajectoryPhase::starting(seconds);
            placement.phase.set_paused(paused, seconds);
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

    pub(super) fn destroy(&mut self, id: Id) -> Result<()> {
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
