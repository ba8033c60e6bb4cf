//! Reading, cutting, blowing and drawing grass.

use anyup::glam::Vec3;
use anyup::grass::{Cut, Eye, Gust, Lawn, LawnView};
use anyup::world::{Handle, World};

use crate::call::{export, export_in_part};
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::wire::{Floats, Input, List, Output, Put, Take, Writer};

export! {
    lawns();
    cut_sphere(center, radius);
    cut_arc(center, up, facing, radius, degrees);
    blast(center, radius);
    blow(center, direction, radius, seconds);
    clippings();
}

export_in_part! {
    Grass:
    grass_height(object, point, radius);
    blades(object, center, radius);
    rustles(object, point, radius);
    add_lawn_view(object);
    drop_lawn_view(view);
    update_lawn_view(view, object, eye, ahead, detail_distance, budget);
    hidden_tiles(view, model_size);
    lawn_tile(view, tile);
    lawn_instances(view, tile);
    lawn_bends(view, tile);
}

fn lawn(world: &World, object: Handle) -> Result<&Lawn> {
    world.lawn(object)?.ok_or_else(|| Failure::new("wrongKind", "this object has no grass"))
}

fn lawns(host: &mut Host) -> Result<impl Put> {
    Ok(List(host.world().lawns().map(|(object, _)| object)))
}

fn mow(host: &mut Host, cut: Cut) -> Result<(usize, f32, Vec3)> {
    let harvest = host.world_mut().cut(cut);
    Ok((harvest.blades, harvest.length, harvest.center))
}

fn cut_sphere(host: &mut Host, center: Vec3, radius: f32) -> Result<impl Put> {
    mow(host, Cut::sphere(center, radius))
}

fn cut_arc(
    host: &mut Host,
    center: Vec3,
    up: Vec3,
    facing: Vec3,
    radius: f32,
    degrees: f32,
) -> Result<impl Put> {
    let up = up.try_normalize().ok_or_else(|| Failure::invalid("up", "has no direction"))?;
    mow(host, Cut::arc(center, up, facing, radius, degrees))
}

fn blast(host: &mut Host, center: Vec3, radius: f32) -> Result {
    host.world_mut().blow(Gust::blast(center, radius));
    Ok(())
}

fn blow(host: &mut Host, center: Vec3, direction: Vec3, radius: f32, seconds: f32) -> Result {
    host.world_mut().blow(Gust::along(center, direction.normalize_or_zero(), radius, seconds));
    Ok(())
}

fn clippings(host: &mut Host) -> Result<impl Put> {
    Ok(List(host.world().clippings().iter().map(|it| (it.position, it.up, it.velocity, it.length))))
}

fn grass_height(host: &mut Host, object: Handle, point: Vec3, radius: f32) -> Result<f32> {
    Ok(lawn(host.world(), object)?.height_at(point, radius))
}

fn blades(host: &mut Host, object: Handle, center: Vec3, radius: f32) -> Result<impl Put> {
    let lawn = lawn(host.world(), object)?;
    Ok(Writer(move |output: &mut Output| {
        lawn.blades_near(center, radius, |it| {
            (true, it.root, it.up, it.direction, it.height).put(output)
        });
        false.put(output);
    }))
}

fn rustles(host: &mut Host, object: Handle, point: Vec3, radius: f32) -> Result<impl Put> {
    Ok(List(lawn(host.world(), object)?.rustles(point, radius).map(|it| (it.position, it.speed))))
}

impl Take for Eye {
    fn take(input: &mut Input, _: &str) -> Result<Self> {
        let position = input.take("eye")?;
        Ok(match input.take("direction")? {
            Some(direction) => {
                Self::orthographic(position, direction, input.take("width")?, input.take("height")?)
            }
            None => Self::perspective(position),
        })
    }
}

fn add_lawn_view(host: &mut Host, object: Handle) -> Result<usize> {
    lawn(host.world(), object)?;
    Ok(host.lawn_views.add(LawnView::default()))
}

fn drop_lawn_view(host: &mut Host, view: usize) -> Result {
    host.lawn_views.remove(view);
    Ok(())
}

/// Gives nothing if the lawn is gone.
fn update_lawn_view(
    host: &mut Host,
    view: usize,
    object: Handle,
    eye: Eye,
    ahead: f32,
    detail_distance: f32,
    budget: usize,
) -> Result<Option<impl Put>> {
    let view = host.lawn_views.get(view)?;
    let Ok(Some(lawn)) = host.game.world().lawn(object) else { return Ok(None) };
    view.set_detail_distance(detail_distance);
    view.set_budget(budget);
    view.update(lawn, &[eye], ahead);
    let (replaced, bent) = (view.replaced().iter().copied(), view.bent().iter().copied());
    Ok(Some((view.detail_distance(), view.is_complete(), List(replaced), List(bent))))
}

fn hidden_tiles(host: &mut Host, view: usize, model_size: f32) -> Result<impl Put> {
    let view = &*host.lawn_views.get(view)?;
    Ok(List((0..view.tiles().len()).filter(move |&tile| view.is_hidden(tile, model_size))))
}

fn view_with_tile(host: &mut Host, view: usize, tile: usize) -> Result<&LawnView> {
    match host.lawn_views.get(view)? {
        view if tile < view.tiles().len() => Ok(view),
        _ => Err(Failure::invalid("tile", "is past the last")),
    }
}

fn lawn_tile(host: &mut Host, view: usize, tile: usize) -> Result<Option<impl Put>> {
    let tile = view_with_tile(host, view, tile)?.tiles()[tile].as_ref();
    Ok(tile.map(|it| (it.blades(), it.roots().min, it.roots().max, it.tallest(), it.halvings())))
}

fn lawn_instances(host: &mut Host, view: usize, tile: usize) -> Result<Floats<'_>> {
    Ok(Floats(
        view_with_tile(host, view, tile)?.instances()[LawnView::places(tile)]
            .as_flattened()
            .as_flattened(),
    ))
}

fn lawn_bends(host: &mut Host, view: usize, tile: usize) -> Result<Floats<'_>> {
    Ok(Floats(view_with_tile(host, view, tile)?.bends()[LawnView::places(tile)].as_flattened()))
}
