//! Other people's files, from the folder that `ANYUP_CORPUS` names.

use std::path::PathBuf;

use anyup::glam::{Affine3A, Vec3};
use anyup_scene::model::Model;

/// A row of the corpus's `expected.csv`.
struct Sample {
    path: PathBuf,
    triangles: usize,
    min: Vec3,
    max: Vec3,
}

fn samples() -> Vec<Sample> {
    let Some(folder) = std::env::var_os("ANYUP_CORPUS").map(PathBuf::from) else {
        eprintln!("skipped: ANYUP_CORPUS is not set");
        return Vec::new();
    };
    let mut table = csv::Reader::from_path(folder.join("expected.csv")).unwrap();
    let sample = |row: csv::Result<(PathBuf, usize, [f32; 3], [f32; 3])>| {
        let (file, triangles, min, max) = row.unwrap();
        Sample { path: folder.join(file), triangles, min: min.into(), max: max.into() }
    };
    table.deserialize().map(sample).collect()
}

#[test]
fn every_file_has_the_listed_triangles_and_bounds() {
    for Sample { path, triangles, min, max } in samples() {
        let model = Model::load(&path).unwrap();
        assert_eq!(model.triangle_count(), triangles, "{path:?}");
        let bounds = model.triangles(Affine3A::IDENTITY).bounds();
        // The table has five figures.
        let slack = 1e-4 * min.abs().max(max.abs()).max_element();
        let agree = bounds.min.abs_diff_eq(min, slack) && bounds.max.abs_diff_eq(max, slack);
        assert!(agree, "{path:?}: {bounds:?}");
    }
}
