//! How a snapshot is saved, and checked as it is read.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::stored_actor::StoredActor;
use super::stored_object::{MOST_TRIANGLES, StoredObject};
use super::version1::{States, Version1};
use super::{Content, Entry, SavedPlan, SavedThing, Snapshot, Whole};
use crate::camera::{ChaseConfig, ChaseRig, FollowConfig, FollowRig};
use crate::frame::Motion;
use crate::grass::Cuts;
use crate::nav::Progress;
use crate::race::Race;
use crate::stored::by_name::ByName;
use crate::stored::{self, Saved};
use crate::track::Route;
use crate::world::cameras::{Camera, Rig};
use crate::world::handle::Identity;
use crate::world::objects::Placement;
use crate::world::racing::RaceEntity;
use crate::world::stage::{Clock, Contest, Touch, TrajectoryPhase, Visit, Visits};
use crate::world::{Handle, Id, Kind, Stage};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredSnapshot {
    World(Box<StoredWorld>),
    States(Box<States>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredWorld {
    clock: Clock,
    stage: Option<Stage>,
    level: u64,
    next_id: u64,
    default_gravity: Option<Vec3>,
    things: Vec<StoredEntry>,
    inside: Vec<Visit>,
    reached: Vec<(Id, Touch)>,
    navigation: Progress,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    id: Id,
    birth: u64,
    thing: StoredThing,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredThing {
    Object {
        object: Box<StoredObject>,
        parent: Option<Id>,
        course: TrajectoryPhase,
        motion: Motion,
        cuts: Option<Box<Cuts>>,
    },
    Mover(Box<StoredActor>),
    FollowCamera {
        target: Id,
        paused: bool,
        config: ByName<FollowConfig>,
        rig: Box<FollowRig>,
    },
    ChaseCamera {
        target: Id,
        paused: bool,
        config: ByName<ChaseConfig>,
        rig: Box<ChaseRig>,
    },
    Race {
        paused: bool,
        race: Box<Race>,
        route: Box<Route>,
        ships: Vec<StoredShip>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredShip {
    id: Id,
    index: usize,
    wants_respawn: bool,
}

impl Saved for Snapshot {
    const NAME: &'static str = "Snapshot";
    const VERSION: u32 = Self::VERSION;
    type Stored = StoredSnapshot;
    type Version1 = Version1;

    fn store(&self) -> StoredSnapshot {
        let whole = match &self.0 {
            Content::Whole(whole) => whole,
            Content::States(states) => return StoredSnapshot::States(states.clone()),
        };
        let entry = |it: &Entry| StoredEntry {
            id: it.id,
            birth: it.identity.creation_hash,
            thing: StoredThing::of(&it.thing),
        };
        StoredSnapshot::World(Box::new(StoredWorld {
            clock: whole.clock,
            stage: whole.stage,
            level: whole.level,
            next_id: whole.next_id,
            default_gravity: whole.default_gravity,
            things: whole.things.iter().map(entry).collect(),
            inside: whole.visits.inside.clone(),
            reached: whole.visits.firsts.iter().map(|(id, touch)| (*id, *touch)).collect(),
            navigation: whole.navigation.clone(),
        }))
    }

    fn upgrade(old: Version1) -> StoredSnapshot {
        StoredSnapshot::States(Box::new(old.into()))
    }

    fn load(stored: StoredSnapshot) -> Result<Self, String> {
        Ok(Self(match stored {
            StoredSnapshot::World(world) => Content::Whole(world.load()?.into()),
            StoredSnapshot::States(states) => Content::States(states),
        }))
    }
}

stored::serde_by_saved!(Snapshot);

impl StoredWorld {
    fn load(mut self) -> Result<Whole, String> {
        /// Far more than any world gives out, and far from overflowing.
        const MOST_IDS: u64 = 1 << 62;
        let ids = || self.things.iter().map(|entry| entry.id.0).chain([self.next_id, MOST_IDS]);
        ensure(ids().is_sorted_by(|a, b| a < b), "its things are not in order")?;
        ensure(self.clock.is_sound(), "its clock is not a time")?;
        ensure(self.default_gravity.is_none_or(Vec3::is_finite), "its gravity is not finite")?;
        let mut reader = Reader::default();
        let things = self
            .things
            .into_iter()
            .map(|entry| reader.entry(entry))
            .collect::<Result<Vec<_>, _>>()?;
        let is_racer = |id| {
            things
                .binary_search_by_key(&id, |it| it.id)
                .is_ok_and(|at| things[at].identity.kind == Kind::Racer)
        };
        ensure(
            reader.ships.iter().all(|&id| is_racer(id)),
            "its race has a ship that is not there",
        )?;
        self.inside.sort_unstable();
        Ok(Whole {
            clock: self.clock,
            stage: self.stage,
            level: self.level,
            next_id: self.next_id,
            default_gravity: self.default_gravity,
            things,
            visits: Visits { inside: self.inside, firsts: self.reached.into_iter().collect() },
            navigation: self.navigation,
            lineage: None,
        })
    }
}

impl StoredThing {
    fn of(thing: &SavedThing) -> Self {
        match thing {
            SavedThing::Object {
                plan,
                placement: Placement { parent, phase, motion, .. },
                cuts,
            } => {
                let object = match plan {
                    SavedPlan::Shared(plan) => {
                        StoredObject::of(&plan.object, MOST_TRIANGLES).into()
                    }
                    SavedPlan::Read(stored) => stored.clone(),
                };
                Self::Object {
                    object,
                    parent: *parent,
                    course: *phase,
                    motion: *motion,
                    cuts: cuts.clone(),
                }
            }
            SavedThing::Actor(actor) => Self::Mover(StoredActor::of(actor).into()),
            SavedThing::Camera(camera) => match **camera {
                Camera { target, paused, rig: Rig::Follow(config, rig) } => {
                    Self::FollowCamera { target, paused, config: ByName(config), rig: rig.into() }
                }
                Camera { target, paused, rig: Rig::Chase(config, rig) } => {
                    Self::ChaseCamera { target, paused, config: ByName(config), rig: rig.into() }
                }
            },
            SavedThing::Race(entity) => {
                let Contest { race, route, entries } = &entity.contest;
                let ships = entries.iter().map(|(&id, it)| StoredShip {
                    id,
                    index: it.index,
                    wants_respawn: it.wants_respawn,
                });
                Self::Race {
                    paused: entity.paused,
                    race: race.clone().into(),
                    route: Route::clone(route).into(),
                    ships: ships.collect(),
                }
            }
        }
    }
}

/// Checks each thing against those before it.
#[derive(Default)]
struct Reader {
    /// For each possible parent, the mover that its children hang from.
    carriers: BTreeMap<Id, Option<Id>>,
    names: BTreeSet<String>,
    has_race: bool,
    ships: Vec<Id>,
}

impl Reader {
    fn entry(&mut self, StoredEntry { id, birth, thing }: StoredEntry) -> Result<Entry, String> {
        let camera = |target, paused, rig| {
            (Kind::Camera, SavedThing::Camera(Box::new(Camera { target, paused, rig })))
        };
        let (kind, thing) = match thing {
            StoredThing::Object { object, parent, course, motion, cuts } => {
                let carrier = parent.map(|it| {
                    self.carriers.get(&it).copied().ok_or("an object's parent is missing")
                });
                let carrier = carrier.transpose()?.flatten();
                let is_sound = [motion.before, motion.now].iter().all(|&it| it.checked() == Ok(it));
                ensure(is_sound && course.is_sound(), "an object is at no finite place")?;
                self.carriers.insert(id, carrier);
                let placement = Placement { parent, carrier, phase: course, motion };
                (
                    Kind::Object,
                    SavedThing::Object { plan: SavedPlan::Read(object), placement, cuts },
                )
            }
            StoredThing::Mover(stored) => {
                let actor = stored.load(id);
                ensure(self.names.insert(actor.name().into()), "two movers share a name")?;
                self.carriers.insert(id, Some(id));
                (actor.kind(), SavedThing::Actor(actor))
            }
            StoredThing::FollowCamera { target, paused, config, rig } => {
                camera(target, paused, Rig::Follow(config.0, *rig))
            }
            StoredThing::ChaseCamera { target, paused, config, rig } => {
                camera(target, paused, Rig::Chase(config.0, *rig))
            }
            StoredThing::Race { paused, race, route, ships } => {
                ensure(!std::mem::replace(&mut self.has_race, true), "it has two races")?;
                let mut contest = Contest::new(*race, route.into());
                for StoredShip { id, index, wants_respawn } in ships {
                    contest.assign(index, id);
                    wants_respawn.then(|| contest.respawn(id));
                    self.ships.push(id);
                }
                (Kind::Race, SavedThing::Race(Box::new(RaceEntity { id, paused, contest })))
            }
        };
        let identity = Identity { handle: Handle::from_bits(0), kind, creation_hash: birth };
        Ok(Entry { id, identity, thing })
    }
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
