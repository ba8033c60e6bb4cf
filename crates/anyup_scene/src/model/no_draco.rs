//! Stands in for the Draco decoder in a build without it.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::error::Problem;
use super::schema;
use super::storage::Storage;

/// There is never one.
pub(super) struct Draco<'a>(Infallible, PhantomData<&'a ()>);

impl Draco<'_> {
    pub(super) fn decode(_: &Storage, _: &schema::Draco, _: usize) -> Result<Self, Problem> {
        Err(Problem::Extension("KHR_draco_mesh_compression".to_owned()))
    }

    pub(super) fn vertex_count(&self) -> usize {
        match self.0 {}
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        match self.0 {}
    }

    pub(super) fn attribute<const N: usize>(
        &self,
        _: &str,
        _: &schema::Accessor,
    ) -> Result<Option<Vec<[f32; N]>>, Problem> {
        match self.0 {}
    }
}
