//! Creating a world, and lending it to calls.

use anyup::world::World;
use anyup_scene::{Scene, Simulation};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{destroy, hand_over, output, shared, unique};

/// Everything that a game simulates.
pub struct AnyupWorld {
    pub(crate) simulation: Simulation,
    pub(crate) axes: AnyupAxes,
    /// Its own threads, which end with it, so that the library can be unloaded.
    pool: ThreadPool,
    /// What looked like a mistake in the last level that was loaded, a line for each.
    pub(crate) warnings: String,
}

/// How a world is created. All zeros is glTF's axes, on every core.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupWorldOptions {
    /// An AnyupAxes.
    pub axes: i32,
    /// How many threads step it, or 0 for one on each core. The result is the same with any.
    pub threads: u32,
}

impl AnyupWorld {
    pub(crate) fn new(
        options: AnyupWorldOptions,
        load: impl FnOnce() -> Result<Scene> + Send,
    ) -> Result<Self> {
        /// More threads than this are a slip, and would take long to start.
        const MOST_THREADS: u32 = 1024;
        let axes = AnyupAxes::of(options.axes)?;
        if options.threads > MOST_THREADS {
            let cause =
                format!("`threads` must be at most {MOST_THREADS}, but is {}", options.threads);
            return Err(AnyupStatus::BadValue.because(cause));
        }
        let pool = ThreadPoolBuilder::new().num_threads(options.threads as usize).build();
        let pool = pool.map_err(|error| AnyupStatus::BadValue.because(error))?;
        let simulation = pool.install(|| Result::Ok(Simulation::new(load()?)?))?;
        Ok(Self { warnings: warnings_of(simulation.scene()), simulation, axes, pool })
    }

    pub(crate) fn core(&self) -> &World {
        self.simulation.world()
    }

    /// Does work that may be shared out, on its own threads.
    pub(crate) fn in_pool<T: Send>(&mut self, work: impl FnOnce(&mut Simulation) -> T + Send) -> T {
        self.pool.install(|| work(&mut self.simulation))
    }

    pub(crate) fn pool(&self) -> &ThreadPool {
        &self.pool
    }
}

/// The body of a call that reads a world.
pub(crate) unsafe fn read(
    world: *const AnyupWorld,
    body: impl FnOnce(&World, AnyupAxes) -> Result,
) -> AnyupStatus {
    call(|| unsafe { shared(world, "world") }.and_then(|world| body(world.core(), world.axes)))
}

/// The body of a call that changes a world.
pub(crate) unsafe fn edit(
    world: *mut AnyupWorld,
    body: impl FnOnce(&mut World, AnyupAxes) -> Result,
) -> AnyupStatus {
    call(|| {
        let world = unsafe { unique(world, "world") }?;
        body(world.simulation.world_mut(), world.axes)
    })
}

pub(crate) fn warnings_of(scene: &Scene) -> String {
    scene.warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

/// Creates an empty world. Until it has a field, things fall down at 9.81 m/s².
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_world_create(
    options: AnyupWorldOptions,
    world: *mut *mut AnyupWorld,
) -> AnyupStatus {
    call(|| {
        let world = unsafe { output(world, "world") }?;
        AnyupWorld::new(options, || Ok(Scene::default())).map(|made| hand_over(made, world))
    })
}

/// Destroys a world. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_world_destroy(world: *mut AnyupWorld) {
    unsafe { destroy(world) }
}

/// Sets the acceleration wherever no field reaches. With null, nothing falls there, unless the world
/// has no field at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_set_default_gravity(
    world: *mut AnyupWorld,
    acceleration: *const AnyupVec3,
) -> AnyupStatus {
    unsafe {
        edit(world, |world, axes| {
            let acceleration = acceleration.as_ref().map(|it| axes.vector_in(*it, "acceleration"));
            Ok(world.set_default_gravity(acceleration.transpose()?)?)
        })
    }
}
