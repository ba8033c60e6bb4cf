//! Jolt's `CharacterVirtual`, given the local up. Only its updates are timed: no body is simulated.

use std::ptr::{null, null_mut};

use anyup::glam::{Quat, Vec3};
use anyup::walker::WalkerConfig;
use oxijolt_sys::*;

use crate::walkers::character::{Character, GRAVITY, capsule_length};
use crate::walkers::course::{Course, DT, Down, Sticks};
use crate::walkers::{Sighting, Troupe};

const LAYER: JPH_ObjectLayer = 0;

pub(super) struct Jolt {
    system: *mut JPH_PhysicsSystem,
    allocator: *mut JPH_TempAllocator,
    characters: Vec<(*mut JPH_CharacterVirtual, Character)>,
    down: Down,
    sticks: Sticks,
}

impl Jolt {
    pub(super) fn new(course: &Course) -> Self {
        let config = WalkerConfig::default();
        // SAFETY: each pointer is to a live object of Jolt, or to a value that outlasts the call.
        // The settings are plain numbers and pointers, for which zero is valid.
        unsafe {
            let system = system_with(course);
            let capsule = JPH_CapsuleShape_Create(0.5 * capsule_length(), config.radius);
            let start = |&start| {
                let character = Character::new(start);
                let mut settings = std::mem::zeroed();
                JPH_CharacterVirtualSettings_Init(&mut settings);
                settings.base.shape = capsule.cast();
                settings.base.maxSlopeAngle = config.max_slope.to_radians();
                // Only the lower end bears it.
                settings.base.supportingVolume =
                    JPH_Plane { normal: vector(Vec3::Y), distance: 0.5 * capsule_length() };

                settings.backFaceMode = JPH_BackFaceMode_IgnoreBackFaces;
                // A fifth of the default is faster, and it still slides along walls.
                settings.predictiveContactDistance = 0.02;

                let (center, rotation) =
                    (vector(character.center), quaternion(character.frame.rotation()));
                (JPH_CharacterVirtual_Create(&settings, &center, &rotation, 0, system), character)
            };
            let characters: Vec<_> = course.starts.iter().map(start).collect();
            JPH_Shape_Destroy(capsule.cast());
            let (allocator, sticks) =
                (JPH_TempAllocator_Create(1 << 20), Sticks::new(characters.len()));
            Self { system, allocator, characters, down: course.down, sticks }
        }
    }
}

/// The size of Jolt's saved form of the course, which is its compressed tree and triangles.
pub(in crate::walkers) fn bytes_of_mesh(course: &Course) -> usize {
    // SAFETY: the shape and its state are destroyed after their last use.
    unsafe {
        let shape = mesh(course);
        let state = JPH_Shape_SaveBinaryState(shape, null_mut(), 0);
        let size = JPH_ShapeBinaryState_GetSize(state);
        JPH_ShapeBinaryState_Destroy(state);
        JPH_Shape_Destroy(shape);
        size
    }
}

/// The course as a shape that the caller must destroy.
fn mesh(course: &Course) -> *mut JPH_Shape {
    let (positions, triangles) = course.welded();
    let positions: Vec<_> = positions.into_iter().map(vector).collect();
    let triangle = |&[i1, i2, i3]: &[u32; 3]| JPH_IndexedTriangle {
        i1,
        i2,
        i3,
        materialIndex: 0,
        userData: 0,
    };
    let triangles: Vec<_> = triangles.iter().map(triangle).collect();
    // SAFETY: the lists are as long as is said, and are copied.
    unsafe {
        assert!(JPH_Init(), "Jolt starts");
        let settings = JPH_MeshShapeSettings_Create2(
            positions.as_ptr(),
            positions.len() as u32,
            triangles.as_ptr(),
            triangles.len() as u32,
        );
        JPH_MeshShapeSettings_SetBuildQuality(
            settings,
            JPH_Mesh_Shape_BuildQuality_FavorRuntimePerformance,
        );
        // Smaller leaves than the default 8 are searched faster, and take more memory.
        JPH_MeshShapeSettings_SetMaxTrianglesPerLeaf(settings, 4);
        let shape = JPH_MeshShapeSettings_CreateShape(settings);
        JPH_ShapeSettings_Destroy(settings.cast());
        assert!(!shape.is_null(), "Jolt takes the course");
        shape.cast()
    }
}

/// A system with one layer, and the course as its one body.
fn system_with(course: &Course) -> *mut JPH_PhysicsSystem {
    let shape = mesh(course);
    // SAFETY: the system takes over the three filters, and the body keeps the shape.
    unsafe {
        let layers = JPH_BroadPhaseLayerInterfaceTable_Create(1, 1);
        JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(layers, LAYER, 0);
        let pairs = JPH_ObjectLayerPairFilterTable_Create(1);
        let system = JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
            broadPhaseLayerInterface: layers,
            objectLayerPairFilter: pairs,
            objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(
                layers, 1, pairs, 1,
            ),
            ..std::mem::zeroed()
        });
        let (origin, unturned) = (vector(Vec3::ZERO), quaternion(Quat::IDENTITY));
        let body = JPH_BodyCreationSettings_Create3(
            shape,
            &origin,
            &unturned,
            JPH_MotionType_Static,
            LAYER,
        );
        JPH_BodyInterface_CreateAndAddBody(
            JPH_PhysicsSystem_GetBodyInterface(system),
            body,
            JPH_Activation_DontActivate,
        );
        JPH_BodyCreationSettings_Destroy(body);
        JPH_Shape_Destroy(shape);
        JPH_PhysicsSystem_OptimizeBroadPhase(system);
        system
    }
}

impl Troupe for Jolt {
    fn tick(&mut self) {
        let config = WalkerConfig::default();
        let forward_contact = 75f32.to_radians().cos();
        for (&mut (handle, ref mut character), &stick) in
            self.characters.iter_mut().zip(self.sticks.next())
        {
            let velocity = character.velocity(self.down, stick);
            let up = character.frame.up();
            // Apart from the two heights, these are Jolt's defaults.
            let settings = JPH_ExtendedUpdateSettings {
                stickToFloorStepDown: vector(-up * config.snap_distance),
                walkStairsStepUp: vector(up * config.step_height),
                walkStairsMinStepForward: 0.02,
                walkStairsStepForwardTest: 0.15,
                walkStairsCosAngleForwardContact: forward_contact,
                walkStairsStepDownExtra: vector(Vec3::ZERO),
            };
            let (gravity, mut center) = (vector(up * -GRAVITY), vector(Vec3::ZERO));
            // SAFETY: the character lives until this troupe is dropped, and a null filter passes all.
            unsafe {
                JPH_CharacterBase_SetUp(handle.cast(), &vector(up));
                JPH_CharacterVirtual_SetRotation(handle, &quaternion(character.frame.rotation()));
                JPH_CharacterVirtual_SetLinearVelocity(handle, &vector(velocity));
                JPH_CharacterVirtual_ExtendedUpdate2(
                    handle,
                    DT,
                    &gravity,
                    &settings,
                    null(),
                    null(),
                    null(),
                    null(),
                    self.allocator,
                );
                JPH_CharacterVirtual_GetPosition(handle, &mut center);
                character.is_grounded =
                    JPH_CharacterBase_GetGroundState(handle.cast()) == JPH_GroundState_OnGround;
            }
            character.center = Vec3::new(center.x, center.y, center.z);
        }
    }

    fn sightings(&mut self) -> Vec<Sighting> {
        self.characters.iter().map(|(_, character)| character.sighting()).collect()
    }
}

impl Drop for Jolt {
    fn drop(&mut self) {
        // SAFETY: each is destroyed once, and the characters before their system.
        unsafe {
            self.characters.iter().for_each(|(handle, _)| JPH_CharacterBase_Destroy(handle.cast()));
            JPH_PhysicsSystem_Destroy(self.system);
            JPH_TempAllocator_Destroy(self.allocator);
        }
    }
}

fn vector(Vec3 { x, y, z }: Vec3) -> JPH_Vec3 {
    JPH_Vec3 { x, y, z }
}

fn quaternion(rotation: Quat) -> JPH_Quat {
    let [x, y, z, w] = rotation.to_array();
    JPH_Quat { x, y, z, w }
}
