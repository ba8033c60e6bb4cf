//! The default scene's nodes: who holds whom, and where each is at time zero.

use anyup::glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4};

use super::animation::Animations;
use super::error::{Fault, Problem, malformed};
use super::limit::Limit;
use super::schema::{self, Document, Unsigned};

/// A scale below this has flattened its axis: nothing of its direction is left in an `f32`.
const FLAT: f64 = 1e-12;

/// A node's transform, in double precision so that a long chain of parents loses nothing.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub(super) transform: DAffine3,
    /// The same axes, had no scale of zero flattened them.
    pub(super) axes: DMat3,
}

impl Space {
    pub(super) const IDENTITY: Self = Self { transform: DAffine3::IDENTITY, axes: DMat3::IDENTITY };

    pub(super) fn of_matrix(transform: DAffine3) -> Self {
        let DMat3 { x_axis, y_axis, z_axis } = transform.matrix3;
        let or_square_to = |axis: DVec3, second: DVec3, third| match axis.length() < FLAT {
            true => second.cross(third).normalize_or_zero(),
            false => axis,
        };
        let axes = DMat3::from_cols(
            or_square_to(x_axis, y_axis, z_axis),
            or_square_to(y_axis, z_axis, x_axis),
            or_square_to(z_axis, x_axis, y_axis),
        );
        Self { transform, axes }
    }

    pub(super) fn of_parts(
        scale: DVec3,
        rotation: DVec4,
        translation: DVec3,
    ) -> Result<Self, Problem> {
        let unit = rotation.try_normalize();
        let unit = DQuat::from_vec4(unit.ok_or_else(|| malformed!("its rotation is zero or NaN"))?);
        let scaled = |scale| DAffine3::from_scale_rotation_translation(scale, unit, translation);
        let unflattened = scale.map(|along| if along.abs() < FLAT { 1.0 } else { along });
        Ok(Self { transform: scaled(scale), axes: scaled(unflattened).matrix3 })
    }

    pub(super) fn child(self, local: Self) -> Self {
        Self { transform: self.transform * local.transform, axes: self.axes * local.axes }
    }
}

/// A node, as the walk down the scene comes to it.
pub(super) struct Visit<'a> {
    pub(super) number: usize,
    pub(super) raw: &'a schema::Node,
    /// An index into the visits.
    pub(super) parent: Option<usize>,
    pub(super) space: Space,
    depth: usize,
}

/// The scene that the file opens with, if it has scenes.
pub(super) fn default_scene(document: &Document) -> Result<Option<&schema::Scene>, Problem> {
    match document.scene {
        Some(scene) => scene.get_in(&document.scenes, "scene").map(Some),
        None => Ok(document.scenes.first()),
    }
}

/// The nodes of the default scene, depth first and in the file's order.
pub(super) fn walk<'a>(
    document: &'a Document,
    animations: &Animations,
) -> Result<Vec<Visit<'a>>, Fault> {
    check_for_cycles(document)?;
    let roots =
        default_scene(document)?.map_or_else(|| orphans(document), |scene| scene.nodes.clone());
    let mut visits: Vec<Visit> = Vec::new();
    let mut seen = vec![false; document.nodes.len()];
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, None::<usize>)).collect();
    while let Some((index, parent)) = waiting.pop() {
        let raw = index.get_in(&document.nodes, "node")?;
        let blame = blame(document, index.0);
        if std::mem::replace(&mut seen[index.0], true) {
            return Err(blame(malformed!("it is in the scene twice, but a node has one parent")));
        }
        let above = parent.map(|parent| &visits[parent]);
        let depth = above.map_or(1, |above| above.depth + 1);
        Limit::NESTING.check(depth).map_err(&blame)?;
        let local = local_space(raw, index.0, animations).map_err(&blame)?;
        let space = above.map_or(local, |above| above.space.child(local));
        waiting.extend(raw.children.iter().rev().map(|&child| (child, Some(visits.len()))));
        visits.push(Visit { number: index.0, raw, parent, space, depth });
    }
    Ok(visits)
}

pub(super) fn blame(document: &Document, number: usize) -> impl Fn(Problem) -> Fault {
    move |problem| problem.in_object(document.nodes[number].name.as_deref().unwrap_or(""), number)
}

fn local_space(
    raw: &schema::Node,
    number: usize,
    animations: &Animations,
) -> Result<Space, Problem> {
    if let Some(matrix) = &raw.matrix {
        return Ok(Space::of_matrix(DAffine3::from_mat4(DMat4::from_cols_array(matrix))));
    }
    let (position, rotation) = animations.start(number);
    let rotation = rotation.map(|keyed| keyed.as_dquat().to_array()).or(raw.rotation);
    let scale = animations.scales.get(&number).map(|keyed| keyed.as_dvec3());
    Space::of_parts(
        scale.or(raw.scale.map(DVec3::from)).unwrap_or(DVec3::ONE),
        rotation.map_or(DVec4::W, DVec4::from),
        position.map_or(raw.translation.into(), |keyed| keyed.as_dvec3()),
    )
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
            let node = child.get_in(&document.nodes, "node").map_err(blame(document, *number))?;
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
fn orphans(document: &Document) -> Vec<Unsigned> {
    let mut is_child = vec![false; document.nodes.len()];
    for child in document.nodes.iter().flat_map(|node| &node.children) {
        is_child[child.0] = true;
    }
    (0..is_child.len()).filter(|&number| !is_child[number]).map(Unsigned).collect()
}
