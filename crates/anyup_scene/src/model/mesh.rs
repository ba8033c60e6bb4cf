//! Meshes: their vertices, and the triangles or lines between them.

use anyup::geometry::Aabb;
use anyup::glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};

use super::error::{Problem, malformed};
use super::material::UvSource;
use super::schema::{self, Document, Extras, Unsigned};
use super::skin::{self, Rig};
use super::storage::Storage;
use super::vertices::Vertices;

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
    /// A second set of colours, if the first is only a filler; see [`paint`](Self::paint).
    pub(super) unseen_colors: Vec<Vec4>,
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
        let Some(Unsigned(code)) = raw.mode.filter(|_| raw.packing().is_none()) else {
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

    /// A box that holds its vertices and its origin.
    pub(super) fn reach(&self) -> Aabb {
        let positions = self.primitives.iter().flat_map(|primitive| &primitive.positions);
        Aabb::of(positions.copied().chain([Vec3::ZERO]))
    }

    /// Decodes a mesh, morphed by `weights` and then posed by the `rig` of a skin. The caller
    /// has limited its [`claimed_size`](Self::claimed_size).
    pub(super) fn read(
        storage: &Storage,
        raw: &schema::Mesh,
        weights: &[f32],
        rig: Option<Rig>,
    ) -> Result<Self, Problem> {
        let mut primitives = Vec::new();
        for primitive in &raw.primitives {
            if claimed_elements(storage.document, primitive)? > 0 {
                primitives.push(Primitive::read(storage, primitive, weights, rig)?);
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
    let corners = raw.indices.unwrap_or(positions).get_in(&document.accessors, "accessor")?.count;
    Ok(Mode::of(raw)?.elements(corners.0))
}

impl Primitive {
    /// The vertex colours that the designer painted, whether or not the material shows them.
    pub fn paint(&self) -> &[Vec4] {
        if self.unseen_colors.is_empty() { &self.colors } else { &self.unseen_colors }
    }

    /// A copy in the space that `transform` leads to. If that is mirrored, each triangle is wound
    /// the other way, so that it keeps its front.
    #[must_use]
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let (mut copy, for_normals) = (self.clone(), transform.matrix3.inverse().transpose());
        copy.positions.iter_mut().for_each(|it| *it = transform.transform_point3(*it));
        copy.normals.iter_mut().for_each(|it| *it = (for_normals * *it).normalize_or(*it));
        if transform.matrix3.determinant() < 0.0 {
            copy.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        copy
    }

    fn read(
        storage: &Storage,
        raw: &schema::Primitive,
        weights: &[f32],
        rig: Option<Rig>,
    ) -> Result<Self, Problem> {
        let mode = Mode::of(raw)?;
        let claimed = claimed_elements(storage.document, raw)?;
        let (vertices, corners) = Vertices::open(storage, raw, weights, claimed)?;
        if mode == Mode::Triangles && corners.len() % 3 != 0 {
            return Err(malformed!("{} corners do not make whole triangles", corners.len()));
        }
        let materials = &storage.document.materials;
        let material = raw.material.map(|index| index.get_in(materials, "material")).transpose()?;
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
        // Where a material ignores the paint, Blender puts a set of white bytes before it.
        let is_white = primitive.colors.iter().all(|&color| color == Vec4::ONE);
        if is_white && (!vertices.has("COLOR_0") || vertices.is_in_bytes("COLOR_0")) {
            primitive.unseen_colors = vertices.attribute("COLOR_1", Vec4::from_array)?;
        }
        mode.join(&corners, &mut primitive);
        if let Some(rig) = rig
            && skin::pose(&vertices, rig, &mut primitive.positions, &mut primitive.normals)?
        {
            primitive.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        if let Some(vertex) = primitive.positions.iter().position(|position| !position.is_finite())
        {
            return Err(Problem::NotFinite(format!("vertex {}", vertices.used[vertex])));
        }
        if primitive.normals.contains(&Vec3::ZERO) {
            primitive.normals = Vec::new();
        }
        Ok(primitive)
    }
}

fn placed_uv(uv: [f32; 2], transform: Affine2) -> Vec2 {
    Some(transform.transform_point2(uv.into())).filter(|uv| uv.is_finite()).unwrap_or_default()
}
