//! Creating, loading and stepping a world.

use std::ffi::c_char;

use anyup::world::{Stage, World};
use anyup_scene::{MemoryFiles, Scene, Simulation, builtin};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::axes::{AnyupAxes, AnyupVec3};
use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{Buffer, choice, destroy, hand_over, list, output, shared, text, unique};

/// Everything that a game simulates.
pub struct AnyupWorld {
    pub(crate) simulation: Simulation,
    pub(crate) axes: AnyupAxes,
    /// Its own threads, which end with it, so that the library can be unloaded.
    pool: ThreadPool,
    /// What looked like a mistake in the last level that was loaded, a line for each.
    warnings: String,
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

/// One file of a level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupFile {
    /// Its path, such as "levels/moon.glb". The files of a level name each other by these.
    pub path: *const c_char,
    pub bytes: *const u8,
    pub size: usize,
}

/// A world's time.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupClock {
    /// How many ticks have begun.
    pub ticks: u64,
    /// The time at the end of the latest one.
    pub seconds: f64,
    /// The length of a tick that its scene file asks for, or else 1/60.
    pub scene_dt: f32,
    /// How many ticks its scene file asks for.
    pub scene_ticks: u64,
}

/// The stages of a tick, in their order.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "C passes these as plain numbers, which are checked")]
pub enum AnyupStage {
    /// Ground, fields and triggers move.
    Objects = 0,
    /// Agents and drivers choose their input.
    Steer = 1,
    /// Walkers, racers and props step.
    Move = 2,
    /// Solid movers are parted.
    Part = 3,
    /// Laps are counted, and fallen ships are put back.
    Race = 4,
    /// Blades bend and are cut.
    Grass = 5,
    /// Triggers see who came and went.
    Triggers = 6,
    /// Cameras follow.
    Cameras = 7,
}

impl AnyupWorld {
    fn new(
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

    pub(crate) fn core_mut(&mut self) -> &mut World {
        self.simulation.world_mut()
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
        let axes = world.axes;
        body(world.core_mut(), axes)
    })
}

fn warnings_of(scene: &Scene) -> String {
    scene.warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

/// Reads the first of `files`, which may name the others.
unsafe fn loader<'a>(
    files: *const AnyupFile,
    count: usize,
) -> Result<impl FnOnce() -> Result<Scene> + Send + 'a> {
    let open = |file: &AnyupFile| unsafe {
        Ok((text(file.path, "path")?, list(file.bytes, file.size, "bytes")?))
    };
    let files =
        unsafe { list(files, count, "files") }?.iter().map(open).collect::<Result<Vec<_>>>()?;
    Ok(move || {
        let ((path, bytes), others) =
            files.split_first().ok_or_else(|| AnyupStatus::BadValue.because("`files` is empty"))?;
        let mut resolver = MemoryFiles::default();
        others.iter().for_each(|(path, bytes)| resolver.insert(path, *bytes));
        Ok(Scene::from_bytes(path, bytes, &resolver)?)
    })
}

fn tick_length(dt: f32) -> Result<f32> {
    match dt.is_normal() && dt > 0.0 {
        true => Ok(dt),
        false => {
            Err(AnyupStatus::BadValue.because(format!("`dt` must be a positive time, but is {dt}")))
        }
    }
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

/// Creates a world from a scene file, a glTF level, or the name of a built-in scene. Each of its
/// movers plays its script until the game controls that mover.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_world_open(
    options: AnyupWorldOptions,
    path: *const c_char,
    world: *mut *mut AnyupWorld,
) -> AnyupStatus {
    call(|| {
        let (path, world) = unsafe { (text(path, "path")?, output(world, "world")?) };
        AnyupWorld::new(options, || Ok(builtin::open(path)?)).map(|made| hand_over(made, world))
    })
}

/// Like anyup_world_open, with no disk. The first file is the level, and the rest are those that it names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_world_open_bytes(
    options: AnyupWorldOptions,
    files: *const AnyupFile,
    file_count: usize,
    world: *mut *mut AnyupWorld,
) -> AnyupStatus {
    call(|| {
        let (load, world) = unsafe { (loader(files, file_count)?, output(world, "world")?) };
        AnyupWorld::new(options, load).map(|made| hand_over(made, world))
    })
}

/// Adds all of another level to a world, apart from its scripts. The files are as for anyup_world_open_bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_add_level(
    world: *mut AnyupWorld,
    files: *const AnyupFile,
    file_count: usize,
) -> AnyupStatus {
    call(|| {
        let (world, load) = unsafe { (unique(world, "world")?, loader(files, file_count)?) };
        world.warnings = world.in_pool(|simulation| {
            let scene = load()?;
            scene.add_to(simulation.world_mut())?;
            Result::Ok(warnings_of(&scene))
        })?;
        Ok(())
    })
}

/// Gives what looked like a mistake in the last level that was loaded: a line for each, and then a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_warnings(
    world: *const AnyupWorld,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AnyupStatus {
    call(|| unsafe {
        let text = shared(world, "world")?.warnings.bytes().chain([0]);
        Buffer::new(buffer.cast::<u8>(), capacity, count)?.fill(text)
    })
}

/// Destroys a world. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_world_destroy(world: *mut AnyupWorld) {
    unsafe { destroy(world) }
}

/// Runs one tick of `dt` seconds, or the rest of one that anyup_step_to began. Keep `dt` the same
/// for a run to repeat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_step(world: *mut AnyupWorld, dt: f32) -> AnyupStatus {
    call(|| {
        let (world, dt) = (unsafe { unique(world, "world") }?, tick_length(dt)?);
        world.in_pool(|simulation| {
            simulation.play_scripts();
            simulation.world_mut().step(dt);
        });
        Ok(())
    })
}

/// Runs a tick up to an AnyupStage, and stops before that, for the game to read and edit the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_step_to(world: *mut AnyupWorld, stage: i32, dt: f32) -> AnyupStatus {
    use Stage::{Cameras, Grass, Move, Objects, Part, Race, Steer, Triggers};
    call(|| {
        let stage = choice(
            &[Objects, Steer, Move, Part, Race, Grass, Triggers, Cameras],
            stage,
            "AnyupStage",
        )?;
        let (world, dt) = (unsafe { unique(world, "world") }?, tick_length(dt)?);
        world.in_pool(|simulation| {
            simulation.play_scripts();
            simulation.world_mut().step_to(stage, dt);
        });
        Ok(())
    })
}

/// Gives a world's time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_clock(
    world: *const AnyupWorld,
    clock: *mut AnyupClock,
) -> AnyupStatus {
    call(|| {
        let (world, clock) = unsafe { (shared(world, "world")?, output(clock, "clock")?) };
        let (core, scene) = (world.core(), world.simulation.scene());
        let scene_ticks = scene.ticks_in(scene.seconds);
        clock.write(AnyupClock {
            ticks: core.ticks(),
            seconds: core.seconds(),
            scene_dt: scene.dt(),
            scene_ticks,
        });
        Ok(())
    })
}

/// Gives a hash of what the simulation has done. Peers that agree give the same one, as `anyup sim` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyup_hash(world: *const AnyupWorld, hash: *mut u64) -> AnyupStatus {
    unsafe { read(world, |world, _| output(hash, "hash").map(|to| _ = to.write(world.hash()))) }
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
