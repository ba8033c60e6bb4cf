//! Makes a schema's properties known to Godot. They are true properties of their class, so scripts
//! complete them and check their types.

use anyup::config::Kind;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use godot::sys;

use super::values::NO_PRESET;
use super::{Form, Property, Schema, Usage};

/// A number with a wider range than this has no slider, since it could not be set with one.
const WIDEST_SLIDER: f32 = 180.0;

pub(crate) fn register(schema: &Schema) {
    let (class, setter) = (StringName::from(schema.class), StringName::from("_set_value"));
    // SAFETY: Godot is calling the library's start-up, so its interface is loaded.
    let (interface, library) = unsafe { (sys::get_interface(), sys::get_library()) };
    for (index, property) in schema.properties.iter().enumerate() {
        if let Some(section) = schema.sections.iter().find(|section| section.start == index) {
            let (title, prefix) = (GString::from(section.title), GString::from(section.prefix));
            let add = interface.classdb_register_extension_class_property_group;
            // SAFETY: the class is registered, and the strings outlive the call.
            unsafe { add(library, class.string_sys(), title.string_sys(), prefix.string_sys()) };
        }
        let (info, getter) = (property.info(), StringName::from(property.getter()));
        let add = interface.classdb_register_extension_class_property_indexed;
        let (setter, getter) = (setter.string_sys(), getter.string_sys());
        // SAFETY: likewise, and every node's class has these accessors.
        unsafe {
            add(library, class.string_sys(), &info.property_sys(), setter, getter, index as i64)
        };
    }
}

impl Property {
    pub(super) fn variant_type(&self) -> VariantType {
        match self.form {
            Form::Value(kind) | Form::Optional(kind) => match kind {
                Kind::Bool => VariantType::BOOL,
                Kind::Integer | Kind::Layers => VariantType::INT,
                Kind::Vector => VariantType::VECTOR3,
                Kind::Choice(_) => VariantType::STRING,
                _ => VariantType::FLOAT,
            },
            Form::Preset(_) | Form::Action | Form::Text => VariantType::STRING,
            Form::Node(_) | Form::Resource(_) => VariantType::OBJECT,
            Form::Dictionary => VariantType::DICTIONARY,
        }
    }

    /// GDScript takes a property's type from its getter.
    fn getter(&self) -> &'static str {
        match (self.form, self.variant_type()) {
            (Form::Optional(_), _) => "_get_value",
            (_, VariantType::BOOL) => "_get_bool",
            (_, VariantType::INT) => "_get_int",
            (_, VariantType::FLOAT) => "_get_float",
            (_, VariantType::VECTOR3) => "_get_vector",
            (_, VariantType::STRING) => "_get_string",
            (Form::Node(_), _) => "_get_node",
            _ => "_get_value",
        }
    }

    fn info(&self) -> PropertyInfo {
        let (hint, hint_string) = self.hint();
        let usage = match (self.usage, self.form) {
            (Usage::Saved, Form::Optional(_)) => {
                PropertyUsageFlags::DEFAULT | PropertyUsageFlags::CHECKABLE
            }
            (Usage::Saved, _) => PropertyUsageFlags::DEFAULT,
            (Usage::Hidden, _) => PropertyUsageFlags::STORAGE,
            (Usage::Shown, _) => PropertyUsageFlags::EDITOR,
            (Usage::Input, _) => PropertyUsageFlags::NONE,
        };
        PropertyInfo {
            variant_type: self.variant_type(),
            class_name: StringName::default(),
            property_name: StringName::from(&self.name),
            hint_info: PropertyHintInfo { hint, hint_string: GString::from(&hint_string) },
            usage,
        }
    }

    fn hint(&self) -> (PropertyHint, String) {
        let suffix = self.unit.map(|unit| format!("suffix:{}", unit.symbol())).unwrap_or_default();
        match self.form {
            Form::Value(kind) | Form::Optional(kind) => match (kind, &self.limits) {
                (Kind::Choice(words), _) => (PropertyHint::ENUM, words.join(",")),
                (Kind::Layers, _) => (PropertyHint::LAYERS_3D_PHYSICS, String::new()),
                (_, Some(limits)) => {
                    let (least, most) = (*limits.start(), limits.end().min(1e9));
                    let step = if kind == Kind::Integer { 1.0 } else { 0.001 };
                    let slider = if most - least > WIDEST_SLIDER { "hide_slider," } else { "" };
                    (PropertyHint::RANGE, format!("{least},{most},{step},{slider}{suffix}"))
                }
                _ => (PropertyHint::NONE, suffix),
            },
            Form::Preset(group) => {
                let names = group.presets.iter().map(|preset| preset.name).chain([NO_PRESET]);
                (PropertyHint::ENUM, names.collect::<Vec<_>>().join(","))
            }
            Form::Action => (PropertyHint::INPUT_NAME, "show_builtin,loose_mode".into()),
            Form::Node(class) => (PropertyHint::NODE_TYPE, class.into()),
            Form::Resource(class) => (PropertyHint::RESOURCE_TYPE, class.into()),
            Form::Text | Form::Dictionary => (PropertyHint::NONE, String::new()),
        }
    }
}
