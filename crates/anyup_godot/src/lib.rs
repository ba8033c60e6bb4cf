//! anyup's nodes for Godot 4. `docs/godot.md` is their manual, and `hosts/godot` has the rest of
//! the add-on.
//!
//! A node only holds its properties. Each `World3D` that has such nodes gets a `Space`, which keeps
//! a [`World`](anyup::world::World) in step with the scene tree, steps it, and moves the nodes.

// Each module uses only those above it.

mod problem;

mod by_name;
mod convert;
mod memo;

mod tree;
mod watch;

mod path_curve;
mod property;

mod bridge;

mod ground;

mod grass;

mod space;

mod nodes;

mod editor;
#[cfg(feature = "simulation")]
mod simulation;
mod toolbox;

use godot::prelude::*;

struct Extension;

// SAFETY: nothing is kept of Godot's objects once its main loop has ended.
#[gdextension(entry_symbol = anyup_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => nodes::schemas().for_each(property::register),
            InitStage::Editor if godot::init::is_editor_hint() => {
                nodes::schemas().for_each(property::register_help);
            }
            InitStage::MainLoop => space::start_up(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::MainLoop {
            space::shut_down();
        }
    }
}
