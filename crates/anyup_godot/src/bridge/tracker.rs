//! Where a node is, as the world needs to know it.

use anyup::frame::Pose;
use anyup::world::Handle;
use godot::prelude::*;

use super::Bridge;
use crate::convert::{Placement, Stretch, affine};
use crate::problem::Result;
use crate::tree::{is_mover, lineage};

/// A pose in the world, or on a mover.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CarriedPose {
    pub(crate) pose: Pose,
    pub(crate) carrier: Option<Handle>,
}

/// Follows a node from tick to tick. One that is below a mover rides on that.
#[derive(Default)]
pub(crate) struct NodeTracker {
    node: Option<InstanceId>,
    /// The mover's node, and how many levels up it is.
    mover: Option<(InstanceId, usize)>,
    transform: Option<Transform3D>,
    pub(crate) location: CarriedPose,
    pub(crate) stretch: Stretch,
    /// It grows when what was built for the node no longer fits.
    pub(crate) revision: u64,
}

impl NodeTracker {
    /// Looks where `node` is now. That is `None` while its mover is not yet in the world.
    pub(crate) fn follow(
        &mut self,
        node: &Gd<Node3D>,
        bridge: &Bridge,
    ) -> Result<Option<CarriedPose>> {
        if self.node.replace(node.instance_id()) != Some(node.instance_id()) {
            self.mover = mover_above(node);
        }
        let (transform, carrier) = match self.mover {
            None => (node.get_global_transform(), None),
            Some((mover, levels)) => match bridge.movers.get(&mover) {
                Some(&carrier) => (transform_on_mover(node, levels), Some(carrier)),
                None => return Ok(None),
            },
        };
        if self.transform != Some(transform) || carrier != self.location.carrier {
            let was_sound = self.transform.take().is_some();
            let Placement { pose, stretch } = Placement::of(affine(transform))?;
            if !was_sound || carrier != self.location.carrier || !self.stretch.is_like(stretch) {
                (self.stretch, self.revision) = (stretch, self.revision + 1);
            }
            (self.transform, self.location) = (Some(transform), CarriedPose { pose, carrier });
        }
        Ok(Some(self.location))
    }

    /// The same for a node of the game's, which can change its parent with no notice to anyup.
    pub(crate) fn follow_foreign(
        &mut self,
        node: &Gd<Node3D>,
        bridge: &Bridge,
    ) -> Result<Option<CarriedPose>> {
        self.node = None;
        self.follow(node, bridge)
    }
}

fn mover_above(node: &Gd<Node3D>) -> Option<(InstanceId, usize)> {
    let carried = lineage(node).take_while(|it| !it.is_set_as_top_level());
    let mut parents = carried.zip(lineage(node).skip(1)).map(|(_, parent)| parent).zip(1..);
    parents.find(|(parent, _)| is_mover(parent)).map(|(mover, up)| (mover.instance_id(), up))
}

fn transform_on_mover(node: &Gd<Node3D>, levels: usize) -> Transform3D {
    let own = lineage(node)
        .take(levels)
        .fold(Transform3D::IDENTITY, |below, node| node.get_transform() * below);
    lineage(node).nth(levels).map_or(own, |mover| own.scaled(mover.get_scale()))
}
