//! Skinned meshes, posed as their joints stand at time zero.

use std::collections::btree_map::{BTreeMap, Entry};

use anyup::glam::{DAffine3, DMat4, Mat4, Vec3};

use super::accessor::Accessor;
use super::error::{Problem, malformed};
use super::schema::Unsigned;
use super::storage::Storage;
use super::vertices::Vertices;

/// The joints of each skin, worked out when first needed.
pub(super) struct Skins<'a> {
    storage: &'a Storage<'a>,
    /// By its number, the transform of each node that is in the scene.
    spaces: &'a [Option<DAffine3>],
    joints: BTreeMap<usize, Vec<DMat4>>,
}

impl<'a> Skins<'a> {
    pub(super) fn new(storage: &'a Storage, spaces: &'a [Option<DAffine3>]) -> Self {
        Self { storage, spaces, joints: BTreeMap::new() }
    }

    /// For each joint of a skin, the transform from the mesh's space to the model's.
    pub(super) fn joints(&mut self, skin: Unsigned) -> Result<&[DMat4], Problem> {
        let unknown = match self.joints.entry(skin.0) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(unknown) => unknown,
        };
        let raw = skin.get_in(&self.storage.document.skins, "skin")?;
        let open = |index| Accessor::open(self.storage, index, 16..=16);
        let binds = raw.inverse_bind_matrices.map(open).transpose()?;
        if binds.as_ref().is_some_and(|binds| binds.count < raw.joints.len()) {
            return Err(malformed!("its skin has more joints than bind matrices"));
        }
        self.storage.source.charge_bytes(raw.joints.len().saturating_mul(size_of::<DMat4>()))?;
        let joint = |(index, node): (usize, &Unsigned)| {
            let bind = binds.as_ref().map(|binds| Mat4::from_cols_array(&binds.floats(index)));
            // A joint that is not in the scene leaves its vertices as they were bound.
            Ok(node.get_in(self.spaces, "node")?.map_or(DMat4::IDENTITY, |space| {
                DMat4::from(space) * bind.unwrap_or(Mat4::IDENTITY).as_dmat4()
            }))
        };
        let joints: Result<_, Problem> = raw.joints.iter().enumerate().map(joint).collect();
        Ok(unknown.insert(joints?))
    }
}

/// Where a skinned node holds its mesh, in the model's space.
#[derive(Clone, Copy)]
pub(super) struct Rig<'a> {
    pub(super) joints: &'a [DMat4],
    /// The node's own transform, which places a primitive that has no joints.
    pub(super) node: DMat4,
}

/// Moves `positions` and `normals` to where the rig holds them. Says whether that mirrors them.
pub(super) fn pose(
    vertices: &Vertices,
    Rig { joints, node }: Rig,
    positions: &mut [Vec3],
    normals: &mut [Vec3],
) -> Result<bool, Problem> {
    let mut sets = Vec::new();
    for set in (0..).take_while(|set| vertices.has(&format!("JOINTS_{set}"))) {
        let indices = vertices.attribute(&format!("JOINTS_{set}"), |four: [f32; 4]| four)?;
        let weights = vertices.attribute(&format!("WEIGHTS_{set}"), |four: [f32; 4]| four)?;
        vertices.charge_bytes(2 * size_of::<[f32; 4]>())?;
        sets.push(indices.into_iter().zip(weights));
    }
    let mut handedness = 0.0;
    for (vertex, position) in positions.iter_mut().enumerate() {
        let (mut sum, mut total) = if sets.is_empty() { (node, 1.0) } else { (DMat4::ZERO, 0.0) };
        let fours = sets.iter_mut().filter_map(Iterator::next);
        for (joint, weight) in fours.flat_map(|(joints, weights)| joints.into_iter().zip(weights)) {
            if weight > 0.0 {
                sum += *Unsigned(joint as usize).get_in(joints, "joint")? * f64::from(weight);
                total += f64::from(weight);
            }
        }
        if total == 0.0 {
            continue;
        }
        let blend = DAffine3::from_mat4(sum / total);
        *position = blend.transform_point3(position.as_dvec3()).as_vec3();
        handedness += blend.matrix3.determinant().signum();
        if let Some(normal) = normals.get_mut(vertex) {
            let turned = blend.matrix3.inverse().transpose() * normal.as_dvec3();
            *normal = turned.normalize_or_zero().as_vec3();
        }
    }
    Ok(handedness < 0.0)
}
