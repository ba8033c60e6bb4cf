//! Loading scene files and glTF levels.

use std::ffi::c_char;

use anyup_scene::{MemoryFiles, Scene, builtin};

use crate::call::{AnyupStatus, Result, call};
use crate::pointers::{Buffer, hand_over, list, output, shared, text, unique};
use crate::world::{AnyupWorld, AnyupWorldOptions, warnings_of};

/// One file of a level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct AnyupFile {
    /// Its path, such as "levels/moon.glb". The files of a level name each other by these.
    pub path: *const c_char,
    pub bytes: *const u8,
    pub size: usize,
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
