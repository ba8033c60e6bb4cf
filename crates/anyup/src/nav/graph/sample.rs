//! Placing a tile's nodes: few on open ground, and many beside walls and edges.
//!
//! Lines of a lattice are run through the tile along each axis, and where they pierce the surface
//! is a sample. So neither the size of the triangles nor how they are joined matters.

use glam::{IVec3, Vec3};

use super::{Graph, MOST_SHIFT, Node, TILE};

use crate::geometry::{Aabb, Capsule, Ray};
use crate::nav::mark::Mark;
use crate::surface::{Facet, Form, Hit, Nearby, Piece, PieceId, Surface};
use crate::walker::Up;

/// How far round an open node all is smooth ground, in spacings.
const ROOM: f32 = 3.0;

/// The least distance from an open node to the next, in spacings.
const OPEN_GAP: f32 = 1.9;

/// The least distance between any two nodes, in spacings.
const TIGHT_GAP: f32 = 0.7;

/// A line that meets a face at a lower sine is left to the other two axes, one of which is
/// always steeper than this.
const GRAZING: f32 = 0.5;

/// Where a walker would stand on a sample if nothing else were near.
struct Stance {
    piece: PieceId,
    point: Vec3,
    /// The ground's normal, on the walker's side.
    normal: Vec3,
    up: Vec3,
    feet: Vec3,
}

impl Graph {
    /// Adds the nodes of `tile`.
    pub(super) fn sample(&mut self, tile: IVec3) {
        let first = self.nodes.len();
        let mut nearby = std::mem::take(&mut self.scratch.nearby);
        for hit in self.pierce(self.tile_bounds(tile), &mut nearby) {
            for side in [hit.face_normal, -hit.face_normal] {
                let Some(stance) = self.stance(hit, side) else { continue };
                if !self.is_crowded(first, stance.feet, stance.up, false)
                    && let Some(node) = self.place(&stance, &mut nearby)
                    && !self.is_crowded(first, node.position, node.up, node.open)
                {
                    self.nodes.push(node);
                }
            }
        }
        self.scratch.nearby = nearby;
    }

    /// Where the lattice's lines meet the surface within `bounds`, line by line.
    fn pierce(&self, bounds: Aabb, nearby: &mut Nearby) -> Vec<Hit> {
        nearby.gather(self.bodies(), bounds, self.config.layers, |_| true);
        let mut hits = Vec::new();
        for piece in nearby.pieces() {
            // The first and last line that can meet the piece, counted from the tile's corner.
            let line = |point: Vec3| (point - bounds.min) / self.spacing - 0.5;
            let low = line(piece.bounds().min).ceil().max(Vec3::ZERO).as_ivec3();
            let high = line(piece.bounds().max).floor().min(Vec3::splat(TILE - 1.0)).as_ivec3();
            for axis in 0..3 {
                let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
                for (i, j) in
                    (low[u]..=high[u]).flat_map(|i| (low[v]..=high[v]).map(move |j| (i, j)))
                {
                    let across =
                        Vec3::AXES[u] * (i as f32 + 0.5) + Vec3::AXES[v] * (j as f32 + 0.5);
                    let origin = bounds.min + across * self.spacing;
                    let ray = Ray::new(origin, Vec3::AXES[axis], TILE * self.spacing);
                    hits.extend(crossings(piece, ray).map(|hit| ((axis, i, j), hit)));
                }
            }
        }
        hits.sort_by_key(|&(line, _)| line);
        hits.into_iter().map(|(_, hit)| hit).collect()
    }

    fn stance(&self, hit: Hit, normal: Vec3) -> Option<Stance> {
        let center = hit.point + normal * self.config.radius;
        let up = match self.config.up {
            Up::Surface => normal,
            _ => self.level.gravity.pull(center, None).up()?,
        };
        let feet = center - up * self.config.radius;
        let stance = Stance { piece: hit.piece, point: hit.point, normal, up, feet };
        self.is_gentle(normal, up).then_some(stance)
    }

    pub(super) fn is_gentle(&self, normal: Vec3, up: Vec3) -> bool {
        normal.dot(up) >= self.steepest
    }

    /// Whether a node of this tile already stands for the same ground.
    fn is_crowded(&self, first: usize, position: Vec3, up: Vec3, open: bool) -> bool {
        self.nodes[first..].iter().rev().any(|node| {
            let gap = self.spacing * if node.open || open { OPEN_GAP } else { TIGHT_GAP };
            node.position.distance_squared(position) < gap * gap && node.up.dot(up) > 0.0
        })
    }

    fn place(&mut self, stance: &Stance, nearby: &mut Nearby) -> Option<Node> {
        let &Stance { up, feet, .. } = stance;
        // Rules out the inside of a thin slab before the walker is troubled with it.
        let above = Ray::new(stance.point + stance.normal * SKIN, up, self.config.height - SKIN);
        if self.bodies().cast_ray(above, self.config.layers).is_some() {
            return None;
        }
        if self.is_open(stance, nearby) {
            return Some(Node { position: feet, up, open: true, walks: None, links: None });
        }
        let walker = self.trial().stand(Mark { point: feet, up })?;
        let (position, up) = (walker.position(), walker.up());
        let stayed = position.distance(stance.point) <= MOST_SHIFT * self.spacing;
        let slim = Capsule { radius: 0.9 * self.config.radius, ..self.capsule(position, up) };
        nearby.gather(self.bodies(), slim.bounds(), self.config.layers, |piece| {
            piece.approach(slim).gap < 0.0
        });
        let node = Node { position, up, open: false, walks: None, links: None };
        (stayed && nearby.pieces().is_empty()).then_some(node)
    }

    fn capsule(&self, feet: Vec3, up: Vec3) -> Capsule {
        let radius = self.config.radius;
        let top = (self.config.height - radius).max(radius);
        Capsule::new(feet + up * radius, feet + up * top, radius)
    }

    /// Whether everything within [`ROOM`] is the same gentle ground, or lies under it.
    fn is_open(&self, stance: &Stance, nearby: &mut Nearby) -> bool {
        let room = Capsule { radius: ROOM * self.spacing, ..self.capsule(stance.feet, stance.up) };
        let front = self.facet(stance.piece).map(|(facet, _)| facet.triangle.normal);
        let side = front.map_or(1.0, |front| front.dot(stance.normal).signum());
        nearby.gather(self.bodies(), room.bounds(), self.config.layers, |piece| {
            let own = piece.id.body == stance.piece.body;
            match &piece.form {
                Form::Round(_) if own => false,
                Form::Facet(facet)
                    if own && self.is_gentle(facet.triangle.normal * side, stance.up) =>
                {
                    self.ends_within(piece.id, facet, room)
                }
                _ => obstructs(piece, stance, room, own, self.steepest),
            }
        });
        nearby.pieces().is_empty()
    }

    /// Whether the mesh ends, or folds back, at an edge of `facet` that `room` touches.
    fn ends_within(&self, id: PieceId, facet: &Facet, room: Capsule) -> bool {
        (0..3).any(|edge| {
            facet.hard[edge] && room.approach(facet.triangle.edges()[edge]).gap < 0.0 && {
                let next = self.facet(id).and_then(|(_, across)| across[edge]);
                next.is_none_or(|next| next.dot(facet.triangle.normal) < 0.5)
            }
        })
    }

    /// A piece's facet in the graph's space, and the normal of the one across each of its edges.
    fn facet(&self, id: PieceId) -> Option<(Facet, [Option<Vec3>; 3])> {
        let body = self.bodies().get(id.body)?;
        let (mesh, pose, index) = (body.shape.as_mesh()?, body.motion.now, id.index as usize);
        let across = [0, 1, 2].map(|edge| {
            let next = mesh.neighbour(index, edge)?;
            Some(pose.vector(mesh.facets()[next].triangle.normal))
        });
        Some((mesh.facets()[index].placed(pose), across))
    }
}

/// Lifts a ray off the face that it starts on, in metres.
const SKIN: f32 = 0.02;

/// Whether a piece that is not the stance's own gentle ground makes the place a tight one.
fn obstructs(piece: &Piece, stance: &Stance, room: Capsule, own: bool, steepest: f32) -> bool {
    let contact = piece.approach(room);
    let height = (contact.point - stance.point).dot(stance.normal);
    // What is below the ground does not matter, unless it is the face of a cliff.
    let cliff = own && piece.face_normal(contact).dot(stance.up).abs() < steepest;
    contact.gap < 0.0 && (height > -SKIN || cliff)
}

/// Where `ray` goes into `piece` and, if that is round, comes out again.
fn crossings(piece: &Piece, ray: Ray) -> impl Iterator<Item = Hit> {
    let back = Ray::new(ray.at(ray.length), -ray.direction, ray.length);
    let exit = matches!(piece.form, Form::Round(_)).then(|| piece.cast(back)).flatten();
    let counts =
        move |hit: &Hit| hit.distance > 0.0 && hit.face_normal.dot(ray.direction).abs() >= GRAZING;
    piece.cast(ray).into_iter().chain(exit).filter(counts)
}
