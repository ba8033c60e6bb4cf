//! How the shape of an object's field is saved.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::stored_shape::{Meshes, StoredShape};
use crate::gravity::shapes::ZonePart;
use crate::gravity::{FieldForm, FieldRecipe, FieldShape};
use crate::world::{Attraction, Result};

type AnyShape = Arc<dyn FieldShape>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredGravity {
    /// Fitted to the object's own shape.
    Form(FieldForm),
    Recipe {
        form: FieldForm,
        center: Vec3,
        ground: Option<StoredShape>,
    },
    /// A shape of the game's own, which only the level can supply.
    Own,
    Zone {
        center: Vec3,
        parts: Vec<StoredPart>,
    },
}

/// A part of a zone. It cannot be a zone itself, so no save nests without end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredPart {
    form: FieldForm,
    center: Vec3,
    ground: Option<StoredShape>,
    origin: Vec3,
    axes: Mat3,
}

impl StoredGravity {
    pub(super) fn of(gravity: &Attraction, most_triangles: usize) -> Self {
        match gravity {
            Attraction::Form(form) => Self::Form(form.clone()),
            Attraction::Shape(shape) => Self::of_shape(shape, most_triangles).unwrap_or(Self::Own),
        }
    }

    fn of_shape(shape: &AnyShape, most_triangles: usize) -> Option<Self> {
        let FieldRecipe { form, center, ground, parts } = shape.recipe()?;
        if form != FieldForm::Zone {
            let ground = ground.map(|ground| StoredShape::of(&ground, most_triangles));
            return Some(Self::Recipe { form, center, ground });
        }
        let store = |part: &ZonePart| match Self::of_shape(&part.shape, most_triangles)? {
            Self::Recipe { form, center, ground } => {
                Some(StoredPart { form, center, ground, origin: part.origin, axes: part.axes })
            }
            _ => None,
        };
        Some(Self::Zone { center, parts: parts.iter().map(store).collect::<Option<_>>()? })
    }

    /// `None` if it needs a mesh that the level lacks, or an `own` shape and there is none.
    pub(super) fn attraction(
        &self,
        own: Option<AnyShape>,
        meshes: &Meshes,
    ) -> Result<Option<Attraction>> {
        let shape = match self {
            Self::Form(form) => return Ok(Some(form.clone().into())),
            Self::Own => own,
            Self::Recipe { form, center, ground } => build(form, *center, ground.as_ref(), meshes)?,
            Self::Zone { center, parts } => {
                let parts: Result<Option<_>> = parts.iter().map(|it| it.part(meshes)).collect();
                let zone = |parts| FieldRecipe { center: *center, parts, ..FieldForm::Zone.into() };
                parts?.map(|parts| zone(parts).build()).transpose()?
            }
        };
        Ok(shape.map(Attraction::Shape))
    }
}

impl StoredPart {
    fn part(&self, meshes: &Meshes) -> Result<Option<ZonePart>> {
        let shape = build(&self.form, self.center, self.ground.as_ref(), meshes)?;
        Ok(shape.map(|shape| ZonePart::new(shape, self.origin, self.axes)))
    }
}

/// `None` if the `ground` is a mesh that the level lacks.
fn build(
    form: &FieldForm,
    center: Vec3,
    ground: Option<&StoredShape>,
    meshes: &Meshes,
) -> Result<Option<AnyShape>> {
    let ground = match ground.map(|stored| stored.shape(meshes)).transpose()? {
        Some(None) => return Ok(None),
        found => found.flatten(),
    };
    Ok(Some(FieldRecipe { center, ground, ..form.clone().into() }.build()?))
}
