//! The level under test, and questions about it.

use std::sync::OnceLock;

use anyup::frame::{Motion, Pose};
use anyup::geometry::{Aabb, Ray};
use anyup::glam::Vec3;
use anyup::gravity::{FieldId, Gravity};
use anyup::nav::Navigator;
use anyup::surface::{BodyId, Hit, Layers, PieceId, Surface};

use super::shells::{Shell, Shells};
use crate::{Scene, Scenery, Trajectory};

/// Movers are alike at any tick rate, so a check keeps to these, in Hz, whatever the scene says.
const RATES: [f64; 2] = [30.0, 120.0];

pub(super) struct TestLevel {
    /// The scene, with no grass.
    pub(super) scene: Scene,
    /// At rest at its start.
    pub(super) world: Scenery,
    pub(super) navigator: Navigator,
    /// Holds every body, all through the first minutes.
    pub(super) bounds: Aabb,
    /// For each object, worked out when first asked for.
    shells: Vec<OnceLock<Shells>>,
}

impl TestLevel {
    /// For how long moving bodies are watched, in seconds.
    pub(super) const WATCH: f64 = 120.0;

    pub(super) fn new(scene: &Scene) -> Self {
        let mut scene = scene.clone();
        scene.hz = scene.hz.clamp(RATES[0], RATES[1]);
        scene.objects.iter_mut().for_each(|object| object.grass = None);
        let world = Scenery::new(&scene);

        let (mut bodies, mut bounds) = (world.bodies().clone(), world.bodies().bounds());
        for (id, body) in world.bodies().iter() {
            let trajectory = &scene.objects[id.0 as usize].trajectory;
            // Reverse the first tick's motion, so that each body is at its start pose and still
            // counts as moving.
            let Motion { before, now } = trajectory.motion(0, scene.hz);
            bodies.set_motion(id, Motion::new(now, before));
            for second in (1..=Self::WATCH as u32).take_while(|_| !trajectory.is_still()) {
                bounds =
                    bounds.union(body.shape.bounds().placed(trajectory.pose_at(second.into())));
            }
        }
        let navigator = Navigator::new(&bodies, world.fields().clone());
        let shells = scene.objects.iter().map(|_| OnceLock::new()).collect();
        Self { navigator, bounds, world, scene, shells }
    }

    pub(super) fn shells(&self, body: BodyId) -> &Shells {
        let of_body = || self.world.bodies().get(body).map(Shells::of).unwrap_or_default();
        self.shells[body.0 as usize].get_or_init(of_body)
    }

    /// The connected part that `piece` belongs to, if it is a triangle.
    pub(super) fn shell(&self, piece: PieceId) -> Option<&Shell> {
        self.shells(piece.body).of_triangle(piece.index)
    }

    /// The middle of the level.
    pub(super) fn center(&self) -> Vec3 {
        if self.bounds.is_empty() { Vec3::ZERO } else { self.bounds.center() }
    }

    pub(super) fn cast(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        layers: Layers,
    ) -> Option<Hit> {
        self.world.bodies().cast_ray(Ray::new(origin, direction, length), layers)
    }

    /// The field that holds the point `height` metres along `up` from `feet`.
    pub(super) fn field_over(&self, feet: Vec3, up: Vec3, height: f32) -> Option<FieldId> {
        self.world.fields().pull(feet + up * height, None).field
    }

    pub(super) fn trajectory(&self, body: BodyId) -> &Trajectory {
        &self.scene.objects[body.0 as usize].trajectory
    }

    /// What takes a point of `body` from where it starts to where it is after `ticks`.
    pub(super) fn motion_since_start(&self, body: Option<BodyId>, ticks: u64) -> Pose {
        let moving =
            body.map(|body| self.trajectory(body)).filter(|trajectory| !trajectory.is_still());
        moving.map_or(Pose::IDENTITY, |trajectory| {
            trajectory.pose_at(ticks as f64 / self.scene.hz).pose(trajectory.start().inverse())
        })
    }

    /// The name of what is nearest to `point`.
    pub(super) fn name_at(&self, point: Vec3) -> &str {
        let nearest = self.world.bodies().nearest(point, f32::MAX, Layers::ALL);
        nearest.map_or(&self.scene.title, |hit| self.name_of(hit.piece.body, hit.point))
    }

    /// The name of the part of `body` at `point`.
    pub(super) fn name_of(&self, body: BodyId, point: Vec3) -> &str {
        self.scene.objects[body.0 as usize]
            .name_at(self.trajectory(body).start().local_point(point))
    }
}
