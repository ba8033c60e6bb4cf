//! The default scene's nodes: who holds whom, where each is, and what it shows.

use anyup::geometry::Aabb;
use anyup::glam::{Affine3A, DAffine3, DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};

use super::accessor::Accessor;
use super::error::{Fault, malformed};
use super::limits::{self, Limit};
use super::schema::{self, Document, Whole};
use super::storage::Storage;
use super::{Extras, Mesh, Problem};

const TRIANGLES: Limit = Limit {
    most: limits::TRIANGLES,
    what: "triangles after instancing",
    cure: "decimate the meshes, or split the level",
};
const INSTANCES: Limit =
    Limit { most: limits::INSTANCES, what: "copies of meshes", cure: "join small objects" };
const NESTING: Limit =
    Limit { most: limits::NESTING, what: "levels of nesting", cure: "clear some parents" };

/// An object of the scene.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// Its name, or nothing. Names need not differ.
    pub name: String,
    /// An index into [`Model::nodes`](super::Model::nodes), less than its own.
    pub parent: Option<usize>,
    /// From its own space to the model's. It may mirror, shear or flatten.
    pub transform: Affine3A,
    /// An index into [`Model::meshes`](super::Model::meshes).
    pub mesh: Option<usize>,
    /// From the mesh's space to the model's, for each copy: `transform` alone unless the node is
    /// instanced, and none if it has no mesh.
    pub placements: Vec<Affine3A>,
    /// Its own custom properties. Nothing is inherited here.
    pub extras: Extras,
}

/// The default scene.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) extras: Extras,
}

/// A node, as the walk down the scene comes to it.
struct Visit<'a> {
    number: usize,
    raw: &'a schema::Node,
    /// An index into the visits.
    parent: Option<usize>,
    depth: usize,
    /// In double precision, so that a long chain of parents loses nothing.
    transform: DAffine3,
}

/// A mesh that has been decoded into the tree.
#[derive(Clone, Copy)]
struct Decoded {
    index: usize,
    bounds: Aabb,
}

pub(super) fn read(storage: &Storage) -> Result<Tree, Fault> {
    let document = storage.document;
    check_for_cycles(document)?;
    let scene = match document.scene {
        Some(scene) => Some(scene.among(&document.scenes, "scene")?),
        None => document.scenes.first(),
    };
    let visits =
        walk(document, scene.map_or_else(|| orphans(document), |scene| scene.nodes.clone()))?;
    check_size(document, &visits)?;

    let extras = scene.map(|scene| schema::properties(&scene.extras)).unwrap_or_default();
    let mut tree = Tree { extras, ..Tree::default() };
    let mut decoded = vec![None; document.meshes.len()];
    for visit in &visits {
        tree.add(storage, visit, &mut decoded).map_err(blame(document, visit.number))?;
    }
    Ok(tree)
}

impl Tree {
    fn add(
        &mut self,
        storage: &Storage,
        visit: &Visit,
        decoded: &mut [Option<Decoded>],
    ) -> Result<(), Problem> {
        let mut node = Node {
            name: visit.raw.name.clone().unwrap_or_default(),
            parent: visit.parent,
            transform: visit.transform.as_affine3a(),
            extras: schema::properties(&visit.raw.extras),
            ..Node::default()
        };
        if !within_reach(node.transform, Aabb::around(Vec3::ZERO, 0.0)) {
            return Err(Problem::NotFinite("its transform".to_owned()));
        }
        if let Some(Whole(number)) = visit.raw.mesh {
            let mesh = match decoded[number] {
                Some(mesh) => mesh,
                None => *decoded[number].insert(self.decode(storage, number)?),
            };
            node.mesh = Some(mesh.index);
            node.placements = placements(storage, visit)?;
            if !node.placements.iter().all(|&placement| within_reach(placement, mesh.bounds)) {
                return Err(Problem::NotFinite("a part of its mesh".to_owned()));
            }
        }
        self.nodes.push(node);
        Ok(())
    }

    fn decode(&mut self, storage: &Storage, number: usize) -> Result<Decoded, Problem> {
        let mesh = Mesh::read(storage, &storage.document.meshes[number])?;
        let positions = mesh.primitives.iter().flat_map(|primitive| &primitive.positions);
        let bounds = Aabb::of(positions.copied().chain([Vec3::ZERO]));
        self.meshes.push(mesh);
        Ok(Decoded { index: self.meshes.len() - 1, bounds })
    }
}

fn within_reach(transform: Affine3A, bounds: Aabb) -> bool {
    let centre = transform.transform_point3(bounds.center());
    let farthest = centre.abs() + transform.matrix3.abs() * (bounds.size() / 2.0);
    farthest.cmple(Vec3::splat(limits::REACH)).all()
}

fn blame(document: &Document, number: usize) -> impl Fn(Problem) -> Fault {
    move |problem| problem.in_object(document.nodes[number].name.as_deref().unwrap_or(""), number)
}

/// Checks every node's children, whether or not it is in the default scene.
fn check_for_cycles(document: &Document) -> Result<(), Fault> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        Ancestor,
        Cleared,
    }
    let mut marks = vec![Mark::Unseen; document.nodes.len()];
    let mut path = Vec::new();
    for start in 0..marks.len() {
        if marks[start] == Mark::Unseen {
            path.push((start, document.nodes[start].children.iter()));
        }
        while let Some((number, children)) = path.last_mut() {
            marks[*number] = Mark::Ancestor;
            let Some(&child) = children.next() else {
                marks[*number] = Mark::Cleared;
                path.pop();
                continue;
            };
            let node = child.among(&document.nodes, "node").map_err(blame(document, *number))?;
            match marks[child.0] {
                Mark::Unseen => path.push((child.0, node.children.iter())),
                Mark::Ancestor => return Err(blame(document, child.0)(Problem::Cycle)),
                Mark::Cleared => {}
            }
        }
    }
    Ok(())
}

/// The nodes with no parent, which stand in for the scene of a file that has none.
fn orphans(document: &Document) -> Vec<Whole> {
    let mut is_child = vec![false; document.nodes.len()];
    for child in document.nodes.iter().flat_map(|node| &node.children) {
        is_child[child.0] = true;
    }
    (0..is_child.len()).filter(|&number| !is_child[number]).map(Whole).collect()
}

/// The nodes under `roots`, depth first and in the file's order.
fn walk(document: &Document, roots: Vec<Whole>) -> Result<Vec<Visit<'_>>, Fault> {
    let mut visits: Vec<Visit> = Vec::new();
    let mut seen = vec![false; document.nodes.len()];
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, None::<usize>)).collect();
    while let Some((index, parent)) = waiting.pop() {
        let raw = index.among(&document.nodes, "node")?;
        let blame = blame(document, index.0);
        if std::mem::replace(&mut seen[index.0], true) {
            return Err(blame(malformed!("it is in the scene twice, but a node has one parent")));
        }
        let above = parent.map(|parent| &visits[parent]);
        let depth = above.map_or(1, |above| above.depth + 1);
        NESTING.check(depth).map_err(&blame)?;
        let local = local_transform(raw).map_err(&blame)?;
        let transform = above.map_or(local, |above| above.transform * local);
        waiting.extend(raw.children.iter().rev().map(|&child| (child, Some(visits.len()))));
        visits.push(Visit { number: index.0, raw, parent, depth, transform });
    }
    Ok(visits)
}

fn local_transform(raw: &schema::Node) -> Result<DAffine3, Problem> {
    match &raw.matrix {
        Some(matrix) => Ok(DAffine3::from_mat4(DMat4::from_cols_array(matrix))),
        None => compose(
            raw.scale.map_or(DVec3::ONE, DVec3::from),
            raw.rotation.map_or(DVec4::W, DVec4::from),
            raw.translation.into(),
        ),
    }
}

fn compose(scale: DVec3, rotation: DVec4, translation: DVec3) -> Result<DAffine3, Problem> {
    let unit = rotation.try_normalize().ok_or_else(|| malformed!("its rotation is zero or NaN"))?;
    Ok(DAffine3::from_scale_rotation_translation(scale, DQuat::from_vec4(unit), translation))
}

/// Holds what the file claims against the limits, before any of it is decoded.
fn check_size(document: &Document, visits: &[Visit]) -> Result<(), Fault> {
    let mut sizes = vec![None; document.meshes.len()];
    let (mut copies, mut triangles) = (0usize, 0usize);
    let mut count = |node: &schema::Node, mesh: Whole| {
        let raw = mesh.among(&document.meshes, "mesh")?;
        let size = match sizes[mesh.0] {
            Some(size) => size,
            None => *sizes[mesh.0].insert(Mesh::claimed_size(document, raw)?),
        };
        let instances = instance_count(document, node)?;
        copies = copies.saturating_add(instances);
        triangles = triangles.saturating_add(size.saturating_mul(instances.max(1)));
        TRIANGLES.check(triangles).and(INSTANCES.check(copies))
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
        let Whole(count) = list.among(&document.accessors, "accessor")?.count;
        if *agreed.get_or_insert(count) != count {
            return Err(malformed!("its lists of instances differ in length"));
        }
    }
    Ok(agreed.unwrap_or(1))
}

fn placements(storage: &Storage, visit: &Visit) -> Result<Vec<Affine3A>, Problem> {
    let Some(instancing) = &visit.raw.extensions.instancing else {
        return Ok(vec![visit.transform.as_affine3a()]);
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
        let local = compose(
            value(&scales, Vec4::ONE).truncate(),
            value(&rotations, Vec4::W),
            value(&translations, Vec4::ZERO).truncate(),
        )?;
        Ok((visit.transform * local).as_affine3a())
    };
    (0..instance_count(storage.document, visit.raw)?).map(place).collect()
}
