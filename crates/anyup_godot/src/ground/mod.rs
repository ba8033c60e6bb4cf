//! Ground, from the bodies, meshes, CSG and grid maps that a scene has.

mod geometry;
mod kind;
mod parent_ground;
mod rigid;
mod soup;
mod source;

pub(crate) use kind::Kind;
pub(crate) use parent_ground::ParentGround;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use anyup::surface::{MeshConfig, Terrain};
use anyup::world::{Handle, ObjectConfig, SettingGroup};
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::problem::{Problem, Result};
use crate::property::PropertyValues;
use crate::tree::{descendants, is_mover, lineage};
use source::Source;

/// The root of an imported level has this metadata. Its ground is the `AnyUpLevel`'s to give.
pub(crate) const LEVEL_MARK: &str = "anyup_level";

/// About this many shapes are looked at in a tick, in turn, for changes that send no signal.
const INSPECTIONS_PER_TICK: usize = 64;

/// An `AnyUpGround`, as the nodes that it makes ground see it.
#[derive(Clone)]
pub(crate) struct GroundOverride {
    pub(crate) node: InstanceId,
    pub(crate) values: Rc<PropertyValues>,
}

/// The settings of an `AnyUpGround`.
#[derive(Default)]
pub(crate) struct Tuning {
    own: ObjectConfig,
    terrain: Terrain,
    mesh: MeshConfig,
}

impl Tuning {
    pub(crate) fn read(values: &PropertyValues) -> Result<Self> {
        Ok(Self {
            own: values.config(SettingGroup::OBJECT)?,
            terrain: values.config(SettingGroup::TERRAIN)?,
            mesh: values.config(SettingGroup::MESH)?,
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
    overrides: HashMap<InstanceId, GroundOverride>,
    /// Each `AnyUpGround`, with the place of each source that it applies to.
    overridden: BTreeSet<(InstanceId, u64)>,
    next_inspected: u64,
    /// How much more the last inspections took than their ticks allowed.
    overspent: usize,
    /// It grows when a source comes, goes or changes its shape.
    revision: u64,
}

impl Grounds {
    /// Takes a node if it is ground, and drops it if it no longer is.
    pub(crate) fn offer(&mut self, node: &Gd<Node3D>, bridge: &mut Bridge) {
        let kind = Kind::of(node).filter(|_| bridge.holds(node));
        let wanted = kind.and_then(|kind| Some((kind, self.override_of(node, kind)?)));
        let known = self.source(node.instance_id()).map(Source::override_node);
        if known
            == wanted
                .as_ref()
                .map(|(_, ground_override)| ground_override.as_ref().map(|it| it.node))
        {
            return;
        }
        self.forget(node.instance_id(), bridge);
        if let Some((kind, ground_override)) = wanted {
            self.places.insert(node.instance_id(), self.arrivals);
            self.overridden.extend(ground_override.as_ref().map(|it| (it.node, self.arrivals)));
            self.sources.insert(self.arrivals, Source::new(node.clone(), kind, ground_override));
            (self.arrivals, self.revision) = (self.arrivals + 1, self.revision + 1);
        }
    }

    pub(crate) fn forget(&mut self, node: InstanceId, bridge: &mut Bridge) {
        let place = self.places.remove(&node);
        if let Some((place, source)) = place.and_then(|it| self.sources.remove_entry(&it)) {
            source
                .override_node()
                .into_iter()
                .for_each(|it| _ = self.overridden.remove(&(it, place)));
            source.leave(bridge);
            self.revision += 1;
        }
    }

    /// Applies an `AnyUpGround` to the node `root`, or takes it off.
    pub(crate) fn set_override(
        &mut self,
        root: InstanceId,
        ground_override: Option<GroundOverride>,
        bridge: &mut Bridge,
    ) {
        match ground_override {
            Some(ground_override) => self.overrides.insert(root, ground_override),
            None => self.overrides.remove(&root),
        };
        let root = Gd::<Node>::try_from_instance_id(root).ok().filter(|it| it.is_inside_tree());
        root.into_iter().flat_map(descendants).for_each(|node| self.offer(&node, bridge));
    }

    /// Builds the sources that are new.
    pub(crate) fn sync_new(&mut self, bridge: &mut Bridge) {
        for (_, source) in self.sources.range_mut(self.first_new..) {
            self.revision += u64::from(source.sync(bridge));
        }
        self.first_new = self.arrivals;
    }

    /// Brings the world up to date with every source, and reports what is wrong.
    pub(crate) fn sync(&mut self, bridge: &mut Bridge) {
        self.inspect_some();
        for source in self.sources.values_mut() {
            self.revision += u64::from(source.sync(bridge));
            source.report(bridge);
        }
        self.first_new = self.arrivals;
    }

    /// Moves the physics proxies to where the last tick left their ground.
    pub(crate) fn show(&mut self, bridge: &Bridge) {
        self.sources.values_mut().for_each(|source| source.show(bridge));
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The first object of a node, if that is ground.
    pub(crate) fn object_of(&self, node: &Gd<Node3D>) -> Option<Handle> {
        self.source(node.instance_id())?.anchor.handle()
    }

    /// Whether the `AnyUpGround` of this id makes anything ground.
    pub(crate) fn is_any_under(&self, ground_override: InstanceId) -> bool {
        self.under(ground_override).next().is_some()
    }

    /// What is wrong with the first faulty node that this `AnyUpGround` makes ground.
    pub(crate) fn problem_under(&self, ground_override: InstanceId) -> Option<Problem> {
        self.under(ground_override).find_map(|(_, source)| {
            Some(Problem::new(format!("{}: {}", source.node.get_name(), source.problem.as_ref()?)))
        })
    }

    fn under(&self, ground_override: InstanceId) -> impl Iterator<Item = (&u64, &Source)> {
        let places = self.overridden.range((ground_override, 0)..=(ground_override, u64::MAX));
        places.filter_map(|(_, place)| self.sources.get_key_value(place))
    }

    fn source(&self, node: InstanceId) -> Option<&Source> {
        self.sources.get(self.places.get(&node)?)
    }

    /// `None` if the node is no ground, and otherwise its `AnyUpGround`, if it has one.
    fn override_of(&self, node: &Gd<Node3D>, kind: Kind) -> Option<Option<GroundOverride>> {
        if node.get_owner().is_some_and(|owner| owner.has_meta(LEVEL_MARK)) {
            return None;
        }
        for (level, above) in lineage(node).enumerate() {
            let id = above.instance_id();
            if let Some(ground_override) =
                self.overrides.get(&id).filter(|it| level == 0 || it.node == id)
            {
                return Some(Some(ground_override.clone()));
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
