//! glTF files, decoded into plain data.
//!
//! A [`Model`] is the default scene of a `.glb` or `.gltf`, with every kind of storage undone:
//! interleaved, sparse and quantised accessors, strips and fans, Draco and meshopt. Skins, morph
//! targets and animations are not applied. No file, however damaged, causes a panic, and one that
//! is past the [`limits`] is refused before it is decoded.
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
mod container;
mod draco;
mod error;
mod images;
pub mod limits;
mod material;
mod mesh;
mod meshopt;
mod schema;
mod source;
mod storage;
mod tree;
mod triangles;

pub use error::{ModelError, ModelWarning, Problem};
pub use images::{Image, Texture, Wrap};
pub use material::{Alpha, Material};
pub use mesh::{Mesh, Primitive};
pub use tree::Node;
pub use triangles::Triangles;

/// The crate in whose types [`Extras`] are given.
pub use serde_json;

use std::path::{Path, PathBuf};

use anyup::glam::Affine3A;
use anyup::surface::{MeshError, TriMesh};

use error::Fault;
use images::Album;
use source::Source;
use storage::Storage;

/// Custom properties, as the file gives them.
pub type Extras = serde_json::Map<String, serde_json::Value>;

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
}

impl Model {
    /// Reads a `.glb` or `.gltf`, and the buffers and images that it names. Its contents decide
    /// which it is, not its name.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        let path = path.as_ref();
        let source = Source::beside(path);
        let load = || Self::decode(path, &source.read_file(path)?, &source);
        load().map_err(|fault| fault.in_file(path))
    }

    /// Decodes a self-contained file, and opens no other. `name` stands for it in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, ModelError> {
        let name = name.as_ref();
        Self::decode(name, bytes, &Source::sealed()).map_err(|fault| fault.in_file(name))
    }

    fn decode(path: &Path, bytes: &[u8], source: &Source) -> Result<Self, Fault> {
        let (document, binary) = container::open(path, bytes)?;
        let storage = Storage::new(&document, binary, source);
        let tree = tree::read(&storage)?;
        let mut album = Album::new(&storage);
        let materials = document.materials.iter().map(|raw| Material::read(raw, &mut album));
        Ok(Self {
            file: path.to_owned(),
            nodes: tree.nodes,
            meshes: tree.meshes,
            materials: materials.collect(),
            images: album.images,
            extras: tree.extras,
            generator: document.asset.generator.clone(),
            files: source.files(),
            warnings: (album.warnings.into_iter())
                .map(|message| ModelWarning { file: path.to_owned(), message })
                .collect(),
        })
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
        let mesh = node.mesh.and_then(|mesh| self.meshes.get(mesh));
        let primitives = mesh.into_iter().flat_map(|mesh| &mesh.primitives);
        primitives.flat_map(|primitive| node.placements.iter().map(move |&at| (primitive, at)))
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
        self.triangles(transform).to_mesh()
    }
}
