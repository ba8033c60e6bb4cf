//! Which nodes of a level make one object.

use super::Properties;
use super::draft::Draft;

/// Nodes that have the same properties and move as one.
pub(super) struct Group {
    pub(super) draft: Draft,
    pub(super) nodes: Vec<usize>,
    /// What the children of these nodes start from.
    pub(super) handed_down: Properties,
    /// The group that those children join, unless they have properties of their own.
    pub(super) heir: usize,
    /// The group whose field these nodes help to shape.
    pub(super) field_holder: Option<usize>,
}

/// Adds a group for `draft`, and one for its children if they are to differ from it.
pub(super) fn add_group(
    groups: &mut Vec<Group>,
    draft: Draft,
    has_mesh: bool,
    parent: Option<usize>,
) -> usize {
    let (index, own) = (groups.len(), &draft.properties);
    let handed_down = own.handed_down(has_mesh);
    let holder = parent.and_then(|parent| match groups[parent].draft.properties.gravity {
        Some(_) => Some(parent),
        None => groups[parent].field_holder,
    });
    let shapes_it = |holder: &usize| own.solid || !groups[*holder].draft.properties.solid;
    let field_holder =
        holder.filter(|_| own.gravity.is_none() && own.movement.is_still()).filter(shapes_it);
    let differs = own.gravity.is_some()
        || own.grass != handed_down.grass
        || own.terrain != handed_down.terrain;
    let children = (has_mesh && differs).then(|| {
        Draft::new(
            draft.name.clone(),
            &draft.place,
            draft.origin.clone(),
            draft.trajectory.clone(),
            handed_down.clone(),
        )
    });
    let heir = index + usize::from(children.is_some());
    for draft in [draft].into_iter().chain(children) {
        groups.push(Group {
            draft,
            nodes: Vec::new(),
            handed_down: handed_down.clone(),
            heir,
            field_holder,
        });
    }
    index
}
