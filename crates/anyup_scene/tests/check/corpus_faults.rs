//! Faults that are planted at random in other people's levels, which are then turned at random.

use anyup::frame::{Frame, Pose};
use anyup::geometry::{Aabb, Ray};
use anyup::glam::Vec3;
use anyup::surface::{Hit, Layers, Shape, Surface, TriMesh};
use anyup_scene::check::{FindingKind, Report, check};
use anyup_scene::{Object, Scene, Scenery, Trajectory};

use crate::corpus::in_corpus;
use crate::draft::{Draft, brief, drafts};

/// A sound level, and what has been done to it.
struct Bed {
    sound: Scenery,
    triangles: Vec<[Vec3; 3]>,
    draft: Draft,
    /// The kind, the place and the slack in metres of each finding that is owed.
    planted: Vec<(FindingKind, Vec3, f32)>,
}

impl Bed {
    fn new(scene: &Scene, mut draft: Draft) -> Self {
        let sound = Scenery::new(scene);
        let bodies = sound.bodies().iter().map(|(_, body)| body);
        let triangles = bodies.flat_map(|body| {
            let faces = body.shape.as_mesh().unwrap().triangles();
            faces.map(|corners| corners.map(|corner| body.motion.now.point(corner)))
        });
        draft.plain_gravity();
        Self { triangles: triangles.collect(), sound, draft, planted: Vec::new() }
    }

    fn cast(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        self.sound.bodies().cast_ray(Ray::new(origin, direction, length), Layers::ALL)
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + self.draft.rng.f32() * (most - least)
    }

    /// Takes away what is in a box of this `size` at `pose`, of the faces whose normal is `wanted`.
    fn cut(&mut self, pose: Pose, size: Vec3, wanted: impl Fn(Vec3) -> bool) {
        for corners in std::mem::take(&mut self.triangles) {
            let (local, [a, b, c]) = (corners.map(|at| pose.local_point(at)), corners);
            let is_near = Aabb::of(local).overlaps(Aabb::of([-0.5 * size, 0.5 * size]));
            if !is_near || !wanted((b - a).cross(c - a).normalize_or_zero()) {
                self.triangles.push(corners);
                continue;
            }
            let mut rest = corners.to_vec();
            for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                let beyond = |at: Vec3| sign * pose.local_point(at)[axis] - 0.5 * size[axis];
                let kept = clipped(&rest, beyond);
                self.triangles.extend((2..kept.len()).map(|it| [kept[0], kept[it - 1], kept[it]]));
                rest = clipped(&rest, |at| -beyond(at));
            }
        }
    }

    fn add(&mut self, mesh: &TriMesh, pose: Pose) {
        self.triangles.extend(mesh.triangles().map(|corners| corners.map(|at| pose.point(at))));
    }

    fn check(&self, original: &Scene) -> Report {
        let (mut scene, corners) = (self.draft.scene(), self.triangles.as_flattened());
        let faces: Vec<_> =
            (0..corners.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
        let mut level = Object::new("level", Trajectory::new(self.draft.pose, Default::default()));
        level.shape = Some(Shape::mesh(TriMesh::new(corners, &faces).unwrap()));
        scene.objects.push(level);
        scene.route = original.route.as_ref().map(|route| route.placed(self.draft.pose).into());
        scene.race = original.race;
        check(&scene, |_| {}).unwrap()
    }

    /// For each planted fault, whether it was found.
    fn harvest(&self, original: &Scene) -> Vec<bool> {
        let mut report = self.check(original);
        report
            .findings
            .iter_mut()
            .for_each(|it| it.position = self.draft.pose.local_point(it.position));
        let is_found = |&(kind, place, slack): &(FindingKind, Vec3, f32)| {
            let known = report.findings.len();
            report.findings.retain(|it| it.kind != kind || it.position.distance(place) > slack);
            let is_found = report.findings.len() < known;
            println!("{kind} at {place:.1}: {}", if is_found { "found" } else { "MISSED" });
            is_found
        };
        let found = self.planted.iter().map(is_found).collect();
        println!("besides: {:#?}", brief(&report));
        found
    }

    /// Plants a fault of this number on the level ground at `point`, if it has room for one.
    fn plant_on_foot(&mut self, number: usize, point: Vec3) -> Option<()> {
        let (width, turn) = (self.between(1.2, 3.0), self.between(0.0, 6.3));
        let frame = Frame::new(Vec3::Y, Vec3::X).turned(turn);
        let pose = Pose::new(point, frame.rotation());
        let is_floor = |step: i32| {
            let over = pose.point(Vec3::new((step % 5 - 2) as f32, 0.0, (step / 5 - 2) as f32))
                + Vec3::Y * 2.5;
            self.cast(over, Vec3::NEG_Y, 3.0).is_some_and(|hit| (hit.distance - 2.5).abs() < 0.2)
        };
        let is_apart = self.planted.iter().all(|(_, other, _)| other.distance(point) > 6.0);
        (is_apart && (0..25).all(is_floor)).then_some(())?;
        let kind = match number % 6 {
            0 => {
                self.cut(pose, Vec3::new(width, 7.0, width), |_| true);
                let shaft = TriMesh::cuboid(Vec3::new(width, 3.0, width));
                let sides = shaft.triangles().filter(|corners| corners.iter().any(|at| at.y < 0.0));
                let sunk = |at: Vec3| pose.point(at - Vec3::Y * 1.5);
                self.triangles.extend(sides.map(|[a, b, c]| [a, c, b].map(sunk)));
                self.planted.push((FindingKind::Pit, point - Vec3::Y * 3.0, 2.0));
                return Some(());
            }
            1 => {
                self.add(
                    &TriMesh::cuboid(Vec3::splat(2.6)),
                    Pose::new(point + Vec3::Y, pose.rotation),
                );
                self.draft.table("pickup", point + Vec3::Y, "radius = 0.3");
                FindingKind::UnreachableGoal
            }
            2 => {
                let outline = [[1.9, -0.3], [1.2, 1.9], [0.0, 2.3]].map(Into::into);
                self.add(&TriMesh::lathe(&outline, 12), pose);
                self.draft.walker(point, "");
                FindingKind::BuriedStart
            }
            3 => {
                let shaft = Pose::new(point - Vec3::Y * 99.8, pose.rotation);
                self.cut(shaft, Vec3::new(width, 200.0, width), |_| true);
                FindingKind::Hole
            }
            _ => {
                // Over another floor, an opening may be a way down.
                let under = self.cast(point - Vec3::Y * 0.25, Vec3::NEG_Y, 1e3);
                under.is_none_or(|hit| hit.from_behind && hit.distance > 0.2).then_some(())?;
                self.cut(pose, Vec3::new(width, 0.45, width), |_| true);
                FindingKind::Hole
            }
        };
        self.planted.push((kind, point, 2.0));
        Some(())
    }

    /// Plants a fault of this number beside a route that passes `point` along `way`.
    fn plant_on_deck(&mut self, number: usize, point: Vec3, way: Vec3) -> Option<()> {
        let deck = self.cast(point + Vec3::Y * 2.0, Vec3::NEG_Y, 6.0)?;
        let frame = Frame::new(deck.face_normal * deck.face_normal.y.signum(), way);
        let side = frame.right() * if self.draft.rng.bool() { 1.0 } else { -1.0 };
        let rail = self.cast(deck.point + frame.up() * 0.4, side, 30.0)?;
        let (width, length) = (self.between(3.0, 7.0), self.between(8.0, 30.0));
        let aside = self.between(0.0, rail.distance - 0.5 * width - 0.5);
        let at = |aside: f32| Pose::new(deck.point + side * aside, frame.rotation());
        let is_level = |normal: Vec3| normal.dot(frame.up()).abs() > 0.9;
        let (kind, pose) = match number % 3 {
            0 => {
                self.cut(at(aside), Vec3::new(width, 3.0, length), is_level);
                (FindingKind::Hole, at(aside))
            }
            1 => {
                let height = self.between(0.5, 0.9);
                self.add(&TriMesh::cuboid(Vec3::new(width, 2.0 * height, 4.0)), at(aside));
                (FindingKind::Kink, at(aside))
            }
            _ => {
                self.cut(at(rail.distance), Vec3::new(10.0, 10.0, length), |it| !is_level(it));
                (FindingKind::MissingRail, at(rail.distance))
            }
        };
        self.planted.push((kind, pose.position, 0.5 * length + 2.0));
        Some(())
    }
}

/// The part of a convex polygon on which `height` is positive.
fn clipped(polygon: &[Vec3], height: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(&height);
        kept.extend((start > 0.0).then_some(from));
        kept.extend(((start > 0.0) != (end > 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

fn assert_nearly_all(found: &[bool], least: usize) {
    let count = found.iter().filter(|&&it| it).count();
    println!("{count} of {} were found", found.len());
    assert!(found.len() >= least && 100 * count >= 95 * found.len());
}

/// How many turned copies of each level get faults. `ANYUP_ROUNDS` asks for more.
fn rounds() -> usize {
    std::env::var("ANYUP_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn faults_in_levels_are_found_and_the_sound_levels_have_none() {
    let levels = [
        ("avian_character_controller_demo", Vec3::new(1.8, 0.7, -6.0)),
        ("ahoy_playground", Vec3::new(-9.7, 9.0, 13.0)),
        ("zdm2", Vec3::new(0.0, -3.6, 0.0)),
    ];
    let mut found = Vec::new();
    for (turn, (name, start)) in levels.into_iter().enumerate() {
        println!("{name}");
        let scene = in_corpus(&format!("object = [{{ model = 'levels/{name}.glb' }}]"));
        let mut beds = drafts(999).skip(1 + turn).step_by(3).map(|draft| Bed::new(&scene, draft));
        let mut sound = beds.next().unwrap();
        sound.draft.walker(start, "");
        let report = sound.check(&scene);
        assert_eq!(brief(&report), [""; 0], "in {name}");
        let walked = report.patches.iter().map(|it| sound.draft.pose.local_point(it.position));
        let walked: Vec<Vec3> = walked.filter(|at| at.distance(start) > 4.0).collect();
        for mut bed in beds.take(rounds()) {
            bed.draft.walker(start, "");
            for number in 0..2000 {
                let point = walked[bed.draft.rng.usize(..walked.len())];
                if bed.planted.len() < 18 {
                    bed.plant_on_foot(number, point);
                }
            }
            found.extend(bed.harvest(&scene));
        }
    }
    assert_nearly_all(&found, 30);
}

#[test]
#[ignore = "needs ANYUP_CORPUS"]
fn faults_in_a_track_are_found_and_the_sound_track_has_none() {
    let scene = in_corpus(
        "object = [{ model = 'tracks/hexgl_cityscape.glb', scale = 0.25 }]
        route = { file = 'tracks/hexgl_cityscape_route.csv', scale = 0.25 }",
    );
    let (route, mut found) = (scene.route.clone().unwrap(), Vec::new());
    let mut beds = drafts(999).skip(1).map(|draft| Bed::new(&scene, draft));
    assert_eq!(brief(&beds.next().unwrap().check(&scene)), [""; 0]);
    for mut bed in beds.take(2 * rounds()) {
        for number in 0..30 {
            let distance = route.length() * (number as f32 + bed.between(0.3, 0.7)) / 30.0;
            bed.plant_on_deck(number, route.point(distance), route.direction(distance));
        }
        found.extend(bed.harvest(&scene));
    }
    assert_nearly_all(&found, 50);
}
