//! Writing scenes that are turned and moved by chance.

use std::fmt::Write;
use std::path::Path;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup_scene::check::{Finding, FindingKind, Report, check};
use anyup_scene::{Scene, Simulation};
use fastrand::Rng;

pub(crate) struct Draft {
    pub(crate) pose: Pose,
    pub(crate) rng: Rng,
    text: String,
}

/// So many empty scenes: one unturned, and the rest posed by chance.
pub(crate) fn drafts(count: u64) -> impl Iterator<Item = Draft> {
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let mut number = || rng.f32() * 2.0 - 1.0;
        let rotation = Quat::from_xyzw(number(), number(), number(), number()).normalize();
        let pose = Pose::new(Vec3::new(number(), number(), number()) * 50.0, rotation);
        Draft { pose: if seed == 0 { Pose::IDENTITY } else { pose }, rng, text: String::new() }
    })
}

impl Draft {
    /// A number from `-most` to `most`.
    pub(crate) fn within(&mut self, most: f32) -> f32 {
        (self.rng.f32() * 2.0 - 1.0) * most
    }

    pub(crate) fn line(&mut self, line: &str) -> &mut Self {
        writeln!(self.text, "{line}").unwrap();
        self
    }

    pub(crate) fn table(&mut self, kind: &str, position: impl Into<Vec3>, keys: &str) -> &mut Self {
        let position = self.pose.point(position.into());
        self.line(&format!("[[{kind}]]\nposition = {position}\n{keys}"))
    }

    pub(crate) fn object(&mut self, position: impl Into<Vec3>, keys: &str) -> &mut Self {
        let rotation = self.pose.rotation;
        self.table("object", position, &format!("rotation = {rotation}\n{keys}"))
    }

    pub(crate) fn plain_gravity(&mut self) -> &mut Self {
        self.object(Vec3::ZERO, "name = 'sky'\ngravity = 'directional'")
    }

    pub(crate) fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> &mut Self {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.object(min.midpoint(max), &format!("name = 'block'\nbox = {}", max - min))
    }

    /// Plain gravity, and a floor 24 m square whose top is at y = 0.
    pub(crate) fn floor(&mut self) -> &mut Self {
        self.plain_gravity().block([-12.0, -1.0, -12.0], [12.0, 0.0, 12.0])
    }

    /// The same floor, `depth` thick, round a square shaft of `width` at (`x`, `z`).
    pub(crate) fn floor_with_shaft(
        &mut self,
        [x, z]: [f32; 2],
        width: f32,
        depth: f32,
    ) -> &mut Self {
        let half = width / 2.0;
        self.plain_gravity()
            .block([-12.0, -depth, -12.0], [x - half, 0.0, 12.0])
            .block([x + half, -depth, -12.0], [12.0, 0.0, 12.0])
            .block([x - half, -depth, -12.0], [x + half, 0.0, z - half])
            .block([x - half, -depth, z + half], [x + half, 0.0, 12.0])
    }

    pub(crate) fn mesh(
        &mut self,
        triangles: impl IntoIterator<Item = [Vec3; 3]>,
        keys: &str,
    ) -> &mut Self {
        let vertices: Vec<[f32; 3]> = triangles.into_iter().flatten().map(Vec3::into).collect();
        let indices: Vec<_> =
            (0..vertices.len() / 3).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        self.object(
            Vec3::ZERO,
            &format!("name = 'ground'\nvertices = {vertices:?}\ntriangles = {indices:?}\n{keys}"),
        )
    }

    pub(crate) fn walker(&mut self, feet: impl Into<Vec3>, keys: &str) -> &mut Self {
        self.table("walker", feet, keys)
    }

    pub(crate) fn scene(&self) -> Scene {
        self.text.parse().unwrap()
    }

    pub(crate) fn check(&self) -> Report {
        check(&self.scene(), |_| {}).unwrap()
    }

    #[track_caller]
    pub(crate) fn expect_nothing(&self) -> Report {
        let report = self.check();
        assert_eq!(brief(&report), [""; 0], "in {:?}", self.pose);
        report
    }

    /// The one finding, which must be of this `kind` and within `slack` metres of `place`.
    #[track_caller]
    pub(crate) fn expect(&self, kind: FindingKind, place: impl Into<Vec3>, slack: f32) -> Finding {
        let (mut report, place) = (self.check(), self.pose.point(place.into()));
        let is_right =
            |finding: &Finding| finding.kind == kind && finding.position.distance(place) <= slack;
        assert!(
            matches!(&report.findings[..], [only] if is_right(only)),
            "wanted {kind} at {place} in {:?}: {:#?}",
            self.pose,
            brief(&report)
        );
        report.findings.remove(0)
    }

    /// The findings, which must be exactly these: each a kind, a place and its slack in metres.
    #[track_caller]
    pub(crate) fn expect_all(&self, wanted: &[(FindingKind, [f32; 3], f32)]) -> Vec<Finding> {
        let report = self.check();
        let find = |&(kind, place, slack): &(FindingKind, [f32; 3], f32)| {
            let place = self.pose.point(place.into());
            let is_right = |it: &&Finding| it.kind == kind && it.position.distance(place) <= slack;
            report.findings.iter().find(is_right).cloned()
        };
        let found: Vec<Finding> = wanted.iter().filter_map(find).collect();
        let counts = [found.len(), report.findings.len()];
        assert!(counts == [wanted.len(); 2], "in {:?}: {:#?}", self.pose, brief(&report));
        found
    }

    /// A route through `points`, with any more of its `keys`.
    pub(crate) fn route(
        &mut self,
        points: impl IntoIterator<Item = Vec3>,
        keys: &str,
    ) -> &mut Self {
        let points: Vec<[f32; 3]> =
            points.into_iter().map(|it| self.pose.point(it).into()).collect();
        self.line(&format!("[route]\npoints = {points:?}\n{keys}"))
    }

    /// Runs the scene that replays `finding` to its end.
    pub(crate) fn replay(&self, finding: &Finding) -> Simulation {
        let scene: Scene = finding.replay(&self.scene(), Path::new(".")).unwrap().parse().unwrap();
        let mut simulation = Simulation::new(scene).unwrap();
        simulation.run(simulation.scene().seconds);
        simulation
    }

    /// Where the mover of a replay ends, before the scene was turned.
    pub(crate) fn replay_ends_at(&self, finding: &Finding) -> Vec3 {
        self.pose.local_point(self.replay(finding).actors()[0].pose().position)
    }
}

pub(crate) fn brief(report: &Report) -> Vec<String> {
    report
        .findings
        .iter()
        .map(|finding| format!("{} at {:.1}: {}", finding.kind, finding.position, finding.message))
        .collect()
}

/// A level sheet 24 m square at `height`, in squares of `side`, but for those whose middle is `missing`.
pub(crate) fn sheet(side: f32, height: f32, missing: impl Fn(Vec3) -> bool) -> Vec<[Vec3; 3]> {
    let count = (24.0 / side) as u32;
    let corner = |x: u32, z: u32| Vec3::new(x as f32 * side - 12.0, height, z as f32 * side - 12.0);
    let squares = (0..count).flat_map(|x| {
        (0..count)
            .map(move |z| [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)])
    });
    squares
        .filter(|[a, _, c, _]| !missing(a.midpoint(*c)))
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
        .collect()
}
