//! The shapes of gravity fields.

use anyup::config::Value;
use anyup::geometry::{Aabb, Capsule};
use anyup::glam::Vec3;
use anyup::gravity::FieldForm;

use crate::failure::Result;
use crate::options::Options;
use crate::wire::Word;

/// The field that `word` names, with the sizes that `options` give it.
pub(crate) fn field_form(
    word: &Word,
    points: Vec<Vec3>,
    options: &mut Options,
) -> Result<Option<FieldForm>> {
    const WORDS: &[&str] = &[
        "none",
        "point",
        "directional",
        "surface",
        "box",
        "capsule",
        "cylinder",
        "cone",
        "disc",
        "torus",
        "curve",
    ];
    let radius = |options: &mut Options| options.size("gravity_radius");
    let height = |options: &mut Options| options.size("gravity_height");
    Ok(Some(match word.as_str() {
        "none" => return Ok(None),
        "point" if options.has("gravity_radius") => FieldForm::Planet { radius: radius(options)? },
        "point" => FieldForm::Point,
        "directional" => {
            let size = options.has("gravity_size").then(|| options.sizes("gravity_size"));
            let half = 0.5 * size.transpose()?.unwrap_or_default();
            FieldForm::Directional { zone: Aabb::of([-half, half]) }
        }
        "surface" => {
            let smoothing =
                options.has("gravity_smoothing").then(|| options.size("gravity_smoothing"));
            FieldForm::Surface { smoothing: smoothing.transpose()? }
        }
        "box" => FieldForm::Cuboid { size: options.sizes("gravity_size")? },
        "capsule" => FieldForm::Capsule(Capsule::upright(radius(options)?, height(options)?)),
        "cylinder" => FieldForm::Cylinder { radius: radius(options)?, height: height(options)? },
        "cone" => FieldForm::Cone { radius: radius(options)?, height: height(options)? },
        "disc" => FieldForm::Disc { radius: radius(options)? },
        "torus" => FieldForm::Torus {
            radius: radius(options)?,
            tube_radius: options.size("gravity_tube_radius")?,
        },
        "curve" => FieldForm::Curve {
            points,
            closed: options.value("gravity_closed") == Some(Value::Bool(true)),
        },
        _ => return Err(word.is_none_of("gravity", WORDS)),
    }))
}
