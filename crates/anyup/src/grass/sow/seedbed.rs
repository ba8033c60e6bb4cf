//! Making a lawn.

use std::sync::Arc;

use super::recipe::{GrowthFunction, Recipe, SharedGravity, Soil};
use super::{Growth, SowError, Spot, Sprout};
use crate::config::Config;
use crate::frame::Pose;
use crate::grass::ground::Ground;
use crate::grass::{GrassConfig, Lawn};
use crate::gravity::Gravity;
use crate::surface::Shape;

/// A shape to sow, with all that makes its grass grow unevenly.
///
/// ```
/// use anyup::grass::{GrassConfig, Growth, Seedbed, Spot};
/// use anyup::{frame::Pose, surface::Shape};
///
/// let path = |spot: Spot| if spot.position.x.abs() < 1.0 { Growth::BARE } else { Growth::FULL };
/// let planet = Shape::sphere(5.0);
/// let lawn = Seedbed::new(&planet, Pose::IDENTITY).with_growth(&path).sow(&GrassConfig::meadow())?;
/// assert!(lawn.blades().all(|blade| blade.root.x.abs() >= 1.0));
/// # Ok::<(), anyup::grass::SowError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Seedbed<'a> {
    shapes: &'a [Shape],
    pose: Pose,
    gravity: Option<&'a dyn CloneToArc<SharedGravity>>,
    paint: &'a [Growth],
    growth: Option<&'a dyn CloneToArc<GrowthFunction>>,
}

impl<'a> Seedbed<'a> {
    /// All of `shape`, on a body at `pose`. A mesh is sown on the side that its triangles face.
    pub fn new(shape: &'a Shape, pose: Pose) -> Self {
        Self::compound(std::slice::from_ref(shape), pose)
    }

    /// All the `shapes` of one body at `pose`, as one lawn.
    pub fn compound(shapes: &'a [Shape], pose: Pose) -> Self {
        Self { shapes, pose, gravity: None, paint: &[], growth: None }
    }

    /// Sets the gravity that `max_slope` and `upright` go by, as it is now. Without it they do
    /// nothing. The lawn keeps a clone if it needs one.
    #[must_use]
    pub fn with_gravity(self, gravity: &'a (impl Gravity + Clone + Send + 'static)) -> Self {
        Self { gravity: Some(gravity), ..self }
    }

    /// Sets the growth at each of the positions that the mesh was made from, as from a painted
    /// vertex colour. It is blended across each triangle. An empty list is no paint.
    #[must_use]
    pub fn with_paint(self, paint: &'a [Growth]) -> Self {
        Self { paint, ..self }
    }

    /// Sets a function of your own that says how well grass grows at each spot. The lawn keeps a
    /// clone, and asks it whenever it grows a blade, so it must always give the same answer.
    #[must_use]
    pub fn with_growth<F>(self, growth: &'a F) -> Self
    where
        F: Fn(Spot) -> Growth + Clone + Send + Sync + 'static,
    {
        Self { growth: Some(growth), ..self }
    }

    /// Sows it evenly by area. Paint, slope and your function then thin and shorten the blades.
    ///
    /// No blade is grown yet, so the time that this takes follows the triangles and not the area.
    pub fn sow(&self, config: &GrassConfig) -> Result<Lawn, SowError> {
        let pose = check(self.pose, config)?;
        config.check_blades(self.shapes.iter().map(|shape| config.blades_on(shape)).sum())?;
        self.check_paint()?;
        let soil = Soil {
            paint: self.paint.to_vec(),
            gravity: self.gravity.filter(|_| config.needs_gravity()).map(CloneToArc::clone_to_arc),
            growth: self.growth.map(CloneToArc::clone_to_arc),
        };
        let ground = Ground::sown(self.shapes, config.density, config.seed);
        Ok(Lawn::new(Recipe::new(ground, config, pose, soil)))
    }

    fn check_paint(&self) -> Result<(), SowError> {
        let painted = self.paint.len();
        let meshes = self.shapes.iter().filter_map(Shape::as_mesh).filter(|_| painted > 0);
        let used = meshes.flat_map(|mesh| (0..mesh.facets().len()).flat_map(|it| mesh.sources(it)));
        match used.max() {
            Some(vertex) if vertex as usize >= painted => {
                Err(SowError::MissingPaint { vertex, painted })
            }
            _ => Ok(()),
        }
    }
}

impl Lawn {
    /// Sows all of `shape` evenly, on a body at `pose`. A [`Seedbed`] can sow unevenly.
    pub fn sow(shape: &Shape, pose: Pose, config: &GrassConfig) -> Result<Self, SowError> {
        Seedbed::new(shape, pose).sow(config)
    }

    /// A lawn of just these `sprouts`, in an order of its own, on a body at `pose`: bushes or
    /// flowers, say. The settings that say where and how blades grow play no part.
    pub fn plant(sprouts: &[Sprout], pose: Pose, config: &GrassConfig) -> Result<Self, SowError> {
        let pose = check(pose, config)?;
        let checked = sprouts.iter().enumerate().map(|(index, &Sprout { root, up, height })| {
            let sound = root.length().is_finite() && height > 0.0 && height.is_finite();
            let up = up.try_normalize().filter(|_| sound).ok_or(SowError::BadSprout { index })?;
            Ok(Sprout { root, up, height })
        });
        let ground = Ground::planted(checked.collect::<Result<_, SowError>>()?);
        Ok(Self::new(Recipe::new(ground, config, pose, Soil::default())))
    }
}

/// `pose` with a rotation of unit length, if it and `config` can be used.
fn check(pose: Pose, config: &GrassConfig) -> Result<Pose, SowError> {
    config.validate()?;
    pose.checked().map_err(|_| SowError::NotFinite)
}

/// Something borrowed, of which a lawn can keep a clone.
trait CloneToArc<T: ?Sized> {
    fn clone_to_arc(&self) -> Arc<T>;
}

impl<G: Gravity + Clone + Send + 'static> CloneToArc<SharedGravity> for G {
    fn clone_to_arc(&self) -> Arc<SharedGravity> {
        Arc::new(self.clone())
    }
}

impl<F: Fn(Spot) -> Growth + Clone + Send + Sync + 'static> CloneToArc<GrowthFunction> for F {
    fn clone_to_arc(&self) -> Arc<GrowthFunction> {
        Arc::new(self.clone())
    }
}
