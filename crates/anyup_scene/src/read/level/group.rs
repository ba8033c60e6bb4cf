//! Which nodes of a level make one object.

use anyup::frame::Trajectory;

use crate::read::draft::Draft;
use crate::read::properties::Properties;

/// A node that cannot just join its parent's object.
pub(super) struct Head {
    pub(super) draft: Draft,
    /// What its children start from.
    pub(super) handed_down: Properties,
    /// What carries it, before any `spin`, `shuttle` or `orbit` of its own.
    pub(super) mount: Trajectory,
    /// Whether it moves on its parent.
    pub(super) moves: bool,
}

/// Nodes that have the same properties and move as one.
pub(super) struct Group {
    pub(super) head: Head,
    /// The node that it began with, unless it is the level as a whole or holds only children.
    pub(super) first: Option<usize>,
    pub(super) nodes: Vec<usize>,
    /// The group that the children of these nodes join, unless they have properties of their own.
    pub(super) heir: usize,
    /// The group whose field these nodes help to shape.
    field_holder: Option<usize>,
}

/// The groups of one level. The first is the level as a whole.
pub(super) struct Groups(pub(super) Vec<Group>);

impl Groups {
    pub(super) fn new(draft: Draft) -> Self {
        let (handed_down, mount) = (draft.properties.handed_down(false), draft.trajectory.clone());
        let head = Head { draft, handed_down, mount, moves: false };
        Self(vec![Group { head, first: None, nodes: Vec::new(), heir: 0, field_holder: None }])
    }

    /// Adds a group for `node`, and one for its children if they are to differ from it.
    pub(super) fn add(&mut self, head: Head, node: usize, has_mesh: bool, parent: usize) -> usize {
        let (index, own, below) = (self.0.len(), &head.draft.properties, &head.handed_down);
        let holder = match self.0[parent].head.draft.properties.gravity {
            Some(_) => Some(parent),
            None => self.0[parent].field_holder,
        };
        let holder = holder.filter(|_| own.gravity.is_none() && !head.moves);
        let differs = own.gravity.is_some()
            || (own.grass, own.terrain) != (below.grass, below.terrain)
            || (own.solid, own.drawn) != (below.solid, below.drawn);
        let children = (has_mesh && differs).then(|| {
            let Draft { name, place, origin, trajectory, .. } = &head.draft;
            let draft =
                Draft::new(name.clone(), place, origin.clone(), trajectory.clone(), below.clone());
            Head { draft, handed_down: below.clone(), mount: trajectory.clone(), moves: false }
        });
        let heir = index + usize::from(children.is_some());
        for (head, first) in
            [(head, Some(node))].into_iter().chain(children.map(|head| (head, None)))
        {
            let is_solid = head.draft.properties.solid;
            let field_holder =
                holder.filter(|&at| is_solid || !self.0[at].head.draft.properties.solid);
            self.0.push(Group { head, first, nodes: Vec::new(), heir, field_holder });
        }
        index
    }

    /// Puts a node that has triangles into a group.
    pub(super) fn join(&mut self, group: usize, node: usize) {
        self.0[group].nodes.push(node);
        if let Some(holder) = self.0[group].field_holder {
            self.0[holder].head.draft.dependants.push(node);
        }
    }
}
