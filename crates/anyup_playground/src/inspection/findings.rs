//! Checks the level as `anyup check` does, and marks each finding where it is.

use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};

use anyup_scene::check::{Finding, Report, check};
use anyup_scene::{Scene, SceneError};
use bevy::prelude::*;

use crate::overlay::{Overlay, Shown, showing};
use crate::palette::{CREAM, GOLD, ROSE};
use crate::player::MainCamera;
use crate::screenshot::Shot;
use crate::stage::Stage;
use crate::ui::panel::{Panel, display, write};
use crate::ui::widgets::{MARGIN, PLAIN, SMALL, card, floating, label};

/// The list has room for this many. All are marked in the scene.
const LISTED: usize = 6;

/// The check of one version of the scene.
#[derive(Resource, Default)]
struct Inspection {
    of: Weak<Scene>,
    running: Option<JoinHandle<Result<Report, SceneError>>>,
    /// How far it is or, at the end, what it found.
    words: Arc<Mutex<String>>,
    findings: Vec<Finding>,
}

#[derive(Component)]
struct List;

/// The number that floats over the finding of this index.
#[derive(Component)]
struct Tag(usize);

/// Lines that show through the ground.
#[derive(Default, Reflect, GizmoConfigGroup)]
struct FindingLines;

pub(super) fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 4.0, ..default() };
    let systems = (start, finish, list, mark).chain().run_if(showing(Overlay::Findings));
    app.init_resource::<Inspection>()
        .insert_gizmo_config(FindingLines, GizmoConfig { depth_bias: -1.0, line, ..default() })
        .add_systems(Startup, spawn)
        .add_systems(Update, (systems, place_tags).chain());
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Panel(Overlay::Findings),
        card(floating(Node { left: MARGIN, bottom: px(70), max_width: px(460), ..default() })),
        children![(List, label("", SMALL, CREAM))],
    ));
}

/// One check runs at a time, so a dragged slider does not start one in every frame.
fn start(stage: Res<Stage>, mut inspection: ResMut<Inspection>) {
    let of = Arc::downgrade(&stage.tuned);
    if inspection.running.is_some() || inspection.of.ptr_eq(&of) {
        return;
    }
    let (scene, words) = (stage.tuned.clone(), inspection.words.clone());
    let running = thread::spawn(move || {
        check(&scene, |now| say(&words, format!("{}: {:.0}%", now.stage, 100.0 * now.share)))
    });
    (inspection.of, inspection.running) = (of, Some(running));
    inspection.findings.clear();
}

fn finish(
    mut commands: Commands,
    mut inspection: ResMut<Inspection>,
    shot: Option<Res<Shot>>,
    tags: Query<Entity, With<Tag>>,
) {
    // A screenshot waits for it.
    let Some(ended) = inspection.running.take_if(|it| shot.is_some() || it.is_finished()) else {
        return;
    };
    match ended.join() {
        Ok(Ok(report)) => {
            say(&inspection.words, summary(&report));
            inspection.findings = report.findings;
        }
        Ok(Err(error)) => say(&inspection.words, error.to_string()),
        Err(_) => say(&inspection.words, "The check broke down.".into()),
    }
    tags.iter().for_each(|tag| commands.entity(tag).despawn());
    for (index, finding) in inspection.findings.iter().enumerate() {
        let words = label(format!("{} {}", index + 1, finding.kind), PLAIN, ROSE);
        commands.spawn((Tag(index), card(floating(default())), GlobalZIndex(-1), children![words]));
    }
}

fn say(words: &Mutex<String>, new: String) {
    if let Ok(mut words) = words.lock() {
        *words = new;
    }
}

fn summary(report: &Report) -> String {
    let ground =
        report.ground.map(|it| format!(" Walked {:.0}% of the ground.", 100.0 * it.share()));
    let track = report.track.map(|it| format!(" Drove {:.0} m of {:.0}.", it.driven, it.length));
    let listed = (1..).zip(report.findings.iter().take(LISTED)).map(|(number, finding)| {
        format!("\n\n{number}. {}: {} {}", finding.object, finding.message, finding.advice)
    });
    let headline = format!("Findings: {}.", report.findings.len());
    [headline].into_iter().chain(ground).chain(track).chain(listed).collect()
}

fn list(inspection: Res<Inspection>, mut list: Single<&mut Text, With<List>>) {
    if let Ok(words) = inspection.words.lock() {
        write(&mut list, words.as_str());
    }
}

fn mark(inspection: Res<Inspection>, mut lines: Gizmos<FindingLines>) {
    for finding in &inspection.findings {
        lines.sphere(finding.position, 0.8, ROSE);
        lines.linestrip(finding.trail.iter().copied(), GOLD);
    }
}

fn place_tags(
    (inspection, shown, scale): (Res<Inspection>, Res<Shown>, Res<UiScale>),
    eye: Single<(&Camera, &Transform), With<MainCamera>>,
    mut tags: Query<(&Tag, &mut Node)>,
) {
    let (camera, &place) = *eye;
    for (tag, mut node) in &mut tags {
        let finding = inspection.findings.get(tag.0).filter(|_| shown.has(Overlay::Findings));
        let spot = finding.and_then(|it| camera.world_to_viewport(&place.into(), it.position).ok());
        display(&mut node, spot.is_some());
        if let Some(spot) = spot.map(|spot| spot / scale.0) {
            (node.left, node.top) = (px(spot.x + 20.0), px(spot.y - 60.0));
        }
    }
}
