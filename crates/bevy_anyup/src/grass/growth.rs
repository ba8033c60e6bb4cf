//! What makes an entity's grass grow unevenly.

use std::fmt;
use std::sync::Arc;

use anyup::grass::{GrassConfig, Growth, Lawn, Seedbed, SowError, Spot};
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;

/// Makes this entity's [`Grass`](super::Grass) thinner or shorter in places.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component, Debug, Clone)]
#[type_path = "bevy_anyup::grass::sow"] // As saved scenes name it.
pub struct GrassGrowth(Source);

#[derive(Clone)]
enum Source {
    VertexColors,
    Paint(Arc<[Growth]>),
    Function(Arc<dyn Fn(Spot) -> Growth + Send + Sync>),
}

impl GrassGrowth {
    /// By the vertex colours of the entity's own `Mesh3d`: red is the density and green the height.
    pub fn vertex_colors() -> Self {
        Self(Source::VertexColors)
    }

    /// By a growth for each vertex of the ground's mesh.
    pub fn painted(paint: impl Into<Arc<[Growth]>>) -> Self {
        Self(Source::Paint(paint.into()))
    }

    /// By a function of each spot, in world space as the ground lies when it is sown.
    pub fn function(growth: impl Fn(Spot) -> Growth + Send + Sync + 'static) -> Self {
        Self(Source::Function(Arc::new(growth)))
    }

    /// The same growth with all that it needs of the entity's `mesh`, unless that lacks it.
    pub(super) fn read(&self, mesh: Option<&Mesh>) -> Option<Self> {
        let Source::VertexColors = self.0 else { return Some(self.clone()) };
        let paint = mesh.and_then(paint_of);
        if paint.is_none() {
            warn!("grass is to grow by vertex colours, but its `Mesh3d` has none; it grows evenly");
        }
        paint.map(Self::painted)
    }

    /// Sows `bed` by a growth that has been [`read`](Self::read).
    pub(super) fn sow(&self, bed: Seedbed, config: &GrassConfig) -> Result<Lawn, SowError> {
        match self.0.clone() {
            Source::VertexColors => bed.sow(config),
            Source::Paint(paint) => bed.with_paint(&paint).sow(config),
            Source::Function(growth) => bed.with_growth(&move |spot| growth(spot)).sow(config),
        }
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::VertexColors, Self::VertexColors) => true,
            (Self::Paint(a), Self::Paint(b)) => Arc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::VertexColors => "vertex colours",
            Self::Paint(_) => "paint",
            Self::Function(_) => "a function",
        })
    }
}

/// The growth that a mesh's vertex colours ask for, if it has any.
pub(crate) fn paint_of(mesh: &Mesh) -> Option<Vec<Growth>> {
    let Ok(VertexAttributeValues::Float32x4(colors)) = mesh.try_attribute(Mesh::ATTRIBUTE_COLOR)
    else {
        return None;
    };
    Some(colors.iter().map(|&[red, green, ..]| Growth::new(red, green)).collect())
}
