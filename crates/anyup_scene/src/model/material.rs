//! Materials, in glTF's metallic-roughness terms.

use anyup::glam::{Affine2, Vec2, Vec3, Vec4};

use super::images::{ImageCache, Texture};
use super::schema;

/// How a surface looks. Colours are linear, and each factor multiplies its texture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name, or nothing.
    pub name: String,
    /// Red, green, blue and alpha.
    pub base_color: Vec4,
    /// In sRGB.
    pub base_color_texture: Option<Texture>,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// Roughness in green and metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// Normals in tangent space.
    pub normal_texture: Option<Texture>,
    /// Ambient light in red.
    pub occlusion_texture: Option<Texture>,
    /// The light that it gives off, with its strength applied.
    pub emissive: Vec3,
    /// In sRGB.
    pub emissive_texture: Option<Texture>,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether its back is drawn too.
    pub double_sided: bool,
    /// Whether it ignores light.
    pub unlit: bool,
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// The surface is there only where its alpha is at least this.
    Mask(f32),
    /// What is behind shows through.
    Blend,
}

impl Material {
    pub(super) fn read(raw: &schema::Material, cache: &mut ImageCache) -> Self {
        let pbr = &raw.pbr_metallic_roughness;
        let mut texture = |used: &Option<schema::TextureUse>| cache.texture(used.as_ref()?);
        Self {
            name: raw.name.clone().unwrap_or_default(),
            base_color: pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from),
            base_color_texture: texture(&pbr.base_color_texture),
            metallic: pbr.metallic_factor.unwrap_or(1.0).clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0),
            metallic_roughness_texture: texture(&pbr.metallic_roughness_texture),
            normal_texture: texture(&raw.normal_texture),
            occlusion_texture: texture(&raw.occlusion_texture),
            emissive: Vec3::from(raw.emissive_factor)
                * raw.extensions.glow.emissive_strength.unwrap_or(1.0),
            emissive_texture: texture(&raw.emissive_texture),
            alpha: match raw.alpha_mode.as_str() {
                "MASK" => Alpha::Mask(raw.alpha_cutoff.unwrap_or(0.5)),
                "BLEND" => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: raw.double_sided,
            unlit: raw.extensions.unlit.is_some(),
        }
    }
}

/// The texture coordinates that a material's main texture asks for. They serve all its textures.
#[derive(Default)]
pub(super) struct UvSource {
    pub(super) set: usize,
    pub(super) transform: Affine2,
}

impl UvSource {
    pub(super) fn of(raw: &schema::Material) -> Self {
        let pbr = &raw.pbr_metallic_roughness;
        let textures = [
            &pbr.base_color_texture,
            &raw.emissive_texture,
            &raw.normal_texture,
            &pbr.metallic_roughness_texture,
            &raw.occlusion_texture,
        ];
        let Some(main) = textures.into_iter().flatten().next() else {
            return Self::default();
        };
        let placed = &main.extensions.transform;
        Self {
            set: placed.tex_coord.unwrap_or(main.tex_coord).0,
            transform: Affine2::from_scale_angle_translation(
                placed.scale.map_or(Vec2::ONE, Vec2::from),
                -placed.rotation,
                placed.offset.into(),
            ),
        }
    }
}
