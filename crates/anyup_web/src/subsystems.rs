//! The subsystems that a world may not use until their parts of the module are linked.
//!
//! The world itself refuses whatever would bring one in. `hosts/web/tools/wasm/entries.txt` lists
//! the functions at which their code is cut off.

use anyup::world::Subsystem;
use anyup_scene::{Mover, Scene};

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::wire::Word;

export! {
    provide(subsystem);
}

/// Each subsystem by its name in the package.
pub(crate) const SUBSYSTEMS: [(&str, Subsystem); 3] =
    [("grass", Subsystem::Grass), ("paths", Subsystem::Paths), ("racing", Subsystem::Racing)];

/// Lets the world use a subsystem that has been linked.
fn provide(host: &mut Host, subsystem: Word) -> Result {
    let provided = subsystem.among("subsystem", &SUBSYSTEMS)?;
    let rest = host.world().withheld().iter().copied().filter(|&it| it != provided).collect();
    host.world_mut().set_withheld(rest);
    Ok(())
}

/// Refuses a call if any subsystem that it `needs` is not linked yet.
pub(crate) fn require(host: &Host, needs: &[Subsystem]) -> Result {
    let missing: Vec<_> =
        host.world().withheld().iter().copied().filter(|it| needs.contains(it)).collect();
    if missing.is_empty() { Ok(()) } else { Err(Failure::for_want_of(&missing)) }
}

/// The subsystems that a scene brings into a world.
pub(crate) fn of_scene(scene: &Scene) -> Vec<Subsystem> {
    let has_errand = |it: &Mover| it.walker().is_some_and(|walker| walker.errand.is_some());
    let has_racer = scene.movers.iter().any(|it| it.racer().is_some());
    let needs = [
        (Subsystem::Grass, scene.objects.iter().any(|it| it.grass.is_some())),
        (Subsystem::Paths, scene.movers.iter().any(has_errand)),
        (Subsystem::Racing, has_racer || scene.route.is_some()),
    ];
    needs.into_iter().filter_map(|(subsystem, is_needed)| is_needed.then_some(subsystem)).collect()
}
