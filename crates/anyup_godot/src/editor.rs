//! Starts the add-on's editor scripts, so that no plugin has to be turned on by hand.

use godot::classes::{EditorPlugin, IEditorPlugin, Script};
use godot::prelude::*;

use crate::by_name::ByName;

const SCRIPT: &str = "res://addons/anyup/editor/editor.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct AnyUpEditorPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for AnyUpEditorPlugin {
    fn ready(&mut self) {
        match try_load::<Script>(SCRIPT).map(|script| script.ask::<Gd<Node>>("new", &[])) {
            Ok(Ok(tools)) => self.base_mut().add_child(&tools),
            _ => godot_error!("anyup has no gizmos and imports no levels: {SCRIPT} did not load"),
        }
    }
}
