//! One node that is ground.

use anyup::surface::{Layers, MeshConfig};
use anyup::world::Object;
use godot::prelude::*;

use super::geometry::{self, Solid};
use super::kind::{Outline, cells_of_grid};
use super::rigid::SleepState;
use super::{GroundOverride, Kind, Tuning};
use crate::bridge::{Anchor, Bridge, NodeTracker, PhysicsProxy, Piece};
use crate::memo::Memo;
use crate::problem::{Problem, Result};
use crate::watch::Watch;

pub(super) struct Source {
    pub(super) node: Gd<Node3D>,
    pub(super) kind: Kind,
    ground_override: Option<GroundOverride>,
    pub(super) tracker: NodeTracker,
    /// `None` until it is first looked at.
    outline: Option<Result<Outline>>,
    /// How often its outline has changed.
    reshapes: u64,
    watch: Watch,
    pub(super) solids: Vec<Solid>,
    /// It grows whenever `solids` change.
    pub(super) revision: u64,
    shaping: Memo<([u64; 3], MeshConfig)>,
    building: Memo<[u64; 4]>,
    pub(super) anchor: Anchor,
    proxy: Option<PhysicsProxy>,
    pub(super) problem: Option<Problem>,
    reported: Option<Problem>,
    pub(super) sleep_state: SleepState,
}

impl Source {
    pub(super) fn new(
        node: Gd<Node3D>,
        kind: Kind,
        ground_override: Option<GroundOverride>,
    ) -> Self {
        Self {
            node,
            kind,
            ground_override,
            tracker: NodeTracker::default(),
            outline: None,
            reshapes: 0,
            watch: Watch::default(),
            solids: Vec::new(),
            revision: 0,
            shaping: Memo::default(),
            building: Memo::default(),
            anchor: Anchor::default(),
            proxy: None,
            problem: None,
            reported: None,
            sleep_state: SleepState::default(),
        }
    }

    pub(super) fn override_node(&self) -> Option<InstanceId> {
        self.ground_override.as_ref().map(|ground_override| ground_override.node)
    }

    /// Looks for changed shapes and layers, and says how much work that was.
    pub(super) fn inspect(&mut self) -> usize {
        let seen = self.kind.outline(&self.node, self.ground_override.is_some());
        let effort = seen.as_ref().map_or(1, |(_, effort)| *effort);
        let outline = Some(seen.map(|(outline, _)| outline));
        self.reshapes += u64::from(outline != self.outline);
        self.outline = outline;
        effort
    }

    /// Brings the world up to date with the node, and says whether more than its pose changed.
    pub(super) fn sync(&mut self, bridge: &mut Bridge) -> bool {
        let before = (self.revision, self.tracker.location);
        let problem = self.follow(bridge).err();
        // What is merged from several nodes is fixed in a game, but follows them in the editor.
        self.revision += u64::from(bridge.is_edited && self.tracker.location != before.1);
        let has_changed = self.revision != before.0 || problem != self.problem;
        self.problem = problem;
        has_changed
    }

    /// Prints its problem, once. In the editor, its `AnyUpGround` shows that as a warning.
    pub(super) fn report(&mut self, bridge: &Bridge) {
        if !bridge.is_edited && self.reported != self.problem {
            self.reported.clone_from(&self.problem);
            self.problem.iter().for_each(|problem| problem.report(&self.node));
        }
    }

    pub(super) fn show(&mut self, bridge: &Bridge) {
        if let Some((proxy, object)) = self.proxy.as_mut().zip(self.anchor.handle()) {
            _ = bridge.world.pose(object).map(|pose| proxy.move_to(pose));
        }
    }

    pub(super) fn leave(mut self, bridge: &mut Bridge) {
        self.anchor.clear(bridge);
    }

    fn follow(&mut self, bridge: &mut Bridge) -> Result {
        let location =
            self.tracker.follow(&self.node, bridge).inspect_err(|_| self.empty(bridge))?;
        let Some(location) = location else { return Ok(()) };
        if self.outline.is_none() {
            self.inspect();
        }
        let tuning = self
            .ground_override
            .as_ref()
            .map_or(0, |ground_override| ground_override.values.revision());
        if self.building.is_due([self.reshapes, self.watch.edits(), self.tracker.revision, tuning])
        {
            self.building.outcome = self.build(bridge);
        }
        self.anchor.follow(bridge, location)?;
        self.building.outcome.clone()
    }

    fn build(&mut self, bridge: &mut Bridge) -> Result {
        // An `AnyUpGround` reports its own bad settings, and its ground is plain meanwhile.
        let tuning = self
            .ground_override
            .as_ref()
            .and_then(|ground_override| Tuning::read(&ground_override.values).ok());
        let Tuning { own, terrain, mesh } = tuning.unwrap_or_default();
        let outline = self.outline.clone().unwrap_or_else(|| Ok(Outline::default()));
        let outline = outline.inspect_err(|_| self.empty(bridge))?;
        if self.shaping.is_due(([self.reshapes, self.watch.edits(), self.tracker.revision], mesh)) {
            self.shaping.outcome = self.shape(&outline, mesh);
        }
        self.shaping.outcome.clone().inspect_err(|_| self.empty(bridge))?;

        let (node, layers) = (self.node.instance_id(), outline.layers.map_or(own.layers, Layers));
        let piece = |Solid { shape, offset }: &Solid| Piece {
            object: Object::ground(shape.clone()).with_layers(layers).with_terrain(terrain),
            offset: *offset,
        };
        self.anchor.set(
            bridge,
            node,
            self.tracker.location,
            self.solids.iter().map(piece).collect(),
        )?;
        self.proxy = None;
        if let (Some(solid), Some(object), None) =
            (self.solids.first(), self.anchor.handle(), outline.layers)
            && !(bridge.is_edited || terrain.water)
        {
            let pose = bridge.world.pose(object)?;
            self.proxy = Some(PhysicsProxy::of_ground(bridge, node, &solid.shape, layers.0, pose)?);
        }
        Ok(())
    }

    fn shape(&mut self, outline: &Outline, config: MeshConfig) -> Result {
        self.revision += 1;
        self.watch.clear();
        let (parts, build): (_, fn(_, _, _) -> _) = match self.kind {
            Kind::GridMap => {
                (&cells_of_grid(&self.node, self.ground_override.is_some())?, geometry::joined)
            }
            _ => (&outline.parts, geometry::solids),
        };
        let solids = build(parts.as_slice(), self.tracker.stretch, config);
        parts.iter().for_each(|part| self.watch.add(&part.resource));
        self.solids = solids?;
        Ok(())
    }

    fn empty(&mut self, bridge: &mut Bridge) {
        self.revision += u64::from(!self.solids.is_empty());
        self.solids.clear();
        self.anchor.clear(bridge);
        self.proxy = None;
    }
}
