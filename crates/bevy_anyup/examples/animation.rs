//! Blend a walker's clips by its speed, lean it into turns, and squash it as it lands.
//!
//! Steer with the arrow keys, and jump with Space. The clips are made here, so it needs no file.
use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_anyup::prelude::*;

/// The speed at which the run's clip keeps pace with the ground, in m/s.
const RUN_SPEED: f32 = 6.0;

/// On a model: its clips, as nodes of its graph.
#[derive(Component)]
pub(crate) struct Clips {
    pub(crate) idle: AnimationNodeIndex,
    pub(crate) run: AnimationNodeIndex,
    pub(crate) land: AnimationNodeIndex,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, AnyupPlugin::default()))
        .add_systems(Startup, (spawn_fox, dress).chain())
        .add_systems(Update, (play, animate))
        .run();
}

/// A walker, with a model below it that holds the player, and a body below that to be animated.
pub(crate) fn spawn_fox(
    mut commands: Commands,
    mut clips: ResMut<Assets<AnimationClip>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
) {
    let body = AnimationTargetId::from_name(&Name::new("body"));
    let mut squash = |seconds: f32, height: f32| {
        let keys =
            [(0.0, Vec3::ONE), (seconds / 2.0, Vec3::ONE.with_y(height)), (seconds, Vec3::ONE)];
        let curve = AnimatableKeyframeCurve::new(keys).expect("there are several keys");
        let mut clip = AnimationClip::default();
        clip.add_curve_to_target(
            body,
            AnimatableCurve::new(animated_field!(Transform::scale), curve),
        );
        clips.add(clip)
    };
    let (graph, nodes) =
        AnimationGraph::from_clips([squash(2.0, 1.03), squash(0.3, 0.85), squash(0.25, 0.3)]);
    let clips = Clips { idle: nodes[0], run: nodes[1], land: nodes[2] };

    let fox = commands
        .spawn((Gait::default(), Transform::from_xyz(0.0, 10.0, 0.0), Visibility::default()))
        .id();
    let player = (AnimationPlayer::default(), AnimationGraphHandle(graphs.add(graph)));
    let model = commands
        .spawn((clips, player, Transform::IDENTITY, Visibility::default(), ChildOf(fox)))
        .id();
    commands.spawn((
        body,
        AnimatedBy(model),
        Transform::IDENTITY,
        Visibility::default(),
        ChildOf(model),
    ));
    commands.spawn((Ground::sphere(10.0), GravityField::point()));
}

pub(crate) fn animate(
    gaits: Query<&Gait>,
    mut models: Query<(&ChildOf, &Clips, &mut AnimationPlayer, &mut Transform)>,
) {
    for (walker, clips, mut player, mut transform) in &mut models {
        let Ok(gait) = gaits.get(walker.parent()) else { continue };
        let pace = if gait.is_grounded { gait.speed() / RUN_SPEED } else { 0.0 };
        player.play(clips.idle).repeat().set_weight(1.0 - pace.min(1.0));
        player.play(clips.run).repeat().set_weight(pace.min(1.0)).set_speed(pace);
        if gait.events.iter().any(|events| events.landed.is_some()) {
            player.start(clips.land);
        } else if player.animation(clips.land).is_some_and(|clip| clip.is_finished()) {
            player.stop(clips.land);
        }
        transform.rotation = gait.tilt(0.3);
    }
}

fn dress(
    mut commands: Commands,
    assets: Res<AssetServer>,
    (fox, planet): (Single<Entity, With<Gait>>, Single<Entity, With<Ground>>),
    body: Single<Entity, With<AnimatedBy>>,
) {
    let paint = MeshMaterial3d(assets.add(StandardMaterial::default()));
    let draw = |mesh: Mesh| (Mesh3d(assets.add(mesh)), paint.clone());
    commands.entity(*planet).insert(draw(Sphere::new(10.0).into()));
    commands
        .entity(*body)
        .insert(draw(Mesh::from(Capsule3d::new(0.4, 1.0)).translated_by(Vec3::Y * 0.9)));
    commands.spawn((
        Camera3d::default(),
        FollowCamera::new(*fox),
        children![DirectionalLight::default()],
    ));
}

fn play(
    keys: Res<ButtonInput<KeyCode>>,
    mut camera: Single<&mut FollowCamera>,
    mut fox: Single<&mut WalkerControls>,
) {
    use KeyCode::*;
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    fox.toward = camera.steer(vec2(axis(ArrowRight, ArrowLeft), axis(ArrowUp, ArrowDown)));
    fox.jump = keys.pressed(Space) || keys.just_pressed(Space);
}
