//! Reads Godot's input map.

use anyup::glam::Vec2;
use godot::classes::Input;
use godot::prelude::*;

use crate::by_name::{ByName, singleton};
use crate::memo::Memo;
use crate::problem::{Problem, Result};
use crate::property::PropertyValues;

/// The actions that some properties of a node name.
#[derive(Default)]
pub(super) struct Actions {
    /// By the name of the property. One that names no action is left out.
    named: Vec<(&'static str, StringName)>,
    reading: Memo<u64>,
}

impl Actions {
    /// Reads the `properties`, if they have changed. Those that name a missing action count as
    /// idle.
    pub(super) fn follow(
        &mut self,
        values: &PropertyValues,
        properties: &[&'static str],
    ) -> Result {
        // A game may add its actions after its nodes.
        if self.reading.is_due(values.revision()) || self.reading.outcome.is_err() {
            self.reading.outcome = self.read(values, properties);
        }
        self.reading.outcome.clone()
    }

    pub(super) fn strength(&self, property: &str) -> f32 {
        self.action(property).map_or(0.0, |it| Input::singleton().get_action_strength(it))
    }

    /// A press that is over before the tick counts too.
    pub(super) fn is_down(&self, property: &str) -> bool {
        let input = Input::singleton();
        let is_down = |it| input.is_action_pressed(it) || input.is_action_just_pressed(it);
        self.action(property).is_some_and(is_down)
    }

    /// The stick of four actions: left, right, down and up.
    pub(super) fn stick(&self, properties: [&str; 4]) -> Vec2 {
        if let [Some(left), Some(right), Some(down), Some(up)] =
            properties.map(|it| self.action(it))
        {
            let Vector2 { x, y } = Input::singleton().get_vector(left, right, down, up);
            return Vec2::new(x, y);
        }
        let [left, right, down, up] = properties.map(|it| self.strength(it));
        Vec2::new(right - left, up - down).clamp_length_max(1.0)
    }

    fn action(&self, property: &str) -> Option<&StringName> {
        self.named.iter().find(|(name, _)| *name == property).map(|(_, action)| action)
    }

    fn read(&mut self, values: &PropertyValues, properties: &[&'static str]) -> Result {
        let mut outcome = Ok(());
        self.named.clear();
        for &property in properties {
            let action = values.variant(property).to_string();
            if action.is_empty() {
                continue;
            }
            match exists(&action)? {
                true => self.named.push((property, StringName::from(&action))),
                false => {
                    let words =
                        format!("`{property}` is {action:?}, which is not in the input map");
                    outcome = outcome.and(Err(Problem::new(words)));
                }
            }
        }
        outcome
    }
}

/// The editor's own input map does not hold the project's actions.
fn exists(action: &str) -> Result<bool> {
    match godot::init::is_editor_hint() {
        true => {
            singleton("ProjectSettings")?.ask("has_setting", vslice![format!("input/{action}")])
        }
        false => singleton("InputMap")?.ask("has_action", vslice![action]),
    }
}
