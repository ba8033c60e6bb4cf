//! Godot's and Unreal's names for collision meshes.

use std::collections::HashMap;

use crate::model::Model;

/// What a node's name, or another's, says of its own mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Collision {
    #[default]
    Unsaid,
    /// `Wall-col`: it is solid.
    Solid,
    /// `Wall-colonly` or `UCX_Wall_00`: it is solid and unseen, in place of the node that it is
    /// named after, if there is one.
    StandIn(Option<usize>),
    /// It has a stand-in.
    Replaced,
}

/// One for each node. `has_surface` tells which have triangles.
pub(super) fn by_name(model: &Model, has_surface: &[bool]) -> Vec<Collision> {
    let surfaces = || model.nodes.iter().enumerate().filter(|&(index, _)| has_surface[index]);
    let mut all = vec![Collision::Unsaid; model.nodes.len()];
    // Instances of a collection repeat their names, so a sibling is looked for first.
    let (mut siblings, mut anywhere) = (HashMap::new(), HashMap::new());
    for (index, node) in surfaces().filter(|(_, node)| stands_in_for(&node.name).is_none()) {
        siblings.entry((node.parent, &*node.name)).or_insert(index);
        anywhere.entry(&*node.name).or_insert(index);
        if without_suffix(&node.name, ["col", "convcol"]).is_some() {
            all[index] = Collision::Solid;
        }
    }
    for (index, node) in surfaces() {
        let Some(names) = stands_in_for(&node.name) else { continue };
        let find = |name: &String| {
            let parent = node.parent.filter(|&at| has_surface[at] && model.nodes[at].name == *name);
            parent.or(siblings.get(&(node.parent, &**name)).or(anywhere.get(&**name)).copied())
        };
        let owner = names.iter().filter(|name| !name.is_empty()).find_map(find);
        let owner = owner.filter(|&at| stands_in_for(&model.nodes[at].name).is_none());
        all[index] = Collision::StandIn(owner);
        if let Some(owner) = owner.filter(|&owner| all[owner] == Collision::Unsaid) {
            all[owner] = Collision::Replaced;
        }
    }
    all
}

/// If this is the name of a stand-in, the names that its owner may have, the likeliest first.
fn stands_in_for(name: &str) -> Option<Vec<String>> {
    let (stem, copy) = split_number(name, '.');
    let unreal = ["UCX_", "UBX_", "USP_", "UCP_"].iter().find_map(|start| stem.strip_prefix(start));
    let owner = unreal.or_else(|| without_suffix(stem, ["colonly", "convcolonly"]))?;
    let owners = [owner, unreal.map_or(owner, |numbered| split_number(numbered, '_').0)];
    Some(
        owners.into_iter().flat_map(|owner| [format!("{owner}{copy}"), owner.to_owned()]).collect(),
    )
}

/// As in Godot, letter case and a number after the suffix do not count.
fn without_suffix<'a>(name: &'a str, suffixes: [&str; 2]) -> Option<&'a str> {
    let name =
        name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "._ ".contains(letter));
    let (stem, suffix) = name.rsplit_once(['-', '_'])?;
    suffixes.iter().any(|other| suffix.eq_ignore_ascii_case(other)).then_some(stem)
}

/// Parts `Wall.001` before its `mark`.
fn split_number(name: &str, mark: char) -> (&str, &str) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stem = stem.strip_suffix(mark).filter(|_| stem.len() < name.len());
    name.split_at(stem.unwrap_or(name).len())
}
