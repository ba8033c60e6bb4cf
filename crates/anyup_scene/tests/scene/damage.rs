//! Scenes with random damage are refused or run, and never panic.

use anyup_scene::{Scene, Simulation};

const SCENE: &str = r##"hz = 60
[[object]]
torus = [9, 2]
facets = 8
scale = [1, 2, 1]
rotation = [10, 0, 0]
gravity = "torus"
gravity_range = 30
gravity_priority = 1
orbit = [0, 5, 0]
color = "#102030"
[[object]]
vertices = [[0, 0, 0], [1, 0, 0], [0, 0, 1]]
triangles = [[0, 1, 2]]
gravity = "surface"
gravity_smoothing = 1
shuttle = [0, 1, 0]
grass = 1
[[walker]]
name = "a"
position = [9, 4, 0]
ring = [0, 0, 1]
speed = 6
input = [{ at = 0, stick = [1, 0], jump = true, cut = 2, launch = [0, 3, 0] }]
[[racer]]
position = [-9, 5, 0]
driver = "ai"
hover_height = 1
start_speed = 20
[route]
points = [[9, 4, 0], [0, 4, 9], [-9, 4, 0]]
[race]
laps = 1
"##;

const WORDS: [&str; 20] = [
    "0",
    "-0.0",
    "-1",
    "0.000001",
    "1e-40",
    "0.5",
    "1000",
    "1e7",
    "-1e7",
    "1e39",
    "nan",
    "inf",
    "true",
    "\"é\"",
    "[]",
    "{}",
    "[0, 0, 0]",
    "\\",
    "\"",
    "\n",
];

fn try_damaged(rounds: u64) {
    let words: Vec<&str> =
        SCENE.split_inclusive(|letter: char| " [],\n".contains(letter)).collect();
    let mut ran = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut damaged: Vec<String> = words.iter().map(|&word| word.into()).collect();
        // Damage to a number gets past the parser, so it is tried more often.
        let targets =
            |word: &str| seed % 4 == 0 || word.starts_with(|letter: char| letter.is_ascii_digit());
        let places: Vec<usize> = (0..words.len()).filter(|&index| targets(words[index])).collect();
        for _ in 0..random.usize(1..=2) {
            let word = &mut damaged[places[random.usize(..places.len())]];
            word.replace_range(
                ..word.floor_char_boundary(word.len() - 1),
                WORDS[random.usize(..WORDS.len())],
            );
        }
        let text = damaged.concat();
        let Ok(mut scene) = text.parse::<Scene>() else { continue };
        scene.objects[1].grass.take_if(|grass| grass.density > 1.0 || text.contains("e7"));
        let mut simulation =
            Simulation::new(scene).unwrap_or_else(|error| panic!("{error}\n{text}")).with_views();
        (0..5).for_each(|_| simulation.step());
        for actor in simulation.actors() {
            let sum = actor.pose().point(actor.velocity()) + actor.view().pose.position;
            assert!(sum.is_finite(), "{text}");
        }
        ran += 1;
    }
    assert!(ran > rounds / 20, "only {ran} got past the reader");
}

#[test]
fn a_damaged_scene_is_refused_or_runs_with_no_nan() {
    try_damaged(600);
}

#[test]
#[ignore = "takes minutes"]
fn so_is_each_of_very_many() {
    try_damaged(30_000);
}
