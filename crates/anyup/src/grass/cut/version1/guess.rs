//! Finding the sowing that cuts of version 1 were made on, of which they hold only the count.
//!
//! The count gives the density. Nothing gives the seed, which decides even which half of a square
//! or a ball is numbered first. So a seed can only be tried, and a wrong one told by its result.

use super::arrange::{self, Seed};
use super::{Numbered, OldStubble};
use crate::grass::batch::BLADES;
use crate::grass::cut::{RestoreError, WHOLE};
use crate::grass::sow::Recipe;
use crate::grass::{GrassConfig, Lawn};

/// A density is looked for among those of no more digits than this, as people type them. Any count
/// fits some density, so without this the cuts of a larger or smaller ground would fit too.
const TYPED_DIGITS: u32 = 3;

/// A sowing of version 1 that has as many blades as some cuts say.
pub(super) struct Sowing {
    pub(super) seeds: Vec<Seed>,
    pub(super) density: f32,
}

impl Sowing {
    /// That of `config` on the ground of `recipe`, if it has this many `blades`.
    pub(super) fn of(
        recipe: &Recipe,
        config: &GrassConfig,
        blades: usize,
    ) -> Result<Self, RestoreError> {
        let places = area(recipe) * f64::from(config.density);
        if places > Lawn::MAX_BLADES as f64 {
            return Err(RestoreError::OtherLawn { saved: blades, sown: places as usize });
        }
        let mut seeds = arrange::sow(recipe, config);
        if seeds.len() != blades {
            return Err(RestoreError::OtherLawn { saved: blades, sown: seeds.len() });
        }
        arrange::gather(&mut seeds);
        Ok(Self { seeds, density: config.density })
    }

    /// The one that `cuts` fit. It has the lawn's own seed or the default, and its own density or
    /// one that could have been typed.
    pub(super) fn guess(recipe: &Recipe, cuts: &Numbered) -> Result<Self, RestoreError> {
        let own = recipe.config;
        if recipe.ground.is_planted() {
            return Self::of(recipe, &own, cuts.blades);
        }
        let mut refusal = match Self::at_density(recipe, own.density, cuts) {
            Ok(sowing) => return Ok(sowing),
            Err(refusal) => refusal,
        };
        for density in densities(recipe, cuts.blades).into_iter().filter(|&it| it != own.density) {
            match Self::at_density(recipe, density, cuts) {
                Ok(sowing) => return Ok(sowing),
                Err(RestoreError::OtherSowing) => refusal = RestoreError::OtherSowing,
                Err(_) => {}
            }
        }
        Err(refusal)
    }

    /// The lawn's own seed is believed unless `cuts` refute it. Anything else is a guess, which
    /// they must prove: the default seed, or a density that thinning may have matched by chance.
    fn at_density(recipe: &Recipe, density: f32, cuts: &Numbered) -> Result<Self, RestoreError> {
        let tried = |seed: u32| -> Result<(Fit, Self), RestoreError> {
            let config = recipe.config.with_density(density).with_seed(seed);
            let sowing = Self::of(recipe, &config, cuts.blades)?;
            Ok((Fit::of(&sowing.seeds, &cuts.stubble), sowing))
        };
        let (own, default_seed) = (tried(recipe.config.seed), GrassConfig::default().seed);
        let rival = own.as_ref().ok().map(|&(fit, _)| fit);
        if recipe.config.seed != default_seed
            && let Ok((fit, sowing)) = tried(default_seed)
            && fit.is_proven(rival)
        {
            return Ok(sowing);
        }
        let (fit, sowing) = own?;
        let is_guess = recipe.thins() && density != recipe.config.density;
        let fits = if is_guess { fit.is_proven(None) } else { !fit.is_strewn() };
        if fits { Ok(sowing) } else { Err(RestoreError::OtherSowing) }
    }
}

fn area(recipe: &Recipe) -> f64 {
    recipe.ground.shapes.iter().map(crate::grass::ground::area).sum()
}

/// The densities that could give this many `blades`, those of the fewest digits first.
fn densities(recipe: &Recipe, blades: usize) -> Vec<f32> {
    let (area, blades) = (area(recipe), blades as f64);
    // Each shape rounds its own count, and thinning goes by chance.
    let chance = if recipe.thins() { 5.0 * blades.sqrt() } else { 0.0 };
    let leeway = (recipe.ground.shapes.len() as f64 + chance) / blades;
    let mut likeliest = blades / area;
    for _ in (0..3).take_while(|_| recipe.thins()) {
        let tried = likeliest.min(Lawn::MAX_BLADES as f64 / area);
        let sown = arrange::sow(recipe, &recipe.config.with_density(tried as f32)).len();
        likeliest = tried * blades / sown.max(1) as f64;
    }
    let mut densities = Vec::new();
    for digits in (1..=TYPED_DIGITS).take_while(|_| likeliest.is_normal()) {
        let scale = libm::exp10(f64::from(digits - 1) - libm::floor(libm::log10(likeliest)));
        let middle = likeliest * scale;
        let spread = leeway.min(1.0) * middle;
        let wholes = (middle - spread).ceil().max(1.0) as u64..=(middle + spread) as u64;
        for density in wholes.map(|whole| (whole as f64 / scale) as f32) {
            if !densities.contains(&density) {
                densities.push(density);
            }
        }
    }
    densities
}

/// How cleanly cuts divide the blades of a sowing. On the wrong one, cut blades lie strewn among
/// whole ones.
#[derive(Clone, Copy, Debug, Default)]
struct Fit {
    all: Contrasts,
    /// In just the chunks that are much divided. Small cuts look strewn on any sowing.
    telling: Contrasts,
}

/// How many blades are cut unlike their nearest neighbour, and how many would be by chance.
#[derive(Clone, Copy, Debug, Default)]
struct Contrasts {
    found: f32,
    by_chance: f32,
}

impl Fit {
    fn of(seeds: &[Seed], stubble: &[OldStubble]) -> Self {
        /// A chunk is much divided if so many of its blades would be unlike another by chance.
        const TELLING: f32 = 20.0;
        let mut fit = Self::default();
        for stubble in stubble {
            let seeds = &seeds[stubble.chunk as usize * BLADES..];
            let chunk = Contrasts::of(&seeds[..seeds.len().min(BLADES)], stubble);
            fit.all.add(chunk);
            if chunk.by_chance >= TELLING {
                fit.telling.add(chunk);
            }
        }
        fit
    }

    /// Whether the cuts were surely not made on this sowing.
    fn is_strewn(self) -> bool {
        self.telling.found > 0.6 * self.telling.by_chance + 0.5 * self.telling.by_chance.sqrt()
    }

    /// Whether they were: they have far fewer contrasts than chance gives. It takes less to be
    /// preferred to a `rival` sowing, which they would otherwise be opened on.
    fn is_proven(self, rival: Option<Self>) -> bool {
        let Contrasts { found, by_chance } = self.all;
        let scatter = by_chance.sqrt();
        let most = match rival {
            Some(rival) => (by_chance - 2.0 * scatter).min(rival.all.found - scatter),
            None => by_chance - 3.0 * scatter,
        };
        !self.is_strewn() && found < most
    }
}

impl Contrasts {
    fn of(seeds: &[Seed], stubble: &OldStubble) -> Self {
        /// Blades that one swing takes differ by less than this share, though their heights vary.
        const UNLIKE: u16 = WHOLE / 5 * 2;
        let shares = stubble.shares.as_flattened();
        let mut contrasts = Self::default();
        for (lane, seed) in seeds.iter().enumerate() {
            let others = (0..seeds.len()).filter(|&other| other != lane);
            let is_unlike = |other: &usize| shares[*other].abs_diff(shares[lane]) > UNLIKE;
            let distance = |other: &usize| seeds[*other].root.distance_squared(seed.root).to_bits();
            let nearest = others.clone().min_by_key(distance);
            contrasts.found += f32::from(nearest.as_ref().is_some_and(is_unlike));
            contrasts.by_chance +=
                others.filter(is_unlike).count() as f32 / (seeds.len() - 1).max(1) as f32;
        }
        contrasts
    }

    fn add(&mut self, other: Self) {
        self.found += other.found;
        self.by_chance += other.by_chance;
    }
}
