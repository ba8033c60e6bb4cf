//! Other people's files, from the folder that `ANYUP_CORPUS` names.

use std::path::PathBuf;

use anyup::glam::{Affine3A, Quat, Vec3};
use anyup_scene::model::Model;
use anyup_scene::{Scene, Simulation};

/// A row of the corpus's `expected.csv`.
struct Sample {
    path: PathBuf,
    triangles: usize,
    min: Vec3,
    max: Vec3,
}

fn samples() -> Vec<Sample> {
    let folder = PathBuf::from(std::env::var_os("ANYUP_CORPUS").expect("ANYUP_CORPUS is set"));
    let mut table = csv::Reader::from_path(folder.join("expected.csv")).unwrap();
    let sample = |row: csv::Result<(PathBuf, usize, [f32; 3], [f32; 3])>| {
        let (file, triangles, min, max) = row.unwrap();
        Sample { path: folder.join(file), triangles, min: min.into(), max: max.into() }
    };
    table.deserialize().map(sample).collect()
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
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

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn only_the_files_whose_winding_is_at_odds_have_faces_turned_over() {
    for Sample { path, .. } in samples() {
        let mesh = Model::load(&path).unwrap().tri_mesh(Affine3A::IDENTITY).unwrap();
        let is_at_odds = ["zdm2.glb", "avian_character_controller_demo.glb"]
            .iter()
            .any(|name| path.ends_with(name));
        assert_eq!(mesh.report().flipped_triangles > 0, is_at_odds, "{path:?}");
    }
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn every_file_can_be_stood_on() {
    for Sample { path, min, max, .. } in samples() {
        // Each is made 100 m across, and its largest triangle is made the ground.
        let scale = 100.0 / min.distance(max);
        let mesh =
            Model::load(&path).unwrap().tri_mesh(Affine3A::from_scale(Vec3::splat(scale))).unwrap();
        let across = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
        let largest =
            mesh.triangles().max_by(|&a, &b| across(a).length().total_cmp(&across(b).length()));
        let (centre, up) = largest
            .map(|ground| (ground.iter().sum::<Vec3>() / 3.0, across(ground).normalize()))
            .unwrap();
        let text = format!(
            "[[object]]\nmodel = {path:?}\nscale = {scale}\n\
             [[object]]\ngravity = \"directional\"\nrotation = {}\n\
             [[walker]]\nposition = {}\n",
            Quat::from_rotation_arc(Vec3::Y, up),
            centre + up * 0.2,
        );
        let mut simulation = Simulation::new(text.parse::<Scene>().unwrap()).unwrap();
        simulation.run(2.0);
        let walker = &simulation.actors()[0];
        let drift = walker.pose().position.distance(centre);
        assert!(walker.is_grounded() && drift < 0.25, "{path:?}: {drift} m from its start");
    }
}
