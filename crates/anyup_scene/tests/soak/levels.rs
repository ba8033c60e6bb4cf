//! Ground to play on: other people's meshes, and rubble, spikes and grooves made from a seed.

use std::path::Path;
use std::sync::Arc;

use anyup::frame::Pose;
use anyup::glam::{Affine3A, Quat, Vec3};
use anyup::gravity::{Field, FieldConfig, Fields, shapes};
use anyup::surface::{Bodies, Body, Layers, Shape, Surface, TriMesh};
use anyup_scene::model::Model;
use fastrand::Rng;

use crate::judge::Judge;

/// Each mesh of the corpus, and the scale that it is played at.
pub(crate) const CORPUS: [(&str, f32); 9] = [
    ("bodies/itokawa.glb", 1.0),
    ("bodies/itokawa.glb", 0.1),
    ("bodies/spot.glb", 20.0),
    ("levels/ahoy_playground.glb", 1.0),
    ("levels/avian_character_controller_demo.glb", 1.0),
    ("levels/zdm2.glb", 1.0),
    ("tracks/hexgl_cityscape.glb", 0.25),
    ("tracks/kenney_loop.glb", 15.0),
    ("tracks/combine_racers_track_1.glb", 1.0),
];

pub(crate) const GENERATED: [fn(&mut Rng) -> Ground; 4] = [rubble, spikes, grooves, funnels];

/// The width of generated ground, in metres.
const ROOM: f32 = 80.0;

/// Bodies in a level's own axes, in which +Y is up unless it is a planetoid.
#[derive(Clone)]
pub(crate) struct Ground {
    pub(crate) name: String,
    parts: Vec<(Shape, Pose)>,
    is_planetoid: bool,
    triangles: Arc<[[Vec3; 3]]>,
    pub(crate) judge: Arc<Judge>,
}

impl Ground {
    fn new(name: &str, parts: Vec<(Shape, Pose)>) -> Self {
        let placed = parts.iter().flat_map(|(shape, pose)| {
            let triangles = shape.as_mesh().unwrap().triangles();
            triangles.map(|corners| corners.map(|corner| pose.position + pose.rotation * corner))
        });
        let triangles: Arc<[_]> = placed.collect();
        let judge = Arc::new(Judge::new(triangles.to_vec()));
        Self {
            name: name.into(),
            parts,
            is_planetoid: name.starts_with("bodies"),
            triangles,
            judge,
        }
    }

    pub(crate) fn load(file: &str, scale: f32) -> Self {
        let folder = std::env::var_os("ANYUP_CORPUS").expect("ANYUP_CORPUS names the corpus");
        let model = Model::load(Path::new(&folder).join(file)).unwrap();
        let mesh = model.tri_mesh(Affine3A::from_scale(Vec3::splat(scale))).unwrap();
        Self::new(&format!("{file} at {scale}"), vec![(Shape::mesh(mesh), Pose::IDENTITY)])
    }
}

/// Ground that has been turned and moved.
pub(crate) struct Level {
    pub(crate) ground: Ground,
    pub(crate) pose: Pose,
    pub(crate) bodies: Bodies,
    pub(crate) fields: Fields,
    /// What is lower than this, in its own axes, has fallen off.
    pub(crate) bottom: f32,
}

impl Level {
    pub(crate) fn new(ground: Ground, rng: &mut Rng) -> Self {
        let pose = Pose::new(random_vector(rng) * 100.0, random_turn(rng));
        let (mut bodies, mut fields) = (Bodies::default(), Fields::default());
        for (shape, own) in &ground.parts {
            bodies.add(Body::new(shape.clone(), pose.pose(*own)));
        }
        let config = FieldConfig::default();
        fields.add(match ground.is_planetoid {
            true => Field::new(shapes::Surface::new(ground.parts[0].0.clone()), pose, config),
            false => Field::new(shapes::Directional::default(), pose, config),
        });
        let lowest = ground.triangles.iter().flatten().fold(0.0, |low, corner| corner.y.min(low));
        let bottom = lowest - if ground.is_planetoid { 200.0 } else { 10.0 };
        Self { ground, pose, bodies, fields, bottom }
    }

    /// A point in the open over a random face, with `room` metres round it.
    pub(crate) fn start(&self, room: f32, rng: &mut Rng) -> Vec3 {
        let Ground { triangles, judge, is_planetoid, .. } = &self.ground;
        loop {
            let [a, b, c] = triangles[rng.usize(..triangles.len())];
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let up = if *is_planetoid { normal } else { Vec3::Y };
            let point = a.lerp(b, rng.f32()).lerp(c, rng.f32()) + up * room * (1.1 + rng.f32());
            let is_solid = self.bodies.contains(self.pose.point(point), Layers::ALL);
            if normal.dot(up) > 0.1 && !is_solid && !judge.is_within(point, room) {
                return self.pose.point(point);
            }
        }
    }
}

pub(crate) fn random_vector(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0))
}

fn random_turn(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(2.0 * random_vector(rng))
}

/// `parts` inside a closed room, whose walls have no thickness.
fn in_a_room(name: &str, mut parts: Vec<(Shape, Pose)>) -> Ground {
    let room = TriMesh::cuboid(Vec3::splat(ROOM));
    parts.push((Shape::mesh(room), Pose::at(Vec3::Y * 0.5 * ROOM)));
    Ground::new(name, parts)
}

/// Ground as wide as the room, with these heights at the corners of its cells.
fn heights(cells: [u32; 2], mut height: impl FnMut(u32) -> f32) -> (Shape, Pose) {
    let [across, along] = cells;
    let corners = (0..=along).flat_map(|z| (0..=across).map(move |x| (x, z)));
    let place = |at: u32, cells: u32| ROOM * (at as f32 / cells as f32 - 0.5);
    let positions: Vec<Vec3> =
        corners.map(|(x, z)| Vec3::new(place(x, across), height(x), place(z, along))).collect();
    let firsts = (0..along).flat_map(|z| (0..across).map(move |x| z * (across + 1) + x));
    let quad = |a: u32| [[a, a + across + 1, a + 1], [a + 1, a + across + 1, a + across + 2]];
    let triangles: Vec<_> = firsts.flat_map(quad).collect();
    (Shape::mesh(TriMesh::new(&positions, &triangles).unwrap()), Pose::IDENTITY)
}

fn rubble(rng: &mut Rng) -> Ground {
    let largest = rng.choice([1.0, 4.0, 12.0]).unwrap();
    let block = |_| {
        let size = random_vector(rng).abs() * largest + 0.05;
        let at = random_vector(rng) * Vec3::new(0.45 * ROOM, 0.2 * largest, 0.45 * ROOM);
        (Shape::cuboid(size), Pose::new(at, random_turn(rng)))
    };
    in_a_room("rubble", (0..(1200.0 / largest) as u32).map(block).collect())
}

fn spikes(rng: &mut Rng) -> Ground {
    let (cells, rough) = (rng.choice([12, 30, 80]).unwrap(), rng.f32() * 0.8);
    let cell = ROOM / cells as f32;
    let height = |_| 1.0 + cell * rng.f32() * if rng.u8(..12) == 0 { 5.0 } else { rough };
    in_a_room("spikes", vec![heights([cells; 2], height)])
}

fn grooves(rng: &mut Rng) -> Ground {
    let cells = rng.choice([16, 40, 160]).unwrap();
    let depth = |_| ROOM / cells as f32 * 4.0 * rng.f32().powi(2);
    let profile: Vec<f32> = (0..=cells).map(depth).collect();
    in_a_room("grooves", vec![heights([cells, 2], |x| 1.0 + profile[x as usize])])
}

/// Thin sheets that stand or lean at shallow angles to each other and to the floor.
fn funnels(rng: &mut Rng) -> Ground {
    let corners = [[-15.0, -1.0], [15.0, -1.0], [15.0, 8.0], [-15.0, 8.0]];
    let corners = corners.map(|[along, up]| Vec3::new(0.0, up, along));
    let sheet = Shape::mesh(TriMesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap());
    let place = |_| {
        let lean = rng.choice([0.0, 0.0, 0.3, 1.5]).unwrap() * (2.0 * rng.f32() - 1.0);
        let turn = Quat::from_rotation_y(0.3 * rng.f32()) * Quat::from_rotation_z(lean);
        (sheet.clone(), Pose::new(random_vector(rng) * Vec3::new(35.0, 0.0, 25.0), turn))
    };
    in_a_room("funnels", (0..30).map(place).collect())
}
