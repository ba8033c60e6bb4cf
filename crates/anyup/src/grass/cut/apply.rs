//! Making a cut, and measuring what is cut.

use glam::Vec3;

use super::harvest::Tally;
use super::mark::{Lacks, Mark};
use super::{Clipping, Cut, Harvest, Stubble, WHOLE, WORTH_CUTTING};
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::geometry::{Aabb, Segment};
use crate::grass::stand::{BLADES, Stand};
use crate::grass::survey::Outlook;
use crate::grass::zone::Zone;
use crate::grass::{Lawn, Passing};
use crate::random::Rng;

/// A cut as it goes over the grass.
struct Reaping<F> {
    mark: Mark,
    pose: Pose,
    tally: Tally,
    /// The blades that it has met, long or short.
    met: usize,
    /// Whether its shields have spared any.
    is_shielded: bool,
    clip: F,
}

impl Lawn {
    /// Cuts each blade where it enters `cut`, as it stands at rest, but no lower than the stubble.
    /// Blades behind a wall are spared.
    ///
    /// ```
    /// use anyup::grass::{Cut, GrassConfig, Lawn};
    /// use anyup::{frame::Pose, glam::Vec3, surface::Shape};
    ///
    /// let mut lawn = Lawn::sow(&Shape::sphere(5.0), Pose::IDENTITY, &GrassConfig::default())?;
    /// let harvest = lawn.cut(Cut::sphere(Vec3::Y * 5.0, 1.0));
    /// assert!(harvest.blades > 100);
    /// assert!(lawn.height_at(Vec3::Y * 5.0, 0.5) < 0.1);
    /// # Ok::<(), anyup::grass::SowError>(())
    /// ```
    pub fn cut(&mut self, cut: Cut) -> Harvest {
        self.cut_with(cut, |_| {})
    }

    /// Like [`cut`](Self::cut), and hands `clip` the top of each blade that it takes.
    pub fn cut_with(&mut self, cut: Cut, clip: impl FnMut(Clipping)) -> Harvest {
        self.cut_among(cut, &|_, _| {}, clip)
    }

    pub(crate) fn cut_among(
        &mut self,
        cut: Cut,
        passing: Passing,
        clip: impl FnMut(Clipping),
    ) -> Harvest {
        let cut = cut.placed(self.pose.inverse());
        let bounds = Aabb::around(cut.center, cut.reach());
        if !(cut.is_sound() && bounds.overlaps(self.bounds())) {
            return Harvest::default();
        }
        let (mut shields, sight) = (Vec::new(), Segment::new(cut.eye(), cut.eye()));
        let bounds = Outlook::new(sight, bounds, self.tallest()).bounds;
        self.bed.blockers(bounds, &mut |blocker| shields.push(blocker));
        self.add_passing(bounds, passing, &mut shields);
        let (at, stubble) = (self.clock.growth(), self.config.stubble);
        let mark = Mark { at, cut, side: None, stubble, screen: None }.with_shields(shields);
        let (pose, tally) = (self.pose, Tally::default());
        let mut reaping = Reaping { mark, pose, tally, met: 0, is_shielded: false, clip };

        let reach = cut.reach() + self.tallest();
        let is_wide = self.blades_within(reach) > WIDE_CUT;
        let changed = if is_wide {
            self.reap_in_passing(reach, &mut reaping);
            Vec::new()
        } else {
            self.reap(reach, &mut reaping)
        };
        let harvest = reaping.tally.harvest(self.pose);
        let is_in_doubt =
            harvest.blades == 0 || !(reaping.is_shielded || reaping.mark.screen.is_none());
        let matters_elsewhere =
            reaping.met < BLADES && is_in_doubt && self.would_cut_denser(&mut reaping);
        if harvest.blades > 0 || matters_elsewhere {
            self.marks.epoch += u64::from(is_wide);
            self.keep_stubble(&Zone::ball(cut.center, reach), changed);
            let screen = reaping.mark.screen.take().filter(|_| reaping.is_shielded);
            self.marks.add(Mark { screen, ..reaping.mark });
        }
        harvest
    }

    /// How much is missing from the whole lawn now.
    pub fn missing(&self) -> Harvest {
        let (growth, mut tally) = (self.clock.growth(), Tally::default());
        let widest = self.marks.log.iter().map(|mark| mark.cut.reach()).fold(0.0, f32::max);
        let leaves = self.leaves().sampled_within(widest);
        for leaf in leaves.all_where(|ball| self.marks.near(ball, self.tallest())) {
            let chunk = self.chunk_of(&leaf);
            let stand = chunk.stand();
            let stubble = self.marks.stubble_of(&chunk, &stand);
            for lane in stand.lanes().filter(|&lane| stubble.grown(lane, growth) < 1.0) {
                let left = stand.heights[lane] * stubble.grown(lane, growth);
                let tip = stand.roots.get(lane) + stand.ups.get(lane) * left;
                tally.add(tip, stand.heights[lane] - left, leaf.weight);
            }
        }
        tally.harvest(self.pose)
    }

    /// Goes over the chunks within `reach` and keeps them, since the next swing will want them
    /// too. Returns the stubble that each will have if the cut is kept, by its first blade.
    fn reap(
        &mut self,
        reach: f32,
        reaping: &mut Reaping<impl FnMut(Clipping)>,
    ) -> Vec<(u64, Stubble)> {
        let (mut changed, zone) = (Vec::new(), Zone::ball(reaping.mark.cut.center, reach));
        self.cache.wake(&self.bed, self.clock.beat(), &zone, &mut |chunk| {
            let stand = chunk.stand();
            let Some(lacks) = reaping.lacks(&stand) else { return };
            let mut stubble = self.marks.stubble_of(chunk, &stand);
            chunk.stubble = Some((self.marks.epoch, stubble));
            reaping.take(&stand, &stubble, &lacks, chunk.first, 1.0);
            stubble.add(reaping.mark.at, lacks);
            changed.push((chunk.first, stubble));
        });
        changed
    }

    /// Gives the chunks that [`reap`](Self::reap) `changed` within `zone` their new stubble.
    fn keep_stubble(&mut self, zone: &Zone, changed: Vec<(u64, Stubble)>) {
        let mut changed = changed.into_iter().peekable();
        if changed.peek().is_some() {
            self.cache.wake(&self.bed, self.clock.beat(), zone, &mut |chunk| {
                if let Some((_, stubble)) = changed.next_if(|(first, _)| *first == chunk.first) {
                    chunk.stubble = Some((self.marks.epoch, stubble));
                }
            });
        }
    }

    /// Like [`reap`](Self::reap), but keeps no chunk.
    fn reap_in_passing(&self, reach: f32, reaping: &mut Reaping<impl FnMut(Clipping)>) {
        let center = reaping.mark.cut.center;
        for leaf in self.leaves().sampled_within(reach).all_where(|it| it.is_within(reach, center))
        {
            let chunk = self.chunk_of(&leaf);
            let stand = chunk.stand();
            if let Some(lacks) = reaping.lacks(&stand) {
                let stubble = self.marks.stubble_of(&chunk, &stand);
                reaping.take(&stand, &stubble, &lacks, chunk.first, leaf.weight);
            }
        }
    }

    /// Whether a cut that met few blades would have taken something from a denser lawn. It is
    /// tried on 64 blades that are made up for it, spread over the ground within its reach.
    fn would_cut_denser(&self, reaping: &mut Reaping<impl FnMut(Clipping)>) -> bool {
        let (cut, height) = (reaping.mark.cut, self.bed.recipe.config.height);
        let (mut stand, mut rng) = (Stand::BARE, Rng(0));
        for lane in 0..BLADES {
            let offset =
                Vec3::new(rng.next_signed(), rng.next_signed(), rng.next_signed()) * cut.reach();
            if let Some(foot) = self.bed.ground().nearest(cut.center + offset, cut.reach() + height)
            {
                stand.plant(lane, foot.position, foot.normal, height);
            }
        }
        reaping.lacks(&stand).is_some_and(|lacks| {
            let before = self.marks.replay(&stand).lacks(reaping.mark.at);
            stand.lanes().any(|lane| is_worth_cutting(before[lane], lacks[lane]))
        })
    }
}

/// A cut that may meet more blades than this does not bring them all into memory.
const WIDE_CUT: f32 = 100_000.0;

fn is_worth_cutting(before: u16, after: u16) -> bool {
    f32::from(after.saturating_sub(before)) > WORTH_CUTTING * f32::from(WHOLE)
}

impl<F: FnMut(Clipping)> Reaping<F> {
    /// What the blades of `stand` would lack if they were whole before, unless it meets none.
    fn lacks(&mut self, stand: &Stand) -> Option<Lacks> {
        let mut lacks = self.mark.unshielded(stand);
        self.is_shielded |= self.mark.spare(stand, &mut lacks);
        let met = lacks.iter().filter(|&&lack| lack > 0).count();
        self.met += met;
        (met > 0).then_some(lacks)
    }

    /// Harvests what `lacks` take beyond `stubble`, from blades that are numbered from `first`.
    fn take(&mut self, stand: &Stand, stubble: &Stubble, lacks: &Lacks, first: u64, weight: f64) {
        let before = stubble.lacks(self.mark.at);
        for lane in (0..BLADES).filter(|&lane| is_worth_cutting(before[lane], lacks[lane])) {
            let (up, unit) = (stand.ups.get(lane), stand.heights[lane] / f32::from(WHOLE));
            let position = stand.roots.get(lane) + up * (unit * f32::from(WHOLE - lacks[lane]));
            let length = unit * f32::from(lacks[lane] - before[lane]);
            self.tally.add(position, length, weight);

            let mut rng = Rng::for_item(first + lane as u64, 0);
            let away = flatten(position - self.mark.cut.center, up).normalize_or_zero();
            let velocity = away * (0.5 + 2.0 * rng.next_f32()) + up * (2.0 + 2.0 * rng.next_f32());
            (self.clip)(Clipping { position, up, length, velocity }.placed(self.pose));
        }
    }
}
