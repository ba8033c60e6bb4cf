//! Which nodes of a level make one object.

use anyup::frame::Trajectory;

use crate::read::pending::PendingObject;
use crate::read::properties::Properties;

/// A node that cannot just join its parent's object.
pub(super) struct GroupRoot {
    pub(super) pending: PendingObject,
    /// What its children start from.
    pub(super) handed_down: Properties,
    /// What carries it, before any `spin`, `shuttle` or `orbit` of its own.
    pub(super) mount: Trajectory,
    /// Whether it moves on its parent.
    pub(super) moves: bool,
}

/// Nodes that have the same properties and move as one.
pub(super) struct Group {
    pub(super) root: GroupRoot,
    /// The node that it began with, unless it is the level as a whole or holds only children.
    pub(super) first: Option<usize>,
    pub(super) nodes: Vec<usize>,
    /// The group that the children of these nodes join, unless they have properties of their own.
    pub(super) children_group: usize,
    /// The group whose field these nodes help to shape.
    field_holder: Option<usize>,
}

/// The groups of one level. The first is the level as a whole.
pub(super) struct Groups(pub(super) Vec<Group>);

impl Groups {
    pub(super) fn new(pending: PendingObject) -> Self {
        let (handed_down, mount) =
            (pending.properties.handed_down(false), pending.trajectory.clone());
        let root = GroupRoot { pending, handed_down, mount, moves: false };
        Self(vec![Group {
            root,
            first: None,
            nodes: Vec::new(),
            children_group: 0,
            field_holder: None,
        }])
    }

    /// Adds a group for `node`, and one for its children if they are to differ from it.
    pub(super) fn add(
        &mut self,
        root: GroupRoot,
        node: usize,
        has_mesh: bool,
        parent: usize,
    ) -> usize {
        let (index, own, below) = (self.0.len(), &root.pending.properties, &root.handed_down);
        let holder = match self.0[parent].root.pending.properties.gravity {
            Some(_) => Some(parent),
            None => self.0[parent].field_holder,
        };
        let holder = holder.filter(|_| own.gravity.is_none() && !root.moves);
        let differs = own.gravity.is_some()
            || (own.grass, own.terrain) != (below.grass, below.terrain)
            || (own.solid, own.drawn) != (below.solid, below.drawn);
        let children = (has_mesh && differs).then(|| {
            let PendingObject { name, place, origin, trajectory, .. } = &root.pending;
            let pending = PendingObject::new(
                name.clone(),
                place,
                origin.clone(),
                trajectory.clone(),
                below.clone(),
            );
            GroupRoot {
                pending,
                handed_down: below.clone(),
                mount: trajectory.clone(),
                moves: false,
            }
        });
        let children_group = index + usize::from(children.is_some());
        for (root, first) in
            [(root, Some(node))].into_iter().chain(children.map(|root| (root, None)))
        {
            let is_solid = root.pending.properties.solid;
            let field_holder =
                holder.filter(|&at| is_solid || !self.0[at].root.pending.properties.solid);
            self.0.push(Group { root, first, nodes: Vec::new(), children_group, field_holder });
        }
        index
    }

    /// Puts a node that has triangles into a group.
    pub(super) fn join(&mut self, group: usize, node: usize) {
        self.0[group].nodes.push(node);
        if let Some(holder) = self.0[group].field_holder {
            self.0[holder].root.pending.dependants.push(node);
        }
    }
}
