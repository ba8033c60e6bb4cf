//! The numbers that the page draws. They hold no text from the scene.

use anyup::geometry::Capsule;
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{Body, Layers, Surface, TriMesh};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::check::grid::Grid;
use crate::check::sampling::mean;
use crate::check::{Patch, Report};
use crate::{Scene, Scenery};

/// Of more triangles than this, the largest are drawn. They take 48 bytes each.
const MOST_TRIANGLES: usize = 400_000;

pub(super) fn json(report: &Report, scene: &Scene) -> Value {
    let world = Scenery::new(scene);
    let mut triangles: Vec<[Vec3; 3]> =
        world.bodies().iter().flat_map(|(_, it)| faces(it)).collect();
    if triangles.len() > MOST_TRIANGLES {
        let area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length().to_bits();
        triangles.select_nth_unstable_by_key(MOST_TRIANGLES, |it| std::cmp::Reverse(area(it)));
        triangles.truncate(MOST_TRIANGLES);
    }
    let up_at = |point: Vec3| world.fields().pull(point, None).up();
    let ups = report.patches.iter().map(|patch| patch.up);
    let center = world.bodies().bounds().center();
    let up = Some(mean(ups)).filter(|up| up.length() > 0.3).or(up_at(center));
    let findings = report.findings.iter().map(|finding| {
        json!({
            "position": finding.position,
            "up": up_at(finding.position),
            "trail": packed(finding.trail.iter().flat_map(Vec3::to_array)),
        })
    });
    let route = scene.route.iter().flat_map(|route| {
        route.points().iter().chain(route.points().first().filter(|_| route.is_closed()))
    });
    let starts = scene.movers.iter().filter(|mover| mover.walker().is_some() || !scene.race.grid);
    let starts = starts.map(|mover| mover.position).chain(report.picked_start);
    json!({
        "up": up.unwrap_or(Vec3::Y).normalize(),
        "triangles": packed(triangles.iter().flatten().flat_map(Vec3::to_array)),
        "patches": packed(discs(&report.patches, &world)),
        "route": packed(route.flat_map(Vec3::to_array)),
        "starts": packed(starts.flat_map(|start| start.to_array())),
        "findings": findings.collect::<Vec<_>>(),
    })
}

fn faces(body: &Body) -> Vec<[Vec3; 3]> {
    let round = |Capsule { start, end, radius }: Capsule| {
        let center = move |out: Vec3| if out.dot(end - start) > 0.0 { end } else { start };
        let ball: Vec<_> = TriMesh::icosphere(radius, 3).triangles().collect();
        ball.into_iter().map(move |corners| corners.map(|out| center(out) + out))
    };
    let flat = body.shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles());
    let all = flat.chain(body.shape.as_capsule().into_iter().flat_map(round));
    all.map(|corners| corners.map(|corner| body.motion.now.point(corner))).collect()
}

/// For each patch that another build has not covered too: its middle, its normal and its width.
fn discs(patches: &[Patch], world: &Scenery) -> impl Iterator<Item = f32> {
    let finest = patches.iter().map(|patch| patch.width).fold(f32::MAX, f32::min);
    let mut taken = Grid::new(0.6 * finest);
    let fresh =
        patches.iter().filter(move |it| it.width > 4.0 * finest || taken.claim(it.position));
    fresh.flat_map(|&Patch { position, up, width }| {
        let ground = world.bodies().nearest(position, 0.5 * width, Layers::ALL);
        let normal = ground.map(|hit| hit.face_normal).filter(|normal| normal.dot(up).abs() > 0.5);
        let normal = normal.map_or(up, |normal| normal * normal.dot(up).signum());
        position.to_array().into_iter().chain(normal.to_array()).chain([width])
    })
}

/// Base64 of little-endian floats.
fn packed(numbers: impl Iterator<Item = f32>) -> String {
    BASE64_STANDARD.encode(numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>())
}
