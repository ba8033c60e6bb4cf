//! Levels that are made of a renderer's own nodes.

use anyup::frame::{Channel, Interpolation, Key};
use anyup::glam::{Quat, Vec3, Vec4};
use anyup::world::Handle;
use anyup_scene::model::{Extras, HostNode, Model, Primitive};
use anyup_scene::{LevelNode, Scene, SceneError, SceneHandles};

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::levels::{describe, ready_scene};
use crate::wire::{Bytes, Input, List, Output, Put, Take, Word, Writer, snake_case};

export! {
    read_nodes(name, nodes);
    add_nodes(scene);
}

impl Take for HostNode {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let mut node = Self::default();
        node.name = input.take("name")?;
        node.parent = input.take("parent")?;
        node.transform = input.take("matrix")?;
        node.extras = input.take("properties")?;
        node.primitives = input.take("geometry")?;
        node.instances = input.take("instances")?;
        node.keyframes.position = keys(input, Vec3::from_array)?.unwrap_or_default();
        node.keyframes.rotation = keys(input, Quat::from_array)?.unwrap_or_default();
        Ok(node)
    }
}

impl Take for Extras {
    fn take(input: &mut Input, name: &str) -> Result<Self> {
        let extras: Self = serde_json::from_slice(&input.take::<Bytes>(name)?.0)
            .map_err(|error| Failure::invalid(name, error))?;
        let is_camel = |key: &str| key.starts_with(|first: char| first.is_ascii_lowercase());
        Ok(extras
            .into_iter()
            .map(|(key, it)| (if is_camel(&key) { snake_case(&key) } else { key }, it))
            .collect())
    }
}

impl Take for Primitive {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let mut primitive = Self::default();
        primitive.positions =
            input.take::<Bytes>("positions")?.rows("positions")?.map(Vec3::from_array).collect();
        primitive.triangles = input.take::<Bytes>("triangles")?.rows("triangles")?.collect();
        primitive.lines = input.take::<Bytes>("lines")?.rows("lines")?.collect();
        let colors: Bytes = input.take("colors")?;
        primitive.colors = colors
            .rows("colors")?
            .map(|[red, green, blue]| Vec4::new(red, green, blue, 1.0))
            .collect();
        Ok(primitive)
    }
}

/// The keys of a position or a rotation. A cubic key has a slope on each side of its value.
fn keys<T: Copy, const N: usize>(
    input: &mut Input,
    value: fn([f32; N]) -> T,
) -> Result<Option<Channel<T>>> {
    const KINDS: [(&str, Interpolation); 3] = [
        ("linear", Interpolation::Linear),
        ("step", Interpolation::Step),
        ("cubic", Interpolation::Cubic),
    ];
    let Some(word) = input.take::<Option<Word>>("interpolation")? else { return Ok(None) };
    let interpolation = word.among("interpolation", &KINDS)?;
    let (seconds, times, values): (f32, Bytes, Bytes) =
        (input.take("seconds")?, input.take("times")?, input.take("values")?);
    let values: Vec<T> = values.rows("values")?.map(value).collect();
    let flat = value([0.0; N]);
    let keyed = values.chunks_exact(if interpolation == Interpolation::Cubic { 3 } else { 1 });
    let key = |([seconds], values): ([f32; 1], &[T])| match *values {
        [arriving, value, leaving] => Key { seconds, value, slopes: [arriving, leaving] },
        _ => Key { seconds, value: values[0], slopes: [flat; 2] },
    };
    Ok(Some(Channel {
        interpolation,
        keys: times.rows("times")?.zip(keyed).map(key).collect(),
        seconds,
    }))
}

/// Gives the slot of their scene.
fn read_nodes(host: &mut Host, name: String, nodes: Vec<HostNode>) -> Result<usize> {
    let scene = Scene::from_model(Model::from_nodes(name, nodes).map_err(SceneError::from)?)?;
    Ok(host.scenes.add(scene.into()))
}

fn add_nodes(host: &mut Host, scene: usize) -> Result<impl Put> {
    let scene = ready_scene(host, scene)?;
    let cast = scene.add_to(host.world_mut())?;
    Ok(Writer(move |output: &mut Output| {
        describe(&scene, &cast, output);
        let nodes = scene.levels.iter().flat_map(|level| &level.nodes);
        List(nodes.map(|node| (node.drawn, List(things_of(node, &cast))))).put(output);
    }))
}

/// What a node is drawn with: its pickup, or one for each instance, or else its object or goal.
fn things_of(node: &LevelNode, cast: &SceneHandles) -> Vec<Handle> {
    match (&cast.pickups[node.pickups.clone()], node.object) {
        ([], Some(object)) => vec![cast.objects[object]],
        ([], None) => cast.goals[node.goals.clone()].into(),
        (pickups, _) => pickups.into(),
    }
}
