//! How much memory a mesh keeps, and takes while it is prepared.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyup::glam::{Quat, Vec3};
use anyup::surface::{MeshConfig, TriMesh};

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

fn count(change: isize) {
    HELD.set(HELD.get() + change);
    PEAK.set(PEAK.get().max(HELD.get()));
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes for each triangle that are kept, and held at the most, when these unwelded corners
/// are made into a mesh. The lists that it is given count too.
fn kept_and_peak(corners: &[Vec3]) -> [isize; 2] {
    HELD.set(0);
    PEAK.set(0);
    let triangles = (0..corners.len() as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    let mesh =
        TriMesh::from_vecs(corners.to_vec(), triangles.collect(), MeshConfig::default()).unwrap();
    [HELD.get(), PEAK.get()].map(|bytes| bytes / mesh.triangles().len() as isize)
}

#[test]
fn a_ball_keeps_under_80_bytes_a_triangle_and_needs_under_120() {
    let corners: Vec<Vec3> = TriMesh::icosphere(20.0, 6).triangles().flatten().collect();
    let [kept, peak] = kept_and_peak(&corners);
    assert!(kept < 80 && peak < 120, "{kept} and {peak}");
}

#[test]
fn a_town_of_boxes_keeps_under_80_bytes_a_triangle() {
    let house = TriMesh::cuboid(Vec3::new(3.0, 5.0, 4.0));
    let placed = |at: u32| {
        let (turn, site) =
            (Quat::from_rotation_y(at as f32), Vec3::new((at % 30) as f32, 0.0, (at / 30) as f32));
        house.triangles().flatten().map(move |corner| turn * corner + site * 8.0)
    };
    let [kept, _] = kept_and_peak(&(0..900).flat_map(placed).collect::<Vec<_>>());
    assert!(kept < 80, "{kept}");
}
