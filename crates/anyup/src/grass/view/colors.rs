//! The colour of the ground under each blade.

use std::fmt;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::surface::{MeshError, TriMesh};

type Texture = dyn Fn(Vec2) -> Vec3 + Send + Sync;

/// The paint and texture of the mesh that a lawn's ground is drawn with, in the lawn's frame. Each
/// blade takes the colour of the nearest point, so the mesh need not be the one that was sown.
#[derive(Clone)]
pub struct GroundColors {
    mesh: Arc<TriMesh>,
    colors: Arc<[Vec3]>,
    texture: Option<(Arc<[Vec2]>, Arc<Texture>)>,
}

impl GroundColors {
    /// A white mesh of `triangles`, which index `positions`.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        let mesh = Arc::new(TriMesh::new(positions, triangles)?);
        Ok(Self { mesh, colors: Arc::default(), texture: None })
    }

    /// Sets the linear colour at each of the mesh's positions. Those past the end are white.
    #[must_use]
    pub fn with_paint(self, colors: impl Into<Arc<[Vec3]>>) -> Self {
        Self { colors: colors.into(), ..self }
    }

    /// Sets the texture coordinates at each of the mesh's positions, and a function that gives the
    /// linear colour at any such coordinates. It multiplies the paint.
    #[must_use]
    pub fn with_texture(
        self,
        coordinates: impl Into<Arc<[Vec2]>>,
        texture: impl Fn(Vec2) -> Vec3 + Send + Sync + 'static,
    ) -> Self {
        Self { texture: Some((coordinates.into(), Arc::new(texture))), ..self }
    }

    /// The linear colour that is nearest to a `point` of the lawn's frame.
    pub fn at(&self, point: Vec3) -> Vec3 {
        self.near(point, &mut 0)
    }

    /// The same, where `facet` says where to look first, and is then set to where it was found.
    pub(super) fn near(&self, point: Vec3, facet: &mut usize) -> Vec3 {
        if *facet >= self.mesh.facets().len() {
            return Vec3::ONE;
        }
        let mut least = (self.mesh.triangle(*facet).approach_point(point).gap, *facet);
        self.mesh.bvh().nearest(point, least.0, |index| {
            let found = (self.mesh.triangle(index).approach_point(point).gap, index);
            least = if found < least { found } else { least };
            least.0
        });
        *facet = least.1;
        let triangle = self.mesh.triangle(*facet);
        let weights = triangle.weights(triangle.approach_point(point).point).to_array();
        let corners = || self.mesh.sources(*facet).map(|it| it as usize).into_iter().zip(weights);
        let paint =
            corners().map(|(at, weight)| self.colors.get(at).unwrap_or(&Vec3::ONE) * weight);
        let texel = self.texture.as_ref().map_or(Vec3::ONE, |(all, texture)| {
            texture(corners().map(|(at, weight)| all.get(at).unwrap_or(&Vec2::ZERO) * weight).sum())
        });
        paint.sum::<Vec3>() * texel
    }
}

impl fmt::Debug for GroundColors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GroundColors").finish_non_exhaustive()
    }
}
