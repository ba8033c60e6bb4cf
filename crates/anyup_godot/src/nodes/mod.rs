//! The nodes. Each file has a class, its properties, and the member that plays its part in a world.

/// Gives a class its properties, and has it join its space as it enters the tree. The class has a
/// field `base`, and a field `values` for the `$schema`.
macro_rules! node_class {
    ($class:ident, $schema:ident, $member:ty) => {
        #[godot_api]
        impl INode3D for $class {
            fn init(base: Base<Node3D>) -> Self {
                Self {
                    base,
                    values: std::rc::Rc::new(crate::property::PropertyValues::new(&$schema)),
                }
            }

            // Use the notification, since a user's script can override `_enter_tree`.
            fn on_notification(&mut self, what: godot::classes::notify::Node3DNotification) {
                if what == godot::classes::notify::Node3DNotification::ENTER_TREE {
                    crate::space::join(crate::space::Link {
                        node: self.to_gd().upcast(),
                        values: self.values.clone(),
                        new_member: || Box::new(<$member>::default()),
                    });
                }
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                if !self.values.shows(&property.property_name.to_string()) {
                    property.usage = godot::register::info::PropertyUsageFlags::STORAGE;
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                super::warnings(&self.values)
            }
        }

        #[godot_api(secondary)]
        impl $class {
            #[func(gd_self)]
            fn _set_value(this: Gd<Self>, index: u32, value: Variant) {
                let values = this.bind().values.clone();
                super::set_property(this.upcast(), &values, index, value);
            }

            #[func]
            fn _get_value(&self, index: u32) -> Variant {
                self.values.get(index as usize)
            }

            #[func]
            fn _get_bool(&self, index: u32) -> bool {
                self._get_value(index).booleanize()
            }

            #[func]
            fn _get_int(&self, index: u32) -> i64 {
                self._get_value(index).try_to().unwrap_or_default()
            }

            #[func]
            fn _get_float(&self, index: u32) -> f64 {
                self._get_value(index).try_to().unwrap_or_default()
            }

            #[func]
            fn _get_vector(&self, index: u32) -> Vector3 {
                self._get_value(index).try_to().unwrap_or_default()
            }

            #[func]
            fn _get_string(&self, index: u32) -> GString {
                self._get_value(index).stringify()
            }

            #[func]
            fn _get_node(&self, index: u32) -> Option<Gd<Node3D>> {
                self._get_value(index).try_to().ok()
            }
        }
    };
}

mod actions;
#[macro_use]
mod mover;

mod agent;
mod blade_look;
mod camera;
mod chase_camera;
mod field;
mod follow_camera;
mod ground;
mod lawn;
mod motor;
mod prop;
mod race;
mod racer;
mod trigger;
mod walker;

mod level;

use godot::prelude::*;

use crate::property::{PropertyValues, Schema};

pub(crate) fn schemas() -> impl Iterator<Item = &'static Schema> {
    let all = [
        &agent::SCHEMA,
        &chase_camera::SCHEMA,
        &field::SCHEMA,
        &follow_camera::SCHEMA,
        &ground::SCHEMA,
        &lawn::SCHEMA,
        &level::SCHEMA,
        &prop::SCHEMA,
        &race::SCHEMA,
        &racer::SCHEMA,
        &trigger::SCHEMA,
        &walker::SCHEMA,
    ];
    all.into_iter().map(|schema| &**schema)
}

fn set_property(mut node: Gd<Node3D>, values: &PropertyValues, index: u32, value: Variant) {
    let shows_others = values.set(index as usize, value);
    if godot::init::is_editor_hint() && node.is_inside_tree() {
        node.update_gizmos();
        if shows_others {
            node.notify_property_list_changed();
        }
    }
}

fn warnings(values: &PropertyValues) -> PackedStringArray {
    let sentence = |problem: &crate::problem::Problem| {
        let words = problem.to_string();
        let mut letters = words.chars();
        let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        GString::from(&format!("{first}{}.", letters.as_str()))
    };
    values.problem.borrow().iter().map(sentence).collect()
}
