//! Telling an opening in the ground from an edge of it.

use anyup::frame::Frame;
use anyup::glam::Vec3;

use super::edges::EdgeSample;
use super::void::{Beside, Depth, GroundProbe, Void};
use crate::check::grid::{Grid, clusters};
use crate::check::reach::Reach;
use crate::check::sampling::{compass, mean, spread};
use crate::check::tracer::GroundTracer;

/// Edge samples nearer to each other than this, in spacings, belong to one rim.
const SAME_RIM: f32 = 2.0;

pub(super) struct Opening<'a> {
    pub(super) edges: Vec<EdgeSample<'a>>,
    pub(super) center: Vec3,
    pub(super) up: Vec3,
    /// How far its edge samples are from its centre at most, in metres.
    pub(super) extent: f32,
}

/// The openings among `edges`: those into a solid, and then those that the ground encloses.
pub(super) fn find<'a>(
    edges: Vec<EdgeSample<'a>>,
    reach: &Reach,
    probe: GroundProbe,
) -> Vec<Opening<'a>> {
    let rims = |edges: Vec<EdgeSample<'a>>| {
        let is_akin = |a: &EdgeSample, b: &EdgeSample| a.up.dot(b.up) > 0.0;
        clusters(&edges, |edge| edge.point, SAME_RIM * reach.spacing(), is_akin).into_iter()
    };
    let (hollow, void) = edges.into_iter().partition(|edge| edge.hollow.is_some());
    let mut openings: Vec<_> = rims(hollow).map(Opening::new).filter(Opening::is_flat).collect();
    for rim in rims(void).map(Opening::new) {
        let whole = rim.enclosed(reach, probe);
        let is_over = |edge: &EdgeSample| {
            whole.as_ref().is_some_and(|it| it.center.distance(edge.point) <= it.extent)
        };
        let rest: Vec<EdgeSample> =
            rim.edges.iter().filter(|edge| !is_over(edge)).copied().collect();
        openings.extend(whole);
        openings.extend(Opening::small_ones(&rest, reach, probe));
    }
    openings
}

impl<'a> Opening<'a> {
    fn new(edges: Vec<EdgeSample<'a>>) -> Self {
        Self::round(mean(edges.iter().map(|edge| edge.point)), edges)
    }

    fn round(center: Vec3, edges: Vec<EdgeSample<'a>>) -> Self {
        let up = mean(edges.iter().map(|edge| edge.up)).normalize_or(edges[0].up);
        let extent = edges.iter().map(|edge| edge.point.distance(center)).fold(0.0, f32::max);
        Self { edges, center, up, extent }
    }

    /// Whether up is much the same all round it. Round the open side of half a planet it is not.
    fn is_flat(&self) -> bool {
        mean(self.edges.iter().map(|edge| edge.up)).length() > 0.5
    }

    /// The opening of those of `edges` that are over `void`, with a point of that as its centre.
    fn over(void: &Void, edges: &[EdgeSample<'a>], spacing: f32) -> Option<Self> {
        let near = spacing.max(1.5 * void.cell);
        let mut grid = Grid::new(near);
        void.points.iter().for_each(|&point| grid.insert(0, point));
        let is_over = |edge: &&EdgeSample| grid.near(edge.point, near).next().is_some();
        let edges: Vec<EdgeSample> = edges.iter().filter(is_over).copied().collect();
        let middle = mean(void.points.iter().copied());
        let center = *void.points.iter().min_by_key(|point| point.distance(middle).to_bits())?;
        (!edges.is_empty()).then(|| Self::round(center, edges))
    }

    /// The opening in this rim, if it is no outer edge. A flood fill finds any outline on flat
    /// ground. On curved ground, it falls back to edges that face inward.
    fn enclosed(&self, reach: &Reach, probe: GroundProbe) -> Option<Self> {
        let edge =
            self.edges.iter().min_by_key(|edge| edge.point.distance(self.center).to_bits())?;
        let extent = 2.0 * (self.extent + probe.probe_distance);
        let (opening, width) = match probe.flood(edge.point, edge.up, edge.way, extent) {
            Some(void) => (Self::over(&void, &self.edges, reach.spacing())?, void.width),
            None => (Self::new(self.edges.clone()), self.ring_width(reach, probe)?),
        };
        let is_small = || opening.is_small_beside_its_ground(width, reach, probe);
        (self.is_flat() && is_small()).then_some(opening)
    }

    /// Its width, if its edge samples face inward with ground or a wall on every side.
    fn ring_width(
        &self,
        reach: &Reach,
        GroundProbe { level, config, .. }: GroundProbe,
    ) -> Option<f32> {
        const SIDES: u32 = 12;
        /// A spot within about 25° of a side is on that side.
        const ON_THAT_SIDE: f32 = 0.9;
        let inward = |edge: &EdgeSample| edge.way.dot(self.center - reach.spot(edge.spot).position);
        let radius = self.edges.iter().map(inward).sum::<f32>() / self.edges.len() as f32;
        let bearing = |edge: &EdgeSample| {
            Frame::new(self.up, reach.spot(edge.spot).position - self.center).forward()
        };
        let bearings: Vec<Vec3> = self.edges.iter().map(bearing).collect();
        let (eye, far) =
            (self.center + self.up * config.radius, self.extent + 2.0 * reach.spacing());
        let (floored, rest): (Vec<Vec3>, Vec<Vec3>) = compass(self.up, SIDES)
            .partition(|side| bearings.iter().any(|to| to.dot(*side) > ON_THAT_SIDE));
        let is_walled = |&side: &Vec3| level.cast(eye, side, 2.0 * far, config.layers).is_some();
        let is_ringed =
            radius > 0.0 && 3 * floored.len() >= SIDES as usize && rest.iter().all(is_walled);
        let distances = self.edges.iter().map(|edge| edge.point.distance(self.center));
        is_ringed.then(|| 2.0 * distances.sum::<f32>() / self.edges.len() as f32)
    }

    /// Whether the ground goes on behind most of its rim for a good share of its `width`. Where it
    /// does not, the ground is a walkway round open sky, and this is an edge like the outer one.
    fn is_small_beside_its_ground(&self, width: f32, reach: &Reach, probe: GroundProbe) -> bool {
        const SHARE: f32 = 0.4;
        let tracer = GroundTracer { level: probe.level, config: probe.config };
        let goes_on = |edge: &EdgeSample| {
            let spot = reach.spot(edge.spot);
            let away = Frame::new(spot.up, spot.position - self.center).forward();
            let from = tracer.foothold(spot.position + away * probe.probe_distance, spot.up)?;
            let stop = tracer.walk(from, away, SHARE * width - probe.probe_distance);
            let ahead = Frame::new(stop.at.up, away).forward() * (2.0 * probe.probe_distance);
            Some(!stop.is_early || probe.beside(stop.at.point, stop.at.up, ahead) != Beside::Void)
        };
        let tries: Vec<bool> = spread(&self.edges, 48).filter_map(goes_on).collect();
        width < small(probe) || 2 * tries.iter().filter(|&&it| it).count() > tries.len()
    }

    /// The small openings that are so near to an edge that their samples were taken for its own.
    fn small_ones(edges: &[EdgeSample<'a>], reach: &Reach, probe: GroundProbe) -> Vec<Self> {
        let (mut tried, mut openings) = (Grid::new(reach.spacing()), Vec::<Self>::new());
        for edge in edges {
            let is_known = |known: &Self| known.center.distance(edge.point) <= known.extent;
            let Some(ground) = edge.ground.filter(|_| !openings.iter().any(is_known)) else {
                continue;
            };
            let normal = ground.face_normal * ground.face_normal.dot(edge.up).signum();
            let step = Frame::new(normal, edge.way).forward() * probe.probe_distance;
            if !tried.claim(ground.point + step) {
                continue;
            }
            // One beside a ledge may be open toward it, and shut only further down.
            let void = [Depth::Step, Depth::Any { is_behind: ground.from_behind }]
                .map(|depth| GroundProbe { depth, ..probe })
                .into_iter()
                .filter(|probe| probe.beside(ground.point, normal, step) == Beside::Void)
                .find_map(|probe| {
                    probe.flood(ground.point + step, normal, step, 2.0 * small(probe))
                });
            let void = void.filter(|void| void.width < small(probe));
            openings.extend(void.and_then(|void| Self::over(&void, edges, reach.spacing())));
        }
        openings
    }
}

/// An opening narrower than this, in metres, is a hole however little ground is round it.
fn small(probe: GroundProbe) -> f32 {
    2.5 * probe.config.height
}
