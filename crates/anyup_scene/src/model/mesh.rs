//! Meshes: their vertices, and the triangles or lines between them.

use anyup::glam::{Affine2, Vec2, Vec3, Vec4};

use super::accessor::Accessor;
use super::draco::Draco;
use super::error::malformed;
use super::material::UvSource;
use super::schema::{self, Document, Whole};
use super::storage::Storage;
use super::{Extras, Problem};

/// Geometry that any number of nodes can show.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mesh {
    /// Its name, or nothing.
    pub name: String,
    /// Its pieces, one for each material.
    pub primitives: Vec<Primitive>,
    /// The custom properties of the mesh itself, as opposed to an object's.
    pub extras: Extras,
}

/// Triangles, lines or (with neither) points, of one material. Every vertex is used.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Primitive {
    /// The vertices, in the mesh's own space. All are finite.
    pub positions: Vec<Vec3>,
    /// A unit normal for each vertex, or none if the file's are missing or unusable.
    pub normals: Vec<Vec3>,
    /// Texture coordinates for each vertex, or none. The material's own transform of them is applied.
    pub uvs: Vec<Vec2>,
    /// A linear colour and alpha for each vertex, or none.
    pub colors: Vec<Vec4>,
    /// The corners of each triangle, anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// The ends of each line segment, in the file's order.
    pub lines: Vec<[u32; 2]>,
    /// An index into [`Model::materials`](super::Model::materials).
    pub material: Option<usize>,
}

/// How a list of corners is joined up.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl Mode {
    fn of(raw: &schema::Primitive) -> Result<Self, Problem> {
        use Mode::*;
        let Some(Whole(code)) = raw.mode.filter(|_| raw.extensions.draco.is_none()) else {
            return Ok(Triangles);
        };
        let modes = [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan];
        modes.get(code).copied().ok_or_else(|| malformed!("{code} is not a primitive mode"))
    }

    /// How many points, segments or triangles so many corners make.
    fn elements(self, corners: usize) -> usize {
        match self {
            Self::Points | Self::LineLoop => corners,
            Self::Lines => corners / 2,
            Self::LineStrip => corners.saturating_sub(1),
            Self::Triangles => corners / 3,
            Self::TriangleStrip | Self::TriangleFan => corners.saturating_sub(2),
        }
    }

    fn join(self, corners: &[u32], primitive: &mut Primitive) {
        let steps = 0..self.elements(corners.len());
        match self {
            Self::Points => {}
            Self::Lines => primitive.lines = corners.as_chunks().0.to_vec(),
            Self::LineLoop | Self::LineStrip => {
                primitive.lines =
                    steps.map(|i| [corners[i], corners[(i + 1) % corners.len()]]).collect();
            }
            Self::Triangles => primitive.triangles = corners.as_chunks().0.to_vec(),
            Self::TriangleStrip => {
                let triangle = |i: usize| [i, i + 1 + i % 2, i + 2 - i % 2].map(|i| corners[i]);
                primitive.triangles = steps.map(triangle).collect();
            }
            Self::TriangleFan => {
                primitive.triangles =
                    steps.map(|i| [i + 1, i + 2, 0].map(|i| corners[i])).collect();
            }
        }
    }
}

impl Mesh {
    /// The triangles, segments and points that a mesh claims to have. A primitive counts as at least one.
    pub(super) fn claimed_size(document: &Document, raw: &schema::Mesh) -> Result<usize, Problem> {
        raw.primitives.iter().try_fold(0usize, |sum, primitive| {
            Ok(sum.saturating_add(claimed_elements(document, primitive)?.max(1)))
        })
    }

    /// Decodes a mesh, whose [`claimed_size`](Self::claimed_size) the caller has limited.
    pub(super) fn read(storage: &Storage, raw: &schema::Mesh) -> Result<Self, Problem> {
        let mut primitives = Vec::new();
        for primitive in &raw.primitives {
            if claimed_elements(storage.document, primitive)? > 0 {
                primitives.push(Primitive::read(storage, primitive)?);
            }
        }
        let name = raw.name.clone().unwrap_or_default();
        Ok(Self { name, primitives, extras: schema::properties(&raw.extras) })
    }
}

fn claimed_elements(document: &Document, raw: &schema::Primitive) -> Result<usize, Problem> {
    let Some(&positions) = raw.attributes.get("POSITION") else {
        return Ok(0);
    };
    let corners = raw.indices.unwrap_or(positions).among(&document.accessors, "accessor")?.count;
    Ok(Mode::of(raw)?.elements(corners.0))
}

impl Primitive {
    fn read(storage: &Storage, raw: &schema::Primitive) -> Result<Self, Problem> {
        let mode = Mode::of(raw)?;
        let (vertices, corners) = Vertices::open(storage, raw)?;
        if mode == Mode::Triangles && corners.len() % 3 != 0 {
            return Err(malformed!("{} corners do not make whole triangles", corners.len()));
        }
        let materials = &storage.document.materials;
        let material = raw.material.map(|index| index.among(materials, "material")).transpose()?;
        let UvSource { set, transform } = material.map(UvSource::of).unwrap_or_default();
        let mut primitive = Self {
            positions: vertices.attribute("POSITION", Vec3::from_array)?,
            normals: vertices
                .attribute("NORMAL", |normal| Vec3::from(normal).normalize_or_zero())?,
            uvs: vertices.attribute(&format!("TEXCOORD_{set}"), |uv| placed_uv(uv, transform))?,
            colors: vertices.attribute("COLOR_0", Vec4::from_array)?,
            material: raw.material.map(|index| index.0),
            ..Self::default()
        };
        if let Some(vertex) = primitive.positions.iter().position(|position| !position.is_finite())
        {
            return Err(Problem::NotFinite(format!("vertex {}", vertices.used[vertex])));
        }
        if primitive.normals.contains(&Vec3::ZERO) {
            primitive.normals = Vec::new();
        }
        mode.join(&corners, &mut primitive);
        Ok(primitive)
    }
}

fn placed_uv(uv: [f32; 2], transform: Affine2) -> Vec2 {
    Some(transform.transform_point2(uv.into())).filter(|uv| uv.is_finite()).unwrap_or_default()
}

/// The vertices that a primitive uses, out of lists that it may share with many others.
struct Vertices<'a> {
    storage: &'a Storage<'a>,
    raw: &'a schema::Primitive,
    draco: Option<Draco<'a>>,
    /// How many the lists hold.
    count: usize,
    /// Which of those are used, in order.
    used: Vec<u32>,
}

impl<'a> Vertices<'a> {
    /// Also gives the primitive's corners, as indices into the used vertices.
    fn open(storage: &'a Storage, raw: &'a schema::Primitive) -> Result<(Self, Vec<u32>), Problem> {
        let claimed = claimed_elements(storage.document, raw)?;
        let packing = raw.extensions.draco.as_ref();
        let draco = packing.map(|packing| Draco::decode(storage, packing, claimed)).transpose()?;
        let count = match &draco {
            Some(draco) => draco.vertex_count(),
            None => Accessor::open(storage, raw.attributes["POSITION"], 3..=3)?.count,
        };
        let mut corners = match (&draco, raw.indices) {
            (Some(draco), _) => draco.indices(),
            (None, Some(indices)) => Accessor::open(storage, indices, 1..=1)?.indices()?,
            (None, None) => (0..count as u32).collect(),
        };
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= count) {
            return Err(malformed!(
                "an index names vertex {corner}, but there are {count} vertices"
            ));
        }
        let used = renumber(&mut corners, count);
        Ok((Self { storage, raw, draco, count, used }, corners))
    }

    /// An attribute's value at each used vertex, or nothing if there is no such attribute.
    fn attribute<const N: usize, T>(
        &self,
        name: &str,
        convert: impl Fn([f32; N]) -> T,
    ) -> Result<Vec<T>, Problem> {
        let Some(&index) = self.raw.attributes.get(name) else {
            return Ok(Vec::new());
        };
        let used = self.used.iter().map(|&vertex| vertex as usize);
        let claim = index.among(&self.storage.document.accessors, "accessor")?;
        if let Some(draco) = &self.draco
            && let Some(values) = draco.attribute(name, claim)?
        {
            return Ok(used.map(|vertex| convert(values[vertex])).collect());
        }
        // A colour may lack its alpha.
        let accessor = Accessor::open(self.storage, index, N.min(3)..=N)?;
        if accessor.count < self.count {
            return Err(malformed!(
                "{name} has {} values for {} vertices",
                accessor.count,
                self.count
            ));
        }
        Ok(used.map(|vertex| convert(accessor.floats(vertex))).collect())
    }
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
