//! Where the ground ends, found from its triangles with no walking.

use anyup::glam::Vec3;
use rayon::prelude::*;

use crate::check::shells::Shell;
use crate::check::tracer::{Foothold, GroundTracer};

/// Footholds just inside every edge at which a walk is cut short, about `gap` metres apart.
pub(super) fn rims(tracer: GroundTracer, gap: f32) -> Vec<Foothold> {
    let (level, layers) = (tracer.level, tracer.config.layers);
    let solid = level.world.bodies().iter().filter(|(_, body)| body.layers.meets(layers));
    let shells: Vec<&Shell> = solid.flat_map(|(id, _)| &level.shells(id).all).collect();
    shells.par_iter().flat_map_iter(|shell| of_shell(shell, tracer, gap)).collect()
}

fn of_shell(shell: &Shell, tracer: GroundTracer, gap: f32) -> Vec<Foothold> {
    let middle = |&[a, b, c]: &[Vec3; 3]| (a + b + c) / 3.0;
    let up_on = |corners @ &[a, b, c]: &[Vec3; 3]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        // Only a sheet can be walked on from behind.
        let back = || tracer.up_on(middle(corners), -normal).filter(|_| shell.is_open);
        tracer.up_on(middle(corners), normal).or_else(back)
    };
    let ups: Vec<Option<Vec3>> = shell.triangles.iter().map(up_on).collect();
    let mut rims = Vec::new();
    for ((corners, across), up) in shell.triangles.iter().zip(&shell.across).zip(&ups) {
        let Some(up) = *up else { continue };
        for edge in (0..3).filter(|&edge| across[edge].is_none_or(|it| ups[it as usize].is_none()))
        {
            let (start, end) = (corners[edge], corners[(edge + 1) % 3]);
            let out = (start - middle(corners)).reject_from(end - start).normalize_or_zero();
            let (count, radius) = ((start.distance(end) / gap).ceil(), tracer.config.radius);
            let inside = (0..count as u32).filter_map(|step| {
                let point = start.lerp(end, (step as f32 + 0.5) / count) - out * (0.5 * radius);
                tracer.foothold(point, up)
            });
            rims.extend(inside.filter(|&at| tracer.walk(at, out, 1.5 * radius).is_early));
        }
    }
    rims
}
