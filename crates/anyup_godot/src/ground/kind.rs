//! The kinds of node that can be ground, and how each gives its geometry.

use anyup::glam::Affine3A;
use godot::prelude::*;

use crate::by_name::ByName;
use crate::convert::affine;
use crate::problem::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A static, animatable or character body.
    Body,
    RigidBody,
    Mesh,
    Csg,
    GridMap,
}

/// A `Shape3D` or a `Mesh`, in the frame of its node.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub(super) resource: Gd<Resource>,
    pub(super) transform: Affine3A,
}

/// What can be learnt of a node quickly. While it stays the same, so does the node's ground.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Outline {
    /// All but a grid map's.
    pub(super) parts: Vec<Part>,
    cells: Option<Cells>,
    /// Its layers in Godot's physics, if it is there.
    pub(super) layers: Option<u32>,
}

/// What a grid map's shapes and their places depend on.
#[derive(Clone, PartialEq)]
struct Cells {
    /// Of their items and of the library.
    hash: u32,
    size: Vector3,
    scale: f32,
    /// Where the cell at zero is, which depends on whether they are centred.
    origin: Vector3,
}

impl Kind {
    pub(crate) fn of(node: &Gd<Node3D>) -> Option<Self> {
        const CLASSES: [(&str, Kind); 5] = [
            ("MeshInstance3D", Kind::Mesh),
            ("RigidBody3D", Kind::RigidBody),
            ("PhysicsBody3D", Kind::Body),
            ("CSGShape3D", Kind::Csg),
            ("GridMap", Kind::GridMap),
        ];
        let (_, kind) = CLASSES.into_iter().find(|(class, _)| node.is_class(*class))?;
        (kind != Self::Csg || node.ask("is_root_shape", &[]) == Ok(true)).then_some(kind)
    }

    /// The outline of `node`, and how many shapes could have been looked at in the time that it
    /// took.
    pub(super) fn outline(
        self,
        node: &Gd<Node3D>,
        is_overridden: bool,
    ) -> Result<(Outline, usize)> {
        /// Hashing this many bytes of cells takes as long as looking at one shape.
        const BYTES_PER_SHAPE: usize = 2048;
        let layers = match self {
            Self::Mesh => None,
            Self::Csg if !node.read::<bool>("use_collision")? => None,
            _ => Some(node.read("collision_layer")?),
        };
        let parts = match self {
            Self::Body | Self::RigidBody => shapes_of_body(node)?,
            Self::Mesh => {
                let mesh: Option<Gd<Resource>> = node.read("mesh")?;
                let resource = mesh.ok_or_else(|| Problem::new("it has no mesh"))?;
                vec![Part { resource, transform: Affine3A::IDENTITY }]
            }
            Self::Csg if layers.is_some() || is_overridden => mesh_of_csg(node)?,
            Self::Csg => Vec::new(),
            Self::GridMap => {
                let cells = node.read::<VarDictionary>("data")?.get_or_nil("cells");
                let bytes = 4 * cells.try_to::<PackedInt32Array>()?.len();
                let library = node.get("mesh_library").hash_u32();
                let cells = Some(Cells {
                    hash: cells.hash_u32() ^ library,
                    size: node.read("cell_size")?,
                    scale: node.read("cell_scale")?,
                    origin: node.ask("map_to_local", vslice![Vector3i::ZERO])?,
                });
                return Ok((Outline { parts: vec![], cells, layers }, 1 + bytes / BYTES_PER_SHAPE));
            }
        };
        let effort = parts.len().max(1);
        Ok((Outline { parts, cells: None, layers }, effort))
    }
}

fn shapes_of_body(body: &Gd<Node3D>) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for &owner in body.ask::<PackedInt32Array>("get_shape_owners", &[])?.as_slice() {
        if body.ask("is_shape_owner_disabled", vslice![owner])? {
            continue;
        }
        let transform = affine(body.ask("shape_owner_get_transform", vslice![owner])?);
        for index in 0..body.ask::<i32>("shape_owner_get_shape_count", vslice![owner])? {
            let resource = body.ask("shape_owner_get_shape", vslice![owner, index])?;
            parts.push(Part { resource, transform });
        }
    }
    Ok(parts)
}

fn mesh_of_csg(csg: &Gd<Node3D>) -> Result<Vec<Part>> {
    let mesh = || csg.ask::<VarArray>("get_meshes", &[]).map(|meshes| meshes.get(1));
    // Godot builds it at the end of the frame in which it was added, which may be too late.
    if mesh()?.is_none() && csg.has_method("_update_shape") {
        csg.tell("_update_shape", &[])?;
    }
    let resource = mesh()?.and_then(|mesh| mesh.try_to::<Gd<Resource>>().ok());
    Ok(resource
        .into_iter()
        .map(|it| Part { resource: it, transform: Affine3A::IDENTITY })
        .collect())
}

/// The shapes of a grid map's cells. With `or_meshes`, an item that has none gives its mesh.
pub(super) fn cells_of_grid(grid: &Gd<Node3D>, or_meshes: bool) -> Result<Vec<Part>> {
    let Some(library) = grid.read::<Option<Gd<Resource>>>("mesh_library")? else {
        return Ok(Vec::new());
    };
    let (scale, mut parts) = (Vector3::splat(grid.read("cell_scale")?), Vec::new());
    for &item in library.ask::<PackedInt32Array>("get_item_list", &[])?.as_slice() {
        let of_item = parts_of_item(&library, item, or_meshes)?;
        for cell in grid.ask::<AnyArray>("get_used_cells_by_item", vslice![item])?.iter_shared() {
            let basis = grid.ask::<Basis>("get_cell_item_basis", vslice![cell])?.scaled(scale);
            let place = affine(Transform3D::new(basis, grid.ask("map_to_local", &[cell])?));
            let placed = |it: &Part| Part { transform: place * it.transform, ..it.clone() };
            parts.extend(of_item.iter().map(placed));
        }
    }
    Ok(parts)
}

fn parts_of_item(library: &Gd<Resource>, item: i32, or_mesh: bool) -> Result<Vec<Part>> {
    let mut pairs: Vec<Variant> =
        library.ask::<AnyArray>("get_item_shapes", vslice![item])?.iter_shared().collect();
    if pairs.is_empty() && or_mesh {
        pairs.push(library.ask("get_item_mesh", vslice![item])?);
        pairs.push(library.ask("get_item_mesh_transform", vslice![item])?);
    }
    let part = |pair: &[Variant]| {
        let (resource, transform) = (pair[0].try_to().ok()?, pair[1].try_to().ok()?);
        Some(Part { resource, transform: affine(transform) })
    };
    Ok(pairs.chunks_exact(2).filter_map(part).collect())
}
