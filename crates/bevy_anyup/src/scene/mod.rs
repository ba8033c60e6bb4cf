//! Scene files as entities, recordings and ghosts, and the custom properties of a glTF.
//!
//! ```
//! # use bevy::prelude::*;
//! use bevy_anyup::scene::{OpenScene, anyup_scene::Scene};
//!
//! fn open(mut commands: Commands) -> Result {
//!     commands.queue(OpenScene::new(Scene::load("galaxy.toml")?));
//!     Ok(())
//! }
//! ```

mod apply;
mod edits;
mod ids;
mod level;
pub(crate) mod parts;
mod replay;
mod script;
mod spawn;
mod tune;

pub use anyup_scene;
pub use edits::Edits;
pub use ids::SceneId;
pub use level::{
    AnyupLevel, LevelAge, LevelError, LevelMover, LevelRole, LoadedLevel, SpawnMovers,
};
pub use replay::{Ghost, Recorder, Replay};
pub use script::Script;
pub use spawn::{CloseScene, OpenScene};

use std::sync::Arc;

use anyup_scene::Scene;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;

use crate::{AnyupSystems, AnyupTick, Clock, Placement, Prop, Racer, Walker};
use crate::{clock, index, race};

/// The scene that was last spawned, and its entities.
#[derive(Resource, Clone, Debug, Deref)]
pub struct SpawnedScene {
    #[deref]
    scene: Arc<Scene>,
    root: Entity,
    objects: Vec<Entity>,
    movers: Vec<Entity>,
}

impl SpawnedScene {
    /// The parent of all its entities.
    pub fn root(&self) -> Entity {
        self.root
    }

    /// In step with [`Scene::objects`].
    pub fn object_entities(&self) -> &[Entity] {
        &self.objects
    }

    /// In step with [`Scene::movers`].
    pub fn mover_entities(&self) -> &[Entity] {
        &self.movers
    }
}

/// On each entity of a scene. [`CloseScene`] takes all that have it, the game's own too.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug)]
pub struct FromScene;

/// An index into [`Scene::objects`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug)]
pub struct SceneObject(pub usize);

/// An index into [`Scene::movers`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug)]
pub struct SceneMover(pub usize);

/// An index into [`Scene::goals`]. The entity is a [`Trigger`](crate::Trigger).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug)]
pub struct SceneGoal(pub usize);

/// An index into [`Scene::pickups`]. The entity is a [`Trigger`](crate::Trigger) that goes to the
/// first who reaches it, and it is then for the game to despawn.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug)]
pub struct ScenePickup(pub usize);

pub(crate) fn add(app: &mut App, schedule: InternedScheduleLabel) {
    use AnyupSystems::*;
    let pins = (replay::pin::<Walker>, replay::pin::<Racer>, replay::pin::<Prop>).chain();
    let wrap_up = (
        script::step_script_cameras::<false>,
        pins.run_if(resource_exists::<Replay>),
        replay::record,
    );
    let playing = (
        apply::apply_all.ambiguous_with_all().before(clock::measure).in_set(Prepare),
        (script::walk, script::drive).chain().after(race::drive).in_set(Steer),
        replay::play.after(Input).before(Move).in_set(AnyupTick),
        wrap_up.chain().after(React).before(Camera).in_set(AnyupTick),
    );
    let move_ghosts =
        replay::move_ghosts.after(index::move_entries).run_if(any_with_component::<Ghost>);
    app.register_type::<(FromScene, SceneObject, SceneMover, SceneGoal, ScenePickup)>()
        .register_type::<(AnyupLevel, LevelAge)>()
        .init_resource::<Edits>()
        .init_resource::<ids::SceneEntities>()
        .add_plugins(level::plugin)
        .add_systems(schedule, move_ghosts.in_set(Prepare))
        .add_systems(schedule, playing.run_if(resource_exists::<SpawnedScene>));
}
