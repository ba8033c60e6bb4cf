//! Saving a world, and going back to it.

mod restore;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod stored_actor;
#[cfg(feature = "serde")]
mod stored_gravity;
#[cfg(feature = "serde")]
mod stored_object;
#[cfg(feature = "serde")]
mod stored_shape;
mod twins;
#[cfg(feature = "serde")]
mod version1;

use std::sync::Arc;

use glam::Vec3;

use super::cameras::Camera;
use super::handle::Identity;
use super::object::Plan;
use super::objects::Placement;
use super::racing::RaceEntity;
use super::stage::{Clock, Visits};
use super::{Actor, Id, Kind, Stage, Subsystem, World};
use crate::grass::{Cuts, Lawn};
use crate::nav::Progress;

/// All that the later ticks of a [`World`] depend on, for rollback and for saved games.
///
/// Taking one shares meshes and cuts, and copies the rest. How blades lean is left out, because it
/// affects nothing and fades in seconds.
///
/// With the `serde` feature it can be saved, in any format. A save holds a mesh of more than 1,000
/// triangles, or a field shape of the game's own, only by reference: build the level, in any
/// order, and then [`restore`](World::restore).
#[derive(Clone, Debug)]
pub struct Snapshot(Content);

#[derive(Clone, Debug)]
enum Content {
    Whole(Box<Whole>),
    /// Version 1 held only the states of a scene's movers, race and lawns.
    #[cfg(feature = "serde")]
    States(Box<version1::States>),
}

#[derive(Clone, Debug)]
struct Whole {
    clock: Clock,
    stage: Option<Stage>,
    level: u64,
    next_id: u64,
    default_gravity: Option<Vec3>,
    /// In the order of their ids.
    things: Vec<Entry>,
    visits: Visits,
    navigation: Progress,
    /// Shared with the handles of the world that it came from. `None` after a load.
    lineage: Option<Arc<()>>,
}

#[derive(Clone, Debug)]
struct Entry {
    id: Id,
    identity: Identity,
    thing: SavedThing,
}

#[derive(Clone, Debug)]
enum SavedThing {
    Object { plan: SavedPlan, placement: Placement, cuts: Option<Box<Cuts>> },
    Actor(Actor),
    Camera(Box<Camera>),
    Race(Box<RaceEntity>),
}

#[derive(Clone, Debug)]
enum SavedPlan {
    Shared(Arc<Plan>),
    #[cfg(feature = "serde")]
    Read(Box<stored_object::StoredObject>),
}

impl Entry {
    /// The subsystem that it brings into a world.
    fn subsystem(&self) -> Option<Subsystem> {
        match &self.thing {
            SavedThing::Object { plan: SavedPlan::Shared(plan), .. } => {
                plan.object.grass.map(|_| Subsystem::Grass)
            }
            #[cfg(feature = "serde")]
            SavedThing::Object { plan: SavedPlan::Read(stored), .. } => {
                stored.grass.as_ref().map(|_| Subsystem::Grass)
            }
            SavedThing::Actor(actor) if actor.racer().is_some() => Some(Subsystem::Racing),
            SavedThing::Actor(actor) => actor.errand().map(|_| Subsystem::Paths),
            SavedThing::Race(_) => Some(Subsystem::Racing),
            SavedThing::Camera(_) => None,
        }
    }
}

/// What came of restoring a snapshot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restored {
    /// The names of the objects that were left out, because the level lacks the mesh or the field
    /// shape that the save refers to. Their riders fall.
    pub missing: Vec<String>,
}

impl Snapshot {
    /// The version of its saved form.
    pub const VERSION: u32 = 2;
}

impl World {
    /// Its state now. Take it between ticks.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(Content::Whole(self.whole().into()))
    }

    /// Names the level by a number other than zero. [`restore`](Self::restore) then refuses a
    /// snapshot that was taken under another.
    pub fn set_level(&mut self, level: u64) {
        self.level = level;
    }

    fn whole(&self) -> Whole {
        let entry =
            |(&id, &identity)| Some(Entry { id, identity, thing: self.save_thing(id, identity)? });
        Whole {
            clock: self.clock,
            stage: self.stage,
            level: self.level,
            next_id: self.handles.next_id,
            default_gravity: self.default_gravity,
            things: self.handles.things.iter().filter_map(entry).collect(),
            visits: self.visits.clone(),
            navigation: self.navigator.progress(),
            lineage: Some(self.handles.lineage.clone()),
        }
    }

    fn save_thing(&self, id: Id, identity: Identity) -> Option<SavedThing> {
        Some(match identity.kind {
            Kind::Object => {
                let placed = self.objects.placed.get(&id)?;
                let cuts = self.lawns.all.get(&id).map(Lawn::cuts).map(Box::new);
                SavedThing::Object {
                    plan: SavedPlan::Shared(placed.plan.clone()),
                    placement: placed.placement,
                    cuts,
                }
            }
            Kind::Walker | Kind::Racer | Kind::Prop => {
                SavedThing::Actor(self.actors.get(id)?.clone())
            }
            Kind::Camera => SavedThing::Camera(Box::new(*self.cameras.get(&id)?)),
            Kind::Race => SavedThing::Race(self.race.clone()?.into()),
        })
    }
}

impl SavedThing {
    /// The name that the game gave it, or nothing.
    fn name(&self) -> &str {
        match self {
            Self::Object { plan: SavedPlan::Shared(plan), .. } => &plan.object.name,
            #[cfg(feature = "serde")]
            Self::Object { plan: SavedPlan::Read(stored), .. } => &stored.name,
            Self::Actor(actor) if actor.named => &actor.name,
            _ => "",
        }
    }
}
