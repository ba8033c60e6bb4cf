//! `anyup route`.

use crate::Desk;

const RING: &str = "object = [{ lathe = [[112, 0], [88, 0]], facets = 96 }]
racer = [{ position = [100, 1, 0], driver = 'ai' }]
";

#[test]
fn a_route_that_is_written_can_be_named_by_the_scene() {
    let desk = Desk::new(RING);
    let ran = desk.anyup("route scene.toml -o route.csv");
    assert!(ran.status == 0 && ran.err.contains("a circuit of 628 m"), "{}", ran.err);
    let written = desk.read("route.csv");
    for row in written.lines().skip(1) {
        let cells: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert!((cells[0].hypot(cells[2]) - 100.0).abs() < 0.3, "{row}");
    }
    desk.write("scene.toml", &format!("{RING}route = {{ file = 'route.csv' }}"));
    assert_eq!(desk.anyup("route scene.toml").out, written);
}

#[test]
fn a_route_that_may_have_been_edited_is_never_replaced() {
    let desk = Desk::new(RING);
    desk.write("route.csv", "x,y,z\n1,2,3\n");
    assert_eq!(desk.anyup("route scene.toml -o route.csv").status, 2);
    assert_eq!(desk.read("route.csv"), "x,y,z\n1,2,3\n");
}
