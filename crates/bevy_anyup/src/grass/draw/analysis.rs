//! What is known of a lawn's ground, and what is still being worked out.

use anyup::grass::{GroundColors, Horizon};
use bevy::math::Affine3A;
use bevy::prelude::*;

use crate::work::Work;

/// What is known of a lawn's ground.
#[derive(Default)]
pub(super) struct GroundAnalysis {
    /// What it was begun for.
    pub(super) input: Option<AnalysisInput>,
    pub(super) work: Option<Work<AnalysisResult>>,
    pub(super) horizon: Option<Horizon>,
    pub(super) colors: Option<GroundColors>,
    /// The entity that draws far grass.
    pub(super) far_grass: Option<Entity>,
    /// From the frame of the ground's mesh to the lawn's.
    pub(super) to_lawn: Affine3A,
}

#[derive(Clone, PartialEq)]
pub(super) struct AnalysisInput {
    pub(super) sowing: u64,
    /// The entity that draws the ground, and its mesh.
    pub(super) drawn_by: Option<(Entity, Handle<Mesh>)>,
    /// The ground's material, if blades take its colour.
    pub(super) material: Option<AssetId<StandardMaterial>>,
    pub(super) has_far_grass: bool,
}

pub(super) struct AnalysisResult {
    pub(super) horizon: Option<Horizon>,
    pub(super) colors: Option<GroundColors>,
    /// The mesh of the far grass, if that cannot be the ground's own.
    pub(super) far_grass: Option<Mesh>,
}
