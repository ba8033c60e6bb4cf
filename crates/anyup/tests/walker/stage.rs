//! A small world that can be turned as a whole. Tests speak in the stage's own axes.

use std::f32::consts::{FRAC_PI_2, PI};

use anyup::frame::{Motion, Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{Field, FieldConfig, FieldId, FieldShape, Fields, shapes};
use anyup::motor::Motor;
use anyup::surface::{Bodies, Body, BodyId, Shape, Terrain, TriMesh};
use anyup::walker::{Walker, WalkerConfig, WalkerEvents, WalkerInput};
use anyup::{Context, Scratch};

pub(crate) const GRAVITY: f32 = 9.81;

/// Asserts that two numbers or vectors are within `tolerance` of each other.
macro_rules! assert_near {
    ($found:expr, $expected:expr, $tolerance:expr) => {{
        let (found, expected) = ($found, $expected);
        let error = $crate::stage::Size::size(found - expected);
        assert!(error <= $tolerance, "{} is {found}, not {expected}", stringify!($found));
    }};
}
pub(crate) use assert_near;

pub(crate) trait Size {
    fn size(self) -> f32;
}

impl Size for f32 {
    fn size(self) -> f32 {
        self.abs()
    }
}

impl Size for Vec3 {
    fn size(self) -> f32 {
        self.length()
    }
}

pub(crate) fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

pub(crate) fn idle() -> WalkerInput {
    WalkerInput::default()
}

pub(crate) fn forward() -> WalkerInput {
    idle().with_forward(1.0)
}

pub(crate) fn jump() -> WalkerInput {
    idle().with_jump(true)
}

pub(crate) fn usual() -> WalkerConfig {
    WalkerConfig::default()
}

pub(crate) fn random_vector(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0))
}

pub(crate) fn random_pose(rng: &mut fastrand::Rng, reach: f32) -> Pose {
    Pose::new(random_vector(rng) * reach, Quat::from_scaled_axis(random_vector(rng) * PI))
}

/// Empty stages whose up is along ±Y, ±X, ±Z and a diagonal.
pub(crate) fn every_way() -> impl Iterator<Item = Stage> {
    let quarter_turns = [Vec3::ZERO, 2.0 * Vec3::Z, Vec3::Z, -Vec3::Z, Vec3::X, -Vec3::X];
    let diagonal = Quat::from_rotation_arc(Vec3::Y, Vec3::new(1.0, -1.0, 1.0).normalize());
    let turns = quarter_turns.map(|turns| Quat::from_scaled_axis(turns * FRAC_PI_2));
    turns.into_iter().chain([diagonal]).map(|turn| Stage::new(Pose::new(Vec3::ZERO, turn)))
}

/// [`every_way`] at 30, 60 and 240 Hz.
pub(crate) fn every_way_and_rate() -> impl Iterator<Item = Stage> {
    [30.0, 60.0, 240.0]
        .into_iter()
        .flat_map(|hz| every_way().map(move |stage| Stage { hz, ..stage }))
}

/// [`every_way`] at 30 and 144 Hz.
pub(crate) fn slow_and_fast() -> impl Iterator<Item = Stage> {
    [30.0, 144.0].into_iter().flat_map(|hz| every_way().map(move |stage| stage.at(hz)))
}

#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) pose: Pose,
    pub(crate) hz: f32,
    pub(crate) bodies: Bodies,
    pub(crate) fields: Fields,
    moving: Vec<Moving>,
    ticks: u32,
}

#[derive(Clone)]
struct Moving {
    body: BodyId,
    field: Option<FieldId>,
    start: Pose,
    movement: Movement,
}

impl Stage {
    pub(crate) fn new(pose: Pose) -> Self {
        let (bodies, fields) = Default::default();
        Self { pose, hz: 60.0, bodies, fields, moving: Vec::new(), ticks: 0 }
    }

    pub(crate) fn at(self, hz: f32) -> Self {
        Self { hz, ..self }
    }

    pub(crate) fn add(&mut self, shape: Shape, pose: Pose) -> BodyId {
        self.bodies.add(Body::new(shape, self.pose.pose(pose)))
    }

    pub(crate) fn field(
        &mut self,
        shape: impl FieldShape,
        pose: Pose,
        config: FieldConfig,
    ) -> FieldId {
        self.fields.add(Field::new(shape, self.pose.pose(pose), config))
    }

    /// Adds a box between two corners.
    pub(crate) fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> BodyId {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.add(Shape::cuboid(max - min), Pose::at(min.midpoint(max)))
    }

    pub(crate) fn mark(&mut self, id: BodyId, terrain: Terrain) {
        let body = self.bodies.get(id).unwrap().clone();
        self.bodies.insert(id, body.with_terrain(terrain));
    }

    /// Adds a box of `terrain` between two corners.
    pub(crate) fn marked_block(
        &mut self,
        min: [f32; 3],
        max: [f32; 3],
        terrain: Terrain,
    ) -> BodyId {
        let body = self.block(min, max);
        self.mark(body, terrain);
        body
    }

    /// Adds a sheet of two triangles.
    pub(crate) fn quad(&mut self, corners: [[f32; 3]; 4]) -> BodyId {
        let mesh = TriMesh::new(&corners.map(Vec3::from), &[[0, 1, 2], [0, 2, 3]]).unwrap();
        self.add(Shape::mesh(mesh), Pose::IDENTITY)
    }

    /// Adds a wide ramp that rises from the floor at `z` toward -Z, and returns where it ends.
    pub(crate) fn ramp(&mut self, z: f32, degrees: f32, height: f32) -> f32 {
        let end = z - height / degrees.to_radians().tan();
        self.quad([[-20.0, 0.0, z], [20.0, 0.0, z], [20.0, height, end], [-20.0, height, end]]);
        end
    }

    /// With gravity along -Y.
    pub(crate) fn with_gravity(mut self) -> Self {
        self.field(shapes::Directional::default(), Pose::IDENTITY, FieldConfig::default());
        self
    }

    /// With gravity along -Y, and a floor at y = 0.
    pub(crate) fn with_floor(mut self) -> Self {
        self.block([-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]);
        self.with_gravity()
    }

    /// With a ball at the origin that pulls toward its centre.
    pub(crate) fn with_planet(mut self, radius: f32) -> Self {
        self.planet(Vec3::ZERO, radius);
        self
    }

    pub(crate) fn planet(&mut self, center: Vec3, radius: f32) -> (BodyId, FieldId) {
        let body = self.add(Shape::sphere(radius), Pose::at(center));
        (body, self.field(shapes::Point, Pose::at(center), FieldConfig::default()))
    }

    pub(crate) fn set_moving(&mut self, body: BodyId, field: Option<FieldId>, movement: Movement) {
        let now = self.bodies.get(body).unwrap().motion.now;
        self.moving.push(Moving { body, field, start: self.pose.inverse().pose(now), movement });
    }

    /// Makes now the time from which bodies move.
    pub(crate) fn restart_clock(&mut self) {
        self.ticks = 0;
    }

    /// Moves the bodies on by a tick.
    pub(crate) fn advance(&mut self) {
        self.ticks += 1;
        let seconds = f64::from(self.ticks) / f64::from(self.hz);
        for moving in &self.moving {
            let before = self.bodies.get(moving.body).unwrap().motion.now;
            let now = self.pose.pose(moving.movement.pose_at(moving.start, seconds));
            self.bodies.set_motion(moving.body, Motion::new(before, now));
            if let Some(field) = moving.field {
                self.fields.set_pose(field, now);
            }
        }
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context::new(&self.bodies, &self.fields, self.hz.recip())
    }

    /// A walker at `feet` that faces -Z.
    pub(crate) fn walker(&self, feet: [f32; 3], config: &WalkerConfig) -> Walker {
        let (feet, facing) = (self.pose.point(feet.into()), self.pose.vector(Vec3::NEG_Z));
        Walker::new(feet, facing, config, &self.context())
    }

    /// Starts a walker at `feet` that faces -Z.
    pub(crate) fn play(self, feet: [f32; 3], mut config: WalkerConfig) -> Play {
        println!("up is {:.2} at {} Hz", self.pose.vector(Vec3::Y), self.hz);
        config.ring = config.ring.map(|normal| self.pose.vector(normal));
        Play {
            walker: self.walker(feet, &config),
            stage: self,
            config,
            scratch: Scratch::default(),
        }
    }
}

/// One walker on a stage.
pub(crate) struct Play {
    pub(crate) stage: Stage,
    pub(crate) walker: Walker,
    pub(crate) config: WalkerConfig,
    pub(crate) scratch: Scratch,
}

/// A walker after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub(crate) feet: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) up: Vec3,
    pub(crate) facing: Vec3,
    pub(crate) grounded: bool,
    pub(crate) events: WalkerEvents,
}

impl Play {
    pub(crate) fn now(&self) -> Moment {
        let (pose, walker) = (self.stage.pose, &self.walker);
        Moment {
            feet: pose.local_point(walker.position()),
            velocity: pose.local_vector(walker.velocity()),
            up: pose.local_vector(walker.frame().up()),
            facing: pose.local_vector(walker.frame().forward()),
            grounded: walker.is_grounded(),
            events: WalkerEvents::default(),
        }
    }

    pub(crate) fn tick(&mut self, input: WalkerInput) -> Moment {
        let pose = self.stage.pose;
        let input = input.with_toward(pose.vector(input.toward)).with_face(pose.vector(input.face));
        self.stage.advance();
        let events =
            self.walker.step(&self.config, input, &self.stage.context(), &mut self.scratch);
        Moment { events, ..self.now() }
    }

    pub(crate) fn drive(&mut self, work: impl FnOnce(&mut Motor)) {
        self.walker.drive(&self.config, &self.stage.context(), &mut self.scratch, work);
    }

    /// Holds `input` for a while.
    pub(crate) fn hold(&mut self, input: WalkerInput, seconds: f32) -> Vec<Moment> {
        (0..(seconds * self.stage.hz).round() as u32).map(|_| self.tick(input)).collect()
    }

    /// Holds `input` for a while, and returns the last moment.
    pub(crate) fn after(&mut self, input: WalkerInput, seconds: f32) -> Moment {
        *self.hold(input, seconds).last().unwrap()
    }

    /// Holds `input` up to the first moment that is `done`, which must come within 20 s.
    #[track_caller]
    pub(crate) fn until(&mut self, input: WalkerInput, done: impl Fn(&Moment) -> bool) -> Moment {
        let found = (0..20 * self.stage.hz as u32).map(|_| self.tick(input)).find(done);
        found.unwrap_or_else(|| panic!("it never happened; the walker ends as {:?}", self.now()))
    }
}

#[track_caller]
pub(crate) fn assert_grounded(moments: &[Moment]) {
    let airborne = moments.iter().find(|moment| !moment.grounded);
    assert!(airborne.is_none(), "it left the ground: {airborne:?}");
}

/// The greatest `measure` of any moment.
pub(crate) fn most(moments: &[Moment], measure: impl Fn(&Moment) -> f32) -> f32 {
    moments.iter().map(measure).fold(f32::MIN, f32::max)
}

/// The greatest `change` from one moment to the next.
pub(crate) fn most_change(moments: &[Moment], change: impl Fn(&Moment, &Moment) -> f32) -> f32 {
    moments.windows(2).map(|pair| change(&pair[0], &pair[1])).fold(f32::MIN, f32::max)
}

/// A ball of `20 * 4^subdivisions` triangles and 20 m radius, with hills and dales of 1 m.
pub(crate) fn bumpy_planet(subdivisions: u32) -> Shape {
    let raised =
        |at: Vec3| at * (20.0 + (9.0 * at.x).sin() * (9.0 * at.y).sin() * (9.0 * at.z).cos());
    let corners: Vec<Vec3> =
        TriMesh::icosphere(1.0, subdivisions).triangles().flatten().map(raised).collect();
    let triangles: Vec<[u32; 3]> =
        (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Shape::mesh(TriMesh::new(&corners, &triangles).unwrap())
}
