//! `AnyUpMotor`: a walker's motor, for a move that a script makes.

use anyup::glam::Vec3;
use anyup::motor::{Hold, Motor, Stride};
use anyup::surface::Hit;
use anyup::walker::Mode;
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::convert::{finite, finite_number, vector3};
use crate::problem::Result;
use crate::space::with_thing;

/// Move the walker once in each `_physics_process`, with one or more of its methods. Every move is
/// swept, so none can put it through a face. Vectors are global.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub(super) struct AnyUpMotor {
    walker: InstanceId,
}

#[godot_api]
impl AnyUpMotor {
    /// Has the walker walk again.
    #[func]
    fn end_move(&self) {
        self.set_mode(Mode::Walk);
    }

    /// The centre of its capsule's lower end. Gravity is felt there, and the body pivots on it.
    #[func]
    fn get_center(&self) -> Vector3 {
        self.read(|motor| motor.state().center())
    }

    /// The acceleration that acts on it, in m/s².
    #[func]
    fn get_gravity(&self) -> Vector3 {
        self.read(|motor| motor.gravity())
    }

    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.read(|motor| motor.state().velocity())
    }

    /// Sets its velocity now. It stays on the ground unless that leads away from it. In a
    /// `ballistic` flight it flies as a stone does, where a jump would bend round a planet.
    #[func]
    fn set_velocity(&self, velocity: Vector3, #[opt(default = false)] ballistic: bool) {
        self.drive(|motor| {
            motor.state_mut().set_velocity(finite("velocity", velocity)?);
            motor.state_mut().set_ballistic(ballistic);
            Ok(())
        });
    }

    /// Runs or falls at its velocity for one tick. It climbs steps, slides along walls and lands.
    #[func]
    fn travel(&self, #[opt(default = 1.0)] gravity_scale: f64) {
        self.drive(|motor| {
            let scale = finite_number("gravity_scale", gravity_scale as f32)?;
            motor.travel(Stride::default().with_gravity_scale(scale));
            Ok(())
        });
    }

    /// Moves at its velocity for some `seconds` with no weight. It stays upright, and never lands.
    #[func]
    fn float(&self, seconds: f32) {
        self.drive(|motor| finite_number("seconds", seconds).map(|it| motor.float(it)));
    }

    /// Leaves the ground and moves by `travel`, sliding along what it meets. It gives how far it
    /// went.
    #[func]
    fn slide(&self, travel: Vector3) -> Vector3 {
        self.drive(|motor| Ok(vector3(motor.slide(finite("travel", travel)?))))
    }

    /// Lands on ground that is within `reach` below its feet, and says whether there was any.
    #[func]
    fn snap(&self, reach: f32) -> bool {
        self.drive(|motor| Ok(motor.snap(finite_number("reach", reach)?)))
    }

    /// Stands along `up`, or with zero against gravity.
    #[func]
    fn stand(&self, up: Vector3) {
        self.drive(|motor| finite("up", up).map(|it| motor.stand_along(it)));
    }

    /// Goes down, or stands up if there is room.
    #[func]
    fn crouch(&self, down: bool) {
        self.drive(|motor| {
            motor.crouch(down);
            Ok(())
        });
    }

    /// What would first stop its capsule on the way along `travel`: `collider`, `position`,
    /// `normal` and `distance`. It is empty if nothing would. With `hold`, what was met carries it
    /// from now on.
    #[func]
    fn sweep(&self, travel: Vector3, #[opt(default = false)] hold: bool) -> VarDictionary {
        self.with_walker(|bridge, walker| {
            let travel = finite("travel", travel)?;
            let hit =
                bridge.world.inspect_motor(walker, |motor| motor.sweep(Vec3::ZERO, travel))?;
            if let Some(hit) = hit.filter(|_| hold) {
                let hold = Hold::new(hit.piece.body, hit.point, hit.normal);
                bridge.world.with_motor(walker, |motor| motor.take_hold(hold))?;
            }
            Ok(hit.map(|hit| describe(hit, bridge)).unwrap_or_default())
        })
    }
}

impl AnyUpMotor {
    pub(super) fn take_over(walker: Gd<Node3D>) -> Gd<Self> {
        let motor = Self { walker: walker.instance_id() };
        motor.set_mode(Mode::Own(0));
        Gd::from_object(motor)
    }

    fn set_mode(&self, mode: Mode) {
        self.with_walker(|bridge, walker| {
            Ok(bridge.world.with_walker(walker, |walker, _, _, _| walker.set_mode(mode))?)
        });
    }

    fn read(&self, vector: fn(&mut Motor) -> Vec3) -> Vector3 {
        self.with_walker(|bridge, walker| Ok(vector3(bridge.world.inspect_motor(walker, vector)?)))
    }

    fn drive<T: Default>(&self, work: impl FnOnce(&mut Motor) -> Result<T>) -> T {
        self.with_walker(|bridge, walker| bridge.world.with_motor(walker, work)?)
    }

    fn with_walker<T: Default>(
        &self,
        work: impl FnOnce(&mut Bridge, anyup::world::Handle) -> Result<T>,
    ) -> T {
        let Ok(walker) = Gd::<Node3D>::try_from_instance_id(self.walker) else {
            godot::global::push_error(vslice!["AnyUpMotor: its walker was freed"]);
            return T::default();
        };
        with_thing(walker, work)
    }
}

fn describe(hit: Hit, bridge: &Bridge) -> VarDictionary {
    vdict! {
        "collider" => &bridge.node_of_body(hit.piece.body).to_variant(),
        "position" => vector3(hit.point),
        "normal" => vector3(hit.normal),
        "distance" => hit.distance,
    }
}
