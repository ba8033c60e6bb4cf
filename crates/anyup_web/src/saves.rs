//! Rollback, saved games and lockstep.

use anyup::world::{Edit, Snapshot};

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::wire::{List, Put};

export! {
    snapshot();
    drop_snapshot(place);
    restore(place);
    save(place);
    load(text);
    edits();
    apply(text);
}

fn snapshot(host: &mut Host) -> Result<usize> {
    Ok(host.snapshots.add(host.world().snapshot()))
}

fn drop_snapshot(host: &mut Host, place: usize) -> Result {
    host.snapshots.remove(place);
    Ok(())
}

fn restore(host: &mut Host, place: usize) -> Result<impl Put> {
    Ok(List(host.simulation.world_mut().restore(host.snapshots.get(place)?)?.missing))
}

fn save(host: &mut Host, place: usize) -> Result<String> {
    serde_json::to_string(&*host.snapshots.get(place)?).map_err(unsound)
}

fn load(host: &mut Host, text: String) -> Result<impl Put> {
    let snapshot: Snapshot = serde_json::from_slice(text.as_bytes()).map_err(unsound)?;
    Ok(List(host.world_mut().restore(&snapshot)?.missing))
}

fn edits(host: &mut Host) -> Result<String> {
    serde_json::to_string(host.world().edits()).map_err(unsound)
}

fn apply(host: &mut Host, text: String) -> Result<impl Put> {
    let edits: Vec<Edit> = serde_json::from_slice(text.as_bytes()).map_err(unsound)?;
    let mut added = Vec::new();
    for edit in edits {
        added.extend(host.simulation.apply(edit)?);
    }
    Ok(List(added))
}

fn unsound(error: serde_json::Error) -> Failure {
    Failure::new("save", format!("this is not what anyup saved: {error}"))
}
