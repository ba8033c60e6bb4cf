//! A world as a game uses it.

mod carrying;
mod contacts;
mod editing;
mod indexes;
mod lawns;
mod moves;
mod presets;
mod props;
mod queries;
#[cfg(feature = "serde")]
mod random_edits;
mod resting;
mod routes;
#[cfg(feature = "serde")]
mod saves;
mod subsystems;
mod trajectories;
mod triggers;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::surface::Shape;
use anyup::walker::WalkerConfig;
use anyup::world::{Event, Handle, Object, Start, World};

/// A world that is turned by `frame`, and is built and read in its own axes.
struct Yard {
    world: World,
    frame: Pose,
    dt: f32,
}

impl Yard {
    /// With no ground, upright and askew, at 30 and at 144 Hz.
    fn each_empty() -> impl Iterator<Item = Self> {
        let askew = Quat::from_scaled_axis(Vec3::new(1.1, -2.0, 0.7));
        let frames = [Pose::IDENTITY, Pose::new(Vec3::new(30.0, -20.0, 10.0), askew)];
        frames.into_iter().flat_map(|frame| {
            [30.0, 144.0].map(|hz| {
                let mut world = World::with_dt(1.0 / hz);
                world.set_default_gravity(Some(frame.vector(Vec3::NEG_Y * 9.81))).unwrap();
                Self { world, frame, dt: 1.0 / hz }
            })
        })
    }

    /// The same, with a floor at height zero.
    fn each() -> impl Iterator<Item = Self> {
        Self::each_empty().map(|mut yard| {
            yard.add(slab(200.0), [0.0, -0.5, 0.0]);
            yard
        })
    }

    fn pose(&self, at: [f32; 3]) -> Pose {
        self.frame.pose(Pose::at(at.into()))
    }

    fn vector(&self, vector: [f32; 3]) -> Vec3 {
        self.frame.vector(vector.into())
    }

    fn start(&self, at: [f32; 3]) -> Start {
        self.pose(at).into()
    }

    fn add(&mut self, object: Object, at: [f32; 3]) -> Handle {
        self.world.add_object(object.with_pose(self.pose(at))).unwrap()
    }

    fn walker(&mut self, at: [f32; 3]) -> Handle {
        self.world.add_walker(self.start(at), WalkerConfig::default()).unwrap()
    }

    /// Runs for `seconds`, and gives all that happened.
    fn run(&mut self, seconds: f32) -> Vec<Event> {
        let step = |_| {
            self.world.step(self.dt);
            self.world.events().to_vec()
        };
        (0..(seconds / self.dt).round() as u32).flat_map(step).collect()
    }

    fn place(&self, thing: Handle) -> Vec3 {
        self.frame.local_point(self.world.pose(thing).unwrap().position)
    }

    fn velocity(&self, mover: Handle) -> Vec3 {
        self.frame.local_vector(self.world.actor(mover).unwrap().velocity())
    }
}

fn slab(width: f32) -> Object {
    Object::ground(Shape::cuboid(Vec3::new(width, 1.0, width)))
}

#[track_caller]
fn assert_near(found: Vec3, right: [f32; 3], within: f32) {
    assert!(found.distance(right.into()) <= within, "{found} is not within {within} of {right:?}");
}

fn random_vector(rng: &mut fastrand::Rng, reach: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}
