//! Models that a host builds from nodes that it has loaded itself.

use anyup::frame::Keyframes;
use anyup::glam::Affine3A;

use super::error::{Fault, Problem, malformed};
use super::hierarchy::Space;
use super::limit::Limit;
use super::mesh::{Mesh, Primitive};
use super::node::Node;
use super::schema::Extras;
use super::tree::Tree;
use super::vertices::check_corners;

/// A node of a host's own scene tree, for [`Model::from_nodes`](super::Model::from_nodes).
/// Begin with the default, which is an empty node at its parent's origin.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostNode {
    /// Its name, or nothing.
    pub name: String,
    /// The index of an earlier node.
    pub parent: Option<usize>,
    /// From its own space to its parent's.
    pub transform: Affine3A,
    /// Its custom properties.
    pub extras: Extras,
    /// Its triangles and lines. Only `positions`, `triangles`, `lines` and `colors` are needed.
    pub primitives: Vec<Primitive>,
    /// From each copy of those to its own space, if they are instanced.
    pub instances: Option<Vec<Affine3A>>,
    /// How it moves, in its parent's space.
    pub keyframes: Keyframes,
}

/// Holds the nodes to the same rules and limits as those of a file.
pub(super) fn read(nodes: Vec<HostNode>) -> Result<Tree, Fault> {
    let mut reader = HostReader::default();
    for (number, mut node) in nodes.into_iter().enumerate() {
        let name = std::mem::take(&mut node.name);
        let node = reader.node(number, node).map_err(|problem| problem.in_object(&name, number))?;
        reader.tree.nodes.push(Node { name, ..node });
    }
    Ok(reader.tree)
}

#[derive(Default)]
struct HostReader {
    tree: Tree,
    /// Each node's space and depth.
    spaces: Vec<(Space, usize)>,
    /// Triangles and segments after instancing, and copies of meshes.
    elements: usize,
    copies: usize,
}

impl HostReader {
    fn node(&mut self, number: usize, host: HostNode) -> Result<Node, Problem> {
        let above = host.parent.map_or(Some(&(Space::IDENTITY, 0)), |at| self.spaces.get(at));
        let &(above, depth) = above.ok_or_else(|| malformed!("its parent must come before it"))?;
        Limit::NESTING.check(depth + 1)?;
        let space = above.child(Space::of_matrix(host.transform.as_daffine3()));
        self.spaces.push((space, depth + 1));
        let mut node = Node { extras: host.extras, ..Node::new(number, host.parent, space)? };
        node.animate(&host.keyframes, above)?;
        if !host.primitives.is_empty() {
            let copies = host.instances.as_ref().map_or(1, Vec::len);
            self.copies += copies;
            Limit::INSTANCES.check(self.copies)?;
            host.primitives.iter().try_for_each(|primitive| self.check(primitive, copies))?;
            node.instanced = host.instances.is_some();
            let place = |copy: &Affine3A| (space.transform * copy.as_daffine3()).as_affine3a();
            let placements = match host.instances {
                Some(instances) => instances.iter().map(place).collect(),
                None => vec![node.transform],
            };
            let mesh = Mesh { primitives: host.primitives, ..Mesh::default() };
            node.show(self.tree.meshes.len(), mesh.reach(), placements)?;
            self.tree.meshes.push(mesh);
        }
        Ok(node)
    }

    fn check(&mut self, primitive: &Primitive, copies: usize) -> Result<(), Problem> {
        let Primitive { positions, triangles, lines, .. } = primitive;
        let elements = (triangles.len() + lines.len()).saturating_mul(copies.max(1));
        self.elements = self.elements.saturating_add(elements);
        Limit::TRIANGLES.check(self.elements)?;
        if let Some(vertex) = positions.iter().position(|at| !at.is_finite()) {
            return Err(Problem::NotFinite(format!("vertex {vertex}")));
        }
        check_corners(triangles.as_flattened(), positions.len())?;
        check_corners(lines.as_flattened(), positions.len())
    }
}
