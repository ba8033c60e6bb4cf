//! The parts of glTF's JSON that a level needs, as they are written: nothing here is checked.
//!
//! The rest is skipped unread, so a fault in a light or a camera never stops a level.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::error::{Problem, malformed};

/// Custom properties, as the file gives them.
pub type Extras = serde_json::Map<String, Value>;

/// An index, a size or a code. glTF lets `3` be written as `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Unsigned(pub(super) usize);

impl<'de> Deserialize<'de> for Unsigned {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if number < 0.0 || number.fract() != 0.0 {
            return Err(D::Error::custom("expected a whole number of 0 or more"));
        }
        Ok(Self(number as usize))
    }
}

impl Unsigned {
    /// The entry of `list` that this index names.
    pub(super) fn get_in<'a, T>(self, list: &'a [T], what: &str) -> Result<&'a T, Problem> {
        let missing = || malformed!("{what} {} is used, but there are {}", self.0, list.len());
        list.get(self.0).ok_or_else(missing)
    }
}

/// `extras` may be any JSON, but only an object holds properties.
pub(super) fn properties(extras: &Value) -> Extras {
    extras.as_object().cloned().unwrap_or_default()
}

/// Declares JSON objects in which any key may be left out.
macro_rules! lenient {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$meta])* pub(super) $field: $type),* }
    )*};
}

/// Declares JSON objects in which a key is needed unless it is an `Option` or has a default.
macro_rules! strict {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$meta])* pub(super) $field: $type),* }
    )*};
}

lenient! {
    struct Document {
        asset: Asset,
        extensions_required: Vec<String>,
        scene: Option<Unsigned>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        skins: Vec<Skin>,
        // Each is parsed by itself, so that a fault in one does not stop a level.
        animations: Value,
        extensions: DocumentExtensions,
    }
    struct DocumentExtensions {
        #[serde(rename = "OMI_physics_gravity")]
        gravity: Option<WorldGravity>,
        #[serde(rename = "OMI_physics_shape")]
        shapes: PhysicsShapes,
    }
    struct Preamble { asset: Asset }
    struct Asset { version: String, min_version: Option<String>, generator: Option<String> }
    struct Scene { nodes: Vec<Unsigned>, extras: Value }

    struct Node {
        name: Option<String>,
        children: Vec<Unsigned>,
        mesh: Option<Unsigned>,
        skin: Option<Unsigned>,
        weights: Option<Vec<f32>>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        extensions: NodeExtensions,
        extras: Value,
    }
    struct NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Option<Instancing>,
        #[serde(rename = "KHR_node_visibility")]
        visibility: Visibility,
        #[serde(rename = "OMI_physics_gravity")]
        gravity: Option<Box<NodeGravity>>,
        #[serde(rename = "OMI_physics_body")]
        body: PhysicsBody,
    }
    struct Visibility { visible: Option<bool> }
    struct Skin { joints: Vec<Unsigned>, inverse_bind_matrices: Option<Unsigned> }
    struct Instancing { attributes: BTreeMap<String, Unsigned> }

    struct Animation { channels: Vec<Channel>, samplers: Vec<AnimationSampler> }
    struct Target { node: Option<Unsigned>, path: String, extensions: TargetExtensions }
    struct TargetExtensions {
        #[serde(rename = "KHR_animation_pointer")]
        pointer: Option<Pointer>,
    }
    struct Pointer { pointer: String }

    struct WorldGravity { gravity: f32, direction: Option<[f32; 3]> }
    struct NodeGravity {
        #[serde(rename = "type")]
        kind: String,
        gravity: f32,
        priority: f64,
        stop: bool,
        directional: Pull,
        point: Pull,
        disc: Pull,
        torus: Pull,
        line: Pull,
        shaped: Pull,
    }
    struct Pull {
        direction: Option<[f32; 3]>,
        unit_distance: f32,
        radius: Option<f32>,
        points: Vec<f32>,
        shape: Unsigned,
    }
    struct PhysicsShapes { shapes: Vec<Value> }
    struct PhysicsBody { trigger: Trigger }
    struct Trigger { shape: Option<f64>, nodes: Option<Vec<Unsigned>> }

    struct Mesh { name: Option<String>, primitives: Vec<Primitive>, weights: Vec<f32>, extras: Value }
    struct Primitive {
        attributes: BTreeMap<String, Unsigned>,
        indices: Option<Unsigned>,
        mode: Option<Unsigned>,
        material: Option<Unsigned>,
        targets: Vec<BTreeMap<String, Unsigned>>,
        extensions: PrimitiveExtensions,
    }
    struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco: Option<Draco>,
    }
    struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression")]
        meshopt: Option<Meshopt>,
        #[serde(rename = "KHR_meshopt_compression")]
        ratified_meshopt: Option<Meshopt>,
    }

    struct Material {
        name: Option<String>,
        pbr_metallic_roughness: Pbr,
        normal_texture: Option<TextureUse>,
        occlusion_texture: Option<TextureUse>,
        emissive_texture: Option<TextureUse>,
        emissive_factor: [f32; 3],
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    struct Pbr {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<TextureUse>,
        metallic_factor: Option<f32>,
        roughness_factor: Option<f32>,
        metallic_roughness_texture: Option<TextureUse>,
    }
    struct MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")]
        unlit: Option<serde::de::IgnoredAny>,
        #[serde(rename = "KHR_materials_emissive_strength")]
        glow: Glow,
    }
    struct Glow { emissive_strength: Option<f32> }
    struct TextureUse { index: Option<f64>, tex_coord: Unsigned, extensions: TextureUseExtensions }
    struct TextureUseExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform: TextureTransform,
    }
    struct TextureTransform {
        offset: [f32; 2],
        rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<Unsigned>,
    }
    struct Texture { source: Option<Unsigned>, sampler: Option<Unsigned> }
    struct Sampler { mag_filter: Unsigned, wrap_s: Unsigned, wrap_t: Unsigned }
    struct Image { name: Option<String>, uri: Option<String>, buffer_view: Option<Unsigned> }
}

strict! {
    struct Accessor {
        buffer_view: Option<Unsigned>,
        #[serde(default)]
        byte_offset: Unsigned,
        component_type: Unsigned,
        #[serde(default)]
        normalized: bool,
        count: Unsigned,
        #[serde(rename = "type")]
        shape: String,
        sparse: Option<Box<Sparse>>,
    }
    struct Sparse { count: Unsigned, indices: SparsePart, values: SparsePart }
    struct SparsePart {
        buffer_view: Unsigned,
        #[serde(default)]
        byte_offset: Unsigned,
        #[serde(default)]
        component_type: Unsigned,
    }
    struct View {
        buffer: Unsigned,
        #[serde(default)]
        byte_offset: Unsigned,
        byte_length: Unsigned,
        byte_stride: Option<Unsigned>,
        #[serde(default)]
        extensions: ViewExtensions,
    }
    struct Channel { sampler: Unsigned, target: Target }
    struct AnimationSampler { input: Unsigned, output: Unsigned, interpolation: Option<String> }
    struct Buffer { uri: Option<String>, byte_length: Unsigned }
    struct Draco {
        #[cfg(feature = "draco")]
        buffer_view: Unsigned,
        #[cfg(feature = "draco")]
        attributes: BTreeMap<String, Unsigned>,
    }
    struct Meshopt {
        buffer: Unsigned,
        #[serde(default)]
        byte_offset: Unsigned,
        byte_length: Unsigned,
        byte_stride: Unsigned,
        count: Unsigned,
        mode: String,
        filter: Option<String>,
    }
}

impl Primitive {
    /// Its Draco data, if this build decodes that. Otherwise its accessors are read.
    pub(super) fn packing(&self) -> Option<&Draco> {
        self.extensions.draco.as_ref().filter(|_| cfg!(feature = "draco"))
    }
}
