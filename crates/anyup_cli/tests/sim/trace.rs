//! What `--trace`, `--views` and `--grass` write.

use anyup_scene::Simulation;

use crate::{Desk, SCENE};

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|row| row.split(',').collect()).collect()
}

#[test]
fn the_trace_has_a_row_for_each_mover_after_each_tick_that_round_trips() {
    let desk = Desk::new(SCENE);
    desk.sim("scene.toml --trace a.csv");
    let text = desk.read("a.csv");
    assert!(text.starts_with("t,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,grounded"));
    let (rows, mut simulation) =
        (rows(&text), Simulation::new(SCENE.parse::<anyup_scene::Scene>().unwrap()).unwrap());
    assert_eq!(rows.len(), 2 * 30);
    for (tick, rows) in (1..).zip(rows.chunks(2)) {
        simulation.step();
        for ((row, actor), name) in rows.iter().zip(simulation.actors()).zip(["fox", "ship"]) {
            assert_eq!((row[0].parse(), row[1], row[12]), (Ok(f64::from(tick) / 60.0), name, "1"));
            let pose = actor.pose();
            let expected = [
                &pose.position.to_array()[..],
                &pose.rotation.to_array(),
                &actor.velocity().to_array(),
            ]
            .concat();
            assert_eq!(
                row[2..12].iter().map(|cell| cell.parse().unwrap()).collect::<Vec<f32>>(),
                expected
            );
        }
    }
}

#[test]
fn views_add_cameras_and_hulls_and_change_no_other_row() {
    let desk = Desk::new(SCENE);
    assert_eq!(desk.sim("scene.toml --trace a.csv"), desk.sim("scene.toml --trace b.csv --views"));
    let (plain, viewed) = (desk.read("a.csv"), desk.read("b.csv"));
    let (views, movers): (Vec<_>, Vec<_>) =
        rows(&viewed).into_iter().partition(|row| row[1].contains('.'));
    assert_eq!(movers, rows(&plain));
    assert_eq!(
        views[..3].iter().map(|row| row[1]).collect::<Vec<_>>(),
        ["fox.camera", "ship.hull", "ship.camera"]
    );
    for row in views.iter().filter(|row| row[1].starts_with("ship")) {
        assert!(
            row.iter().all(|cell| !cell.is_empty())
                && (row[11].parse::<f32>().unwrap() + 60.0).abs() < 0.5,
            "{row:?}"
        );
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let names = [
        ("a, \"b\"", "\"a, \"\"b\"\"\""),
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("-2", "'-2"),
        ("a\nb", "\"a\nb\""),
        ("狐", "狐"),
        ("a;=1+1; -b", "a;'=1+1;' -b"),
        ("b;\"@c\"", "\"b;'\"\"@c\"\"\""),
        ("c\n+1", "\"c\n'+1\""),
        ("d\t=1", "d\\t=1"),
    ];
    let walkers: String =
        names.iter().map(|(name, _)| format!("[[walker]]\nname = {name:?}\n")).collect();
    let desk = Desk::new(&format!("hz = 1\nseconds = 1\n{walkers}"));
    desk.sim("scene.toml --trace a.csv");
    for (_, cell) in names {
        assert!(desk.read("a.csv").contains(&format!("\n1,{cell},")), "{cell}");
    }
}

#[test]
fn the_grass_file_has_each_blade_in_world_space() {
    let desk = Desk::new(
        "[[object]]\nbox = [10, 2, 10]\nposition = [0, 7, 0]\ngrass = 1\ngrass_height = 2",
    );
    desk.sim("scene.toml --grass a.csv");
    let text = desk.read("a.csv");
    assert!(text.starts_with("x,y,z,upx,upy,upz,dirx,diry,dirz,height\n"));
    let blades: Vec<Vec<f32>> = rows(&text)
        .iter()
        .map(|row| row.iter().map(|cell| cell.parse().unwrap()).collect())
        .collect();
    let hanging: Vec<_> =
        blades.iter().filter(|blade| blade[4] < -0.999 && blade[7] < -0.999).collect();
    assert!(blades.len().abs_diff(280) <= 3 && hanging.len().abs_diff(100) <= 8);
    assert!(
        hanging.iter().all(|blade| (blade[1] - 6.0).abs() < 1e-3 && (blade[9] - 2.0).abs() < 0.01)
    );
}

#[test]
fn every_output_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new(&format!(
        "{SCENE}[[walker]]\ncount = 50\nposition = [-5, 5, 1]\nspacing = [0.2, 0, 0]\nchase = 'fox'"
    ));
    let outputs = |threads: u32| {
        let summary = desk
            .sim(&format!("scene.toml --threads {threads} --views --trace a.csv --grass b.csv"));
        [summary, desk.read("a.csv"), desk.read("b.csv")]
    };
    assert!(outputs(1) == outputs(2) && outputs(1) == outputs(5));
}

#[test]
fn no_two_subjects_share_a_name_and_none_holds_an_escape_code() {
    let names = [r"e\u001b[31m", r"e\\u{1b}[31m", "=1", "'=1", "fox", "fox.camera"];
    let walkers: String = names.map(|name| format!("[[walker]]\nname = \"{name}\"\n")).concat();
    let desk = Desk::new(&format!("hz = 1\nseconds = 1\n{walkers}"));
    desk.sim("scene.toml --trace a.csv --views");
    let text = desk.read("a.csv");
    let subjects: std::collections::HashSet<_> = rows(&text).iter().map(|row| row[1]).collect();
    assert!(subjects.len() == 2 * names.len() && !text.contains('\u{1b}'), "{text}");
}
