//! Walkers that find their own way.

use super::actor::Role;
use super::{Actor, Edit, Errand, ErrandConfig, Handle, Id, Result, Target, World};
use crate::Context;
use crate::nav::{Agent, Status};
use crate::surface::Except;

/// A walker's errand, and the agent that runs it.
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub(super) errand: Errand<Id>,
    pub(super) config: ErrandConfig,
    pub(super) agent: Agent,
}

impl Assignment {
    pub(super) fn status(&self) -> Status {
        self.agent.status()
    }
}

impl World {
    /// Gives a walker an errand, or with `None` hands it back to the game. On an errand its agent
    /// steers it, and the buttons of [`control`](Self::control) still count. While it has one, it
    /// also has the settings of [`ErrandConfig`].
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
        let fresh = (ErrandConfig::default(), Agent::new(seed));
        let (config, agent) = assignment.as_ref().map_or(fresh, |old| (old.config, old.agent));
        *assignment = errand.map(|errand| Box::new(Assignment { errand, config, agent }));
        Ok(())
    }

    pub(super) fn steer_agents(&mut self) {
        let is_agent = |it: &Actor| !it.paused && matches!(it.role, Role::Walker(_, Some(_)));
        if !self.actors.census().has_agents || !self.actors.all.iter().any(is_agent) {
            return;
        }
        let (bodies, fields, dt) = (&self.objects.bodies, &self.objects.fields, self.clock.dt());
        // What a mover carries is no part of the level.
        self.navigator.update_with(bodies, |_, body| body.owner.is_none(), fields, dt);
        for place in 0..self.actors.all.len() {
            let actor = &mut self.actors.all[place];
            let Role::Walker(_, slot) = &mut actor.role else { continue };
            let Some(mut assignment) = slot.take_if(|_| !actor.paused) else { continue };
            let others = Except::new(bodies, actor.id);
            let Assignment { errand, config, agent } = &mut *assignment;
            let task = errand.task(config, &mut |id| self.target(id));
            let Role::Walker(unit, slot) = &mut self.actors.all[place].role else { continue };
            let context = Context::new(&others, fields, dt);
            unit.controls.steered = Some(task.map_or_else(Default::default, |task| {
                agent.steer(task, &unit.running.now, &unit.config, &self.navigator, &context)
            }));
            *slot = Some(assignment);
        }
    }

    fn target(&self, id: Id) -> Option<Target> {
        if let Some(actor) = self.actors.get(id) {
            return Some(Target::new(actor.pose(), Some(actor.capsule().radius)));
        }
        let placement = self.objects.placed.get(&id)?.placement;
        let is_carried = placement.carrier.is_some();
        Some(Target::of_object(placement.motion, is_carried, self.objects.bodies.get(id)))
    }
}
