//! Sends the GPU only the chunks that changed. Editing a `ShaderBuffer` asset would send them all.

use anyup::grass::PackedLawn;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::RenderQueue;
use bevy::render::storage::{GpuShaderBuffer, ShaderBuffer};
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};

use super::detail::Eyes;
use super::header::{Header, Weather};
use super::patches::{Drawn, SHEET_CHUNKS};
use super::{GrassLook, GrassWind};
use crate::grass::GrassState;

/// Words for one stretch of a buffer.
struct Write {
    buffer: Handle<ShaderBuffer>,
    /// In words.
    start: usize,
    words: Vec<u32>,
}

/// Writes on their way, in both worlds.
#[derive(Resource, Default)]
pub(super) struct Writes(Vec<Write>);

impl Writes {
    /// Adds a chunk, to the last write if it follows straight on.
    fn add_chunk(&mut self, sheets: &[Handle<ShaderBuffer>], lawn: PackedLawn, chunk: usize) {
        let Some(buffer) = sheets.get(chunk / SHEET_CHUNKS) else { return };
        let start = Header::WORDS + chunk % SHEET_CHUNKS * PackedLawn::CHUNK_WORDS;
        match self.0.last_mut() {
            Some(last) if last.buffer == *buffer && last.start + last.words.len() == start => {
                lawn.write(chunk, &mut last.words);
            }
            _ => {
                let mut words = Vec::with_capacity(PackedLawn::CHUNK_WORDS);
                lawn.write(chunk, &mut words);
                self.0.push(Write { buffer: buffer.clone(), start, words });
            }
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Writes>();
    app.sub_app_mut(RenderApp)
        .init_resource::<Writes>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, send.in_set(RenderSystems::PrepareResources));
}

pub(super) fn queue(
    (time, ticks): (Res<Time>, Res<Time<Fixed>>),
    (eyes, wind): (Res<Eyes>, Res<GrassWind>),
    mut writes: ResMut<Writes>,
    mut lawns: Query<(&GrassState, &mut Drawn, Option<&GrassLook>)>,
) {
    let meadow = GrassLook::meadow();
    let wind = if wind.velocity.length().is_finite() { wind.velocity } else { Vec3::ZERO };
    let weather = Weather { eyes: &eyes.0, wind, overstep: ticks.overstep().as_secs_f32() };
    for (lawn, mut drawn, look) in &mut lawns {
        drawn.gusts += f64::from(wind.length()) * time.delta_secs_f64();
        let header = Header::new(lawn, &drawn, look.unwrap_or(&meadow), &weather);
        for buffer in drawn.sheets.iter().cloned() {
            writes.0.push(Write {
                buffer,
                start: 0,
                words: bytemuck::cast_slice(&[header]).to_vec(),
            });
        }
        let lawn = lawn.packed();
        // A revision that has gone back is that of an older copy, which may differ anywhere.
        let since = if lawn.revision() < drawn.revision { 0 } else { drawn.revision };
        lawn.changed_since(since).for_each(|chunk| writes.add_chunk(&drawn.sheets, lawn, chunk));
        drawn.revision = lawn.revision();
    }
}

fn extract(mut main: ResMut<MainWorld>, mut writes: ResMut<Writes>) {
    writes.0.append(&mut main.resource_mut::<Writes>().0);
}

/// A write waits here until its buffer has reached the GPU.
fn send(
    mut writes: ResMut<Writes>,
    buffers: Res<RenderAssets<GpuShaderBuffer>>,
    queue: Res<RenderQueue>,
) {
    writes.0.retain(|write| {
        let Some(target) = buffers.get(&write.buffer) else { return true };
        queue.write_buffer(
            &target.buffer,
            4 * write.start as u64,
            bytemuck::cast_slice(&write.words),
        );
        false
    });
}
