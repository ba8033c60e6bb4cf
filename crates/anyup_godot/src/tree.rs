//! Walking Godot's scene tree.

use godot::prelude::*;

use crate::by_name::ByName;

/// The `World3D` that a node is in.
pub(crate) fn world_3d_of(node: &Gd<Node3D>) -> Option<Gd<Resource>> {
    node.is_inside_tree().then(|| node.ask("get_world_3d", &[]).ok())?
}

/// Whether a node is a walker, a racer or a prop.
pub(crate) fn is_mover(node: &Gd<Node3D>) -> bool {
    ["AnyUpWalker", "AnyUpRacer", "AnyUpProp"].into_iter().any(|class| node.is_class(class))
}

/// A node and then its parents, as far up as they are 3D nodes.
pub(crate) fn lineage(node: &Gd<Node3D>) -> impl Iterator<Item = Gd<Node3D>> + use<> {
    std::iter::successors(Some(node.clone()), parent_3d)
}

pub(crate) fn parent_3d(node: &Gd<Node3D>) -> Option<Gd<Node3D>> {
    node.get_parent()?.try_cast().ok()
}

/// Every 3D node from `root` down, with each parent before its children.
pub(crate) fn descendants(root: Gd<Node>) -> Vec<Gd<Node3D>> {
    let (mut found, mut stack) = (Vec::new(), vec![root]);
    while let Some(node) = stack.pop() {
        let first = stack.len();
        stack.extend(node.get_children().iter_shared());
        stack[first..].reverse();
        found.extend(node.try_cast::<Node3D>().ok());
    }
    found
}
