//! What makes a walker's errand fit its scene.

use std::collections::HashSet;

use anyup::config::Config;

use super::{Errand, Mover, Scene};
use crate::error::{ErrorKind, Place, Result};
use crate::spelling;

impl Scene {
    /// Checks the errand of `mover`, if it has one. `movers` holds the name of each.
    pub(super) fn check_errand(
        &self,
        mover: &Mover,
        movers: &HashSet<&str>,
        place: impl Fn() -> Place,
    ) -> Result<()> {
        let Some(walker) = mover.walker() else { return Ok(()) };
        let (errand, carrier) = (walker.errand.as_ref(), walker.errand_on.as_deref());
        let is_adjusted = walker.errand_config.changes().next().is_some();
        let (name, verb) = match (errand, carrier) {
            (None, _) if is_adjusted || carrier.is_some() => {
                return Err(place()
                    .bad_value("it has an `errand_` key, but no errand")
                    .with_cure("give it one of `chase`, `flee`, `go_to`, `patrol` and `wander`"));
            }
            (Some(Errand::Chase(_) | Errand::Flee(_)), Some(_)) => {
                return Err(place().bad_value("`errand_on` needs `go_to`, `patrol` or `wander`"));
            }
            (Some(Errand::Chase(name)), None) => (&**name, "chase"),
            (Some(Errand::Flee(name)), None) => (&**name, "flee"),
            (_, Some(carrier)) => (carrier, "ride with"),
            _ => return Ok(()),
        };
        let objects = self.objects.iter().map(|object| &*object.name);
        if name != mover.name && (movers.contains(name) || objects.clone().any(|it| it == name)) {
            return Ok(());
        }
        let others = self.movers.iter().map(|other| &*other.name).filter(|it| *it != mover.name);
        let cause = format!("there is no other mover or object called {name:?} to {verb}");
        Err(spelling::suggest(place().error(ErrorKind::Name, cause), name, others.chain(objects)))
    }
}
