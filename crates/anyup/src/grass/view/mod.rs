//! The blades near some cameras, as arrays for plain instancing.

mod colors;
mod detail;
mod horizon;
mod tile;
mod update;

pub use colors::GroundColors;
pub use detail::Eye;
pub use horizon::Horizon;
pub use tile::Tile;

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::bed::Bed;
use super::cut::Log;
use super::{GrassConfig, Lawn};
use crate::geometry::Aabb;
use detail::Plot;

/// A blade at rest, as three `vec4` attributes in its lawn's frame.
///
/// | row | x, y, z | w |
/// |---|---|---|
/// | 0 | its root | its uncut length in metres, or 0 where there is no blade |
/// | 1 | its unit direction at rest | its rank, from 0 to 1: it is drawn while [`LawnView::share_drawn`] is above that |
/// | 2 | the linear colour of the ground under it, or white | a random number from 0 to 1, for its heading and tint |
pub type BladeInstance = [[f32; 4]; 3];

/// How a blade is bent and cut, as one `vec4` attribute.
///
/// Its x, y and z are the tilt: a vector square to the blade, as long as the sine of the angle. So
/// the blade points along `up * sqrt(1 - dot(tilt, tilt)) + tilt`. Its w is the share of its length
/// that the blade has.
pub type BladeBend = [f32; 4];

/// The blades of one lawn that are near some cameras, for any renderer that can draw instances.
///
/// They lie in two arrays, in tiles of [`TILE`](Self::TILE) places. Far tiles cover more ground
/// with fewer of its blades. After each [`update`](Self::update), two lists say which tiles to
/// upload. A view only reads its lawn, so cameras never change a game.
///
/// ```
/// use anyup::grass::{Eye, GrassConfig, Lawn, LawnView};
/// use anyup::{frame::Pose, glam::Vec3, surface::Shape};
///
/// let lawn = Lawn::sow(&Shape::sphere(1000.0), Pose::IDENTITY, &GrassConfig::meadow())?;
/// let mut view = LawnView::default();
/// view.update(&lawn, &[Eye::perspective(Vec3::X * 1002.0)], 0.0);
/// for &tile in view.replaced() {
///     let floats: &[f32] = view.instances()[LawnView::places(tile)].as_flattened().as_flattened();
///     assert_eq!(floats.len(), 12 * LawnView::TILE);
/// }
/// # Ok::<(), anyup::grass::SowError>(())
/// ```
#[derive(Clone)]
pub struct LawnView {
    detail_distance: f32,
    budget: usize,
    colors: Option<GroundColors>,

    instances: Vec<BladeInstance>,
    bends: Vec<BladeBend>,
    tiles: Vec<Option<Tile>>,
    replaced: Vec<usize>,
    bent: Vec<usize>,

    /// What the tiles were grown from.
    bed: Option<Arc<Bed>>,
    log: Log,
    growth: i64,
    /// The eyes of the last update, in the lawn's frame.
    eyes: Vec<Eye>,
    /// Of the ground's thickest shape. It is worked out when it is first asked for.
    horizon: OnceLock<Option<Horizon>>,
    plan: Option<Plan>,
    recovery: RecoveryTable,
}

/// The share of a push that is left after each number of beats.
#[derive(Clone, Default)]
struct RecoveryTable {
    /// The settings that it was worked out for.
    config: Option<GrassConfig>,
    shares: Vec<f32>,
}

/// The tiles that are wanted.
#[derive(Clone)]
struct Plan {
    eyes: Vec<Eye>,
    detail_distance: f32,
    /// In the lawn's order.
    plots: Vec<Plot>,
    /// Those that are yet to be grown, the nearest last.
    missing: Vec<Plot>,
}

impl Default for LawnView {
    fn default() -> Self {
        Self {
            detail_distance: 12.0,
            budget: 50_000,
            colors: None,
            instances: Vec::new(),
            bends: Vec::new(),
            tiles: Vec::new(),
            replaced: Vec::new(),
            bent: Vec::new(),
            bed: None,
            log: Log::default(),
            growth: 0,
            eyes: Vec::new(),
            horizon: OnceLock::new(),
            plan: None,
            recovery: RecoveryTable::default(),
        }
    }
}

impl LawnView {
    /// The places in a tile.
    pub const TILE: usize = 1024;

    /// Where a tile lies in [`instances`](Self::instances) and [`bends`](Self::bends).
    pub fn places(tile: usize) -> std::ops::Range<usize> {
        tile * Self::TILE..(tile + 1) * Self::TILE
    }

    /// Sets how many metres from an eye every blade is drawn: 12 at first. Further off fewer are,
    /// and none past eight times as far. A distance that is not positive is ignored.
    pub fn set_detail_distance(&mut self, metres: f32) {
        if metres > 0.0 {
            self.detail_distance = metres.min(1e6);
        }
    }

    /// The detail distance of the last update, for the shader. On a large lawn it is less than was
    /// set, if that would hold more than a quarter of a million blades.
    pub fn detail_distance(&self) -> f32 {
        self.plan.as_ref().map_or(self.detail_distance, |plan| plan.detail_distance)
    }

    /// Sets about how many blades one update may grow: 50,000 at first, which take a few
    /// milliseconds. The nearest come first, and a tile is drawn until its successors are ready.
    /// With [ground colours](Self::set_ground_colors), a quarter as many take as long.
    pub fn set_budget(&mut self, blades: usize) {
        self.budget = blades.max(1);
    }

    /// Sets where blades take the ground's colour from, and has them all grown anew.
    pub fn set_ground_colors(&mut self, colors: Option<GroundColors>) {
        self.colors = colors;
        self.mark_stale(&[Aabb::EVERYTHING], 0.0);
    }

    /// Follows `lawn` and the `eyes`, which are in world space. Blades spring back as they will
    /// have `ahead` seconds after its last step, which smooths frames between ticks.
    pub fn update(&mut self, lawn: &Lawn, eyes: &[Eye], ahead: f32) {
        self.replaced.clear();
        self.follow_bed(lawn);
        self.follow_cuts(lawn);
        if self.follow_eyes(lawn, eyes) || !self.is_complete() {
            self.grow(lawn);
            self.retire();
        }
        self.replaced.sort_unstable();
        self.replaced.dedup();
        self.bend(lawn, ahead);
    }

    /// Whether the last update left no tile to be grown.
    pub fn is_complete(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.missing.is_empty())
    }

    /// The blades at rest, tile after tile. The array only ever gets longer.
    pub fn instances(&self) -> &[BladeInstance] {
        &self.instances
    }

    /// How each of them is bent and cut.
    pub fn bends(&self) -> &[BladeBend] {
        &self.bends
    }

    /// What each part of the arrays holds. A part with no tile is all zeros.
    pub fn tiles(&self) -> &[Option<Tile>] {
        &self.tiles
    }

    /// Whether the lawn's own ground hides all of a tile from every eye of the last update, as a
    /// planet hides its far side. A part of the arrays with no blades is not hidden.
    ///
    /// `model_size` is how far a drawn blade reaches from its root, in blade lengths: 1 for a thin
    /// one. The first call for a sowing takes time for each triangle of a closed mesh.
    pub fn is_hidden(&self, tile: usize, model_size: f32) -> bool {
        let tile = self.tiles.get(tile).and_then(Option::as_ref).filter(|it| it.blades() > 0);
        let (Some(tile), Some(bed)) = (tile, &self.bed) else { return false };
        let horizon = self.horizon.get_or_init(|| Horizon::of_widest(bed.ground().shapes.iter()));
        let margin = tile.tallest() * model_size;
        horizon.is_some_and(|it| self.eyes.iter().all(|&eye| it.hides(tile.roots(), margin, eye)))
    }

    /// The tiles whose [`instances`](Self::instances) changed in the last update, in order.
    pub fn replaced(&self) -> &[usize] {
        &self.replaced
    }

    /// The tiles whose [`bends`](Self::bends) changed in the last update, in order. All that were
    /// replaced are among them.
    pub fn bent(&self) -> &[usize] {
        &self.bent
    }
}

impl fmt::Debug for LawnView {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = self.tiles.iter().flatten().count();
        formatter.debug_struct("LawnView").field("tiles", &tiles).finish_non_exhaustive()
    }
}
