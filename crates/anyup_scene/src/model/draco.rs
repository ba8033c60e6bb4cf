//! Primitives that Draco packed.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};

use super::accessor::Component;
use super::error::{Problem, malformed};
use super::schema::{self, Unsigned};
use super::storage::Storage;

/// More than the attributes of any real vertex take, three times over.
const MOST_BYTES_PER_TRIANGLE: u64 = 1024;

/// A decoded primitive.
pub(super) struct Draco<'a> {
    mesh: draco_core::Mesh,
    packing: &'a schema::Draco,
}

impl<'a> Draco<'a> {
    /// Decodes a primitive that claims to have `triangles`, and refuses one that has more.
    // The npm package loads this function, and all that only it calls, when a file needs them.
    #[inline(never)]
    pub(super) fn decode(
        storage: &Storage,
        packing: &'a schema::Draco,
        triangles: usize,
    ) -> Result<Self, Problem> {
        let most_bytes = MOST_BYTES_PER_TRIANGLE * (triangles as u64 + 1);
        let limits = DecodeLimits::default()
            .with_max_faces(triangles as u64)
            .with_max_decoded_bytes(most_bytes.min(super::limits::BYTES as u64));
        let mut bytes = DecoderBuffer::new(storage.view(packing.buffer_view)?).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new()
            .decode(&mut bytes, &mut mesh)
            .map_err(|error| malformed!("its Draco data cannot be decoded ({error})"))?;
        storage.source.charge_bytes(mesh.num_points().saturating_mul(size_of::<[f32; 4]>()))?;
        Ok(Self { mesh, packing })
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.mesh.num_points()
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        self.mesh.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// An attribute's value at every vertex, or `None` if it is stored outside the Draco data.
    pub(super) fn attribute<const N: usize>(
        &self,
        name: &str,
        accessor: &schema::Accessor,
    ) -> Result<Option<Vec<[f32; N]>>, Problem> {
        let Some(&Unsigned(id)) = self.packing.attributes.get(name) else {
            return Ok(None);
        };
        let attribute = u32::try_from(id).ok().and_then(|id| self.mesh.attribute_by_unique_id(id));
        let attribute = attribute.ok_or_else(|| malformed!("its Draco data has no {name}"))?;
        let (component, width) =
            (Component::of(accessor.component_type)?, attribute.num_components());
        let stored = attribute.read_f32s(self.vertex_count(), N);
        let vertex = |stored: &[f32; N]| {
            std::array::from_fn(|lane| match stored[lane] {
                _ if lane >= width.into() => 1.0,
                value if accessor.normalized => component.normalize(value),
                value => value,
            })
        };
        Ok(Some(stored.as_chunks().0.iter().map(vertex).collect()))
    }
}
