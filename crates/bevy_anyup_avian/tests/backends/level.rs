//! A level that is described once and built on any backend.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyup::prelude::*;

use crate::{avian::Avian, built_in::BuiltIn, rapier::Rapier};

pub(crate) const HZ: usize = 64;
pub(crate) const BACKENDS: [&dyn Backend; 3] = [&BuiltIn, &Avian, &Rapier];
pub(crate) const ENGINES: [&dyn Backend; 2] = [&Avian, &Rapier];

/// Sizes are full ones.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Sphere(f32),
    Cuboid(Vec3),
    Capsule { radius: f32, length: f32 },
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
    Compound(Vec<(Vec3, Form)>),
    Engine(EngineForm),
}

/// The forms that only an engine has.
#[derive(Clone, Debug)]
pub(crate) enum EngineForm {
    Cylinder {
        radius: f32,
        height: f32,
    },
    Cone {
        radius: f32,
        height: f32,
    },
    RoundCuboid {
        size: Vec3,
        border: f32,
    },
    Hull(Vec<Vec3>),
    Plane(Vec3),
    /// A square of this width, with the same row of heights all along Z.
    Heights {
        along_x: Vec<f32>,
        width: f32,
    },
    Voxels {
        size: f32,
        cells: Vec<IVec3>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Fixed,
    /// Moved by its `Transform`.
    Placed,
    /// Part of its parent's body, if there is one.
    Part,
    OnLayers(u32),
    Sensor,
    Kinematic {
        velocity: Vec3,
        spin: Vec3,
    },
    Dynamic {
        mass: f32,
    },
}

pub(crate) trait Backend: std::fmt::Debug {
    fn install(&self, app: &mut App);
    fn build(&self, entity: &mut EntityWorldMut, form: &Form, kind: Kind);
    fn remove_collider(&self, entity: &mut EntityWorldMut);
    fn throw(&self, _entity: &mut EntityWorldMut, _velocity: Vec3) {}
    fn is_asleep(&self, _entity: EntityRef) -> bool {
        false
    }
    fn set_paused(&self, _world: &mut World, _paused: bool) {}
}

#[derive(Deref, DerefMut)]
pub(crate) struct Level {
    #[deref]
    app: App,
    backend: &'static dyn Backend,
}

impl Level {
    pub(crate) fn on(backend: &'static dyn Backend) -> Self {
        Self::with(backend, |_| {})
    }

    pub(crate) fn with(backend: &'static dyn Backend, set_up: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, AnyupPlugin::default())).insert_resource(
            TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep()),
        );
        set_up(&mut app);
        backend.install(&mut app);
        // Handing each system to a thread costs more than these small games do.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.finish();
        app.cleanup();
        app.update();
        Self { app, backend }
    }

    pub(crate) fn add(&mut self, form: Form, kind: Kind, rest: impl Bundle) -> Entity {
        let mut entity = self.app.world_mut().spawn(rest);
        self.backend.build(&mut entity, &form, kind);
        entity.id()
    }

    /// A slab whose top is at zero.
    pub(crate) fn floor(&mut self) -> Entity {
        self.add(Form::Cuboid(Vec3::new(200.0, 2.0, 200.0)), Kind::Fixed, at(Vec3::NEG_Y))
    }

    pub(crate) fn walker(&mut self, feet: Vec3, forward: f32) -> Entity {
        let mut controls = WalkerControls::default();
        controls.forward = forward;
        self.world_mut().spawn((Walker::default(), controls, at(feet))).id()
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.update());
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec3 {
        self.world().get::<Placement>(entity).unwrap().pose().position
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, entity: Entity, expected: Vec3, within: f32) {
        let (found, backend) = (self.position(entity), self.backend);
        assert!(found.distance(expected) <= within, "{backend:?}: at {found}, not {expected}");
    }
}

pub(crate) fn at(position: Vec3) -> Transform {
    Transform::from_translation(position)
}
