//! The shapes that an `[[object]]` can have without a model.

use anyup::geometry::Capsule;
use anyup::glam::{Vec2, Vec3};
use anyup::surface::{MeshConfig, MeshError, Shape, TriMesh};

use super::syntax::{Item, Keys};
use crate::error::Result;

/// Facets round a turned shape, unless the scene says: a bend of 7.5° at each.
const FACETS: u32 = 48;
/// A ball of 20,480 triangles, within 0.03% of round.
const SUBDIVISIONS: u32 = 5;

/// A shape before it is scaled.
#[derive(Debug)]
pub(super) enum ShapeSpec {
    Sphere(f32),
    Box(Vec3),
    Capsule { radius: f32, height: f32 },
    Hollow(f32),
    Torus { radius: f32, tube_radius: f32, facets: u32 },
    Lathe { outline: Vec<Vec2>, facets: u32 },
    Mesh { vertices: Vec<Vec3>, triangles: Vec<[u32; 3]> },
}

impl ShapeSpec {
    /// The shape that the keys ask for. The `model` key, if it is there, leaves room for none.
    pub(super) fn read(keys: &mut Keys, model: Option<&Item>) -> Result<Option<Self>> {
        const KEYS: [&str; 9] = [
            "sphere", "box", "capsule", "cylinder", "cone", "torus", "hollow", "lathe", "vertices",
        ];
        let given: Vec<_> =
            KEYS.into_iter().filter_map(|key| Some((key, keys.item(key)?))).collect();
        let facets = keys.get("facets", |item| item.whole(3..=1024))?.unwrap_or(FACETS);
        let triangles = keys.item("triangles");
        let all: Vec<&Item> =
            model.into_iter().chain(given.iter().map(|&(_, item)| item)).collect();
        if let [first, second, ..] = all[..] {
            let error = second.error(format!("cannot be given with `{}`", first.key));
            return Err(error.with_cure("an object has one shape, so make two objects"));
        }
        match (given.first(), triangles) {
            (Some(&("vertices", vertices)), Some(triangles)) => {
                Self::mesh(vertices, triangles).map(Some)
            }
            (Some(&("vertices", item)), None) => Err(item.error("needs `triangles` beside it")),
            (_, Some(item)) => Err(item.error("needs `vertices` beside it")),
            (given, None) => given.map(|&(key, item)| Self::solid(key, item, facets)).transpose(),
        }
    }

    fn solid(key: &str, item: &Item, facets: u32) -> Result<Self> {
        let pair = |form| item.numbers::<f32, 2>(form, Item::size);
        Ok(match key {
            "sphere" => Self::Sphere(item.size()?),
            "box" => Self::Box(item.sizes()?),
            "hollow" => Self::Hollow(item.size()?),
            "capsule" => {
                pair("[radius, height]").map(|[radius, height]| Self::Capsule { radius, height })?
            }
            "torus" => {
                let [radius, tube_radius] = pair("[radius, tube radius]")?;
                Self::Torus { radius, tube_radius, facets }
            }
            "lathe" => {
                let point = |item: &Item| item.numbers("[radius, height]", Item::coordinate);
                Self::Lathe { outline: item.each(|item| point(item).map(Vec2::from))?, facets }
            }
            _ => {
                let [radius, height] = pair("[radius, height]")?;
                let top = if key == "cone" { 0.0 } else { radius };
                let outline = [(0.0, -0.5), (radius, -0.5), (top, 0.5), (0.0, 0.5)];
                Self::Lathe {
                    outline: outline.map(|(out, up)| Vec2::new(out, up * height)).into(),
                    facets,
                }
            }
        })
    }

    fn mesh(vertices: &Item, triangles: &Item) -> Result<Self> {
        let vertices = vertices.each(Item::vector)?;
        let corner = |item: &Item| item.whole(0..=vertices.len().saturating_sub(1) as u32);
        let triangles =
            triangles.each(|item| item.numbers("three indices into `vertices`", corner))?;
        Ok(Self::Mesh { vertices, triangles })
    }

    /// How many triangles it will have at this `scale`.
    pub(super) fn triangles(&self, scale: Vec3) -> usize {
        match self {
            Self::Sphere(_) | Self::Capsule { .. } if is_even(scale) => 0,
            Self::Sphere(_) | Self::Hollow(_) => 20 << (2 * SUBDIVISIONS),
            Self::Capsule { .. } => (FACETS * FACETS) as usize,
            Self::Box(_) => 12,
            Self::Torus { facets, .. } => (2 * facets * facets) as usize,
            Self::Lathe { outline, facets } => 2 * outline.len() * *facets as usize,
            Self::Mesh { triangles, .. } => triangles.len(),
        }
    }

    /// A sphere or a capsule stays exact unless it is squashed.
    pub(super) fn shape(&self, scale: Vec3, config: MeshConfig) -> Result<Shape, MeshError> {
        let mesh = match *self {
            Self::Sphere(radius) if is_even(scale) => {
                return Ok(Shape::sphere(radius * scale.x.abs()));
            }
            Self::Capsule { radius, height } if is_even(scale) => {
                return Ok(Shape::capsule(Capsule::upright(
                    radius * scale.x.abs(),
                    height * scale.x.abs(),
                )));
            }
            Self::Mesh { ref vertices, ref triangles } => {
                return scaled(vertices, triangles, scale, config);
            }
            Self::Sphere(radius) | Self::Hollow(radius) => TriMesh::icosphere(radius, SUBDIVISIONS),
            Self::Capsule { radius, height } => {
                TriMesh::lathe(&outline_of(Capsule::upright(radius, height)), FACETS)
            }
            Self::Box(size) => return Ok(Shape::cuboid(size * scale.abs())),
            Self::Torus { radius, tube_radius, facets } => {
                TriMesh::torus(radius, tube_radius, facets)
            }
            Self::Lathe { ref outline, facets } => TriMesh::lathe(outline, facets),
        };
        let order = if matches!(self, Self::Hollow(_)) { [0, 2, 1] } else { [0, 1, 2] };
        let vertices: Vec<Vec3> = mesh.triangles().flatten().collect();
        let firsts = (0..vertices.len() as u32).step_by(3);
        let triangles: Vec<_> = firsts.map(|first| order.map(|corner| first + corner)).collect();
        scaled(&vertices, &triangles, scale, config)
    }
}

fn outline_of(capsule: Capsule) -> Vec<Vec2> {
    const STEPS: u32 = FACETS / 4;
    let cap = (0..=STEPS).map(|step| {
        let out = Vec2::new(step as f32, (STEPS - step) as f32).normalize() * capsule.radius;
        out + Vec2::Y * capsule.end.y
    });
    cap.clone().map(|point| point.with_y(-point.y)).chain(cap.rev()).collect()
}

fn is_even(scale: Vec3) -> bool {
    scale.abs().min_element() == scale.abs().max_element()
}

fn scaled(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    scale: Vec3,
    config: MeshConfig,
) -> Result<Shape, MeshError> {
    let mirrored = scale.signum().element_product() < 0.0;
    let vertices: Vec<Vec3> = vertices.iter().map(|&vertex| vertex * scale).collect();
    let wound = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
    TriMesh::with_config(&vertices, &triangles.iter().map(wound).collect::<Vec<_>>(), config)
        .map(Shape::mesh)
}
