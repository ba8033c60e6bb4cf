//! The ground that a field or a lawn belongs to.

use anyup::frame::Pose;
use anyup::geometry::Aabb;
use anyup::surface::{Layers, MeshConfig, Shape};
use anyup::world::Object;
use anyup_scene::model::Triangles;
use godot::prelude::*;

use super::geometry::Solid;
use super::soup;
use super::source::Source;
use super::{Grounds, Kind};
use crate::bridge::{CarriedPose, Piece};
use crate::convert::rigid;
use crate::problem::{Problem, Result};
use crate::tree::lineage;

/// The ground of the nearest node above that is ground, or that is an `AnyUpGround`. That of
/// several nodes is fixed to the first of them.
#[derive(Default)]
pub(crate) struct ParentGround {
    /// The revision of the grounds for which its `sources` were found.
    seen: Option<u64>,
    /// The place and the revision of each.
    sources: Vec<(u64, u64)>,
    merged: Option<Solid>,
    /// It grows whenever its shape changes.
    pub(crate) revision: u64,
}

impl ParentGround {
    pub(crate) fn follow(&mut self, node: &Gd<Node3D>, grounds: &Grounds) {
        if self.seen.replace(grounds.revision) == Some(grounds.revision) {
            return;
        }
        let of_node = |above: Gd<Node3D>| {
            let id = above.instance_id();
            let own = grounds.places.get(&id).map(|&place| vec![place]);
            let fixed = grounds.under(id).filter(|(_, source)| source.kind != Kind::RigidBody);
            own.or_else(|| above.is_class("AnyUpGround").then(|| fixed.map(|it| *it.0).collect()))
        };
        let places = lineage(node).skip(1).find_map(of_node).unwrap_or_default();
        let built = places.into_iter().filter(|place| !grounds.sources[place].solids.is_empty());
        let sources: Vec<_> = built.map(|it| (it, grounds.sources[&it].revision)).collect();
        if sources != self.sources {
            (self.sources, self.merged, self.revision) = (sources, None, self.revision + 1);
        }
    }

    /// The node that it is fixed to, and where that is.
    pub(crate) fn leader(&self, grounds: &Grounds) -> Result<(Gd<Node3D>, CarriedPose)> {
        let missing =
            "it has no ground: make it a child of a body with a shape, or of an AnyUpGround";
        let source = self.sources(grounds).next().ok_or_else(|| Problem::new(missing))?;
        Ok((source.node.clone(), source.tracker.location))
    }

    /// An object of its shape that is not solid, and where that is on its leader.
    pub(crate) fn piece(&mut self, grounds: &Grounds) -> Result<Piece> {
        let Solid { shape, offset } = match &self.merged {
            Some(solid) => solid.clone(),
            None => self.merged.insert(self.merge(grounds)?).clone(),
        };
        let object = Object::ground(shape).with_layers(Layers::NONE);
        Ok(Piece { object, offset })
    }

    /// The box round it in a `frame`, unless there is no ground.
    pub(crate) fn bounds(&self, grounds: &Grounds, frame: Pose) -> Option<Aabb> {
        let bounds = |(shape, pose): (&Shape, Pose)| match shape.as_capsule() {
            Some(capsule) => capsule.placed(pose).bounds(),
            None => shape.bounds().placed(pose),
        };
        self.shapes(grounds, frame).map(bounds).reduce(Aabb::union)
    }

    fn merge(&self, grounds: &Grounds) -> Result<Solid> {
        let shapes: Vec<_> = self.shapes(grounds, self.leader(grounds)?.1.pose).collect();
        if let ([_], Some(source)) = (&*shapes, self.sources(grounds).next()) {
            return Ok(source.solids[0].clone());
        }
        let mut all = Triangles::default();
        for (shape, pose) in shapes {
            let own = soup::of_shape(shape);
            all.add_indexed(&own.positions, &own.indices, rigid(pose));
        }
        Ok(Solid { shape: soup::to_shape(&all, MeshConfig::default())?, offset: Pose::IDENTITY })
    }

    /// Each shape, and its pose in a `frame`.
    fn shapes<'a>(
        &'a self,
        grounds: &'a Grounds,
        frame: Pose,
    ) -> impl Iterator<Item = (&'a Shape, Pose)> {
        self.sources(grounds).flat_map(move |source| {
            let pose = frame.inverse().pose(source.tracker.location.pose);
            source.solids.iter().map(move |solid| (&solid.shape, pose.pose(solid.offset)))
        })
    }

    fn sources<'a>(&'a self, grounds: &'a Grounds) -> impl Iterator<Item = &'a Source> {
        self.sources.iter().filter_map(|(place, _)| grounds.sources.get(place))
    }
}
