//! Calls by name. Bindings for all of Godot's classes would take several times as long to build, so
//! only the core ones have them.

use godot::classes::{ClassDb, Engine};
use godot::prelude::*;

use crate::problem::{Problem, Result};

pub(crate) trait ByName {
    /// Calls a method for its result.
    fn ask<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> Result<T>;

    /// Calls a method for its effect.
    fn tell(&self, method: &str, arguments: &[Variant]) -> Result {
        self.ask::<Variant>(method, arguments).map(drop)
    }

    /// Reads a property.
    fn read<T: FromGodot>(&self, property: &str) -> Result<T>;
}

impl<C: Inherits<Object>> ByName for Gd<C> {
    fn ask<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> Result<T> {
        Ok(self.clone().upcast::<Object>().try_call(method, arguments)?.try_to()?)
    }

    fn read<T: FromGodot>(&self, property: &str) -> Result<T> {
        Ok(self.upcast_ref::<Object>().get(property).try_to()?)
    }
}

pub(crate) fn singleton(name: &str) -> Result<Gd<Object>> {
    let missing = || Problem::new(format!("this build of Godot has no {name}"));
    Engine::singleton().get_singleton(name).ok_or_else(missing)
}

pub(crate) fn instantiate<C: GodotClass>(class: &str) -> Result<Gd<C>> {
    Ok(ClassDb::singleton().instantiate(class).try_to()?)
}
