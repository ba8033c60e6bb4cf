//! All the properties of one class of node.

use std::collections::HashMap;

use anyup::config::Value;
use anyup::world::SettingGroup;

use super::{Form, Property, Usage};

/// What the names of a mover's sticks and buttons begin with.
pub(crate) const INPUT_PREFIX: &str = "input_";

pub(crate) struct Schema {
    pub(super) class: &'static str,
    /// What the editor's help says of the class.
    pub(super) about: &'static str,
    pub(super) properties: Vec<Property>,
    pub(super) sections: Vec<Section>,
    indices: HashMap<String, usize>,
}

/// A group in the inspector.
pub(super) struct Section {
    pub(super) title: &'static str,
    /// What the inspector leaves out of its properties' names.
    pub(super) prefix: &'static str,
    /// The index of its first property.
    pub(super) start: usize,
}

impl Schema {
    pub(crate) fn new(class: &'static str, about: &'static str) -> Self {
        Self { class, about, properties: vec![], sections: vec![], indices: HashMap::new() }
    }

    /// Begins a group in the inspector.
    pub(crate) fn section(mut self, title: &'static str, prefix: &'static str) -> Self {
        self.sections.push(Section { title, prefix, start: self.properties.len() });
        self
    }

    /// Begins another group at a setting that was added before, which shortens a long one.
    pub(crate) fn section_at(mut self, setting: &str, title: &'static str) -> Self {
        self.sections.extend(self.index(setting).map(|start| Section { title, prefix: "", start }));
        self
    }

    pub(crate) fn with(mut self, property: Property) -> Self {
        self.indices.insert(property.name.clone(), self.properties.len());
        self.properties.push(property);
        self
    }

    /// Adds a group of anyup's settings, and its presets.
    pub(crate) fn settings(mut self, group: SettingGroup) -> Self {
        if !group.presets.is_empty() {
            let (name, help) = (
                format!("{}preset", group.prefix),
                "Sets this whole group to a ready-made tuning.",
            );
            let preset = Property::new(&name, Form::Preset(group), Value::Unset, help);
            self = self.with(Property { usage: Usage::Shown, ..preset });
        }
        group
            .settings
            .iter()
            .map(|it| Property::of_setting(group.prefix, it))
            .fold(self, Self::with)
    }

    /// Adds a mover's sticks and buttons, for scripts.
    pub(crate) fn inputs(self, group: SettingGroup) -> Self {
        let input = |it| Property { usage: Usage::Input, ..Property::of_setting(INPUT_PREFIX, it) };
        group.settings.iter().map(input).fold(self, Self::with)
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }
}
