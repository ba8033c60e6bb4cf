//! A model's nodes, as its designer made them.

use super::collision::{self, Collision};
use crate::model::{Extras, Model, Node};

/// Who has which mesh and which children, once an optimiser's extra nodes are folded away.
pub(super) struct NodeTree<'a> {
    pub(super) model: &'a Model,
    pub(super) children: Vec<Vec<usize>>,
    /// The children that only hold a node's mesh.
    holders: Vec<Vec<usize>>,
    pub(super) has_surface: Vec<bool>,
    pub(super) collision: Vec<Collision>,
}

impl<'a> NodeTree<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        let mut children = vec![Vec::new(); model.nodes.len()];
        let mut holders = children.clone();
        let mut has_surface = vec![false; model.nodes.len()];
        for (index, node) in model.nodes.iter().enumerate() {
            let owner = node.parent.filter(|_| node.holds_parents_mesh);
            has_surface[owner.unwrap_or(index)] |= has_triangles(model, node);
            if let Some(parent) = node.parent {
                let list = if owner.is_some() { &mut holders } else { &mut children };
                list[parent].push(index);
            }
        }
        let collision = collision::by_name(model, &has_surface);
        Self { model, children, holders, has_surface, collision }
    }

    /// Each node of the designer's, after its parent and after its [`owner`](Self::owner).
    pub(super) fn order(&self) -> impl Iterator<Item = usize> {
        let all =
            (0..self.model.nodes.len()).filter(|&at| !self.model.nodes[at].holds_parents_mesh);
        let stand_ins = all.clone().filter(|&index| self.owner(index).is_some());
        all.filter(|&index| self.owner(index).is_none()).chain(stand_ins)
    }

    /// The node that a childless collision mesh stands in for.
    pub(super) fn owner(&self, index: usize) -> Option<usize> {
        let Collision::StandIn(owner) = self.collision[index] else { return None };
        owner.filter(|_| self.children[index].is_empty())
    }

    /// A node, and those that hold its mesh.
    pub(super) fn parts(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::once(index).chain(self.holders[index].iter().copied())
    }

    /// Those of its [`parts`](Self::parts) that have triangles.
    pub(super) fn surfaces(&self, index: usize) -> impl Iterator<Item = usize> {
        self.parts(index).filter(|&part| has_triangles(self.model, &self.model.nodes[part]))
    }

    /// The custom properties of a node's mesh, and then its own.
    pub(super) fn extras(&self, index: usize) -> impl Iterator<Item = &'a Extras> {
        let Model { nodes, meshes, .. } = self.model;
        let of_meshes =
            self.parts(index).filter_map(|part| Some(&meshes[nodes[part].mesh?].extras));
        of_meshes.chain([&nodes[index].extras])
    }
}

fn has_triangles(model: &Model, node: &Node) -> bool {
    model.primitives_of(node).iter().any(|primitive| !primitive.triangles.is_empty())
}
