//! Walkers on other people's meshes, from the folder that `ANYUP_CORPUS` names.

mod asteroids;
mod random_play;
mod rings;

use std::path::PathBuf;

use anyup::Context;
use anyup::frame::Pose;
use anyup::glam::{Affine3A, Vec3};
use anyup::gravity::{Field, FieldConfig, Fields, shapes};
use anyup::surface::{Bodies, Body, Shape};
use anyup_scene::model::Model;
use fastrand::Rng;

const HZ: u32 = 60;

/// A file of the corpus and the scale that it is played at.
#[derive(Clone, Copy)]
struct Sample {
    file: &'static str,
    scale: f32,
}

const ITOKAWA: Sample = Sample { file: "bodies/itokawa.glb", scale: 0.1 };
const SPOT: Sample = Sample { file: "bodies/spot.glb", scale: 20.0 };

impl Sample {
    fn is_a_body(self) -> bool {
        self.file.starts_with("bodies")
    }

    fn load(self) -> Shape {
        let folder = PathBuf::from(std::env::var_os("ANYUP_CORPUS").expect("ANYUP_CORPUS is set"));
        let model = Model::load(folder.join(self.file)).unwrap();
        Shape::mesh(model.tri_mesh(Affine3A::from_scale(Vec3::splat(self.scale))).unwrap())
    }
}

/// One mesh at a pose. A body has surface gravity, and a level plain gravity.
struct Level {
    shape: Shape,
    pose: Pose,
    is_a_body: bool,
    bodies: Bodies,
    fields: Fields,
}

impl Level {
    fn new(sample: Sample, shape: &Shape, pose: Pose) -> Self {
        let (mut bodies, mut fields) = (Bodies::default(), Fields::default());
        bodies.add(Body::new(shape.clone(), pose));
        fields.add(match sample.is_a_body() {
            true => Field::new(shapes::Surface::new(shape.clone()), pose, FieldConfig::default()),
            false => Field::new(shapes::Directional::default(), pose, FieldConfig::default()),
        });
        Self { shape: shape.clone(), pose, is_a_body: sample.is_a_body(), bodies, fields }
    }

    fn context(&self) -> Context<'_> {
        Context::new(&self.bodies, &self.fields, 1.0 / HZ as f32)
    }

    /// A place just over a random triangle that can be stood on.
    fn start(&self, rng: &mut Rng) -> Vec3 {
        let mesh = self.shape.as_mesh().unwrap();
        loop {
            let [a, b, c] = mesh.triangles().nth(rng.usize(..mesh.triangles().len())).unwrap();
            let across = (b - a).cross(c - a);
            if self.is_a_body || across.y > 0.8 * across.length().max(0.5) {
                return self.pose.point((a + b + c) / 3.0 + 0.1 * across.normalize());
            }
        }
    }
}

fn random_vector(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0))
}
