//! What the renderer draws. These need a GPU or a software Vulkan driver:
//! `cargo test --test plugin lawns -- --ignored`.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::settings::{WgpuLimits, WgpuSettings, WgpuSettingsPriority};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_anyup::prelude::*;

use super::stage::*;

const SIZE: UVec2 = UVec2::new(480, 160);
const PIXELS_PER_METRE: f32 = 80.0;
/// The middle of the view, which looks along -Z at the planet's lowest point.
const CENTER: Vec3 = Vec3::new(0.0, -10.4, 0.0);

/// A row of stiff green blades, 1 m long, that hang from the planet against a black sky.
pub(crate) struct Studio {
    pub(crate) app: App,
    pub(crate) planet: Entity,
    film: Handle<Image>,
}

impl Studio {
    fn new(settings: WgpuSettings) -> Self {
        Self::with_plugin(settings, |_: &mut App| {})
    }

    /// With a `plugin` that is added after anyup's.
    pub(crate) fn with_plugin(settings: WgpuSettings, plugin: impl Plugin) -> Self {
        let mut app = App::new();
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let plugins = DefaultPlugins.set(no_window).disable::<WinitPlugin>();
        app.add_plugins(plugins.set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            render_creation: settings.into(),
            ..default()
        }));
        app.insert_resource(ClearColor(Color::BLACK)).insert_resource(GrassWind::new(Vec3::ZERO));

        let green = Color::srgb(0.0, 1.0, 0.0);
        let mut look = GrassLook::meadow().with_colors(green, green, green).with_width(0.8);
        (look.droop, look.suppleness, look.throws_clippings) = (0.0, 0.0, false);
        let row =
            |spot: Spot| if spot.position.z.abs() < 0.1 { Growth::FULL } else { Growth::BARE };
        let grass = Grass(GrassConfig::default().with_density(200.0).with_height(1.0));
        app.add_plugins((AnyupPlugin::default(), plugin));
        let planet = planet(&mut app, (grass, look, GrassGrowth::function(row)));

        let world = app.world_mut();
        world.resource_mut::<GlobalAmbientLight>().brightness = 1000.0;
        let film = world.add_asset(Image::new_target_texture(
            SIZE.x,
            SIZE.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let scaling_mode =
            ScalingMode::FixedVertical { viewport_height: SIZE.y as f32 / PIXELS_PER_METRE };
        world.spawn((
            (Camera3d::default(), RenderTarget::from(film.clone()), Msaa::Off, Tonemapping::None),
            (DepthPrepass, NormalPrepass, MotionVectorPrepass),
            Projection::from(OrthographicProjection {
                scaling_mode,
                ..OrthographicProjection::default_3d()
            }),
            Transform::from_translation(CENTER + Vec3::Z * 5.0),
        ));
        Self { app, planet, film }
    }

    /// Stops the clock, and takes a picture once the shaders are ready.
    fn photograph(&mut self) -> Photo {
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        // The blades are grown over some frames.
        run(&mut self.app, 20);
        let photo = wait_for(|| Some(self.expose()).filter(|photo| photo.0.contains(&true)));
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
        photo.expect("grass is drawn")
    }

    fn expose(&mut self) -> Photo {
        let (sender, receiver) = mpsc::channel();
        let develop = move |shot: On<ScreenshotCaptured>| _ = sender.send(shot.image.clone());
        self.app.world_mut().spawn(Screenshot::image(self.film.clone())).observe(develop);
        let image = wait_for(|| {
            self.app.update();
            receiver.try_recv().ok()
        });
        let pixels = image.and_then(|image| image.data).expect("a picture is taken");
        Photo(pixels.chunks(4).map(|rgba| rgba[1] > 60 && rgba[0] < 60).collect())
    }

    /// Checks that the blades are drawn as they stand, and then as they part round a walker.
    pub(crate) fn assert_parts_round_a_walker(&mut self) {
        let untouched = self.photograph();
        self.assert_matches_the_simulation(&untouched);
        walker(&mut self.app, POLE);
        run(&mut self.app, 3);
        let parted = self.photograph();
        self.assert_matches_the_simulation(&parted);
        let [before, after] = [untouched, parted].map(|it| it.grass().filter(by_the_hips).count());
        assert!(before > 600 && after < before / 4, "{before} pixels of grass, and then {after}");
    }

    /// Checks that blades are drawn where the simulation has them, and nowhere else.
    fn assert_matches_the_simulation(&self, photo: &Photo) {
        let in_view = |blade: &Blade| blade.root.distance(POLE) < 3.5;
        let blades = Vec::from_iter(lawn(&self.app, self.planet).blades().filter(in_view));
        let middles =
            Vec::from_iter(blades.iter().filter_map(|it| photo.at(it.root.lerp(it.tip(), 0.6))));
        let drawn = middles.iter().filter(|&&grass| grass).count();
        // About one ribbon in ten is edge on, and thinner than a pixel.
        assert!(drawn * 100 > middles.len() * 85, "{drawn} of {} blades are drawn", middles.len());
        for point in photo.grass() {
            let near = |blade: &Blade| {
                let stem = Segment2d::new(blade.root.xy(), blade.tip().xy());
                stem.closest_point(point).distance(point) < 0.05
            };
            assert!(blades.iter().any(near), "no blade passes {point}");
        }
    }
}

/// Tries until `attempt` gives something, since shaders load and pictures come back in the background.
fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let begun = Instant::now();
    (0..).take_while(|_| begun.elapsed() < Duration::from_secs(300)).find_map(|_: u64| attempt())
}

fn by_the_hips(point: &Vec2) -> bool {
    point.x.abs() < 0.35 && point.y < -10.6
}

/// Whether each pixel is grass.
struct Photo(Vec<bool>);

impl Photo {
    fn at(&self, point: Vec3) -> Option<bool> {
        let pixel =
            (point - CENTER).xy() * vec2(1.0, -1.0) * PIXELS_PER_METRE + SIZE.as_vec2() / 2.0;
        let inside = pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(SIZE.as_vec2()).all();
        inside.then(|| self.0[pixel.y as usize * SIZE.x as usize + pixel.x as usize])
    }

    /// The middle of each pixel that is grass, in the world's x and y.
    fn grass(&self) -> impl Iterator<Item = Vec2> {
        let pixels = (0..).zip(&self.0).filter(|&(_, &grass)| grass);
        pixels.map(|(index, _)| {
            let pixel =
                uvec2(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5 - SIZE.as_vec2() / 2.0;
            CENTER.xy() + pixel * vec2(1.0, -1.0) / PIXELS_PER_METRE
        })
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_grass_parts_round_a_walker_on_the_underside_of_a_planet() {
    let mut studio = Studio::new(default());
    let untouched = studio.photograph();
    studio.assert_matches_the_simulation(&untouched);

    let fox = walker(&mut studio.app, POLE);
    run(&mut studio.app, 3);
    let parted = studio.photograph();
    studio.assert_matches_the_simulation(&parted);
    let [before, after] =
        [&untouched, &parted].map(|photo| photo.grass().filter(by_the_hips).count());
    assert!(before > 600 && after < before / 4, "{before} pixels of grass, and then {after}");
    let afar = |point: &Vec2| point.x.abs() > 1.5;
    assert!(untouched.grass().filter(afar).eq(parted.grass().filter(afar)));

    // Recovery and regrowth are drawn with no bender near.
    studio.app.world_mut().despawn(fox);
    cut(&mut studio.app, Cut::sphere(POLE + Vec3::X * 2.0, 0.6));
    run(&mut studio.app, 40);
    let recovering = studio.photograph();
    studio.assert_matches_the_simulation(&recovering);
    assert!(recovering.grass().filter(by_the_hips).count() > after);
}

#[test]
#[ignore = "needs a GPU"]
fn grass_is_drawn_where_there_are_no_storage_buffers() {
    // Bevy decides once in a process whether there are any, so this test needs one to itself.
    const ALONE: &str = "ANYUP_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let name = "lawns::pixels::grass_is_drawn_where_there_are_no_storage_buffers";
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.args(["--ignored", "--exact", name]).env(ALONE, "1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{report}");
        return;
    }
    let (priority, limits) =
        (WgpuSettingsPriority::WebGL2, WgpuLimits::downlevel_webgl2_defaults());
    let mut studio = Studio::new(WgpuSettings { priority, limits, ..default() });
    let photo = studio.photograph();
    studio.assert_matches_the_simulation(&photo);
}
