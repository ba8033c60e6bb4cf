//! A walker that stands still skips its steps, and nothing shows it.

use anyup::Context;
use anyup::frame::{Motion, Movement, Pose};
use anyup::geometry::Aabb;
use anyup::glam::{Quat, Vec3};
use anyup::gravity::{FieldConfig, shapes};
use anyup::surface::{Bodies, Body, BodyId, Layers, Piece, Shape, Surface, Terrain, Water};

use crate::stage::*;

/// The same bodies with no stamp, so that no step is skipped.
struct Unstamped<'a>(&'a Bodies);

impl Surface for Unstamped<'_> {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.pieces(bounds, layers, visit);
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.0.motion(body)
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.0.terrain(body)
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        self.0.water(point, up, layers)
    }

    fn moving(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(BodyId)) {
        self.0.moving(bounds, layers, visit);
    }
}

const FLOOR: BodyId = BodyId(0);

#[test]
fn any_change_wakes_it_as_if_it_had_never_rested() {
    let changes: [fn(&mut Play); 12] = [
        |play| _ = play.stage.bodies.remove(FLOOR),
        |play| _ = play.stage.block([0.3, 0.0, -1.0], [2.0, 2.0, 1.0]),
        |play| play.stage.mark(FLOOR, Terrain::default().with_spring(5.0)),
        |play| play.stage.set_moving(FLOOR, None, Movement::default().with_spin(Vec3::Y)),
        |play| {
            let pose = play.stage.bodies.get(FLOOR).unwrap().motion.now;
            play.stage.bodies.insert(FLOOR, Body::new(Shape::sphere(0.4), pose));
        },
        |play| {
            let (turned, first) =
                (Quat::from_rotation_x(2.0), FieldConfig::default().with_priority(1));
            play.stage.field(shapes::Directional::default(), Pose::new(Vec3::ZERO, turned), first);
        },
        |play| {
            let corners =
                [[-9.0, 30.0, -9.0], [9.0, 30.0, -9.0], [9.0, 30.0, 8.0], [-9.0, 30.0, 8.0]];
            let sea = play.stage.quad(corners);
            play.stage.mark(sea, Terrain::default().with_water(true));
        },
        |play| play.config.radius = 0.6,
        |play| play.config.layers = Layers::NONE,
        |play| play.walker.add_drift(Vec3::ONE),
        |play| play.walker.add_velocity(Vec3::ONE),
        |play| play.walker.shift(play.stage.pose.vector(Vec3::Y)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for stage in every_way() {
            let mut play =
                stage.with_floor().play([0.1, 0.5, 0.2], usual().with_swim_speed(Some(3.0)));
            play.hold(idle(), 1.0);
            assert!(play.walker.motor().is_at_rest(&play.config.motor(), &play.stage.context()));
            let resting = play.walker;
            change(&mut play);
            let mut awake = play.walker;
            for _ in 0..30 {
                play.tick(idle());
                let bodies = Unstamped(&play.stage.bodies);
                let context = Context::new(&bodies, &play.stage.fields, play.stage.hz.recip());
                // A drive ends a rest, whatever the change forgot to do.
                awake.drive(&play.config, &context, &mut play.scratch, |_| ());
                awake.step(&play.config, idle(), &context, &mut play.scratch);
                assert_eq!(play.walker, awake, "change {index}");
            }
            assert_ne!(play.walker, resting, "change {index}");
        }
    }
}
