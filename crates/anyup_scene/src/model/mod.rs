//! glTF files, decoded into plain data.
//!
//! A [`Model`] is the default scene of a `.glb` or `.gltf`, with every kind of storage undone:
//! interleaved, sparse and quantised accessors, strips and fans, Draco and meshopt. Meshes have
//! the shape that their skins and morph weights give them at time zero. No file, however damaged,
//! causes a panic, and one that is past the [`limits`] is refused before it is decoded.
//!
//! ```no_run
//! use anyup::glam::{Affine3A, Vec3};
//! use anyup_scene::model::Model;
//!
//! let model = Model::load("moon.glb")?;
//! let ground = model.tri_mesh(Affine3A::from_scale(Vec3::splat(0.1)))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accessor;
mod animation;
mod container;
#[cfg_attr(not(feature = "draco"), path = "no_draco.rs")]
mod draco;
mod error;
mod gravity;
mod hierarchy;
mod host;
mod images;
mod limit;
pub mod limits;
mod material;
mod mesh;
mod meshopt;
mod node;
mod schema;
mod skin;
mod source;
mod storage;
mod tree;
mod triangles;
mod vertices;

pub use error::{ModelError, ModelWarning, Problem};
pub(crate) use gravity::{GravityZone, PlacedShape};
pub use host::HostNode;
pub use images::{Image, Texture, Wrap};
pub(crate) use limit::Limit;
pub use material::{Alpha, Material};
pub use mesh::{Mesh, Primitive};
pub use node::Node;
pub use schema::Extras;
pub use triangles::Triangles;

/// The crate in whose types [`Extras`] are given.
pub use serde_json;

use std::path::{Path, PathBuf};

use anyup::glam::Affine3A;
use anyup::surface::{MeshError, TriMesh};

use crate::resolver::{Disk, Resolver};
use error::Fault;
use images::ImageCache;
use source::Source;
use storage::Storage;
use tree::Tree;

/// The default scene of a glTF file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// The path or the name that it was loaded by.
    pub file: PathBuf,
    /// Its objects, each after its parent.
    pub nodes: Vec<Node>,
    /// The meshes that those use.
    pub meshes: Vec<Mesh>,
    /// The file's materials.
    pub materials: Vec<Material>,
    /// The images that those use, less any that could not be read.
    pub images: Vec<Image>,
    /// The custom properties of the scene itself.
    pub extras: Extras,
    /// The program that wrote the file, if it says.
    pub generator: Option<String>,
    /// Every file that was read or looked for: those to watch for changes.
    pub files: Vec<PathBuf>,
    /// What was wrong, but did not stop the load.
    pub warnings: Vec<ModelWarning>,
    /// The gravity outside its zones, if it has `OMI_physics_gravity`.
    pub(crate) gravity: Option<GravityZone>,
}

impl Model {
    /// Reads a `.glb` or `.gltf`, and the buffers and images that it names in its own folder and
    /// below. Its contents decide which it is, not its name.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        let path = path.as_ref();
        let bytes = source::read_file(&Disk, path, limits::BYTES);
        let bytes = bytes.map_err(|problem| Fault::from(problem).in_file(path))?;
        Self::from_bytes_with(path, &bytes, &Disk)
    }

    /// Decodes a self-contained file, and opens no other. `name` stands for it in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, ModelError> {
        let name = name.as_ref();
        Self::decode(name, bytes, None, None).map_err(|fault| fault.in_file(name))
    }

    /// Decodes the file at `path`, and asks `resolver` for the buffers and images that it names.
    pub fn from_bytes_with(
        path: impl AsRef<Path>,
        bytes: &[u8],
        resolver: &dyn Resolver,
    ) -> Result<Self, ModelError> {
        Self::from_scene_bytes(path, bytes, None, resolver)
    }

    /// The same for the file's `scene` with that index, or with none for its default scene.
    pub fn from_scene_bytes(
        path: impl AsRef<Path>,
        bytes: &[u8],
        scene: impl Into<Option<usize>>,
        resolver: &dyn Resolver,
    ) -> Result<Self, ModelError> {
        let path = path.as_ref();
        let model = Self::decode(path, bytes, scene.into(), Some(resolver));
        let mut model = model.map_err(|fault| fault.in_file(path))?;
        model.files.insert(0, path.to_owned());
        Ok(model)
    }

    /// A model of `nodes` that a host has loaded or made itself, each after its parent. They keep
    /// their indices. `name` stands for it in messages.
    pub fn from_nodes(name: impl AsRef<Path>, nodes: Vec<HostNode>) -> Result<Self, ModelError> {
        let name = name.as_ref();
        host::read(nodes).map(|tree| Self::of_tree(name, tree)).map_err(|fault| fault.in_file(name))
    }

    // The npm package loads this function, and all that only it calls, with the reader of files.
    #[inline(never)]
    fn decode(
        path: &Path,
        bytes: &[u8],
        scene: Option<usize>,
        resolver: Option<&dyn Resolver>,
    ) -> Result<Self, Fault> {
        let source = Source::beside(path, resolver);
        source.charge_bytes(bytes.len()).and(Problem::check_for_pointer(bytes))?;
        let (mut document, binary) = container::open(path, bytes)?;
        document.scene = scene.map(schema::Unsigned).or(document.scene);
        let storage = Storage::new(&document, binary, &source);
        let mut tree = tree::read(&storage)?;
        let mut cache = ImageCache::new(&storage);
        let materials = document.materials.iter().map(|raw| Material::read(raw, &mut cache));
        let materials = materials.collect();
        tree.warnings.append(&mut cache.warnings);
        let scene = hierarchy::default_scene(&document)?;
        Ok(Self {
            materials,
            images: cache.images,
            extras: scene.map(|scene| schema::properties(&scene.extras)).unwrap_or_default(),
            generator: document.asset.generator.clone(),
            files: source.files(),
            gravity: GravityZone::of_world(&document),
            ..Self::of_tree(path, tree)
        })
    }

    fn of_tree(path: &Path, Tree { nodes, meshes, warnings }: Tree) -> Self {
        let warning = |message| ModelWarning { file: path.to_owned(), message };
        let warnings = warnings.into_iter().map(warning).collect();
        Self { file: path.to_owned(), nodes, meshes, warnings, ..Self::default() }
    }

    /// The name that the designer gave to a node, or to the parent whose mesh it holds.
    pub(crate) fn name_of<'a>(&'a self, node: &'a Node) -> &'a str {
        let owner = node.parent.filter(|_| node.holds_parents_mesh);
        &owner.and_then(|parent| self.nodes.get(parent)).unwrap_or(node).name
    }

    /// Each primitive that is shown, once for each copy, with its world transform.
    pub fn parts(&self) -> impl Iterator<Item = (&Primitive, Affine3A)> {
        self.nodes.iter().flat_map(|node| self.parts_of(node))
    }

    /// The [`parts`](Self::parts) of one node, without its children's.
    pub fn parts_of<'a>(
        &'a self,
        node: &'a Node,
    ) -> impl Iterator<Item = (&'a Primitive, Affine3A)> {
        let primitives = self.primitives_of(node).iter();
        primitives.flat_map(|primitive| node.placements.iter().map(move |&at| (primitive, at)))
    }

    /// The pieces of a node's mesh, in the mesh's own space.
    pub(crate) fn primitives_of(&self, node: &Node) -> &[Primitive] {
        node.mesh.and_then(|mesh| self.meshes.get(mesh)).map_or(&[], |mesh| &mesh.primitives)
    }

    /// How many triangles it has after instancing, and before any clean-up.
    pub fn triangle_count(&self) -> usize {
        self.parts().map(|(primitive, _)| primitive.triangles.len()).sum()
    }

    /// All its triangles, after instancing, with the whole model placed by `transform`.
    pub fn triangles(&self, transform: Affine3A) -> Triangles {
        let mut triangles = Triangles::default();
        triangles.indices.reserve_exact(self.triangle_count());
        for (primitive, placement) in self.parts() {
            triangles.add(primitive, transform * placement);
        }
        triangles
    }

    /// All its [`triangles`](Self::triangles) as one mesh to stand on. Custom properties are not
    /// looked at.
    pub fn tri_mesh(&self, transform: Affine3A) -> Result<TriMesh, MeshError> {
        let Triangles { positions, indices } = self.triangles(transform);
        TriMesh::from_vecs(positions, indices, Default::default())
    }
}
