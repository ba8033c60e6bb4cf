//! Puts any material behind the vertex shader that bends blades.

use std::any::TypeId;
use std::hash::Hash;
use std::marker::PhantomData;

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{
    ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline,
};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::Drawing;
use super::material::PlainMaterial;
use super::patches::Drawn;

const VERTEX_SHADER: &str = "embedded://bevy_anyup/grass/draw/vertex.wgsl";

/// Lets a [`GrassMaterial`](super::GrassMaterial) be of the type `M`. Add it after `AnyupPlugin`.
pub struct GrassMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for GrassMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Material<Data: PartialEq + Eq + Hash + Copy>> Plugin for GrassMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Assets<M>>() {
            app.init_asset::<M>();
        }
        if app.world().contains_resource::<PlainMaterial>() {
            app.add_plugins(MaterialPlugin::<Bending<M>>::default())
                .add_systems(PostUpdate, assign_materials::<M>.in_set(Drawing::Materials));
        }
    }
}

type Bending<M> = ExtendedMaterial<M, Blades<M>>;

/// The tables of one sheet of a lawn, for a material of the type `M`.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Blades<M: Material> {
    #[texture(200, sample_type = "float", filterable = false, visibility(vertex))]
    header: Handle<Image>,
    #[texture(201, sample_type = "float", filterable = false, visibility(vertex))]
    tiles: Handle<Image>,
    base: PhantomData<M>,
}

fn or_ours(shader: ShaderRef) -> ShaderRef {
    if matches!(shader, ShaderRef::Default) { VERTEX_SHADER.into() } else { shader }
}

impl<M: Material> MaterialExtension for Blades<M> {
    fn vertex_shader() -> ShaderRef {
        or_ours(M::vertex_shader())
    }

    fn prepass_vertex_shader() -> ShaderRef {
        or_ours(M::prepass_vertex_shader())
    }

    fn deferred_vertex_shader() -> ShaderRef {
        or_ours(M::deferred_vertex_shader())
    }

    fn enable_prepass() -> bool {
        M::enable_prepass()
    }

    fn enable_shadows() -> bool {
        M::enable_shadows()
    }

    /// A blade is seen from both sides.
    fn specialize(
        _pipeline: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _layout: &MeshVertexBufferLayoutRef,
        _key: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

/// Gives new patches their material, if that is an `M`, and passes on edits of it.
fn assign_materials<M: Material>(
    mut commands: Commands,
    (bases, mut edits): (Res<Assets<M>>, MessageReader<AssetEvent<M>>),
    mut materials: ResMut<Assets<Bending<M>>>,
    mut lawns: Query<&mut Drawn>,
) {
    let edits: Vec<_> = edits.read().collect();
    for mut drawn in &mut lawns {
        let Drawn { settings, header, sheets, .. } = &mut *drawn;
        let id = settings.material.0.id();
        let id = (id.type_id() == TypeId::of::<M>()).then(|| id.typed::<M>());
        let Some((id, base)) = id.and_then(|id| Some((id, bases.get(id)?))) else { continue };
        let is_edited = edits.iter().any(|edit| edit.is_modified(id));
        for sheet in sheets {
            let bending = || {
                let (header, tiles) = (header.clone(), sheet.table.clone());
                let extension = Blades { header, tiles, base: PhantomData };
                Bending { base: base.clone(), extension }
            };
            let handle = match sheet.material.clone() {
                Some(handle) => handle.typed::<Bending<M>>(),
                None => materials.add(bending()),
            };
            if is_edited {
                _ = materials.insert(&handle, bending());
            }
            for patch in sheet.without_material.drain(..) {
                commands.entity(patch).try_insert(MeshMaterial3d(handle.clone()));
            }
            sheet.material = Some(handle.untyped());
        }
    }
}
