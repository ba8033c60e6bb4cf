//! Cuts that release dbf7906 saved, which name blades by number. Each is of one ball, 1.2 m in
//! radius unless it is called small, on a lawn that never regrows. Never write those files again.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::grass::{Cuts, GrassConfig, Growth, Lawn, RestoreError, Seedbed, Spot};
use anyup::surface::{Shape, TriMesh};

use crate::stage::*;

/// A save, and what it was made on.
struct Save {
    name: &'static str,
    shape: Shape,
    /// Whether a function thinned the grass.
    is_thinned: bool,
    config: GrassConfig,
    center: Vec3,
}

fn saves() -> [Save; 5] {
    let save = |name, shape, is_thinned, density, seed, center| {
        let config = GrassConfig::default().with_regrow_seconds(f32::INFINITY);
        Save {
            name,
            shape,
            is_thinned,
            config: config.with_density(density).with_seed(seed),
            center,
        }
    };
    let (ball, facets) = (|| Shape::sphere(4.0), || Shape::mesh(TriMesh::icosphere(4.0, 3)));
    let (on_ball, on_field) = (Vec3::new(2.4, -3.2, 0.0), Vec3::new(3.0, 0.0, -1.0));
    [
        save("ball", ball(), false, 62.5, 0, on_ball),
        save("facets", facets(), false, 44.4, 0, on_ball),
        save("thinned", field(12.0), true, 85.0, 0, on_field),
        save("ball_seed_42", ball(), false, 40.0, 42, on_ball),
        save("field_seed_42", field(12.0), false, 40.0, 42, on_field),
    ]
}

impl Save {
    fn cuts(&self) -> Cuts {
        let path = format!("{}/tests/grass/dbf7906/{}.json", env!("CARGO_MANIFEST_DIR"), self.name);
        serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
    }

    fn lawn(&self, density: f32, seed: u32) -> Lawn {
        let thinning = |spot: Spot| Growth::new(0.6 + spot.position.x / 20.0, 1.0);
        let bed = Seedbed::new(&self.shape, Pose::IDENTITY);
        let bed = if self.is_thinned { bed.with_growth(&thinning) } else { bed };
        bed.sow(&self.config.with_density(density).with_seed(seed)).unwrap()
    }

    /// The saved blades stood up to 0.16 m apart, so the rim is known no better.
    #[track_caller]
    fn assert_mown(&self, lawn: &Lawn) {
        assert!(lawn.missing().blades > 0);
        for blade in blades_near(lawn, self.center, 10.0) {
            match blade.root.distance(self.center) {
                ..1.0 => assert!(blade.height < 0.1, "{blade:?}"),
                1.4.. => assert_eq!(blade.height, blade.full_height, "{blade:?}"),
                _ => {}
            }
        }
    }
}

#[test]
fn they_open_on_the_same_ground_under_any_density_and_their_own_seed() {
    for save in saves() {
        for density in [save.config.density, 5.0, 39.0, 333.3] {
            let mut lawn = save.lawn(density, save.config.seed);
            lawn.restore(&save.cuts()).unwrap();
            save.assert_mown(&lawn);
        }
    }
}

#[test]
fn those_of_the_default_seed_open_under_any_seed_too() {
    for save in saves().into_iter().filter(|save| save.config.seed == 0) {
        for (density, seed) in
            [(save.config.density, 1), (save.config.density, 99), (20.0, u32::MAX)]
        {
            let mut lawn = save.lawn(density, seed);
            lawn.restore(&save.cuts()).unwrap();
            save.assert_mown(&lawn);
        }
    }
}

#[test]
fn those_of_an_unknown_seed_are_refused_until_it_is_named() {
    for save in saves().into_iter().filter(|save| save.config.seed != 0) {
        for seed in [0, 1, 7, 8, 1000] {
            let mut lawn = save.lawn(40.0 + (seed % 2) as f32 * 30.0, seed);
            let refusal = lawn.restore(&save.cuts()).unwrap_err();
            assert_eq!((&refusal, lawn.missing().blades), (&RestoreError::OtherSowing, 0));
            assert!(refusal.to_string().contains("upgrade_cuts"));
            lawn.restore(&lawn.upgrade_cuts(&save.cuts(), &save.config).unwrap()).unwrap();
            save.assert_mown(&lawn);
        }
    }
}

#[test]
fn a_few_blades_open_under_their_own_seed_and_are_not_fitted_to_a_guess() {
    let [ball, _, thinned, ..] = saves();
    let small = |name, like: &Save| Save { name, shape: like.shape.clone(), ..*like };
    let cases = [
        (small("small_ball_seed_7", &ball), 5.0, [7].as_slice()),
        (small("small_ball", &ball), 40.0, &[0, 3, 9, 1000]),
        (small("small_thinned_seed_42", &thinned), 40.0, &[42]),
    ];
    for (save, density, seeds) in &cases {
        for &seed in *seeds {
            let mut lawn = save.lawn(*density, seed);
            lawn.restore(&save.cuts()).unwrap();
            let missing = lawn.missing();
            assert!(missing.center.distance(save.center) < 0.4, "{}: {missing:?}", save.name);
        }
    }
    let (thinned, ..) = &cases[2];
    for seed in 0..10 {
        assert!(thinned.lawn(40.0, seed).restore(&thinned.cuts()).is_err(), "under {seed}");
    }
}

#[test]
fn those_of_other_ground_are_refused() {
    for save in saves() {
        let pipe = Shape::capsule(Capsule::new(Vec3::ZERO, Vec3::X * 2000.0, 300.0));
        for shape in [field(9.0), Shape::sphere(3.0), pipe] {
            let mut lawn = Lawn::sow(&shape, Pose::IDENTITY, &save.config).unwrap();
            assert!(lawn.restore(&save.cuts()).is_err(), "on {} blades", lawn.len());
        }
    }
}
