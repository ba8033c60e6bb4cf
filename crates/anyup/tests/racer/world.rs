//! A small world to drive one ship in, which can be turned any way up.

use anyup::frame::{Frame, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::racer::{Racer, RacerConfig, RacerEvents, RacerInput};
use anyup::surface::{Bodies, Body, BodyId, Shape, Terrain};
use anyup::{Context, Scratch};

pub(crate) const GRAVITY: f32 = 9.81;

pub(crate) fn full_throttle() -> RacerInput {
    RacerInput::default().with_throttle(1.0)
}

pub(crate) fn ship(top_speed: f32) -> RacerConfig {
    RacerConfig::default().with_top_speed(top_speed)
}

/// Upright, upside down, and askew.
pub(crate) fn turns() -> [Quat; 3] {
    let askew = Quat::from_axis_angle(Vec3::new(1.0, 2.0, -3.0).normalize(), 2.1);
    [Quat::IDENTITY, Quat::from_rotation_z(std::f32::consts::PI), askew]
}

pub(crate) fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

/// Everything is given and read back in the world's own axes, whichever way that is turned.
pub(crate) struct World {
    pub(crate) bodies: Bodies,
    pub(crate) gravity: Vec3,
    pub(crate) dt: f32,
    pub(crate) turn: Quat,
}

/// A ship after a tick, in the world's own axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub(crate) at: Vec3,
    pub(crate) up: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) grounded: bool,
    pub(crate) events: RacerEvents,
    pub(crate) racer: Racer,
}

impl World {
    pub(crate) fn new(hz: f32, turn: Quat) -> Self {
        let gravity = turn * Vec3::NEG_Y * GRAVITY;
        Self { bodies: Bodies::default(), gravity, dt: hz.recip(), turn }
    }

    pub(crate) fn upright() -> Self {
        Self::new(60.0, Quat::IDENTITY)
    }

    pub(crate) fn with(mut self, shape: Shape, at: Vec3) -> Self {
        self.add(shape, Pose::at(at), Terrain::default());
        self
    }

    /// With a floor at height 0 that reaches 4 km each way.
    pub(crate) fn with_floor(self) -> Self {
        self.with(Shape::cuboid(Vec3::new(8000.0, 1.0, 8000.0)), Vec3::NEG_Y * 0.5)
    }

    pub(crate) fn add(&mut self, shape: Shape, pose: Pose, terrain: Terrain) -> BodyId {
        let pose = Pose::new(Vec3::ZERO, self.turn).pose(pose);
        self.bodies.add(Body::new(shape, pose).with_terrain(terrain))
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context::new(&self.bodies, &self.gravity, self.dt)
    }

    pub(crate) fn spawn(&self, config: &RacerConfig, at: Vec3, up: Vec3, velocity: Vec3) -> Racer {
        let facing = velocity.normalize_or(Vec3::NEG_Z);
        let frame = Frame::new(self.turn * up, self.turn * facing);
        Racer::new(self.turn * at, frame, config, &self.context()).with_speed(velocity.length())
    }

    /// A ship over the origin that heads along -Z.
    pub(crate) fn start(&self, config: &RacerConfig, speed: f32) -> Racer {
        self.spawn(config, Vec3::Y * config.hover_height, Vec3::Y, Vec3::NEG_Z * speed)
    }

    pub(crate) fn run(
        &self,
        mut racer: Racer,
        config: &RacerConfig,
        input: RacerInput,
        seconds: f32,
    ) -> Vec<Moment> {
        let (mut scratch, back) = (Scratch::default(), self.turn.inverse());
        let tick = |_| {
            let events = racer.step(config, input, &self.context(), &mut scratch);
            Moment {
                at: back * racer.position(),
                up: back * racer.frame().up(),
                forward: back * racer.frame().forward(),
                velocity: back * racer.velocity(),
                grounded: racer.is_grounded(),
                events,
                racer,
            }
        };
        (0..(seconds / self.dt).round() as usize).map(tick).collect()
    }

    /// The last moment of a [`run`](Self::run).
    pub(crate) fn after(
        &self,
        racer: Racer,
        config: &RacerConfig,
        input: RacerInput,
        seconds: f32,
    ) -> Moment {
        *self.run(racer, config, input, seconds).last().unwrap()
    }
}
