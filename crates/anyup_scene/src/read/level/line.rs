//! Lines that a designer draws in a level: a chain of vertices, or a row of empties.

use std::collections::BTreeMap;

use anyup::glam::Vec3;

use super::node_tree::NodeTree;
use crate::error::{Place, Result};
use crate::model::Node;

/// The loose vertices of a node's mesh in the model's space, in the order that its edges join
/// them. A closed line ends where it began.
pub(super) fn of_vertices(tree: &NodeTree, node: usize, place: &Place) -> Result<Vec<Vec3>> {
    let (model, mut graph) = (tree.model, Graph::default());
    let parts = tree.parts(node).flat_map(|part| model.parts_of(&model.nodes[part]));
    for (primitive, transform) in parts.filter(|(part, _)| part.triangles.is_empty()) {
        let vertices: Vec<usize> = primitive
            .positions
            .iter()
            .map(|&at| graph.vertex(transform.transform_point3(at)))
            .collect();
        for ends in &primitive.lines {
            graph.join(ends.map(|end| vertices[end as usize]));
        }
    }
    graph.walk().map_err(|(problem, Vec3 { x, y, z })| {
        let error = place.bad_value(format!("its line {problem} at [{x}, {y}, {z}]"));
        error.with_cure("join its vertices in one unbroken chain")
    })
}

/// The origins of a node's children in the model's space, in the order of their names.
pub(super) fn of_children(tree: &NodeTree, parent: usize) -> Vec<Vec3> {
    let mut children: Vec<&Node> =
        tree.children[parent].iter().map(|&child| &tree.model.nodes[child]).collect();
    children.sort_by_cached_key(|child| counting_order(&child.name));
    children.iter().map(|child| child.transform.translation.into()).collect()
}

/// Puts "Gate 9" before "Gate 10", and "Gate" before "Gate.001".
fn counting_order(name: &str) -> (String, Option<u64>) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (stem.to_lowercase(), name[stem.len()..].parse().ok())
}

/// An exporter may repeat a vertex, so they are told apart by position.
#[derive(Default)]
struct Graph {
    indices: BTreeMap<[u32; 3], usize>,
    points: Vec<Vec3>,
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    fn vertex(&mut self, point: Vec3) -> usize {
        // Adding zero makes -0 the same as 0.
        *self.indices.entry((point + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
            self.points.push(point);
            self.neighbours.push(Vec::new());
            self.points.len() - 1
        })
    }

    fn join(&mut self, [a, b]: [usize; 2]) {
        // A third neighbour is enough to know that the line forks.
        if a != b && self.neighbours[a].len() < 3 && !self.neighbours[a].contains(&b) {
            self.neighbours[a].push(b);
            self.neighbours[b].push(a);
        }
    }

    fn walk(self) -> Result<Vec<Vec3>, (&'static str, Vec3)> {
        let with = |count: fn(usize) -> bool| {
            self.neighbours.iter().position(|others| count(others.len()))
        };
        if let Some(fork) = with(|count| count > 2) {
            return Err(("forks", self.points[fork]));
        }
        let Some(first) = with(|count| count == 1).or(with(|count| count == 2)) else {
            return Ok(self.points);
        };
        let mut seen = vec![false; self.points.len()];
        let (mut line, mut last) = (Vec::new(), first);
        let mut next = Some(first);
        while let Some(here) = next {
            (seen[here], last) = (true, here);
            line.push(self.points[here]);
            next = self.neighbours[here].iter().copied().filter(|&other| !seen[other]).min();
        }
        if seen.contains(&false) {
            return Err(("breaks off", self.points[last]));
        }
        line.extend((self.neighbours[first].len() == 2).then_some(self.points[first]));
        Ok(line)
    }
}
