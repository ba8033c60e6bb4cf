//! The work that every controller is given: the same triangles, starts and stick.

use std::f32::consts::TAU;

use anyup::frame::{Frame, Pose};
use anyup::geometry::{Aabb, Ray};
use anyup::glam::{Affine3A, Vec2, Vec3};
use anyup::gravity::FieldForm;
use anyup::surface::{Bodies, Body, Layers, Shape, Surface, TriMesh};
use anyup_scene::model::Model;
use fastrand::Rng;

pub(super) const WALKERS: usize = 1000;
pub(super) const HZ: usize = 60;
pub(super) const DT: f32 = 1.0 / HZ as f32;

/// Which way things fall.
#[derive(Clone, Copy)]
pub(super) enum Down {
    ToTheOrigin,
    AlongY,
}

#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) feet: Vec3,
    pub(super) frame: Frame,
}

pub(super) struct Course {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    pub(super) down: Down,
    pub(super) starts: Vec<Start>,
}

impl Down {
    pub(super) fn up_at(self, point: Vec3) -> Vec3 {
        match self {
            Self::ToTheOrigin => point.normalize(),
            Self::AlongY => Vec3::Y,
        }
    }

    pub(super) fn form(self) -> FieldForm {
        match self {
            Self::ToTheOrigin => FieldForm::Point,
            Self::AlongY => FieldForm::Directional { zone: Aabb::around(Vec3::ZERO, 0.0) },
        }
    }
}

impl Course {
    /// A planet of radius 20 m and 20,480 triangles, with bumps of 1 m.
    pub(super) fn planet() -> Self {
        Self::ball("the planet", 5)
    }

    /// The same shape in 327,680 triangles.
    pub(super) fn fine_planet() -> Self {
        Self::ball("the planet in 327,680 triangles", 7)
    }

    fn ball(name: &'static str, subdivisions: u32) -> Self {
        let corners = bumpy_ball(subdivisions);
        let triangles: Vec<_> =
            (0..corners.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
        let mesh = TriMesh::new(&corners, &triangles).expect("a ball has finite triangles");
        let mut course = Self::of(name, mesh, Down::ToTheOrigin);
        course.scatter(|rng| {
            let up = random_direction(rng);
            Ray::new(up * 30.0, -up, 30.0)
        });
        course
    }

    /// A real indoor level, if the corpus is there.
    pub(super) fn zdm2() -> Option<Self> {
        let model = Model::load(&crate::corpus("levels/zdm2.glb")?).expect("the corpus loads");
        let mesh = model.tri_mesh(Affine3A::IDENTITY).expect("the corpus has finite triangles");
        let bounds = mesh.bounds();
        let mut course = Self::of("`zdm2.glb`", mesh, Down::AlongY);
        course.scatter(|rng| {
            let origin =
                bounds.min + bounds.size() * Vec3::new(rng.f32(), 0.6 * rng.f32(), rng.f32());
            Ray::new(origin, Vec3::NEG_Y, bounds.size().y)
        });
        Some(course)
    }

    fn of(name: &'static str, mesh: TriMesh, down: Down) -> Self {
        Self { name, shape: Shape::mesh(mesh), down, starts: Vec::new() }
    }

    /// Its vertices and triangles for a peer, which gets them welded and cleaned too.
    #[cfg(any(feature = "peers", feature = "bevy"))]
    pub(super) fn welded(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let mut numbers = std::collections::HashMap::new();
        let mut positions = Vec::new();
        let mut number = |corner: Vec3| {
            *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                positions.push(corner);
                positions.len() as u32 - 1
            })
        };
        let triangles = self.mesh().triangles().map(|corners| corners.map(&mut number)).collect();
        (positions, triangles)
    }

    /// With only its first `count` starts.
    pub(super) fn with_walkers(mut self, count: usize) -> Self {
        self.starts.truncate(count);
        self
    }

    pub(super) fn mesh(&self) -> &TriMesh {
        self.shape.as_mesh().expect("a course is a mesh")
    }

    pub(super) fn bodies(&self) -> Bodies {
        let mut bodies = Bodies::default();
        bodies.add(Body::new(self.shape.clone(), Pose::IDENTITY));
        bodies
    }

    /// Starts each walker just over the floor that a random ray meets, where it has room to stand.
    fn scatter(&mut self, mut ray: impl FnMut(&mut Rng) -> Ray) {
        let (bodies, mut rng) = (self.bodies(), Rng::with_seed(1));
        while self.starts.len() < WALKERS {
            let Some(floor) = bodies.cast_ray(ray(&mut rng), Layers::ALL) else { continue };
            let up = self.down.up_at(floor.point);
            let has_room = [0.7, 1.2, 1.7]
                .iter()
                .all(|&at| bodies.nearest(floor.point + up * at, 0.45, Layers::ALL).is_none());
            if has_room && !floor.from_behind && floor.face_normal.dot(up) > 0.8 {
                let frame = Frame::new(up, random_direction(&mut rng));
                self.starts.push(Start { feet: floor.point + up * 0.2, frame });
            }
        }
    }
}

/// Each walker's stick, to the right and forward. It swings to a new way every second.
pub(super) struct Sticks {
    rng: Rng,
    tick: usize,
    sticks: Vec<Vec2>,
}

impl Sticks {
    pub(super) fn new(count: usize) -> Self {
        Self { rng: Rng::with_seed(2), tick: 0, sticks: vec![Vec2::Y; count] }
    }

    /// The sticks for the next tick.
    pub(super) fn next(&mut self) -> &[Vec2] {
        for stick in self.sticks.iter_mut().skip(self.tick % HZ).step_by(HZ) {
            *stick = Vec2::from_angle(TAU * self.rng.f32());
        }
        self.tick += 1;
        &self.sticks
    }
}

/// The corners of a ball of radius 20 m, three to a triangle. Its ground rises and falls by up to
/// 1 m, in waves about 12 m long.
pub(crate) fn bumpy_ball(subdivisions: u32) -> Vec<Vec3> {
    let quarters = |[a, b, c]: [Vec3; 3]| {
        let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    };
    let mut triangles: Vec<_> = TriMesh::icosphere(1.0, 0).triangles().collect();
    for _ in 0..subdivisions {
        triangles = triangles.into_iter().flat_map(quarters).collect();
    }
    let bumped = |direction: Vec3| {
        let [x, y, z] = (direction * 10.0).to_array().map(f32::sin);
        direction * (20.0 + x * y * z)
    };
    triangles.into_iter().flatten().map(bumped).collect()
}

pub(super) fn random_direction(rng: &mut Rng) -> Vec3 {
    let height = 2.0 * rng.f32() - 1.0;
    (Vec2::from_angle(TAU * rng.f32()) * (1.0 - height * height).sqrt()).extend(height)
}
