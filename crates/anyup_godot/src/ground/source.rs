//! One node that is ground.

use anyup::surface::{Layers, MeshConfig};
use anyup::world::Object;
use godot::prelude::*;

use super::geometry::{self, Solid};
use super::kind::{Outline, cells_of_grid};
use super::rigid::Weight;
use super::{Cover, Kind, Tuning};
use crate::problem::{Memo, Problem, Result};
use crate::stage::{Anchor, Piece, Site, Stage, Twin};
use crate::watch::Watch;

pub(super) struct Source {
    pub(super) node: Gd<Node3D>,
    pub(super) kind: Kind,
    cover: Option<Cover>,
    pub(super) site: Site,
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
    anchor: Anchor,
    twin: Option<Twin>,
    pub(super) problem: Option<Problem>,
    reported: Option<Problem>,
    pub(super) weight: Weight,
}

impl Source {
    pub(super) fn new(node: Gd<Node3D>, kind: Kind, cover: Option<Cover>) -> Self {
        Self {
            node,
            kind,
            cover,
            site: Site::default(),
            outline: None,
            reshapes: 0,
            watch: Watch::default(),
            solids: Vec::new(),
            revision: 0,
            shaping: Memo::default(),
            building: Memo::default(),
            anchor: Anchor::default(),
            twin: None,
            problem: None,
            reported: None,
            weight: Weight::default(),
        }
    }

    pub(super) fn cover_node(&self) -> Option<InstanceId> {
        self.cover.as_ref().map(|cover| cover.node)
    }

    /// Looks for changed shapes and layers, and says how much work that was.
    pub(super) fn inspect(&mut self) -> usize {
        let seen = self.kind.outline(&self.node, self.cover.is_some());
        let effort = seen.as_ref().map_or(1, |(_, effort)| *effort);
        let outline = Some(seen.map(|(outline, _)| outline));
        self.reshapes += u64::from(outline != self.outline);
        self.outline = outline;
        effort
    }

    /// Brings the world up to date with the node, and says whether more than its pose changed.
    pub(super) fn sync(&mut self, stage: &mut Stage) -> bool {
        let before = (self.revision, self.site.seat);
        let problem = self.follow(stage).err();
        // What is merged from several nodes is fixed in a game, but follows them in the editor.
        self.revision += u64::from(stage.is_edited && self.site.seat != before.1);
        let has_changed = self.revision != before.0 || problem != self.problem;
        self.problem = problem;
        has_changed
    }

    /// Prints its problem, once. In the editor, its `AnyUpGround` shows that as a warning.
    pub(super) fn report(&mut self, stage: &Stage) {
        if !stage.is_edited && self.reported != self.problem {
            self.reported.clone_from(&self.problem);
            self.problem.iter().for_each(|problem| problem.report(&self.node));
        }
    }

    pub(super) fn show(&mut self, stage: &Stage) {
        if let Some((twin, object)) = self.twin.as_mut().zip(self.anchor.handle()) {
            _ = stage.world.pose(object).map(|pose| twin.move_to(pose));
        }
    }

    pub(super) fn leave(mut self, stage: &mut Stage) {
        self.anchor.clear(stage);
    }

    fn follow(&mut self, stage: &mut Stage) -> Result {
        let seat = self.site.follow(&self.node, stage).inspect_err(|_| self.empty(stage))?;
        let Some(seat) = seat else { return Ok(()) };
        if self.outline.is_none() {
            self.inspect();
        }
        let tuning = self.cover.as_ref().map_or(0, |cover| cover.sheet.revision());
        if self.building.is_due([self.reshapes, self.watch.edits(), self.site.revision, tuning]) {
            self.building.outcome = self.build(stage);
        }
        self.anchor.follow(stage, seat)?;
        self.building.outcome.clone()
    }

    fn build(&mut self, stage: &mut Stage) -> Result {
        // An `AnyUpGround` reports its own bad settings, and its ground is plain meanwhile.
        let tuning = self.cover.as_ref().and_then(|cover| Tuning::read(&cover.sheet).ok());
        let Tuning { own, terrain, mesh } = tuning.unwrap_or_default();
        let outline = self.outline.clone().unwrap_or_else(|| Ok(Outline::default()));
        let outline = outline.inspect_err(|_| self.empty(stage))?;
        if self.shaping.is_due(([self.reshapes, self.watch.edits(), self.site.revision], mesh)) {
            self.shaping.outcome = self.shape(&outline, mesh);
        }
        self.shaping.outcome.clone().inspect_err(|_| self.empty(stage))?;

        let (node, layers) = (self.node.instance_id(), outline.layers.map_or(own.layers, Layers));
        let piece = |Solid { shape, offset }: &Solid| Piece {
            object: Object::ground(shape.clone()).with_layers(layers).with_terrain(terrain),
            offset: *offset,
        };
        self.anchor.set(stage, node, self.site.seat, self.solids.iter().map(piece).collect())?;
        self.twin = None;
        if let (Some(solid), Some(object), None) =
            (self.solids.first(), self.anchor.handle(), outline.layers)
            && !(stage.is_edited || terrain.water)
        {
            let pose = stage.world.pose(object)?;
            self.twin = Some(Twin::of_ground(stage, node, &solid.shape, layers.0, pose)?);
        }
        Ok(())
    }

    fn shape(&mut self, outline: &Outline, config: MeshConfig) -> Result {
        self.revision += 1;
        self.watch.clear();
        let (parts, build): (_, fn(_, _, _) -> _) = match self.kind {
            Kind::GridMap => (&cells_of_grid(&self.node, self.cover.is_some())?, geometry::joined),
            _ => (&outline.parts, geometry::solids),
        };
        let solids = build(parts.as_slice(), self.site.stretch, config);
        parts.iter().for_each(|part| self.watch.add(&part.resource));
        self.solids = solids?;
        Ok(())
    }

    fn empty(&mut self, stage: &mut Stage) {
        self.revision += u64::from(!self.solids.is_empty());
        self.solids.clear();
        self.anchor.clear(stage);
        self.twin = None;
    }
}
