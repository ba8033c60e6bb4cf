//! Telling an opening in the ground from an edge of it.

use anyup::frame::Frame;
use anyup::glam::Vec3;

use super::lips::Lip;
use super::void::{Beside, Depth, Plumb, Void};
use crate::check::grid::{Grid, clusters};
use crate::check::reach::Reach;
use crate::check::sampling::{compass, mean, spread};
use crate::check::stride::Strider;

/// Lips nearer to each other than this, in spacings, belong to one rim.
const SAME_RIM: f32 = 2.0;

pub(super) struct Opening<'a> {
    pub(super) lips: Vec<Lip<'a>>,
    pub(super) center: Vec3,
    pub(super) up: Vec3,
    /// How far its lips are from its centre at most, in metres.
    pub(super) extent: f32,
}

/// The openings among `lips`: those into a solid, and then those that the ground encloses.
pub(super) fn find<'a>(lips: Vec<Lip<'a>>, reach: &Reach, plumb: Plumb) -> Vec<Opening<'a>> {
    let rims = |lips: Vec<Lip<'a>>| {
        let is_akin = |a: &Lip, b: &Lip| a.up.dot(b.up) > 0.0;
        clusters(&lips, |lip| lip.point, SAME_RIM * reach.spacing(), is_akin).into_iter()
    };
    let (hollow, void) = lips.into_iter().partition(|lip| lip.hollow.is_some());
    let mut openings: Vec<_> = rims(hollow).map(Opening::new).filter(Opening::is_flat).collect();
    for rim in rims(void).map(Opening::new) {
        let whole = rim.enclosed(reach, plumb);
        let is_over =
            |lip: &Lip| whole.as_ref().is_some_and(|it| it.center.distance(lip.point) <= it.extent);
        let rest: Vec<Lip> = rim.lips.iter().filter(|lip| !is_over(lip)).copied().collect();
        openings.extend(whole);
        openings.extend(Opening::small_ones(&rest, reach, plumb));
    }
    openings
}

impl<'a> Opening<'a> {
    fn new(lips: Vec<Lip<'a>>) -> Self {
        Self::round(mean(lips.iter().map(|lip| lip.point)), lips)
    }

    fn round(center: Vec3, lips: Vec<Lip<'a>>) -> Self {
        let up = mean(lips.iter().map(|lip| lip.up)).normalize_or(lips[0].up);
        let extent = lips.iter().map(|lip| lip.point.distance(center)).fold(0.0, f32::max);
        Self { lips, center, up, extent }
    }

    /// Whether up is much the same all round it. Round the open side of half a planet it is not.
    fn is_flat(&self) -> bool {
        mean(self.lips.iter().map(|lip| lip.up)).length() > 0.5
    }

    /// The opening of those of `lips` that are over `void`, with a point of that as its centre.
    fn over(void: &Void, lips: &[Lip<'a>], spacing: f32) -> Option<Self> {
        let near = spacing.max(1.5 * void.cell);
        let mut grid = Grid::new(near);
        void.points.iter().for_each(|&point| grid.insert(0, point));
        let is_over = |lip: &&Lip| grid.near(lip.point, near).next().is_some();
        let lips: Vec<Lip> = lips.iter().filter(is_over).copied().collect();
        let middle = mean(void.points.iter().copied());
        let center = *void.points.iter().min_by_key(|point| point.distance(middle).to_bits())?;
        (!lips.is_empty()).then(|| Self::round(center, lips))
    }

    /// The opening in this rim, if it is no outer edge. A flood fill finds any outline on flat
    /// ground. On curved ground, it falls back to edges that face inward.
    fn enclosed(&self, reach: &Reach, plumb: Plumb) -> Option<Self> {
        let lip = self.lips.iter().min_by_key(|lip| lip.point.distance(self.center).to_bits())?;
        let extent = 2.0 * (self.extent + plumb.outreach);
        let (opening, width) = match plumb.flood(lip.point, lip.up, lip.way, extent) {
            Some(void) => (Self::over(&void, &self.lips, reach.spacing())?, void.width),
            None => (Self::new(self.lips.clone()), self.ring_width(reach, plumb)?),
        };
        let is_small = || opening.is_small_beside_its_ground(width, reach, plumb);
        (self.is_flat() && is_small()).then_some(opening)
    }

    /// Its width, if its lips face inward with ground or a wall on every side.
    fn ring_width(&self, reach: &Reach, Plumb { site, config, .. }: Plumb) -> Option<f32> {
        const SIDES: u32 = 12;
        /// A spot within about 25° of a side is on that side.
        const ON_THAT_SIDE: f32 = 0.9;
        let inward = |lip: &Lip| lip.way.dot(self.center - reach.spot(lip.spot).position);
        let radius = self.lips.iter().map(inward).sum::<f32>() / self.lips.len() as f32;
        let bearing =
            |lip: &Lip| Frame::new(self.up, reach.spot(lip.spot).position - self.center).forward();
        let bearings: Vec<Vec3> = self.lips.iter().map(bearing).collect();
        let (eye, far) =
            (self.center + self.up * config.radius, self.extent + 2.0 * reach.spacing());
        let (floored, rest): (Vec<Vec3>, Vec<Vec3>) = compass(self.up, SIDES)
            .partition(|side| bearings.iter().any(|to| to.dot(*side) > ON_THAT_SIDE));
        let is_walled = |&side: &Vec3| site.cast(eye, side, 2.0 * far, config.layers).is_some();
        let is_ringed =
            radius > 0.0 && 3 * floored.len() >= SIDES as usize && rest.iter().all(is_walled);
        let distances = self.lips.iter().map(|lip| lip.point.distance(self.center));
        is_ringed.then(|| 2.0 * distances.sum::<f32>() / self.lips.len() as f32)
    }

    /// Whether the ground goes on behind most of its rim for a good share of its `width`. Where it
    /// does not, the ground is a walkway round open sky, and this is an edge like the outer one.
    fn is_small_beside_its_ground(&self, width: f32, reach: &Reach, plumb: Plumb) -> bool {
        const SHARE: f32 = 0.4;
        let strider = Strider { site: plumb.site, config: plumb.config };
        let goes_on = |lip: &Lip| {
            let spot = reach.spot(lip.spot);
            let away = Frame::new(spot.up, spot.position - self.center).forward();
            let from = strider.foothold(spot.position + away * plumb.outreach, spot.up)?;
            let stop = strider.walk(from, away, SHARE * width - plumb.outreach);
            let ahead = Frame::new(stop.at.up, away).forward() * (2.0 * plumb.outreach);
            Some(!stop.is_early || plumb.beside(stop.at.point, stop.at.up, ahead) != Beside::Void)
        };
        let tries: Vec<bool> = spread(&self.lips, 48).filter_map(goes_on).collect();
        width < small(plumb) || 2 * tries.iter().filter(|&&it| it).count() > tries.len()
    }

    /// The small openings that are so near to an edge that their lips were taken for its own.
    fn small_ones(lips: &[Lip<'a>], reach: &Reach, plumb: Plumb) -> Vec<Self> {
        let (mut tried, mut openings) = (Grid::new(reach.spacing()), Vec::<Self>::new());
        for lip in lips {
            let is_known = |known: &Self| known.center.distance(lip.point) <= known.extent;
            let Some(ground) = lip.ground.filter(|_| !openings.iter().any(is_known)) else {
                continue;
            };
            let normal = ground.face_normal * ground.face_normal.dot(lip.up).signum();
            let step = Frame::new(normal, lip.way).forward() * plumb.outreach;
            if !tried.claim(ground.point + step) {
                continue;
            }
            // One beside a ledge may be open toward it, and shut only further down.
            let void = [Depth::Step, Depth::Any { is_behind: ground.from_behind }]
                .map(|depth| Plumb { depth, ..plumb })
                .into_iter()
                .filter(|plumb| plumb.beside(ground.point, normal, step) == Beside::Void)
                .find_map(|plumb| {
                    plumb.flood(ground.point + step, normal, step, 2.0 * small(plumb))
                });
            let void = void.filter(|void| void.width < small(plumb));
            openings.extend(void.and_then(|void| Self::over(&void, lips, reach.spacing())));
        }
        openings
    }
}

/// An opening narrower than this, in metres, is a hole however little ground is round it.
fn small(plumb: Plumb) -> f32 {
    2.5 * plumb.config.height
}
