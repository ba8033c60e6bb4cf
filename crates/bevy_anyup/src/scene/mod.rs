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

mod level;
mod replay;
mod script;
mod spawn;

pub use anyup_scene;
pub use level::{AnyupLevel, LevelRole};
pub use replay::{Ghost, Recorder, Replay};
pub use script::{Actions, Script};
pub use spawn::{CloseScene, OpenScene};

use std::sync::Arc;

use anyup_scene::{Scene, Trajectory};
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;

use crate::ground::Loading;
use crate::place::set_pose;
use crate::{AnyupSystems, AnyupTick, Clock, Eased, Placement, Racer, Walker};
use crate::{gravity, id, mover, navigation, place, race};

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

/// An index into [`Scene::pickups`]. The entity is a [`Trigger`](crate::Trigger), which it is for
/// the game to despawn.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug)]
pub struct ScenePickup(pub usize);

/// Writes an entity's `Transform` from the [`Clock`]. Remove it to move the entity yourself.
#[derive(Component, Clone, Debug, Deref)]
#[require(Placement, Eased)]
pub struct OnTrajectory(pub Trajectory);

fn travel(clock: Res<Clock>, mut travellers: Query<(&OnTrajectory, &mut Transform)>) {
    for (trajectory, transform) in &mut travellers {
        set_pose(transform, trajectory.pose_at(clock.seconds()));
    }
}

pub(crate) fn add(app: &mut App, schedule: InternedScheduleLabel) {
    use AnyupSystems::*;
    let travel = (
        travel.run_if(any_with_component::<OnTrajectory>),
        replay::haunt.run_if(any_with_component::<Ghost>),
    )
        .chain()
        .after(place::advance)
        .before(id::hand_out);
    let unpin = replay::unpin.after(gravity::index).before(navigation::forget_if_stale);
    let steer = (script::walk, script::drive).chain().after(race::drive);
    let wrap_up = (replay::pin::<Walker>, replay::pin::<Racer>, replay::record, script::film);
    let playing = (
        unpin.in_set(Prepare),
        steer.in_set(Steer),
        (replay::play, script::act).chain().after(Input).before(Move).in_set(AnyupTick),
        script::cut.after(Grass).before(React).in_set(AnyupTick),
        wrap_up.chain().after(mover::place::<Racer>).before(mover::pose_hulls).in_set(React),
    );
    app.register_type::<(FromScene, SceneObject, SceneMover, SceneGoal, ScenePickup, AnyupLevel)>()
        .add_observer(level::furnish)
        .add_observer(level::furnish_late)
        .add_systems(Update, level::stop_waiting.run_if(any_with_component::<Loading>))
        .add_systems(schedule, travel.in_set(Prepare))
        .add_systems(schedule, playing.run_if(resource_exists::<SpawnedScene>));
}
