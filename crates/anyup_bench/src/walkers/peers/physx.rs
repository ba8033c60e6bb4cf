//! PhysX's capsule controller, given the local up.
//!
//! Each `move` looks at every other controller of its manager, so each has a manager of its own.
//! Its cache of nearby triangles keeps its default size, which is the fastest here. Only the moves
//! are timed: the scene is never simulated.

use std::ptr::{null, null_mut};

use anyup::glam::{DVec3, Vec3};
use anyup::walker::WalkerConfig;
use physx_sys::*;

use crate::walkers::character::{Character, capsule_length};
use crate::walkers::course::{Course, DT, Down, Sticks};
use crate::walkers::{Sighting, Troupe};

/// A shorter move than this ends the search for a free place, in metres.
const LEAST_MOVE: f32 = 1e-3;

thread_local! {
    /// PhysX can be started once in a process.
    // SAFETY: only one thread runs the peers, and neither object is ever released.
    static PHYSICS: *mut PxPhysics = unsafe { physx_create_physics(physx_create_foundation()) };
}

pub(super) struct PhysX {
    scene: *mut PxScene,
    controllers: Vec<Controller>,
    down: Down,
    sticks: Sticks,
}

struct Controller {
    manager: *mut PxControllerManager,
    capsule: *mut PxController,
    character: Character,
}

impl PhysX {
    pub(super) fn new(course: &Course) -> Self {
        let physics = PHYSICS.with(|physics| *physics);
        // SAFETY: each pointer is to a live object of PhysX, or to a value that outlasts the call.
        unsafe {
            let scale = PxTolerancesScale_new(1.0, 10.0);
            let mut description = PxSceneDesc_new(&scale);
            let mode = PxDefaultCpuDispatcherWaitForWorkMode::WaitForWork;
            description.cpuDispatcher =
                phys_PxDefaultCpuDispatcherCreate(0, null_mut(), mode, 0).cast();
            description.filterShader = get_default_simulation_filter_shader();
            let scene = PxPhysics_createScene_mut(physics, &description);
            let material = PxPhysics_createMaterial_mut(physics, 0.5, 0.5, 0.0);
            PxScene_addActor_mut(scene, ground(physics, course, material).cast(), null());
            let start = |&start| Controller::new(scene, material, Character::new(start));
            let controllers: Vec<_> = course.starts.iter().map(start).collect();
            Self { scene, down: course.down, sticks: Sticks::new(controllers.len()), controllers }
        }
    }
}

/// The course as a static mesh, cooked for the default and fastest midphase, BVH34.
unsafe fn ground(
    physics: *mut PxPhysics,
    course: &Course,
    material: *mut PxMaterial,
) -> *mut PxRigidStatic {
    let (positions, triangles) = course.welded();
    // SAFETY: the caller's pointers are live, and the lists outlast the cooking, which copies them.
    unsafe {
        let mut description = PxTriangleMeshDesc_new();
        description.points.data = positions.as_ptr().cast();
        description.points.count = positions.len() as u32;
        description.points.stride = size_of::<Vec3>() as u32;
        description.triangles.data = triangles.as_ptr().cast();
        description.triangles.count = triangles.len() as u32;
        description.triangles.stride = size_of::<[u32; 3]>() as u32;
        let cooking = PxCookingParams_new(&PxTolerancesScale_new(1.0, 10.0));
        let insertion = PxPhysics_getPhysicsInsertionCallback_mut(physics);
        let mesh = phys_PxCreateTriangleMesh(&cooking, &description, insertion, null_mut());
        assert!(!mesh.is_null(), "PhysX cooks the course");
        let geometry =
            PxTriangleMeshGeometry_new(mesh, &PxMeshScale_new(), PxMeshGeometryFlags::empty());
        let origin = PxTransform_new_2(PxIDENTITY::PxIdentity);
        phys_PxCreateStatic(physics, &origin, (&raw const geometry).cast(), material, &origin)
    }
}

impl Controller {
    unsafe fn new(scene: *mut PxScene, material: *mut PxMaterial, character: Character) -> Self {
        let config = WalkerConfig::default();
        let DVec3 { x, y, z } = character.center.as_dvec3();
        // SAFETY: the caller's pointers are live, and the description is deleted after its last use.
        unsafe {
            let manager = phys_PxCreateControllerManager(scene, false);
            let description = &mut *PxCapsuleControllerDesc_new_alloc();
            description.position = PxExtendedVec3 { x, y, z };
            description.upDirection = vector(character.frame.up());
            (description.radius, description.height) = (config.radius, capsule_length());
            description.slopeLimit = config.max_slope.to_radians().cos();
            description.stepOffset = config.step_height;
            description.contactOffset = 0.02;
            description.material = material;
            let capsule =
                PxControllerManager_createController_mut(manager, (&raw const *description).cast());
            PxCapsuleControllerDesc_delete(description);
            assert!(!capsule.is_null(), "PhysX takes the controller's settings");
            Self { manager, capsule, character }
        }
    }
}

impl Troupe for PhysX {
    fn tick(&mut self) {
        // PhysX has no snap. A push down of one stride keeps it on any slope up to 45°.
        let snap = WalkerConfig::default().speed * DT;
        // SAFETY: the filters point to nothing.
        let mut filters = unsafe { PxControllerFilters_new(null(), null_mut(), null_mut()) };
        filters.mFilterFlags = PxQueryFlags::Static;
        for (controller, &stick) in self.controllers.iter_mut().zip(self.sticks.next()) {
            let Controller { capsule, ref mut character, .. } = *controller;
            let velocity = character.velocity(self.down, stick);
            let up = character.frame.up();
            let travel = velocity * DT - up * if character.is_grounded { snap } else { 0.0 };
            // SAFETY: the capsule lives until its manager is released.
            unsafe {
                PxController_setUpDirection_mut(capsule, &vector(up));
                let met = PxController_move_mut(
                    capsule,
                    &vector(travel),
                    LEAST_MOVE,
                    DT,
                    &filters,
                    null(),
                );
                character.is_grounded = met.contains(PxControllerCollisionFlags::CollisionDown);
                let center = &*PxController_getPosition(capsule);
                character.center = DVec3::new(center.x, center.y, center.z).as_vec3();
            }
        }
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.controllers.iter().map(|controller| controller.character.sighting()).collect()
    }
}

impl Drop for PhysX {
    fn drop(&mut self) {
        // SAFETY: each is released once, and the managers before their scene.
        unsafe {
            self.controllers.iter().for_each(|it| PxControllerManager_release_mut(it.manager));
            PxScene_release_mut(self.scene);
        }
    }
}

fn vector(Vec3 { x, y, z }: Vec3) -> PxVec3 {
    PxVec3 { x, y, z }
}
