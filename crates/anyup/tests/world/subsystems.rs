//! A world whose host has not loaded all of the simulation.

use anyup::glam::Vec3;
use anyup::grass::GrassConfig;
use anyup::world::{Errand, Handle, Subsystem, World, WorldError};

use crate::slab;

type Call = fn(&mut World, [Handle; 2]) -> Result<(), WorldError>;

#[test]
fn neither_an_edit_nor_a_snapshot_brings_in_what_is_withheld() {
    let calls: [(Subsystem, Call); 4] = [
        (Subsystem::Grass, |world, _| {
            world.add_object(slab(2.0).with_grass(GrassConfig::default())).map(drop)
        }),
        (Subsystem::Grass, |world, [floor, _]| {
            world.change(floor, |it| it.grass = Some(GrassConfig::default()))
        }),
        (Subsystem::Paths, |world, [_, fox]| world.set_errand(fox, Some(Errand::GoTo(Vec3::X)))),
        (Subsystem::Racing, |world, _| world.add_racer(Vec3::Y, Default::default()).map(drop)),
    ];
    for (subsystem, call) in calls {
        let mut world = World::default();
        let floor = world.add_object(slab(4.0)).unwrap();
        let things = [floor, world.add_walker(Vec3::Y, Default::default()).unwrap()];
        let (without, hash) = (world.snapshot(), world.hash());
        call(&mut world, things).unwrap();
        let with = world.snapshot();
        world.restore(&without).unwrap();

        world.set_withheld(vec![subsystem]);
        assert_eq!(call(&mut world, things), Err(WorldError::Withheld(subsystem)));
        assert_eq!(world.restore(&with), Err(WorldError::Withheld(subsystem)));
        assert_eq!((world.hash(), world.things().len()), (hash, 2));
        assert_eq!(world.actors()[0].errand(), None);

        world.set_withheld(Vec::new());
        world.restore(&with).unwrap();
    }
}
