//! A whole game world, with no engine, file or clock.
//!
//! A [`World`] owns ground, fields, lawns and triggers (all parts of an [`Object`]), walkers,
//! racers, props, cameras and a race. Each has a [`Handle`], and can be added, changed, paused,
//! teleported or removed at any time. Call [`step`](World::step), and then read its
//! [`events`](World::events).
//!
//! ```
//! use anyup::world::{Object, World};
//! use anyup::{glam::Vec3, gravity::FieldForm, surface::Shape, walker::WalkerInput};
//!
//! let mut world = World::default();
//! world.add_object(Object::ground(Shape::sphere(10.0)).with_gravity(FieldForm::Point))?;
//! let fox = world.add_walker(Vec3::Y * 10.0, Default::default())?;
//! world.set(fox, "speed", 12.0)?;
//! world.control(fox, WalkerInput::default().with_forward(1.0))?;
//! while world.pose(fox)?.position.y > -9.99 {
//!     world.step(1.0 / 60.0);
//! }
//! # Ok::<(), anyup::world::WorldError>(())
//! ```

mod action;
mod actor;
mod actors;
mod agents;
mod apply;
mod batches;
mod cameras;
mod census;
mod change;
mod check;
mod control;
mod create;
mod edit;
mod errand;
mod error;
mod event;
mod groups;
mod handle;
mod hash;
mod lawns;
mod moving;
mod notice;
mod object;
mod objects;
mod place;
mod query;
mod racing;
mod read;
mod routes;
mod settings;
mod snapshot;
pub mod stage;
mod start;
mod step;
mod subsystem;
mod trigger;

pub use action::{Action, Events, Input};
pub use actor::Actor;
pub use edit::{Edit, Thing};
pub use errand::{Errand, ErrandConfig, Target};
pub use error::WorldError;
pub use event::{Contact, Event};
pub use groups::{Preset, SettingGroup};
pub use handle::{Handle, Kind};
pub use notice::{Notice, NoticeKind};
pub use object::{Attraction, Object};
pub use query::{Filter, Found};
pub use settings::ObjectConfig;
pub use snapshot::{Restored, Snapshot};
pub use start::Start;
pub use step::Stage;
pub use subsystem::Subsystem;
pub use trigger::{Trigger, TriggerRole};

/// The number by which the simulation knows a thing: its place in the order of creation.
///
/// It breaks ties, and it is the [`BodyId`](crate::surface::BodyId) of an object's body. Unlike a
/// [`Handle`], it is the same in every run of the same edits, so recordings and peers use it.
pub use crate::surface::BodyId as Id;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use glam::Vec3;

use crate::Scratch;
use crate::nav::Navigator;
use crate::surface::Bodies;
use actors::Actors;
use batches::Batch;
use cameras::Camera;
use edit::Journal;
use handle::Handles;
use lawns::Lawns;
use objects::Objects;
use racing::{RaceEntity, Slipstreaming};
use stage::{Clock, Parting, Visits};

type Result<T> = std::result::Result<T, WorldError>;

/// Everything that a game simulates.
///
/// A call that returns an error has changed nothing. With the `rayon` feature, movers step in
/// parallel on the current pool, with the same result on any number of threads.
pub struct World {
    clock: Clock,
    /// The stage that comes next, while a tick is under way.
    stage: Option<Stage>,
    handles: Handles,
    /// A number that names the level, or zero.
    level: u64,
    default_gravity: Option<Vec3>,
    objects: Objects,
    actors: Actors,
    cameras: BTreeMap<Id, Camera>,
    race: Option<RaceEntity>,
    lawns: Lawns,
    visits: Visits,
    navigator: Navigator,
    events: Vec<Event>,
    journal: Journal,
    withheld: Vec<Subsystem>,
    work: Work,
}

/// Caches and working memory, which hold no state.
#[derive(Default)]
struct Work {
    /// For what runs in order.
    scratch: Scratch,
    batches: Vec<Batch>,
    parting: Parting,
    slipstreaming: Slipstreaming,
    /// The objects that hang from the one that is being moved.
    family: Vec<Id>,
    /// The movers as bodies, made by the first query after any of them changed.
    mover_bodies: OnceLock<Bodies>,
}

impl Default for World {
    /// An empty world. Until it has a field, things fall at 9.81 m/s² along -Y.
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            stage: None,
            handles: Handles::default(),
            level: 0,
            default_gravity: None,
            objects: Objects::new(),
            actors: Actors::default(),
            cameras: BTreeMap::new(),
            race: None,
            lawns: Lawns::default(),
            visits: Visits::default(),
            navigator: Navigator::default(),
            events: Vec::new(),
            journal: Journal::default(),
            withheld: Vec::new(),
            work: Work::default(),
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("World");
        fields
            .field("ticks", &self.ticks())
            .field("things", &self.things().len())
            .finish_non_exhaustive()
    }
}
