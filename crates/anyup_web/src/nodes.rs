//! Levels that are made of a renderer's own nodes.

use anyup::frame::{Channel, Interpolation, Key, Keyframes};
use anyup::glam::{Affine3A, Mat3, Quat, Vec3, Vec4};
use anyup::world::Handle;
use anyup_scene::model::{Extras, HostNode, Model, Primitive};
use anyup_scene::{Cast, LevelNode, Scene, SceneError};

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::levels::describe;
use crate::wire::{Bytes, Input, List, Output, Put, Take, Word, Writer, snake_case};

export! {
    add_nodes(name, nodes);
}

struct Node {
    own: HostNode,
    /// Each copy of its mesh, in its own space.
    instances: Option<Vec<Affine3A>>,
    /// In its parent's space.
    keyframes: Keyframes,
}

impl Take for Node {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let own = HostNode {
            name: input.take("name")?,
            parent: input.take("parent")?,
            transform: input.take("matrix")?,
            extras: input.take("properties")?,
            primitives: input.take("geometry")?,
        };
        let instances = input.take("instances")?;
        let position = keys(input, Vec3::from_array)?.unwrap_or_default();
        let rotation = keys(input, Quat::from_array)?.unwrap_or_default();
        Ok(Self {
            own,
            instances,
            keyframes: Keyframes { position, rotation, ..Keyframes::default() },
        })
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

fn add_nodes(host: &mut Host, name: String, mut nodes: Vec<Node>) -> Result<impl Put> {
    let own = nodes.iter_mut().map(|node| std::mem::take(&mut node.own)).collect();
    let mut model = Model::from_nodes(name, own).map_err(SceneError::from)?;
    for (index, node) in nodes.into_iter().enumerate() {
        node.complete(&mut model, index)?;
    }
    let scene = Scene::from_model(model)?;
    let cast = scene.add_to(host.world_mut())?;
    Ok(Writer(move |output: &mut Output| {
        describe(&scene, &cast, output);
        let nodes = scene.levels.iter().flat_map(|level| &level.nodes);
        List(nodes.map(|node| (node.drawn, List(things_of(node, &cast))))).put(output);
    }))
}

impl Node {
    /// Gives the model's node at `index` its instances and its keys.
    fn complete(self, model: &mut Model, index: usize) -> Result {
        let parent = model.nodes[index].parent.map(|parent| model.nodes[parent].transform.matrix3);
        let node = &mut model.nodes[index];
        let unsound = |part| {
            Failure::new("level", format!("object {:?}: one of its {part} is not sound", node.name))
        };
        if let Some(instances) = self.instances.filter(|_| node.mesh.is_some()) {
            if !instances.iter().all(Affine3A::is_finite) {
                return Err(unsound("instances"));
            }
            node.placements = instances.into_iter().map(|it| node.transform * it).collect();
            node.instanced = true;
        }
        if !self.keyframes.is_still() {
            let keyframes = self.keyframes.transformed(parent.map_or(Mat3::IDENTITY, Mat3::from));
            keyframes.validate().map_err(|_| unsound("keys"))?;
            node.keyframes = Some(keyframes.into());
        }
        Ok(())
    }
}

/// What a node is drawn with: its pickup, or one for each instance, or else its object or goal.
fn things_of(node: &LevelNode, cast: &Cast) -> Vec<Handle> {
    match (&cast.pickups[node.pickups.clone()], node.object) {
        ([], Some(object)) => vec![cast.objects[object]],
        ([], None) => cast.goals[node.goals.clone()].into(),
        (pickups, _) => pickups.into(),
    }
}
