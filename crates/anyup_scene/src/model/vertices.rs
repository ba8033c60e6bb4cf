//! The attributes of a primitive's vertices.

use super::accessor::{Accessor, Component};
use super::draco::Draco;
use super::error::{Problem, malformed};
use super::schema::{self, Unsigned};
use super::storage::Storage;

/// The vertices that a primitive uses, out of lists that it may share with many others.
pub(super) struct Vertices<'a> {
    storage: &'a Storage<'a>,
    raw: &'a schema::Primitive,
    /// The weight of each morph target.
    weights: &'a [f32],
    draco: Option<Draco<'a>>,
    /// How many the lists hold.
    count: usize,
    /// Which of those are used, in order.
    pub(super) used: Vec<u32>,
}

impl<'a> Vertices<'a> {
    /// Also gives the corners of its `claimed` triangles or lines, as indices into the used vertices.
    pub(super) fn open(
        storage: &'a Storage,
        raw: &'a schema::Primitive,
        weights: &'a [f32],
        claimed: usize,
    ) -> Result<(Self, Vec<u32>), Problem> {
        let draco =
            raw.packing().map(|packing| Draco::decode(storage, packing, claimed)).transpose()?;
        let count = match &draco {
            Some(draco) => draco.vertex_count(),
            None => Accessor::open(storage, raw.attributes["POSITION"], 3..=3)?.count,
        };
        let mut corners = match (&draco, raw.indices) {
            (Some(draco), _) => draco.indices(),
            (None, Some(indices)) => Accessor::open(storage, indices, 1..=1)?.indices()?,
            (None, None) => (0..count as u32).collect(),
        };
        check_corners(&corners, count)?;
        let used = renumber(&mut corners, count);
        Ok((Self { storage, raw, weights, draco, count, used }, corners))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.raw.attributes.contains_key(name)
    }

    pub(super) fn is_in_bytes(&self, name: &str) -> bool {
        let accessors = &self.storage.document.accessors;
        let claim = self.raw.attributes.get(name).and_then(|index| accessors.get(index.0));
        claim.is_some_and(|claim| matches!(Component::of(claim.component_type), Ok(Component::U8)))
    }

    /// Counts `bytes` for each vertex against the model's limit.
    pub(super) fn charge_bytes(&self, bytes: usize) -> Result<(), Problem> {
        self.storage.source.charge_bytes(self.used.len().saturating_mul(bytes))
    }

    /// An attribute's morphed value at each used vertex, or nothing if there is no such attribute.
    pub(super) fn attribute<const N: usize, T>(
        &self,
        name: &str,
        convert: impl Fn([f32; N]) -> T,
    ) -> Result<Vec<T>, Problem> {
        let Some(&index) = self.raw.attributes.get(name) else {
            return Ok(Vec::new());
        };
        let mut morphs = Vec::new();
        for (target, &weight) in self.raw.targets.iter().zip(self.weights) {
            if let Some(&offsets) = target.get(name).filter(|_| weight != 0.0) {
                self.charge_bytes(size_of::<[f32; N]>())?;
                morphs.push((self.list::<N>(name, offsets)?, weight));
            }
        }
        let morphed = |vertex: usize, mut value: [f32; N]| {
            for (offsets, weight) in &morphs {
                let lanes = value.iter_mut().zip(offsets.floats::<N>(vertex)).take(offsets.width);
                lanes.for_each(|(lane, offset)| *lane += offset * weight);
            }
            convert(value)
        };
        let used = self.used.iter().map(|&vertex| vertex as usize);
        let claim = index.get_in(&self.storage.document.accessors, "accessor")?;
        if let Some(draco) = &self.draco
            && let Some(values) = draco.attribute(name, claim)?
        {
            return Ok(used.map(|vertex| morphed(vertex, values[vertex])).collect());
        }
        let values = self.list::<N>(name, index)?;
        Ok(used.map(|vertex| morphed(vertex, values.floats(vertex))).collect())
    }

    /// An accessor that has a value for every vertex.
    fn list<const N: usize>(&self, name: &str, index: Unsigned) -> Result<Accessor<'a>, Problem> {
        // A colour may lack its alpha.
        let least = if name.starts_with("COLOR") { 3 } else { N };
        let list = Accessor::open(self.storage, index, least..=N)?;
        if list.count < self.count {
            return Err(malformed!("{name} has {} values for {} vertices", list.count, self.count));
        }
        Ok(list)
    }
}

pub(super) fn check_corners(corners: &[u32], count: usize) -> Result<(), Problem> {
    corners.iter().find(|&&corner| corner as usize >= count).map_or(Ok(()), |corner| {
        Err(malformed!("an index names vertex {corner}, but there are {count} vertices"))
    })
}

/// Renumbers `corners` to leave out the vertices that none uses, and lists those that are left.
/// The work is in step with the corners, however many vertices there are.
fn renumber(corners: &mut [u32], vertices: usize) -> Vec<u32> {
    if vertices > 2 * corners.len() {
        let mut used = corners.to_vec();
        used.sort_unstable();
        used.dedup();
        for corner in corners {
            *corner = used.partition_point(|vertex| vertex < corner) as u32;
        }
        return used;
    }
    let mut numbers = vec![0u32; vertices];
    for &corner in corners.iter() {
        numbers[corner as usize] = 1;
    }
    let used: Vec<u32> =
        (0..vertices as u32).filter(|&vertex| numbers[vertex as usize] == 1).collect();
    if used.len() < vertices {
        for (&vertex, number) in used.iter().zip(0..) {
            numbers[vertex as usize] = number;
        }
        for corner in corners {
            *corner = numbers[*corner as usize];
        }
    }
    used
}
