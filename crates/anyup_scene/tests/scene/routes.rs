//! A route's file, as spreadsheets and scripts write it.

use anyup::glam::Vec3;
use anyup_scene::{MemoryFiles, Scene, SceneError};

const POINTS: [[f32; 3]; 3] = [[1200.5, 0.0, 3.0], [0.0, -2.25, 1200.0], [-7.0, 1.0, 0.0]];

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<Vec3>, SceneError> {
    let mut files = MemoryFiles::default();
    files.insert("route.csv", bytes);
    let text = b"route = { file = 'route.csv', closed = false }";
    Ok(Scene::from_bytes("a.toml", text, &files)?.route.unwrap().points().to_vec())
}

/// `top`, and then each point written as `row`.
fn table(top: &str, row: &str) -> String {
    let write = |[x, y, z]: [f32; 3]| {
        let text = row.replace("{x}", &x.to_string()).replace("{y}", &y.to_string());
        text.replace("{z}", &z.to_string())
    };
    format!("{top}{}", POINTS.map(write).join("\n"))
}

#[test]
fn every_clear_table_gives_the_same_points() {
    let plain = table("x,y,z\n", "{x},{y},{z}");
    let tables = [
        table("", "{x},{y},{z}"),
        table("z,x,y\n", "{z},{x},{y}"),
        table("z,note,x,y\n", "{z},\"a, b; 1 2 3\nand more\",{x},{y}"),
        table(",Y ,X ,Z \n", "7,{y},{x},{z}"),
        table("t,name,x,y,z,vx,vy,vz\n", "0.5,fox,{x},{y},{z},1,2,3"),
        table("posZ [m]\tposX [m]\tposY [m]\n", "{z}\t{x}\t{y}"),
        table("Oval\nSaved,2024-01-01\n\nz (south),y (up),x (east)\nm,m,m\n", "{z},{y},{x},"),
        table("# z y x\n", "{z}  {y} {x}"),
        table("#\tz\ty\tx\n", "{z}\t{y}\t{x}"),
        table("#\tz\ty\tx\n", "7\t{z}\t{y}\t{x}"),
        table("#,x,y,z\n", "7,{x},{y},{z}"),
        table("#,x,y,z,note\n", "7,{x},{y},{z},"),
        table("# z_m,y_m,x_m\n", "{z}, {y}, {x}\n# a remark\n,,"),
        table("# Oval, with 1, 2, 3 bends\nOval\n", "\"{x}\", \"{y}\", \"{z}\""),
        table("sep=;\nx;y;z\n", "{x};{y};{z}").replace('.', ","),
        table("", "\"{x}\"|\"{y}\"|\"{z}\"").replace(['.', '|'], ","),
        table("", ",{x},{y},{z}"),
        plain.replacen(",3\n", ",3\t\n", 1),
        plain.replace('-', "−").replace('\n', "\r"),
        format!("\u{FEFF}{plain}\n \n").replace('\n', "\r\n"),
    ];
    let expected = Ok(POINTS.map(Vec3::from).to_vec());
    for table in tables {
        assert_eq!(read(table.clone()), expected, "{table}");
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{FEFF}{plain}").encode_utf16().flat_map(unit).collect();
        assert_eq!(read(bytes), expected);
    }
    assert_eq!(read([b"Caf\xe9\n", plain.as_bytes()].concat()), expected);
}

#[test]
fn what_is_ambiguous_or_damaged_is_refused_with_its_line() {
    for (top, line, cause) in [
        ("0,1,2\n", 1, "a header that numbers the columns"),
        (",0,1,2\n", 1, "a header that numbers the columns"),
        ("north,east,up\n", 1, "name the columns"),
        ("z x y\n", 1, "name the columns"),
        ("x,y,z,x\n", 1, "more than one column"),
        ("ax,ay,az,bx,by,bz\n", 1, "more than one column"),
        ("#REF!,#REF!,5\n", 1, "neither three numbers nor a header"),
        ("x,y,z\n#REF!,#REF!,#REF!\n", 2, "x, in column 1, is text"),
        ("x,y,z\n\n\n1,,3\n", 4, "y, in column 2, is empty"),
        ("x,y,z\n1,2,3\n\n1,2,NaN\n", 4, "z, in column 3, is text"),
        ("x,y,z\n(12),0,0\n", 2, "not a plain number"),
        ("x;y;z\n1 200,5; 3 000; 4 000\n", 2, "has a thousands separator"),
        ("x,y,z\n1,200,0,0\n", 2, "more cells"),
        ("name,x,y,z\na,1,2,3\n# 1,1200,0,0\n", 3, "could be a comment"),
        ("1,2,3,4\n", 1, "more than three columns"),
        ("x,y,z\n\"1,200\",0,0\n", 3, "a point, and others a comma"),
        ("x,y,z,note\n1,2,3,\"5 inch\n", 2, "quote"),
        ("x,y,z\n1e9,0,0\n", 2, "10,000 km"),
    ] {
        let error = read(table(top, "{x},{y},{z}")).expect_err(top);
        assert!(error.place().line == Some(line) && error.to_string().contains(cause), "{error}");
    }
    for table in ["1.200;0;0\n0;0;7", "1,200\t0\t0\n0\t0\t7"] {
        assert!(read(table).unwrap_err().cause().contains("thousands"));
    }
}

#[test]
fn a_file_with_no_points_is_named_in_the_error() {
    for table in ["", "x,y,z\n"] {
        let error = read(table).unwrap_err().to_string();
        assert!(error.contains("route.csv") && error.contains("no points"), "{error}");
    }
}
