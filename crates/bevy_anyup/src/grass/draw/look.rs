//! How grass looks. None of it reaches the simulation.

use bevy::prelude::*;

/// How this entity's grass is drawn. A lawn without one is drawn as a [`meadow`](Self::meadow).
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Debug)]
#[non_exhaustive]
pub struct GrassLook {
    /// What is drawn for each blade.
    pub shape: GrassShape,
    /// What the shape's width is multiplied by. Sparse grass looks fuller when it is wider.
    pub width: f32,
    /// The colour at the ground. Give the ground much the same, since it shows between blades.
    pub root_color: Color,
    /// The colour at the top.
    pub tip_color: Color,
    /// The colour that the tips turn in patches, and here and there by themselves.
    pub dry_color: Color,
    /// How much colours vary: from 0 (all blades alike) to 1.
    pub color_spread: f32,
    /// From 0, where blades have these colours, to 1, where they have the ground's: its
    /// `StandardMaterial`'s base colour and texture, and its mesh's vertex colours.
    pub from_ground: f32,
    /// How far a blade at rest droops, in degrees.
    pub droop: f32,
    /// From 0, where a blade tilts stiffly from its root, to 1, where it curves all along.
    pub suppleness: f32,
    /// From 0, where each face is lit by its own normal, to 1, where all is lit like the ground.
    pub softness: f32,
    /// How far a gust of 10 m/s bends a blade, in degrees.
    pub sway: f32,
    /// Every blade is drawn up to this many metres from a camera. Further off, fewer and wider
    /// ones are, and none past eight times as far. Lower it for speed.
    pub detail_distance: f32,
    /// Whether blades cast shadows. They always receive them.
    pub casts_shadows: bool,
    /// Whether cuts throw clippings.
    pub throws_clippings: bool,
}

/// What is drawn for each blade.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum GrassShape {
    /// A curved, tapered ribbon.
    #[default]
    Blade,
    /// A few thick, faceted leaves.
    Tuft,
    /// A daisy, whose petals take the look's colours.
    Flower,
    /// A mesh of your own, which stands on its origin and is 1 tall along +Y. It is scaled to each
    /// blade's height, and its vertex colours multiply the look's. Keep it to a few hundred
    /// vertices, and keep `MAIN_WORLD` in its `asset_usage`. It is read once, when it has loaded.
    Model(Handle<Mesh>),
}

impl Default for GrassLook {
    fn default() -> Self {
        Self::meadow()
    }
}

impl GrassLook {
    /// Soft, fine blades that ripple in the wind. It suits `GrassConfig::meadow`.
    pub fn meadow() -> Self {
        Self {
            shape: GrassShape::Blade,
            width: 1.0,
            root_color: Color::srgb(0.13, 0.33, 0.15),
            tip_color: Color::srgb(0.52, 0.80, 0.26),
            dry_color: Color::srgb(0.84, 0.90, 0.42),
            color_spread: 0.7,
            from_ground: 0.0,
            droop: 18.0,
            suppleness: 0.55,
            softness: 0.75,
            sway: 40.0,
            detail_distance: 12.0,
            casts_shadows: true,
            throws_clippings: true,
        }
    }

    /// Thick, faceted tufts like a toy's. It suits `GrassConfig::chunky`.
    pub fn chunky() -> Self {
        Self {
            shape: GrassShape::Tuft,
            root_color: Color::srgb(0.20, 0.52, 0.30),
            tip_color: Color::srgb(0.58, 0.86, 0.30),
            dry_color: Color::srgb(0.84, 0.93, 0.38),
            color_spread: 0.45,
            droop: 0.0,
            suppleness: 0.15,
            softness: 0.45,
            sway: 14.0,
            detail_distance: 50.0,
            ..Self::meadow()
        }
    }

    /// Daisies of two colours. Sow them thinly and a little taller than the grass, on a child
    /// entity with the same ground on no layers.
    pub fn flowers(color: Color, other_color: Color) -> Self {
        let look = Self {
            shape: GrassShape::Flower,
            color_spread: 1.0,
            softness: 0.5,
            droop: 8.0,
            sway: 22.0,
            ..Self::meadow()
        };
        look.with_colors(color, color, other_color).with_detail_distance(40.0)
    }

    /// Your own `mesh` in its own vertex colours; see [`GrassShape::Model`].
    pub fn model(mesh: Handle<Mesh>) -> Self {
        let look = Self { shape: GrassShape::Model(mesh), color_spread: 0.0, ..Self::chunky() };
        look.with_colors(Color::WHITE, Color::WHITE, Color::WHITE)
    }

    /// Sets the colours of the roots, the tips and the dry tips.
    #[must_use]
    pub fn with_colors(self, root_color: Color, tip_color: Color, dry_color: Color) -> Self {
        Self { root_color, tip_color, dry_color, ..self }
    }

    /// Sets [`from_ground`](field@Self::from_ground).
    #[must_use]
    pub fn with_from_ground(self, from_ground: f32) -> Self {
        Self { from_ground, ..self }
    }

    /// Sets [`width`](field@Self::width).
    #[must_use]
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets [`detail_distance`](field@Self::detail_distance).
    #[must_use]
    pub fn with_detail_distance(self, detail_distance: f32) -> Self {
        Self { detail_distance, ..self }
    }

    /// Sets [`casts_shadows`](field@Self::casts_shadows).
    #[must_use]
    pub fn with_casts_shadows(self, casts_shadows: bool) -> Self {
        Self { casts_shadows, ..self }
    }
}

/// The wind over all grass. It blows along the ground, over a wall or round a planet, with no seam.
/// It is only drawn: no query feels it. For a gust at one place, see
/// [`GrassCutter::blow`](crate::grass::GrassCutter::blow).
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Default, Debug)]
#[non_exhaustive]
pub struct GrassWind {
    /// In m/s and world axes.
    pub velocity: Vec3,
}

impl GrassWind {
    /// A wind of this `velocity`.
    pub fn new(velocity: Vec3) -> Self {
        Self { velocity }
    }
}

impl Default for GrassWind {
    fn default() -> Self {
        Self::new(Vec3::new(3.0, 1.0, 2.0))
    }
}
