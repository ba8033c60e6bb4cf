//! Takes a picture of a lawn example, for tuning the shaders.
#![allow(warnings)]
use bevy::prelude::*;
use bevy_anyup::prelude::*;
mod grassy_planet {
    use bevy::prelude::*;
    use bevy_anyup::prelude::*;

    const RADIUS: f32 = 1000.0;

    pub fn main() {
        let mut app = App::new();
        app.add_plugins((
            DefaultPlugins.set(bevy::render::RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            }),
            AnyupPlugin::default(),
        ));
        app.add_systems(Startup, spawn).add_systems(Update, fly).add_plugins(crate::shots).run();
    }

    fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
        // A coarser mesh would sag below the roots of the blades.
        let mesh = Sphere::new(RADIUS).mesh().uv(720, 360);
        let base_color = GrassLook::meadow().root_color;
        let soil = StandardMaterial { base_color, reflectance: 0.0, ..default() };
        commands.spawn((
            (Ground::sphere(RADIUS), Grass(GrassConfig::meadow())),
            (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(soil))),
        ));
        let sun = Transform::from_xyz(-0.6, 1.0, 0.5).looking_at(Vec3::ZERO, Vec3::Y);
        commands.spawn((DirectionalLight::default(), sun));
        let lens = PerspectiveProjection { far: 10.0 * RADIUS, ..default() };
        commands.spawn((Camera3d::default(), Projection::from(lens)));
    }

    fn fly(
        time: Res<Time>,
        mut sky: ResMut<ClearColor>,
        mut camera: Single<&mut Transform, With<Camera>>,
    ) {
        let rise = 0.5 - 0.5 * (0.15 * time.elapsed_secs()).cos();
        let distance = RADIUS + 1.7 * 1200_f32.powf(rise);
        // It looks a little below the horizon, and then at the whole planet.
        let dip = (RADIUS / distance).acos() + 0.15 + 0.2 * rise.powi(8);
        let round =
            Transform::from_rotation(Quat::from_rotation_x(0.6 - 0.002 * time.elapsed_secs()));
        **camera = round
            * Transform::from_xyz(0.0, distance, 0.0).with_rotation(Quat::from_rotation_x(-dip));
        sky.0 = Color::srgb(0.55, 0.76, 0.95).mix(&Color::srgb(0.01, 0.01, 0.04), rise * rise);
    }
}
mod toon_grass {
    use bevy::asset::embedded_asset;
    use bevy::prelude::*;
    use bevy::render::render_resource::AsBindGroup;
    use bevy::shader::ShaderRef;
    use bevy_anyup::prelude::*;

    /// It has only a fragment shader, so the plugin's vertex shader bends the blades.
    #[derive(Asset, AsBindGroup, TypePath, Clone)]
    struct Toon {
        #[uniform(0)]
        root: LinearRgba,
        #[uniform(0)]
        middle: LinearRgba,
        #[uniform(0)]
        tip: LinearRgba,
    }

    impl Material for Toon {
        fn fragment_shader() -> ShaderRef {
            "embedded://shots/toon_grass.wgsl".into()
        }
    }

    const ROOT: Color = Color::srgb(0.10, 0.38, 0.42);

    pub fn main() {
        let mut app = App::new();
        app.add_plugins((
            DefaultPlugins.set(bevy::render::RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            }),
            AnyupPlugin::default(),
        ));
        app.add_plugins(GrassMaterialPlugin::<Toon>::default());
        embedded_asset!(app, "examples", "toon_grass.wgsl");
        app.insert_resource(ClearColor(Color::srgb(0.98, 0.80, 0.70)));
        app.add_systems(Startup, spawn).add_systems(Update, roll).add_plugins(crate::shots).run();
    }

    fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
        let flat = |base_color| StandardMaterial { base_color, unlit: true, ..default() };
        let ball = |radius, color| {
            (
                Mesh3d(assets.add(Sphere::new(radius).into())),
                MeshMaterial3d(assets.add(flat(color))),
            )
        };
        let [root, middle, tip] =
            [ROOT, Color::srgb(0.20, 0.72, 0.50), Color::srgb(0.86, 0.98, 0.52)]
                .map(LinearRgba::from);
        commands.spawn((
            (Ground::sphere(4.0), ball(4.0, ROOT)),
            Grass(GrassConfig::meadow().with_density(45.0).with_height(0.7)),
            GrassLook::meadow().with_width(2.0),
            GrassMaterial::new(assets.add(Toon { root, middle, tip })),
        ));
        commands.spawn((GrassBender::sphere(0.6), ball(0.6, Color::srgb(1.0, 0.42, 0.38))));
        let eye = Transform::from_xyz(0.0, 5.0, 8.5).looking_at(Vec3::Y * 2.4, Vec3::Y);
        commands.spawn((Camera3d::default(), eye));
    }

    fn roll(time: Res<Time>, mut ball: Single<&mut Transform, With<GrassBender>>) {
        let round = Quat::from_axis_angle(vec3(0.0, 0.8, 0.6), time.elapsed_secs());
        ball.translation = round * vec3(1.6, 3.4, 2.6);
    }
}
mod lawn {
    use bevy::prelude::*;
    use bevy_anyup::prelude::*;

    pub fn main() {
        let plugins = (
            DefaultPlugins.set(bevy::render::RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            }),
            AnyupPlugin::default(),
        );
        App::new()
            .add_plugins(plugins)
            .add_systems(Startup, spawn)
            .add_systems(Update, roll)
            .add_plugins(crate::shots)
            .run();
    }

    fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
        let paint = |color: Color| MeshMaterial3d(assets.add(StandardMaterial::from(color)));
        let ball = |radius, color| (Mesh3d(assets.add(Sphere::new(radius).into())), paint(color));
        let soil = ball(5.0, GrassLook::meadow().root_color);
        commands.spawn((Ground::sphere(5.0), Grass(GrassConfig::meadow()), soil));
        commands.spawn((GrassBender::sphere(0.6), ball(0.6, Color::WHITE)));
        let camera = (Camera3d::default(), Transform::from_xyz(0.0, 0.0, 16.0));
        commands.spawn(camera).with_child(DirectionalLight::default());
    }

    type Ball<'w, 's> = Single<'w, 's, &'static mut Transform, With<GrassBender>>;

    fn roll(
        time: Res<Time>,
        keys: Res<ButtonInput<KeyCode>>,
        mut ball: Ball,
        mut grass: GrassCutter,
    ) {
        ball.translation = Quat::from_rotation_z(time.elapsed_secs()) * vec3(3.4, 0.0, 4.4);
        if keys.pressed(KeyCode::Space) {
            grass.cut(Cut::sphere(ball.translation, 0.9));
        }
    }
}

use bevy::render::view::screenshot::{Screenshot, save_to_disk};
fn env(k: &str) -> Option<String> {
    std::env::var(k).ok()
}
fn nums(k: &str) -> Vec<f32> {
    env(k).map_or(vec![], |s| s.split_whitespace().map(|x| x.parse().unwrap()).collect())
}
fn main() {
    match &*std::env::args().nth(1).unwrap() {
        "planet" => grassy_planet::main(),
        "toon" => toon_grass::main(),
        "lawn" => lawn::main(),
        _ => yard(),
    }
}
fn yard() {
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(bevy::render::RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        }),
        AnyupPlugin::default(),
        shots,
    ));
    app.insert_resource(ClearColor(Color::srgb(0.55, 0.76, 0.95)));
    app.add_systems(Startup, |mut c: Commands, a: Res<AssetServer>| {
        use bevy::render::render_resource::*;
        let mut data = vec![];
        for y in 0..64 {
            for x in 0..64 {
                data.extend(if (x / 16 + y / 16) % 2 == 0 {
                    [200, 150, 40, 255]
                } else {
                    [60, 130, 60, 255u8]
                });
            }
        }
        let img = a.add(Image::new(
            Extent3d { width: 64, height: 64, depth_or_array_layers: 1 },
            TextureDimension::D2,
            data,
            TextureFormat::Rgba8UnormSrgb,
            default(),
        ));
        let mat = |m: StandardMaterial| MeshMaterial3d(a.add(m));
        let slab = |s: Vec3| (Ground::cuboid(s), Mesh3d(a.add(Cuboid::from_size(s).into())));
        let cfg = GrassConfig::meadow().with_max_slope(30.);
        c.spawn((
            slab(vec3(12., 1., 12.)),
            Transform::from_xyz(-6., -0.5, 0.),
            Grass(cfg),
            GrassLook::meadow().with_from_ground(1.),
            mat(StandardMaterial { base_color_texture: Some(img), reflectance: 0., ..default() }),
        ));
        c.spawn((
            slab(vec3(120., 1., 200.)),
            Transform::from_xyz(60., -0.5, -90.),
            Grass(cfg),
            GrassGrowth::function(|s| {
                if (s.position.x - 9. + 4. * (s.position.z * 0.08).sin()).abs() < 2. {
                    Growth::BARE
                } else {
                    Growth::FULL
                }
            }),
            mat(StandardMaterial {
                base_color: Color::srgb(0.3, 0.27, 0.15),
                reflectance: 0.,
                ..default()
            }),
        ));
        c.spawn((
            slab(vec3(12., 1., 12.)),
            Transform::from_xyz(-6., -0.5, -12.),
            Grass(GrassConfig::chunky().with_max_slope(30.)),
            GrassLook::chunky(),
            mat(GrassLook::chunky().root_color.into()),
        ));
        c.spawn((
            slab(vec3(2.5, 0.2, 2.5)),
            Transform::from_xyz(3., 0., -3.),
            mat(Color::srgb(0.7, 0.6, 0.5).into()),
        ));
        c.spawn((
            GrassBender::sphere(0.6),
            Mesh3d(a.add(Sphere::new(0.6).into())),
            mat(Color::WHITE.into()),
            Transform::from_xyz(-3., 0.4, 1.),
        ));
        c.spawn((
            DirectionalLight { shadow_maps_enabled: env("SHADOW").is_some(), ..default() },
            Transform::from_xyz(-0.6, 1., 0.5).looking_at(Vec3::ZERO, Vec3::Y),
        ));
        c.spawn((
            Camera3d::default(),
            Transform::from_xyz(0., 4., 9.).looking_at(vec3(0., 0., -3.), Vec3::Y),
        ));
    });
    app.run();
}
fn shots(app: &mut App) {
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(
        std::time::Duration::from_secs_f32(nums("DT").first().copied().unwrap_or(0.25)),
    ));
    app.add_systems(
        PostStartup,
        |mut w: Single<&mut Window>,
         mut cams: Query<&mut Msaa>,
         mut c: Commands,
         cam: Query<Entity, With<Camera>>| {
            let s = nums("SIZE");
            let s = if s.is_empty() { vec![800., 450.] } else { s };
            w.resolution.set(s[0], s[1]);
            if env("AA").is_none() {
                for mut m in &mut cams {
                    *m = Msaa::Off
                }
            }
        },
    );
    app.add_systems(
        bevy::app::SpawnScene,
        (|mut t: Single<&mut Transform, With<Camera>>, mut sky: ResMut<ClearColor>| {
            let n = nums("CAM");
            if n.len() == 6 {
                **t = Transform::from_xyz(n[0], n[1], n[2])
                    .looking_at(vec3(n[3], n[4], n[5]), Vec3::Y)
            }
            let s = nums("SKY");
            if s.len() == 3 {
                sky.0 = Color::srgb(s[0], s[1], s[2])
            }
        }),
    );
    app.add_systems(
        Update,
        |mut c: Commands,
         mut f: Local<u32>,
         mut exit: MessageWriter<AppExit>,
         server: Res<AssetServer>,
         mut shaders: ResMut<Assets<Shader>>,
         mut g: GrassCutter,
         mut t: ResMut<Time<Virtual>>,
         mut cam: Single<&mut Camera>,
         mut late: Local<Vec<Handle<Shader>>>| {
            *f += 1;
            let n = nums("FRAMES").first().copied().unwrap_or(12.) as u32;
            if *f == 1 {
                t.set_max_delta(std::time::Duration::from_secs(1000));
            }
            if *f == 3 {
                let d = env("SHADERS").unwrap_or_default();
                for (file, url) in [("src/grass/draw/", "bevy_anyup/grass/draw/")]
                    .iter()
                    .flat_map(|(a, b)| {
                        ["lawn", "bend", "vertex", "sward"]
                            .map(|x| (format!("{d}{a}{x}.wgsl"), format!("embedded://{b}{x}.wgsl")))
                    })
                    .chain((std::env::args().nth(1).unwrap() == "toon").then(|| {
                        (
                            format!("{d}examples/toon_grass.wgsl"),
                            "embedded://shots/toon_grass.wgsl".to_string(),
                        )
                    }))
                {
                    let h: Handle<Shader> = server.load(url.clone());
                    let _ = shaders.insert(
                        h.id(),
                        Shader::from_wgsl(std::fs::read_to_string(file).unwrap(), url),
                    );
                    late.push(h);
                }
            }
            let k = nums("CUT");
            if k.len() == 4 && *f + 1 == n {
                g.cut(Cut::sphere(vec3(k[0], k[1], k[2]), k[3]));
            }
            let k = nums("BLAST");
            if k.len() == 4 && *f + 1 == n {
                g.blow(Gust::blast(vec3(k[0], k[1], k[2]), k[3]));
            }
            if *f == n {
                c.spawn(Screenshot::primary_window()).observe(
                    |s: On<bevy::render::view::screenshot::ScreenshotCaptured>,
                     mut exit: MessageWriter<AppExit>| {
                        let i = &s.image;
                        let mut o = format!("P6 {} {} 255\n", i.width(), i.height()).into_bytes();
                        let bgr = format!("{:?}", i.texture_descriptor.format).starts_with("Bgra");
                        for p in i.data.as_ref().unwrap().chunks(4) {
                            o.extend(if bgr { [p[2], p[1], p[0]] } else { [p[0], p[1], p[2]] })
                        }
                        std::fs::write(env("OUT").unwrap(), o).unwrap();
                        std::process::exit(0);
                    },
                );
            }
        },
    );
}
