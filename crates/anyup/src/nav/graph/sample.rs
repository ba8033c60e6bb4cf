//! Placing a tile's nodes: few on open ground, and many beside walls and edges.

use glam::{IVec3, Vec3};

use super::{Footprint, Graph, MOST_SHIFT, Node, Tile};
use crate::geometry::{Capsule, Ray};
use crate::nav::budget::{Tally, Work};
use crate::nav::ground_point::{GroundPoint, SKIN};
use crate::nav::trial::is_avoided;
use crate::surface::{Facet, Form, Hit, Piece, PieceId, Surface, TriMesh};
use crate::walker::Up;

/// How far round an open node all is smooth ground, in spacings.
const ROOM: f32 = 3.0;

/// The least distance from an open node to the next, in spacings.
const OPEN_GAP: f32 = 1.9;

/// The least distance between any two nodes, in spacings.
const TIGHT_GAP: f32 = 0.7;

/// Where a walker would stand on a sample if nothing else were near.
struct Stance {
    piece: PieceId,
    point: Vec3,
    /// The ground's normal, on the walker's side.
    normal: Vec3,
    up: Vec3,
    feet: Vec3,
}

/// A tile whose nodes are being placed. One in a dense mesh takes many ticks.
pub(super) struct Sampling {
    hits: std::vec::IntoIter<Hit>,
    nodes: Vec<Node>,
    /// What made the last tight place tight. It often does the same for the next.
    obstacle: Option<Piece>,
    pub(super) tally: Tally,
}

impl Graph {
    /// Goes on placing the nodes of `tile`, until it has them all or its work is over `most`.
    pub(super) fn sample(&mut self, tile: IVec3, most: u32) {
        let mut sampling = self.begun.remove(&tile).unwrap_or_else(|| self.begin_sampling(tile));
        self.resume(sampling.tally);
        while sampling.tally.work <= most
            && let Some(hit) = sampling.hits.next()
        {
            self.sample_at(hit, tile, &mut sampling);
            sampling.tally = self.tallied();
        }
        if sampling.hits.len() > 0 {
            self.begun.insert(tile, sampling);
            return;
        }
        let (first, Tally { work, looked_at }) = (self.nodes.len() as u32, sampling.tally);
        self.nodes.extend(sampling.nodes);
        let footprint = Footprint { nodes: looked_at, ..Footprint::default() };
        let nodes = first..self.nodes.len() as u32;
        self.tiles.insert(tile, Tile { nodes, footprint, work, arrivals: None });
    }

    fn begin_sampling(&mut self, tile: IVec3) -> Sampling {
        let bounds = self.lattice.bounds(tile);
        self.resume(Tally { work: 0, looked_at: bounds.grown(self.profile.config.radius) });
        let hits = self.pierce(bounds).into_iter();
        self.tally.add(Work::Ray, hits.len() as u32);
        Sampling { hits, nodes: Vec::new(), obstacle: None, tally: self.tallied() }
    }

    /// Adds a node on each side of `hit` where one is needed and fits.
    fn sample_at(&mut self, hit: Hit, tile: IVec3, sampling: &mut Sampling) {
        let Sampling { nodes, obstacle, .. } = sampling;
        for side in [hit.face_normal, -hit.face_normal] {
            if self.is_in_the_open(nodes, hit.point, side) {
                continue;
            }
            let Some(stance) = self.stance(hit, side) else { continue };
            if !self.is_crowded(nodes, stance.feet, stance.up, false)
                && let Some((GroundPoint { point: position, up }, open)) =
                    self.place(&stance, obstacle)
                && !self.is_crowded(nodes, position, up, open)
            {
                let rank = nodes.len() as u8;
                nodes.push(Node { position, up, open, tile, rank, walks: None, leaps: None });
            }
        }
    }

    fn stance(&self, hit: Hit, normal: Vec3) -> Option<Stance> {
        let center = self.profile.confined(hit.point + normal * self.profile.config.radius);
        let up = self.profile.turned_in(match self.profile.config.up {
            Up::Surface => normal,
            _ => self.surface.first_pull(center).up()?,
        });
        let feet = center - up * self.profile.config.radius;
        let stance = Stance { piece: hit.piece, point: hit.point, normal, up, feet };
        self.is_gentle(normal, up).then_some(stance)
    }

    pub(super) fn is_gentle(&self, normal: Vec3, up: Vec3) -> bool {
        normal.dot(up) >= self.steepest
    }

    /// Whether an open node of this tile stands for the ground at `point` that has this `normal`.
    /// That spares asking for gravity there, which may be costly.
    fn is_in_the_open(&self, nodes: &[Node], point: Vec3, normal: Vec3) -> bool {
        let (radius, gap) = (self.profile.config.radius, OPEN_GAP * self.spacing());
        nodes.iter().rev().filter(|node| node.open).any(|node| {
            let feet = point + (normal - node.up) * radius;
            node.position.distance_squared(feet) < gap * gap && self.is_gentle(normal, node.up)
        })
    }

    /// Whether a node of this tile already stands for the same ground.
    fn is_crowded(&self, nodes: &[Node], position: Vec3, up: Vec3, open: bool) -> bool {
        nodes.iter().rev().any(|node| {
            let gap = self.spacing() * if node.open || open { OPEN_GAP } else { TIGHT_GAP };
            node.position.distance_squared(position) < gap * gap && node.up.dot(up) > 0.0
        })
    }

    /// Where the walker stands on a sample if it can, and whether that is in the open.
    fn place(
        &mut self,
        stance: &Stance,
        obstacle: &mut Option<Piece>,
    ) -> Option<(GroundPoint, bool)> {
        let (&Stance { up, feet, .. }, config) = (stance, self.profile.config);
        let spot = GroundPoint { point: feet, up };
        let room = Capsule { radius: ROOM * self.spacing(), ..spot.capsule(&config) };
        self.tally.look_at(room.bounds());
        // Rules out the inside of a slab or a wall before the walker is troubled with it.
        let above = Ray::new(stance.point + stance.normal * SKIN, up, config.height - SKIN);
        let is_solid = |body| !self.surface.terrain(body).one_way;
        let roof = self.surface.cast_ray(above, config.layers);
        if roof.is_some_and(|roof| is_solid(roof.piece.body))
            || (self.profile.is_wary && is_avoided(&self.surface, stance.point, &config))
        {
            return None;
        }
        if self.is_plain(stance) {
            let is_open = self.is_open(stance, room, obstacle);
            // Only a trial shows how a walker that clings leans, and which face of a one-way
            // platform bears it.
            let needs_trial =
                config.up == Up::Surface || self.surface.terrain(stance.piece.body).one_way;
            let body = spot.capsule(&config).moved(stance.normal * (0.01 * config.radius));
            if is_open || (!needs_trial && self.has_room_for(body)) {
                return Some((spot, is_open));
            }
        }
        let spot = self.make_room(spot)?;
        let walker = self.trial().stand(spot)?;
        let spot =
            GroundPoint { point: walker.position(), up: self.profile.turned_in(walker.up()) };
        let stayed = spot.point.distance(stance.point) <= MOST_SHIFT * self.spacing();
        let slim = Capsule { radius: 0.9 * config.radius, ..spot.capsule(&config) };
        (stayed && self.has_room_for(slim)).then_some((spot, false))
    }

    /// Whether walking there is sure to be as on any other ground.
    fn is_plain(&self, stance: &Stance) -> bool {
        let (terrain, config) = (self.surface.terrain(stance.piece.body), &self.profile.config);
        let water =
            || self.surface.water(stance.point + stance.up * SKIN, stance.up, config.layers);
        config.ring.is_none()
            && terrain.spring == 0.0
            && terrain.conveyor == Vec3::ZERO
            && config.swim_speed.and_then(|_| water()).is_none()
    }

    /// Whether everything within `room` is the same gentle ground, or lies under it. If not, what
    /// is in the way becomes the `obstacle`, which is the first thing that is looked at.
    fn is_open(&self, stance: &Stance, room: Capsule, obstacle: &mut Option<Piece>) -> bool {
        let front = self.normal_of(stance.piece, |_, index| Some(index));
        let side = front.map_or(1.0, |front| front.dot(stance.normal).signum());
        let is_in_the_way = |piece: &Piece| {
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
        };
        if !obstacle.as_ref().is_some_and(is_in_the_way) {
            *obstacle = None;
            self.surface.pieces_near(room, self.profile.config.layers, &mut |piece| {
                if obstacle.is_none_or(|known| piece.id < known.id) && is_in_the_way(&piece) {
                    *obstacle = Some(piece);
                }
            });
        }
        obstacle.is_none()
    }

    /// Whether the mesh ends, or folds back, at an edge of `facet` that `room` touches.
    fn ends_within(&self, id: PieceId, facet: &Facet, room: Capsule) -> bool {
        (0..3).any(|edge| {
            facet.hard[edge] && room.approach(facet.triangle.edges()[edge]).gap < 0.0 && {
                let next = self.normal_of(id, |mesh, index| mesh.neighbour(index, edge));
                next.is_none_or(|next| next.dot(facet.triangle.normal) < 0.5)
            }
        })
    }

    /// The normal, in the graph's space, of the facet that `pick` finds from a piece of a mesh.
    fn normal_of(
        &self,
        id: PieceId,
        pick: impl Fn(&TriMesh, usize) -> Option<usize>,
    ) -> Option<Vec3> {
        let body = self.island().bodies.get(id.body)?;
        let mesh = body.shape.as_mesh()?;
        Some(body.motion.now.vector(mesh.triangle(pick(mesh, id.index as usize)?).normal))
    }
}

/// Whether a piece that is not the stance's own gentle ground makes the place a tight one.
fn obstructs(piece: &Piece, stance: &Stance, room: Capsule, own: bool, steepest: f32) -> bool {
    let contact = piece.approach(room);
    let height = (contact.point - stance.point).dot(stance.normal);
    // What is below the ground does not matter, unless it is the face of a cliff.
    let cliff = own && piece.face_normal(contact).dot(stance.up).abs() < steepest;
    contact.gap < 0.0 && (height > -SKIN || cliff)
}
