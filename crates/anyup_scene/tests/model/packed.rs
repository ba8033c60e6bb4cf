//! One ring, as the reference encoders pack it; see `packed/make.mjs`.

use anyup::glam::{Affine3A, Vec3};
use anyup_scene::model::Model;

macro_rules! rings {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("packed/", $name, ".glb")))),*] };
}

pub(crate) const RINGS: [(&str, &[u8]); 6] = rings!(
    "quantised",
    "meshopt_0",
    "meshopt_1",
    "meshopt_float",
    "draco_sequential",
    "draco_edgebreaker"
);

#[test]
fn every_packing_gives_the_same_closed_ring_with_its_normals_and_colours() {
    for (name, bytes) in RINGS {
        let model = Model::from_bytes(name, bytes).unwrap();
        let mesh = model.tri_mesh(Affine3A::IDENTITY).unwrap();
        assert_eq!((mesh.triangles().len(), mesh.report().open_edges), (24 * 16 * 2, 0), "{name}");
        let (primitive, placement) = model.parts().next().unwrap();
        for (vertex, &position) in primitive.positions.iter().enumerate() {
            let position = placement.transform_point3(position);
            let outward = (position - position.with_y(0.0).normalize() * 5.0) / 2.0;
            assert!((outward.length() - 1.0).abs() < 0.001, "{name}: {position}");
            assert!(primitive.normals[vertex].abs_diff_eq(outward, 0.02), "{name}");
            let color = ((outward + Vec3::ONE) / 2.0).extend(1.0);
            assert!(primitive.colors[vertex].abs_diff_eq(color, 0.01), "{name}");
        }
    }
}
