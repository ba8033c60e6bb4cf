//! Scene files and glTF levels.

use std::sync::Arc;

use anyup::glam::Vec3;
use anyup::world::Handle;
use anyup_scene::{Look, Marker, MemoryFiles, Scene, SceneHandles, Simulation, check};

use crate::call::export;
use crate::drawings::{Drawing, Drawings};
use crate::failure::Result;
use crate::host::Host;
use crate::subsystems;
use crate::wire::{Bytes, List, Output, Put, Writer};

export! {
    add_file(path, bytes);
    drop_files();
    read_level(path, bytes, absent);
    add_level(scene, plays);
    drop_scene(scene);
    find_start();
}

fn add_file(host: &mut Host, path: String, bytes: Bytes) -> Result {
    host.files.insert(path, bytes.0);
    Ok(())
}

fn drop_files(host: &mut Host) -> Result {
    host.files = MemoryFiles::default();
    Ok(())
}

/// Reads a level, and gives the slot of its scene. If it names files that have not been added and
/// are not known to be `absent`, this only lists those.
fn read_level(
    host: &mut Host,
    path: String,
    bytes: Bytes,
    absent: Vec<String>,
) -> Result<impl Put> {
    let scene = Scene::from_bytes(path, &bytes.0, &host.files);
    let missing = host.files.take_missing().into_iter().map(|it| it.to_string_lossy().into_owned());
    let wanted: Vec<_> = missing.filter(|path| !absent.contains(path)).collect();
    let scene = wanted.is_empty().then_some(scene).transpose()?;
    Ok((List(wanted), scene.map(|scene| host.scenes.add(scene.into()))))
}

fn drop_scene(host: &mut Host, scene: usize) -> Result {
    host.scenes.remove(scene);
    Ok(())
}

/// The scene in a slot, once all that it needs is linked.
pub(crate) fn ready_scene(host: &mut Host, slot: usize) -> Result<Arc<Scene>> {
    let scene = host.scenes.get(slot)?.clone();
    subsystems::require(host, &subsystems::of_scene(&scene))?;
    Ok(scene)
}

/// Adds a scene to the world or, if it `plays`, makes a new world of it, with its scripts.
fn add_level(host: &mut Host, scene: usize, plays: bool) -> Result<impl Put + use<>> {
    let scene = ready_scene(host, scene)?;
    let cast = match plays {
        true => {
            let mut simulation = Simulation::new(scene.clone())?;
            simulation.world_mut().set_withheld(host.world().withheld().into());
            let cast = simulation.handles().clone();
            host.game = Box::new(simulation);
            host.drawings = Drawings::default();
            cast
        }
        false => scene.add_to(host.world_mut())?,
    };
    keep_drawings(host, &scene, &cast);
    Ok(Writer(move |output: &mut Output| describe(&scene, &cast, output)))
}

fn keep_drawings(host: &mut Host, scene: &Scene, cast: &SceneHandles) {
    host.levels += 1;
    let of_model = |nodes| Drawing::Model { nodes, level: host.levels };
    let mut drawings = Vec::new();
    for (object, &handle) in scene.objects.iter().zip(&cast.objects) {
        let drawing = object.model.clone().map(of_model);
        let drawing = drawing.or(object.track.clone().map(Drawing::Track));
        drawings.extend(drawing.map(|drawing| (handle, drawing)));
    }
    let markers =
        scene.goals.iter().zip(&cast.goals).chain(scene.pickups.iter().zip(&cast.pickups));
    for (marker, &handle) in markers {
        drawings.extend(marker.model.clone().map(|nodes| (handle, of_model(nodes))));
    }
    host.drawings.add(host.game.world(), drawings);
}

/// Writes what became of a scene, as the package's `Level`.
pub(crate) fn describe(scene: &Scene, cast: &SceneHandles, output: &mut Output) {
    (&*scene.title, scene.hz, scene.ticks_in(scene.seconds), cast.race).put(output);
    List(scene.warnings.iter().map(ToString::to_string)).put(output);
    let objects = scene.objects.iter().zip(&cast.objects);
    List(
        objects.map(|(it, &handle)| (named(handle, &it.name, &it.look), it.drawn, &*it.look.grass)),
    )
    .put(output);
    let movers = scene.movers.iter().zip(&cast.movers);
    List(movers.map(|(it, part)| {
        (named(part.mover, &it.name, &it.look), it.racer().is_some(), part.camera, it.player)
    }))
    .put(output);
    for (markers, handles) in [(&scene.goals, &cast.goals), (&scene.pickups, &cast.pickups)] {
        let marked =
            |(it, &handle): (&Marker, &Handle)| (named(handle, &it.name, &it.look), it.radius);
        List(markers.iter().zip(handles).map(marked)).put(output);
    }
}

fn named(handle: Handle, name: &str, look: &Look) -> (Handle, String, String, Option<u32>) {
    let color = look.color.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    (handle, name.into(), look.name.clone(), color)
}

fn find_start(host: &mut Host) -> Result<Option<Vec3>> {
    Ok(host.game.scene().and_then(check::pick_start))
}
