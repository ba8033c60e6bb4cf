//! Makes the world's events into signals, and its pushes into impulses.

use anyup::prop::{PropConfig, PropEvents};
use anyup::race::RaceEvents;
use anyup::racer::{RacerConfig, RacerEvents};
use anyup::surface::Impact;
use anyup::walker::{WalkerConfig, WalkerEvents};
use anyup::world::{Contact, Event, Handle};
use godot::prelude::*;

use super::Space;
use crate::convert::vector3;

impl Space {
    pub(super) fn send_events(&mut self) {
        while let Some(&event) = self.bridge.world.events().get(self.events_sent) {
            self.events_sent += 1;
            match event {
                Event::Walker { walker, events } => self.send_walker(walker, events),
                Event::Racer { racer, events } => self.send_racer(racer, events),
                Event::Race { racer, events } => self.send_race(racer, events),
                Event::Prop { prop, events } => self.send_prop(prop, events),
                Event::Contact(contact) => self.send_contact(contact),
                Event::Harvest { mover, harvest } => {
                    let arguments = vslice![harvest.blades as i64, vector3(harvest.center)];
                    self.bridge.emit_for(mover, "harvested", arguments);
                }
                Event::Entered { trigger, mover } => self.send_visit(trigger, "entered", mover),
                Event::Exited { trigger, mover } => self.send_visit(trigger, "exited", mover),
                Event::Reached { trigger, mover } => self.send_visit(trigger, "reached", mover),
                _ => {}
            }
        }
    }

    fn send_walker(&mut self, walker: Handle, events: WalkerEvents) {
        self.send_impact(walker, "landed", events.landed);
        self.send_impact(walker, "hit_wall", events.hit_wall);
        self.send_impact(walker, "hit_ceiling", events.hit_ceiling);
        self.send_impact(walker, "bounced", events.bounced);
        if let Some(jump) = events.jumped {
            self.bridge.emit_for(walker, "jumped", vslice![jump.name()]);
        }
        self.send_flag(walker, "left_ground", events.left_ground);
        self.send_flag(walker, "dashed", events.dashed);
        self.send_flag(walker, "changed_field", events.changed_field);
        self.send_flag(walker, "crushed", events.crushed);
        let mode = self.bridge.world.actor(walker).ok().and_then(|it| Some(it.walker()?.mode()));
        if let Some(mode) = mode.filter(|_| events.changed_mode) {
            self.bridge.emit_for(walker, "changed_mode", vslice![mode.name()]);
        }
        self.push(walker, events.pushed, |config: WalkerConfig| config.mass);
    }

    fn send_racer(&mut self, racer: Handle, events: RacerEvents) {
        self.send_impact(racer, "landed", events.landed);
        self.send_impact(racer, "hit_wall", events.hit_wall);
        self.send_flag(racer, "left_ground", events.left_ground);
        self.send_flag(racer, "on_pad", events.on_pad);
        if events.damage > 0.0 {
            self.bridge.emit_for(racer, "damaged", vslice![events.damage]);
        }
        self.send_flag(racer, "wrecked", events.wrecked);
        self.send_flag(racer, "crushed", events.crushed);
        self.push(racer, events.pushed, |config: RacerConfig| config.mass);
    }

    fn send_race(&mut self, racer: Handle, events: RaceEvents) {
        if let Some(seconds) = events.lap_time {
            self.bridge.emit_for(racer, "lap_completed", vslice![seconds]);
        }
        self.send_flag(racer, "finished", events.finished);
        self.send_flag(racer, "respawned", events.respawned);
    }

    fn send_prop(&mut self, prop: Handle, events: PropEvents) {
        self.send_impact(prop, "hit", events.hit);
        self.send_flag(prop, "came_to_rest", events.came_to_rest);
        self.push(prop, events.hit, |config: PropConfig| config.mass);
    }

    fn send_contact(&mut self, contact: Contact) {
        for side in [contact.mover, contact.other].into_iter().filter_map(|it| contact.seen_by(it))
        {
            let arguments = vslice![self.bridge.node(side.other), vector3(side.normal), side.speed];
            self.bridge.emit_for(side.mover, "touched", arguments);
        }
    }

    /// A level's goals and pickups have no node of this class, and the level speaks for them.
    fn send_visit(&mut self, trigger: Handle, signal: &'static str, mover: Handle) {
        if self.bridge.node(trigger).is_some_and(|node| node.is_class("AnyUpTrigger")) {
            self.bridge.emit_for(trigger, signal, vslice![self.bridge.node(mover)]);
        }
    }

    fn send_flag(&mut self, mover: Handle, signal: &'static str, happened: bool) {
        if happened {
            self.bridge.emit_for(mover, signal, &[]);
        }
    }

    fn send_impact(&mut self, mover: Handle, signal: &'static str, impact: Option<Impact>) {
        if let Some(Impact { body, normal, speed, .. }) = impact {
            let arguments = vslice![self.bridge.node_of_body(body), vector3(normal), speed];
            self.bridge.emit_for(mover, signal, arguments);
        }
    }

    fn push<C: anyup::config::Config + 'static>(
        &self,
        mover: Handle,
        impact: Option<Impact>,
        mass: fn(C) -> f32,
    ) {
        if let Some(impact) = impact
            && let Ok(config) = self.bridge.world.config(mover)
        {
            _ = self.grounds.push(&self.bridge, impact, mass(config));
        }
    }
}
