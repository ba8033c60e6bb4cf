//! Making a cut, and measuring what is cut.

use glam::Vec3;

use super::harvest::Tally;
use super::stubble::CutFractions;
use super::{CachedStubble, Clipping, Cut, CutRecord, Harvest, Stubble, WHOLE, WORTH_CUTTING};
use crate::frame::Pose;
use crate::frame::direction::flatten;
use crate::geometry::{Aabb, Segment};
use crate::grass::batch::{BLADES, BladeBatch};
use crate::grass::survey::SightVolume;
use crate::grass::zone::Zone;
use crate::grass::{Lawn, MovingBodies};
use crate::random::Rng;

/// A cut as it goes over the grass.
struct Cutting<F> {
    record: CutRecord,
    pose: Pose,
    tally: Tally,
    /// The blades that it has met, long or short.
    met: usize,
    /// Whether its occluders have spared any.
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
        moving: MovingBodies,
        clip: impl FnMut(Clipping),
    ) -> Harvest {
        let cut = cut.placed(self.pose.inverse());
        let bounds = Aabb::around(cut.center, cut.reach());
        if !(cut.is_sound() && bounds.overlaps(self.bounds())) {
            return Harvest::default();
        }
        let (mut occluders, sight) = (Vec::new(), Segment::new(cut.eye(), cut.eye()));
        let bounds = SightVolume::new(sight, bounds, self.tallest()).bounds;
        self.bed.occluders(bounds, &mut |occluder| occluders.push(occluder));
        self.add_moving(bounds, moving, &mut occluders);
        let (at, stubble) = (self.clock.growth(), self.config.stubble);
        let record = CutRecord { at, cut, side: None, stubble, occluder_set: None }
            .with_occluders(occluders);
        let (pose, tally) = (self.pose, Tally::default());
        let mut cutting = Cutting { record, pose, tally, met: 0, is_shielded: false, clip };

        let reach = cut.reach() + self.tallest();
        let is_wide = self.blades_within(reach) > WIDE_CUT;
        let changed = if is_wide {
            self.cut_uncached(reach, &mut cutting);
            Vec::new()
        } else {
            self.cut_and_cache(reach, &mut cutting)
        };
        let harvest = cutting.tally.harvest(self.pose);
        let is_in_doubt =
            harvest.blades == 0 || !(cutting.is_shielded || cutting.record.occluder_set.is_none());
        let matters_elsewhere =
            cutting.met < BLADES && is_in_doubt && self.would_cut_denser(&mut cutting);
        if harvest.blades > 0 || matters_elsewhere {
            self.history.epoch += u64::from(is_wide);
            self.keep_stubble(&Zone::ball(cut.center, reach), changed);
            let occluder_set = cutting.record.occluder_set.take().filter(|_| cutting.is_shielded);
            self.history.add(CutRecord { occluder_set, ..cutting.record });
        }
        harvest
    }

    /// How much is missing from the whole lawn now.
    pub fn missing(&self) -> Harvest {
        let (growth, mut tally) = (self.clock.growth(), Tally::default());
        let widest = self.history.log.iter().map(|record| record.cut.reach()).fold(0.0, f32::max);
        let leaves = self.leaves().sampled_within(widest);
        for leaf in leaves.all_where(|ball| self.history.near(ball, self.tallest())) {
            let chunk = self.chunk_of(&leaf);
            let batch = chunk.unpack();
            let stubble = self.history.stubble_of(&chunk, &batch);
            for lane in batch.lanes().filter(|&lane| stubble.grown(lane, growth) < 1.0) {
                let left = batch.heights[lane] * stubble.grown(lane, growth);
                let tip = batch.roots.get(lane) + batch.ups.get(lane) * left;
                tally.add(tip, batch.heights[lane] - left, leaf.weight);
            }
        }
        tally.harvest(self.pose)
    }

    /// Goes over the chunks within `reach` and keeps them, since the next swing will want them
    /// too. Returns the stubble that each will have if the cut is kept, by its first blade.
    fn cut_and_cache(
        &mut self,
        reach: f32,
        cutting: &mut Cutting<impl FnMut(Clipping)>,
    ) -> Vec<(u64, Stubble)> {
        let (mut changed, zone) = (Vec::new(), Zone::ball(cutting.record.cut.center, reach));
        self.cache.wake(&self.bed, self.clock.beat(), &zone, &mut |chunk| {
            let batch = chunk.unpack();
            let Some(fractions) = cutting.fractions(&batch) else { return };
            let mut stubble = self.history.stubble_of(chunk, &batch);
            chunk.stubble = Some(CachedStubble { epoch: self.history.epoch, stubble });
            cutting.take(&batch, &stubble, &fractions, chunk.first, 1.0);
            stubble.add(cutting.record.at, fractions);
            changed.push((chunk.first, stubble));
        });
        changed
    }

    /// Gives the chunks that [`cut_and_cache`](Self::cut_and_cache) `changed` within `zone` their
    /// new stubble.
    fn keep_stubble(&mut self, zone: &Zone, changed: Vec<(u64, Stubble)>) {
        let mut changed = changed.into_iter().peekable();
        if changed.peek().is_some() {
            self.cache.wake(&self.bed, self.clock.beat(), zone, &mut |chunk| {
                if let Some((_, stubble)) = changed.next_if(|(first, _)| *first == chunk.first) {
                    chunk.stubble = Some(CachedStubble { epoch: self.history.epoch, stubble });
                }
            });
        }
    }

    /// Like [`cut_and_cache`](Self::cut_and_cache), but keeps no chunk.
    fn cut_uncached(&self, reach: f32, cutting: &mut Cutting<impl FnMut(Clipping)>) {
        let center = cutting.record.cut.center;
        for leaf in self.leaves().sampled_within(reach).all_where(|it| it.is_within(reach, center))
        {
            let chunk = self.chunk_of(&leaf);
            let batch = chunk.unpack();
            if let Some(fractions) = cutting.fractions(&batch) {
                let stubble = self.history.stubble_of(&chunk, &batch);
                cutting.take(&batch, &stubble, &fractions, chunk.first, leaf.weight);
            }
        }
    }

    /// Whether a cut that met few blades would have taken something from a denser lawn. It is
    /// tried on 64 blades that are made up for it, spread over the ground within its reach.
    fn would_cut_denser(&self, cutting: &mut Cutting<impl FnMut(Clipping)>) -> bool {
        let (cut, height) = (cutting.record.cut, self.bed.recipe.config.height);
        let (mut batch, mut rng) = (BladeBatch::BARE, Rng(0));
        for lane in 0..BLADES {
            let offset =
                Vec3::new(rng.next_signed(), rng.next_signed(), rng.next_signed()) * cut.reach();
            if let Some(foot) = self.bed.ground().nearest(cut.center + offset, cut.reach() + height)
            {
                batch.plant(lane, foot.position, foot.normal, height);
            }
        }
        cutting.fractions(&batch).is_some_and(|fractions| {
            let before = self.history.replay(&batch).fractions(cutting.record.at);
            batch.lanes().any(|lane| is_worth_cutting(before[lane], fractions[lane]))
        })
    }
}

/// A cut that may meet more blades than this does not bring them all into memory.
const WIDE_CUT: f32 = 100_000.0;

fn is_worth_cutting(before: u16, after: u16) -> bool {
    f32::from(after.saturating_sub(before)) > WORTH_CUTTING * f32::from(WHOLE)
}

impl<F: FnMut(Clipping)> Cutting<F> {
    /// What it would cut off the blades of `batch` if they were whole, unless it meets none.
    fn fractions(&mut self, batch: &BladeBatch) -> Option<CutFractions> {
        let mut fractions = self.record.unshielded(batch);
        self.is_shielded |= self.record.spare(batch, &mut fractions);
        let met = fractions.iter().filter(|&&fraction| fraction > 0).count();
        self.met += met;
        (met > 0).then_some(fractions)
    }

    /// Harvests what `fractions` take beyond `stubble`, from blades that are numbered from `first`.
    fn take(
        &mut self,
        batch: &BladeBatch,
        stubble: &Stubble,
        fractions: &CutFractions,
        first: u64,
        weight: f64,
    ) {
        let before = stubble.fractions(self.record.at);
        for lane in (0..BLADES).filter(|&lane| is_worth_cutting(before[lane], fractions[lane])) {
            let (up, unit) = (batch.ups.get(lane), batch.heights[lane] / f32::from(WHOLE));
            let position = batch.roots.get(lane) + up * (unit * f32::from(WHOLE - fractions[lane]));
            let length = unit * f32::from(fractions[lane] - before[lane]);
            self.tally.add(position, length, weight);

            let mut rng = Rng::for_item(first + lane as u64, 0);
            let away = flatten(position - self.record.cut.center, up).normalize_or_zero();
            let velocity = away * (0.5 + 2.0 * rng.next_f32()) + up * (2.0 + 2.0 * rng.next_f32());
            (self.clip)(Clipping { position, up, length, velocity }.placed(self.pose));
        }
    }
}
