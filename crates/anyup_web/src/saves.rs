//! Rollback, saved games and lockstep.

use anyup::world::{Edit, Snapshot};

use crate::call::export;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::wire::{List, Put};

export! {
    snapshot();
    drop_snapshot(slot);
    restore(slot);
    save(slot);
    load(text);
    edits();
    apply(text);
}

fn snapshot(host: &mut Host) -> Result<usize> {
    Ok(host.snapshots.add((host.world().snapshot(), host.drawings.clone())))
}

fn drop_snapshot(host: &mut Host, slot: usize) -> Result {
    host.snapshots.remove(slot);
    Ok(())
}

fn restore(host: &mut Host, slot: usize) -> Result<impl Put> {
    let (snapshot, drawings) = host.snapshots.get(slot)?;
    let restored = host.game.world_mut().restore(snapshot)?;
    host.drawings = drawings.clone();
    Ok(List(restored.missing))
}

fn save(host: &mut Host, slot: usize) -> Result<String> {
    serde_json::to_string(&host.snapshots.get(slot)?.0).map_err(unsound)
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
        added.extend(host.game.apply(edit)?);
    }
    Ok(List(added))
}

fn unsound(error: serde_json::Error) -> Failure {
    Failure::new("save", format!("this is not what anyup saved: {error}"))
}
