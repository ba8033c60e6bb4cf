//! Pairing boxes up into a binary tree, by locally-ordered clustering (Meister and Bittner's PLOC).
//!
//! Boxes are sorted along a space-filling curve. In each round, two that are each other's best
//! partner nearby merge. As published, that takes a round per box where the boxes tie or grow
//! steadily, as along a straight road; here every round makes headway.

use glam::Vec3;

use crate::geometry::Aabb;

/// Marks a cluster that is an item, not a pair.
pub(super) const ITEM: u32 = 1 << 31;
/// A round in which fewer than one cluster in this many finds a partner pairs them all in order.
const LEAST_HEADWAY: usize = 10;
/// So few clusters are never forced, which leaves the largest boxes free to join near the root.
const FEW: usize = 128;

/// An item or a pair, with the box that holds it.
#[derive(Clone, Copy)]
pub(super) struct Cluster {
    pub(super) bounds: Aabb,
    /// An item's number with [`ITEM`] set, or else an index into the pairs.
    pub(super) id: u32,
}

/// A binary tree over at least one item.
pub(super) struct Binary {
    /// The id of the cluster that holds all.
    pub(super) root: u32,
    /// The ids of each pair's two clusters. A pair comes after those that it holds.
    pub(super) pairs: Vec<[u32; 2]>,
}

/// Half of a box's surface: in step with the chance that a query meets it.
#[inline]
pub(super) fn half_area(bounds: Aabb) -> f32 {
    let Vec3 { x, y, z } = bounds.size();
    x * (y + z) + y * z
}

impl Binary {
    /// The tree over `count` items, if there are any. `bounds` gives the finite box of each.
    pub(super) fn of(count: usize, bounds: &dyn Fn(usize) -> Aabb) -> Option<Self> {
        let mut clusters = along_curve(count, bounds);
        let mut pairs = Vec::with_capacity(clusters.len().checked_sub(1)?);
        let mut partners = Vec::new();
        while clusters.len() > 1 {
            choose_partners(&clusters, &mut partners);
            let is_chosen = |own: usize| partners[partners[own] as usize] as usize == own;
            let count = clusters.len();
            let is_stalled =
                || (0..count).filter(|&own| is_chosen(own)).nth(count / LEAST_HEADWAY).is_none();
            if count > FEW && is_stalled() {
                partners.clear();
                partners.extend((0..count as u32).map(|own| (own ^ 1).min(count as u32 - 1)));
            }
            merge(&mut clusters, &partners, &mut pairs);
        }
        Some(Self { root: clusters[0].id, pairs })
    }
}

/// The boxes as clusters, in the Morton order of their centres.
fn along_curve(count: usize, bounds: &dyn Fn(usize) -> Aabb) -> Vec<Cluster> {
    const CELLS: f32 = ((1 << 21) - 1) as f32;
    let all = Aabb::of((0..count).map(|item| bounds(item).center()));
    let scale = CELLS / all.size().max_element();
    let key = |item: usize| {
        let [x, y, z] =
            ((bounds(item).center() - all.min) * scale).to_array().map(|at| spread(at as u32));
        u128::from(x | y << 1 | z << 2) << 32 | item as u128
    };
    let mut keys: Vec<u128> = (0..count).map(key).collect();
    keys.sort_unstable();
    let cluster = |item: u32| Cluster { bounds: bounds(item as usize), id: item | ITEM };
    keys.iter().map(|&key| cluster(key as u32)).collect()
}

/// Puts two zeros after each of the low 21 bits.
#[inline]
fn spread(bits: u32) -> u64 {
    const STEPS: [(u32, u64); 5] = [
        (32, 0x001f_0000_0000_ffff),
        (16, 0x001f_0000_ff00_00ff),
        (8, 0x100f_00f0_0f00_f00f),
        (4, 0x10c3_0c30_c30c_30c3),
        (2, 0x1249_2492_4924_9249),
    ];
    STEPS.iter().fold(bits.into(), |bits: u64, (shift, mask)| (bits | bits << shift) & mask)
}

/// For each cluster, the one within two places with which it makes the smallest box. Both ends
/// rank a pair alike, so the best pair of all always choose each other.
fn choose_partners(clusters: &[Cluster], partners: &mut Vec<u32>) {
    /// The rank of a pair that runs off the end.
    const WORST: u64 = u64::MAX;
    let rank = |first: usize, gap: usize| {
        clusters.get(first + gap).map_or(WORST, |second| {
            let area = half_area(clusters[first].bounds.union(second.bounds));
            // Of pairs that tie, the nearer win, and of those every other one, so that all can.
            u64::from(area.to_bits()) << 32 | (2 * gap + first / gap % 2) as u64
        })
    };
    let (mut last, mut last_far, mut before_far) = (WORST, WORST, WORST);
    partners.clear();
    partners.extend((0..clusters.len()).map(|own| {
        let (near, far) = (rank(own, 1), rank(own, 2));
        let choices = [(last, -1), (near, 1), (far, 2)];
        let better =
            |best: (u64, isize), other: (u64, isize)| if other.0 < best.0 { other } else { best };
        let (_, step) = choices.into_iter().fold((before_far, -2), better);
        (last, last_far, before_far) = (near, far, last_far);
        own.wrapping_add_signed(step) as u32
    }));
}

/// Merges the clusters that are each other's partners, and keeps the order.
fn merge(clusters: &mut Vec<Cluster>, partners: &[u32], pairs: &mut Vec<[u32; 2]>) {
    let mut kept = 0;
    for (own, &partner) in partners.iter().enumerate() {
        let (partner, mut cluster) = (partner as usize, clusters[own]);
        if partners[partner] as usize == own && partner != own {
            if partner < own {
                continue;
            }
            let other = clusters[partner];
            pairs.push([cluster.id, other.id]);
            cluster =
                Cluster { bounds: cluster.bounds.union(other.bounds), id: pairs.len() as u32 - 1 };
        }
        clusters[kept] = cluster;
        kept += 1;
    }
    clusters.truncate(kept);
}
