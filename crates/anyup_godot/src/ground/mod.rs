//! Ground, from the bodies, meshes, CSG and grid maps that a scene has.

mod footing;
mod geometry;
mod kind;
mod rigid;
mod soup;
mod source;

pub(crate) use footing::Footing;
pub(crate) use kind::Kind;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use anyup::surface::{MeshConfig, Terrain};
use anyup::world::{ObjectConfig, SettingGroup};
use godot::prelude::*;

use crate::problem::{Problem, Result};
use crate::property::Sheet;
use crate::stage::{Stage, descendants, is_mover, lineage};
use source::Source;

/// The root of an imported level has this metadata. Its ground is the `AnyUpLevel`'s to give.
pub(crate) const LEVEL_MARK: &str = "anyup_level";

/// About this many shapes are looked at in a tick, in turn, for changes that send no signal.
const INSPECTIONS_PER_TICK: usize = 64;

/// An `AnyUpGround`, as the nodes that it makes ground see it.
#[derive(Clone)]
pub(crate) struct Cover {
    pub(crate) node: InstanceId,
    pub(crate) sheet: Rc<Sheet>,
}

/// The settings of an `AnyUpGround`.
#[derive(Default)]
pub(crate) struct Tuning {
    own: ObjectConfig,
    terrain: Terrain,
    mesh: MeshConfig,
}

impl Tuning {
    pub(crate) fn read(sheet: &Sheet) -> Result<Self> {
        Ok(Self {
            own: sheet.config(SettingGroup::OBJECT)?,
            terrain: sheet.config(SettingGroup::TERRAIN)?,
            mesh: sheet.config(SettingGroup::MESH)?,
        })
    }
}

/// All the nodes of a space that are ground.
#[derive(Default)]
pub(crate) struct Grounds {
    /// By their place in the order of arrival.
    sources: BTreeMap<u64, Source>,
    places: HashMap<InstanceId, u64>,
    arrivals: u64,
    /// All from this place on are yet to be built.
    first_new: u64,
    /// By the `AnyUpGround`'s own node, or by the parent that it is for.
    covers: HashMap<InstanceId, Cover>,
    /// Each `AnyUpGround`, with the place of each source that it covers.
    covered: BTreeSet<(InstanceId, u64)>,
    next_inspected: u64,
    /// How much more the last inspections took than their ticks allowed.
    overspent: usize,
    /// It grows when a source comes, goes or changes its shape.
    revision: u64,
}

impl Grounds {
    /// Takes a node if it is ground, and drops it if it no longer is.
    pub(crate) fn offer(&mut self, node: &Gd<Node3D>, stage: &mut Stage) {
        let kind = Kind::of(node).filter(|_| stage.holds(node));
        let wanted = kind.and_then(|kind| Some((kind, self.cover_of(node, kind)?)));
        let known = self.source(node.instance_id()).map(Source::cover_node);
        if known == wanted.as_ref().map(|(_, cover)| cover.as_ref().map(|it| it.node)) {
            return;
        }
        self.forget(node.instance_id(), stage);
        if let Some((kind, cover)) = wanted {
            self.places.insert(node.instance_id(), self.arrivals);
            self.covered.extend(cover.as_ref().map(|it| (it.node, self.arrivals)));
            self.sources.insert(self.arrivals, Source::new(node.clone(), kind, cover));
            (self.arrivals, self.revision) = (self.arrivals + 1, self.revision + 1);
        }
    }

    pub(crate) fn forget(&mut self, node: InstanceId, stage: &mut Stage) {
        let place = self.places.remove(&node);
        if let Some((place, source)) = place.and_then(|it| self.sources.remove_entry(&it)) {
            source.cover_node().into_iter().for_each(|it| _ = self.covered.remove(&(it, place)));
            source.leave(stage);
            self.revision += 1;
        }
    }

    /// Lays a cover over the node `root`, or takes it off.
    pub(crate) fn cover(&mut self, root: InstanceId, cover: Option<Cover>, stage: &mut Stage) {
        match cover {
            Some(cover) => self.covers.insert(root, cover),
            None => self.covers.remove(&root),
        };
        let root = Gd::<Node>::try_from_instance_id(root).ok().filter(|it| it.is_inside_tree());
        root.into_iter().flat_map(descendants).for_each(|node| self.offer(&node, stage));
    }

    /// Builds the sources that are new.
    pub(crate) fn sync_new(&mut self, stage: &mut Stage) {
        for (_, source) in self.sources.range_mut(self.first_new..) {
            self.revision += u64::from(source.sync(stage));
        }
        self.first_new = self.arrivals;
    }

    /// Brings the world up to date with every source, and reports what is wrong.
    pub(crate) fn sync(&mut self, stage: &mut Stage) {
        self.inspect_some();
        for source in self.sources.values_mut() {
            self.revision += u64::from(source.sync(stage));
            source.report(stage);
        }
        self.first_new = self.arrivals;
    }

    /// Moves the twins to where the last tick left their ground.
    pub(crate) fn show(&mut self, stage: &Stage) {
        self.sources.values_mut().for_each(|source| source.show(stage));
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the `AnyUpGround` of this id makes anything ground.
    pub(crate) fn is_any_under(&self, cover: InstanceId) -> bool {
        self.under(cover).next().is_some()
    }

    /// What is wrong with the first faulty node that this `AnyUpGround` makes ground.
    pub(crate) fn problem_under(&self, cover: InstanceId) -> Option<Problem> {
        self.under(cover).find_map(|(_, source)| {
            Some(Problem::new(format!("{}: {}", source.node.get_name(), source.problem.as_ref()?)))
        })
    }

    fn under(&self, cover: InstanceId) -> impl Iterator<Item = (&u64, &Source)> {
        let places = self.covered.range((cover, 0)..=(cover, u64::MAX));
        places.filter_map(|(_, place)| self.sources.get_key_value(place))
    }

    fn source(&self, node: InstanceId) -> Option<&Source> {
        self.sources.get(self.places.get(&node)?)
    }

    /// `None` if the node is no ground, and otherwise its cover, if it has one.
    fn cover_of(&self, node: &Gd<Node3D>, kind: Kind) -> Option<Option<Cover>> {
        if node.get_owner().is_some_and(|owner| owner.has_meta(LEVEL_MARK)) {
            return None;
        }
        for (level, above) in lineage(node).enumerate() {
            let id = above.instance_id();
            if let Some(cover) = self.covers.get(&id).filter(|it| level == 0 || it.node == id) {
                return Some(Some(cover.clone()));
            }
            let shows_another =
                || ["CollisionObject3D", "AnyUpTrigger"].into_iter().any(|it| above.is_class(it));
            if is_mover(&above) || (kind == Kind::Mesh && shows_another()) {
                return None;
            }
        }
        (kind != Kind::Mesh).then_some(None)
    }

    fn inspect_some(&mut self) {
        let mut spent = self.overspent;
        for _ in 0..self.sources.len() {
            if spent >= INSPECTIONS_PER_TICK {
                break;
            }
            if self.sources.range(self.next_inspected..).next().is_none() {
                self.next_inspected = 0;
            }
            if let Some((place, source)) = self.sources.range_mut(self.next_inspected..).next() {
                spent += source.inspect();
                self.next_inspected = place + 1;
            }
        }
        self.overspent = spent.saturating_sub(INSPECTIONS_PER_TICK);
    }
}
