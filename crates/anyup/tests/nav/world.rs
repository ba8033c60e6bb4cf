//! A small game to steer walkers in.

use anyup::crowd::Crowd;
use anyup::frame::{Motion, Movement, Pose};
use anyup::glam::{Quat, Vec3};
use anyup::gravity::shapes::{Directional, Point};
use anyup::gravity::{Field, FieldConfig, FieldId, FieldShape, Fields};
use anyup::nav::{Agent, Navigator, Path, Status, Task};
use anyup::surface::{Bodies, Body, BodyId, Shape, Terrain};
use anyup::walker::{Walker, WalkerConfig};
use anyup::{Context, Scratch};

/// A level under construction. Everything given to it is turned and moved by `pose`.
#[derive(Clone)]
pub(crate) struct Level {
    pub(crate) pose: Pose,
    pub(crate) bodies: Bodies,
    pub(crate) fields: Fields,
    moving: Vec<(BodyId, Option<FieldId>, Pose, Movement)>,
}

pub(crate) fn usual() -> WalkerConfig {
    WalkerConfig::default()
}

/// No turn at all, then upside down, then `count` poses by chance.
pub(crate) fn poses(count: u64) -> impl Iterator<Item = Pose> {
    let random = (0..count).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut number = || rng.f32() * 2.0 - 1.0;
        let rotation = Quat::from_xyzw(number(), number(), number(), number()).normalize();
        Pose::new(Vec3::new(number(), number(), number()) * 50.0, rotation)
    });
    [Pose::IDENTITY, Pose::new(Vec3::ZERO, Quat::from_xyzw(1.0, 0.0, 0.0, 0.0))]
        .into_iter()
        .chain(random)
}

impl Level {
    pub(crate) fn empty(pose: Pose) -> Self {
        Self { pose, bodies: Bodies::default(), fields: Fields::default(), moving: Vec::new() }
    }

    /// Plain gravity, and no ground yet.
    pub(crate) fn flat(pose: Pose) -> Self {
        Self::empty(pose).field(Directional::default(), Vec3::ZERO, FieldConfig::default())
    }

    /// A square floor whose top is at y = 0.
    pub(crate) fn floor(pose: Pose, side: f32) -> Self {
        Self::flat(pose).block([-side / 2.0, -1.0, -side / 2.0], [side / 2.0, 0.0, side / 2.0])
    }

    pub(crate) fn planet(self, center: Vec3, radius: f32) -> Self {
        self.shape(Shape::sphere(radius), Pose::at(center)).field(
            Point,
            center,
            FieldConfig::default(),
        )
    }

    pub(crate) fn block(self, min: [f32; 3], max: [f32; 3]) -> Self {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.shape(Shape::cuboid(max - min), Pose::at((min + max) / 2.0))
    }

    pub(crate) fn shape(mut self, shape: Shape, pose: Pose) -> Self {
        self.bodies.add(Body::new(shape, self.pose.pose(pose)));
        self
    }

    pub(crate) fn field(mut self, shape: impl FieldShape, at: Vec3, config: FieldConfig) -> Self {
        self.fields.add(Field::new(shape, self.pose.pose(Pose::at(at)), config));
        self
    }

    /// Gives the body added last this `terrain`.
    pub(crate) fn terrain(mut self, terrain: Terrain) -> Self {
        let (id, body) = self.bodies.iter().last().unwrap();
        self.bodies.insert(id, body.clone().with_terrain(terrain));
        self
    }

    /// Sets the body added last moving, and with `and_field` the field added last too.
    pub(crate) fn moving(mut self, movement: Movement, and_field: bool) -> Self {
        let (id, body) = self.bodies.iter().last().unwrap();
        let field = self.fields.iter().last().filter(|_| and_field).map(|(id, _)| id);
        let movement = movement
            .with_spin(self.pose.vector(movement.spin))
            .with_shuttle(self.pose.vector(movement.shuttle))
            .with_orbit(self.pose.vector(movement.orbit))
            .with_orbit_center(self.pose.point(movement.orbit_center));
        self.moving.push((id, field, body.motion.now, movement));
        self
    }

    /// Starts with a navigator that is updated on every tick, and keeps to its budget.
    pub(crate) fn live(self, hz: f32) -> World {
        World {
            level: self,
            navigator: Navigator::default(),
            is_live: true,
            hz,
            tick: 0,
            movers: Vec::new(),
        }
    }

    /// Starts with a navigator that is made once, and answers at once.
    pub(crate) fn start(self, hz: f32) -> World {
        let mut level = self;
        level.move_bodies(0, hz);
        let navigator = Navigator::new(&level.bodies, level.fields.clone());
        level.move_bodies(-1, hz);
        World { level, navigator, is_live: false, hz, tick: 0, movers: Vec::new() }
    }

    fn move_bodies(&mut self, tick: i32, hz: f32) {
        for &(id, field, start, movement) in &self.moving {
            let at = |tick: i32| movement.pose_at(start, f64::from(tick.max(0)) / f64::from(hz));
            self.bodies.set_motion(id, Motion::new(at(tick), at(tick + 1)));
            field.into_iter().for_each(|field| self.fields.set_pose(field, at(tick + 1)));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mover {
    pub(crate) walker: Walker,
    pub(crate) config: WalkerConfig,
    pub(crate) agent: Agent,
    /// How often it has run into a wall, and left the ground.
    pub(crate) bumps: u32,
    pub(crate) flights: u32,
}

#[derive(Clone)]
pub(crate) struct World {
    pub(crate) level: Level,
    pub(crate) navigator: Navigator,
    is_live: bool,
    pub(crate) hz: f32,
    pub(crate) tick: i32,
    pub(crate) movers: Vec<Mover>,
}

impl World {
    fn context(&self) -> Context<'_> {
        Context::new(&self.level.bodies, &self.level.fields, 1.0 / self.hz)
    }

    /// A point of the level, in the world.
    pub(crate) fn at(&self, point: impl Into<Vec3>) -> Vec3 {
        self.level.pose.point(point.into())
    }

    /// Where a mover is in the level.
    pub(crate) fn position(&self, mover: usize) -> Vec3 {
        self.level.pose.local_point(self.movers[mover].walker.position())
    }

    pub(crate) fn add(&mut self, feet: impl Into<Vec3>, config: WalkerConfig) -> usize {
        let facing = self.level.pose.vector(Vec3::NEG_Z);
        let walker = Walker::new(self.at(feet), facing, &config, &self.context());
        let agent = Agent::new(self.movers.len() as u64);
        self.movers.push(Mover { walker, config, agent, bumps: 0, flights: 0 });
        self.movers.len() - 1
    }

    pub(crate) fn path(
        &self,
        config: &WalkerConfig,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
    ) -> Path {
        self.navigator.path(config, self.at(from), self.at(to), &self.context())
    }

    /// One tick, in which each mover does the task that it is given, if any.
    pub(crate) fn step<'a>(&mut self, task: impl Fn(usize, &[Mover]) -> Option<Task<'a>>) {
        self.level.move_bodies(self.tick, self.hz);
        self.tick += 1;
        if self.is_live {
            self.navigator.update(&self.level.bodies, &self.level.fields, 1.0 / self.hz);
        }
        let mut movers = self.movers.clone();
        let (context, mut scratch) = (self.context(), Scratch::default());
        for (index, Mover { walker, config, agent, bumps, flights }) in
            movers.iter_mut().enumerate()
        {
            let task = task(index, &self.movers);
            let input =
                task.map(|task| agent.steer(task, walker, config, &self.navigator, &context));
            let events = walker.step(config, input.unwrap_or_default(), &context, &mut scratch);
            *bumps += u32::from(events.hit_wall.is_some());
            *flights += u32::from(events.left_ground);
        }
        let mut solid: Vec<_> = movers.iter_mut().filter(|mover| mover.config.solid).collect();
        let mut solids: Vec<_> =
            solid.iter().filter_map(|mover| mover.walker.solid(&mover.config)).collect();
        Crowd::default().part(&mut solids, &context, &mut scratch);
        for (mover, solid) in solid.iter_mut().zip(&solids) {
            mover.walker.parted(&mover.config, solid, &context, &mut scratch);
        }
        self.movers = movers;
    }

    /// One tick in which everyone chases mover 0, who stands still.
    pub(crate) fn chase(&mut self) {
        self.step(|index, movers| (index > 0).then(|| Task::chase(movers[0].walker.position())));
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.tick as f32 / self.hz
    }

    /// Adds a walker at `from`, and returns it once it has arrived at `to`. It must not fall.
    #[track_caller]
    pub(crate) fn send(
        &mut self,
        config: WalkerConfig,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        limit: f32,
    ) -> Mover {
        let (sent, goal) = (self.add(from, config), self.at(to));
        while self.movers[sent].agent.status() != Status::Arrived {
            let (at, agent, seconds) =
                (self.position(sent), self.movers[sent].agent, self.seconds());
            assert!(
                seconds < limit && agent.status() != Status::Falling,
                "at {at} after {seconds} s in {:?}: {agent:?}",
                self.level.pose
            );
            self.step(|index, _| (index == sent).then_some(Task::go_to(goal)));
        }
        let miss = self.movers[sent].walker.position().distance(goal);
        assert!(miss < 1.25 * config.radius, "it says that it has arrived, {miss} m away");
        self.movers[sent]
    }

    /// How many seconds a walker at `from` takes to catch one that stands at `to`.
    #[track_caller]
    pub(crate) fn catch(
        &mut self,
        config: WalkerConfig,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        limit: f32,
    ) -> f32 {
        let (target, chaser) = (self.add(to, config.with_ring(None)), self.add(from, config));
        while self.position(chaser).distance(self.position(target)) >= 2.0 {
            let (at, agent) = (self.position(chaser), self.movers[chaser].agent);
            assert!(self.seconds() < limit, "still at {at} in {:?}: {agent:?}", self.level.pose);
            self.chase();
        }
        self.seconds()
    }
}
