//! What each node of the default scene shows, and how it moves.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyup::geometry::Aabb;
use anyup::glam::{Affine3A, DMat4, Vec4};

use super::accessor::Accessor;
use super::animation::Animations;
use super::error::{Fault, Problem, malformed};
use super::gravity::ZoneReader;
use super::hierarchy::{self, Space, Visit, blame};
use super::limit::Limit;
use super::mesh::Mesh;
use super::node::Node;
use super::schema::{self, Document, Unsigned};
use super::skin::{Rig, Skins};
use super::storage::Storage;

/// The default scene.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) warnings: Vec<String>,
}

/// All that decides where a mesh's vertices are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MeshKey {
    mesh: usize,
    skin: Option<usize>,
    /// The node, if it is skinned and yet places some of the mesh itself.
    node: Option<usize>,
    /// The bits of a node's own morph weights.
    weights: Option<Vec<u32>>,
}

struct TreeReader<'a> {
    storage: &'a Storage<'a>,
    visits: &'a [Visit<'a>],
    animations: Animations,
    skins: Skins<'a>,
    zones: ZoneReader<'a>,
    /// Each mesh's index in the tree, and its bounds.
    decoded: BTreeMap<MeshKey, (usize, Aabb)>,
    is_repacked: bool,
    tree: Tree,
}

pub(super) fn read(storage: &Storage) -> Result<Tree, Fault> {
    let document = storage.document;
    let animations = Animations::read(storage);
    let visits = hierarchy::walk(document, &animations)?;
    check_size(document, &visits)?;
    let mut spaces = vec![None; document.nodes.len()];
    visits.iter().for_each(|visit| spaces[visit.number] = Some(visit.space.transform));
    let mut reader = TreeReader {
        storage,
        visits: &visits,
        animations,
        skins: Skins::new(storage, &spaces),
        zones: ZoneReader::new(storage, &spaces),
        decoded: BTreeMap::new(),
        is_repacked: is_repacked(document),
        tree: Tree::default(),
    };
    for visit in &visits {
        let node = reader.node(visit).map_err(blame(document, visit.number))?;
        reader.tree.nodes.push(node);
    }
    Ok(reader.finish())
}

impl TreeReader<'_> {
    fn node(&mut self, visit: &Visit) -> Result<Node, Problem> {
        let raw = visit.raw;
        let mut node = Node {
            name: raw.name.clone().unwrap_or_default(),
            extras: schema::properties(&raw.extras),
            hidden: raw.extensions.visibility.visible == Some(false),
            instanced: raw.extensions.instancing.is_some(),
            gravity: self.zones.of_node(visit.number)?.map(Arc::new),
            ..Node::new(visit.number, visit.parent, visit.space)?
        };
        if let Some(own) =
            self.animations.keyframes.get(&visit.number).filter(|_| raw.skin.is_none())
        {
            node.animate(own, visit.parent.map_or(Space::IDENTITY, |at| self.visits[at].space))?;
        }
        if let Some(Unsigned(number)) = raw.mesh {
            let (mesh, bounds) = self.mesh(number, visit)?;
            // The joints alone place a skinned mesh.
            let placements = match raw.skin {
                Some(_) if !node.instanced => vec![Affine3A::IDENTITY],
                _ => placements(self.storage, visit)?,
            };
            node.show(mesh, bounds, placements)?;
            let is_bare = node.name.is_empty() && node.extras.is_empty() && raw.children.is_empty();
            let does_nothing = node.keyframes.is_none() && node.gravity.is_none() && !node.hidden;
            node.holds_parents_mesh =
                self.is_repacked && is_bare && does_nothing && node.parent.is_some();
        }
        Ok(node)
    }

    fn mesh(&mut self, number: usize, visit: &Visit) -> Result<(usize, Aabb), Problem> {
        let (node, raw) = (visit.raw, &self.storage.document.meshes[number]);
        let is_loose = |it: &schema::Primitive| !it.attributes.contains_key("JOINTS_0");
        let places_some = node.skin.is_some()
            && node.extensions.instancing.is_none()
            && raw.primitives.iter().any(is_loose);
        let key = MeshKey {
            mesh: number,
            skin: node.skin.map(|skin| skin.0),
            node: places_some.then_some(visit.number),
            weights: node.weights.as_ref().map(|own| own.iter().map(|w| w.to_bits()).collect()),
        };
        if let Some(&decoded) = self.decoded.get(&key) {
            return Ok(decoded);
        }
        let own = if places_some { visit.space.transform.into() } else { DMat4::IDENTITY };
        let joints = node.skin.map(|skin| self.skins.joints(skin)).transpose()?;
        let weights = node.weights.as_ref().unwrap_or(&raw.weights);
        let mesh =
            Mesh::read(self.storage, raw, weights, joints.map(|joints| Rig { joints, node: own }))?;
        let decoded = (self.tree.meshes.len(), mesh.reach());
        self.tree.meshes.push(mesh);
        self.decoded.insert(key, decoded);
        Ok(decoded)
    }

    fn finish(self) -> Tree {
        let Self { storage, visits, animations, zones, mut tree, .. } = self;
        // By a node's number, the nearest node with keys that carries it, which may be itself.
        let mut carriers = BTreeMap::new();
        let above = |visit: &Visit, carriers: &BTreeMap<usize, usize>| {
            carriers.get(&visits[visit.parent?].number).copied()
        };
        for visit in visits {
            let is_keyed = animations.keyframes.get(&visit.number).is_some_and(|it| !it.is_still());
            let carrier = is_keyed.then_some(visit.number).or(above(visit, &carriers));
            carriers.extend(carrier.map(|carrier| (visit.number, carrier)));
        }
        let carriers_of = |skin: &schema::Skin| -> BTreeSet<_> {
            skin.joints.iter().map(|joint| carriers.get(&joint.0).copied()).collect()
        };
        let skins: Vec<_> = storage.document.skins.iter().map(carriers_of).collect();
        let is_reshaped = |visit: &&Visit| {
            let mut of_joints =
                visit.raw.skin.and_then(|skin| skins.get(skin.0)).into_iter().flatten();
            animations.reshaped.contains(&visit.number)
                || of_joints.any(|&carrier| carrier != above(visit, &carriers))
        };
        tree.warnings.extend(visits.iter().find(is_reshaped).map(|visit| {
            let name = visit.raw.name.clone().unwrap_or_else(|| format!("#{}", visit.number));
            format!(
                "{name:?} keeps one shape: keys of scale, bones and morph weights are not played"
            )
        }));
        tree.warnings.extend(animations.warnings.into_iter().chain(zones.warnings));
        tree
    }
}

/// To quantise a mesh, an optimiser moves it to a new, unnamed child that undoes the scaling.
fn is_repacked(document: &Document) -> bool {
    document.asset.generator.as_ref().is_some_and(|name| name.starts_with("gltfpack"))
        || document.extensions_required.iter().any(|name| name == "KHR_mesh_quantization")
}

/// Holds what the file claims against the limits, before any of it is decoded.
fn check_size(document: &Document, visits: &[Visit]) -> Result<(), Fault> {
    let mut sizes = vec![None; document.meshes.len()];
    let (mut copies, mut triangles) = (0usize, 0usize);
    let mut count = |node: &schema::Node, mesh: Unsigned| {
        let raw = mesh.get_in(&document.meshes, "mesh")?;
        let size = match sizes[mesh.0] {
            Some(size) => size,
            None => *sizes[mesh.0].insert(Mesh::claimed_size(document, raw)?),
        };
        let instances = instance_count(document, node)?;
        copies = copies.saturating_add(instances);
        triangles = triangles.saturating_add(size.saturating_mul(instances.max(1)));
        Limit::TRIANGLES.check(triangles).and(Limit::INSTANCES.check(copies))
    };
    for visit in visits {
        if let Some(mesh) = visit.raw.mesh {
            count(visit.raw, mesh).map_err(blame(document, visit.number))?;
        }
    }
    Ok(())
}

fn instance_count(document: &Document, node: &schema::Node) -> Result<usize, Problem> {
    let lists = node.extensions.instancing.iter().flat_map(|lists| lists.attributes.values());
    let mut agreed = None;
    for list in lists {
        let Unsigned(count) = list.get_in(&document.accessors, "accessor")?.count;
        if *agreed.get_or_insert(count) != count {
            return Err(malformed!("its lists of instances differ in length"));
        }
    }
    Ok(agreed.unwrap_or(1))
}

fn placements(storage: &Storage, visit: &Visit) -> Result<Vec<Affine3A>, Problem> {
    let Some(instancing) = &visit.raw.extensions.instancing else {
        return Ok(vec![visit.space.transform.as_affine3a()]);
    };
    let open = |name: &str, width| {
        let index = instancing.attributes.get(name);
        index.map(|&index| Accessor::open(storage, index, width..=width)).transpose()
    };
    let (scales, rotations, translations) =
        (open("SCALE", 3)?, open("ROTATION", 4)?, open("TRANSLATION", 3)?);
    let place = |copy| {
        let value = |list: &Option<Accessor>, unset: Vec4| {
            list.as_ref().map_or(unset, |list| Vec4::from_array(list.floats(copy))).as_dvec4()
        };
        let local = Space::of_parts(
            value(&scales, Vec4::ONE).truncate(),
            value(&rotations, Vec4::W),
            value(&translations, Vec4::ZERO).truncate(),
        )?;
        Ok((visit.space.transform * local.transform).as_affine3a())
    };
    (0..instance_count(storage.document, visit.raw)?).map(place).collect()
}
