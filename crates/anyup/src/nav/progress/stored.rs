//! How a navigator's progress is saved.

use std::collections::BTreeMap;
use std::hash::Hash;

use glam::{IVec3, Vec3};

use super::Progress;
use crate::frame::Pose;
use crate::gravity::FieldId;
use crate::nav::budget::{Account, Ledger, PaidSearch, PaidTile, Payment, RebuildBackoff};
use crate::nav::graph::{Area, Footprint, Lattice};
use crate::nav::level::{Chart, ChartedBody, ChartedField, Influence, IslandGravity, IslandId};
use crate::nav::table::Table;
use crate::stored::{self, NoVersion1, Saved};
use crate::surface::BodyId;
use crate::twin::{Twin, twin_struct};

type Bounds = Option<[Vec3; 2]>;

impl Twin<IslandId> for Option<BodyId> {
    fn store(live: &IslandId) -> Self {
        live.0
    }

    fn load(self) -> IslandId {
        IslandId(self)
    }
}

twin_struct!(Progress => pub(crate) Stored { chart: StoredChart, ledger: Option<StoredLedger> });
twin_struct!(Chart => StoredChart { bodies: Vec<StoredBody>, gravities: Vec<StoredSky> });
twin_struct!(IslandGravity => StoredSky { island: Option<BodyId>, ambient: Vec3, fields: Vec<StoredField> });
twin_struct!(Area => StoredArea { tiles: Vec<IVec3>, flooded: Bounds });
twin_struct!(Lattice => StoredLattice { spacing: f32 });
twin_struct!(Payment => StoredPayment { item: u32, part_paid: Option<u32> });
twin_struct!(RebuildBackoff => StoredStrain { setbacks: u32, hold: f32 });
twin_struct!(Footprint => StoredFootprint { nodes: Bounds, ways: Bounds });

twin_struct!(ChartedBody => StoredBody {
    id: BodyId,
    island: Option<BodyId>,
    pose: Pose,
    bounds: Bounds,
    fingerprint: u64,
    rested: f32,
    heading: Vec3,
});

twin_struct!(ChartedField => StoredField {
    id: FieldId,
    pose: Pose,
    seen: Pose,
    strength: f32,
    fingerprint: u64,
    influence: StoredInfluence,
});

twin_struct!(Influence => StoredInfluence {
    bounds: Bounds,
    range: Option<f32>,
    ground_distance: f32,
    priority: i32,
    blends: bool,
});

twin_struct!(Ledger => StoredLedger {
    accounts: Vec<StoredAccount>,
    balance: i64,
    longest_wait: u32,
    longest_wait_now: u32,
    has_changed: bool,
    backoff: StoredStrain,
});

twin_struct!(Account => StoredAccount {
    island: Option<BodyId>,
    build: u64,
    lattice: StoredLattice,
    tiles: Vec<(IVec3, StoredTile)>,
    searches: Vec<(u64, StoredSearch)>,
    idle: u32,
});

twin_struct!(PaidTile => StoredTile {
    footprint: StoredFootprint,
    part_paid: Option<u32>,
    walks: [u64; 4],
    leaps: [u64; 4],
    payments: Vec<StoredPayment>,
    arrivals: bool,
});

twin_struct!(PaidSearch => StoredSearch {
    goal: Vec3,
    is_shared: bool,
    steps: u32,
    is_done: bool,
    area: StoredArea,
    idle: u32,
});

/// A table is stored in an order that depends on its keys alone.
impl<K: Key, Live, T: Twin<Live>> Twin<Table<K, Live>> for Vec<(K, T)> {
    fn store(live: &Table<K, Live>) -> Self {
        let mut entries: Self = live.iter().map(|(&key, it)| (key, T::store(it))).collect();
        entries.sort_unstable_by_key(|&(key, _)| key.rank());
        entries
    }

    fn load(self) -> Table<K, Live> {
        self.into_iter().map(|(key, it)| (key, it.load())).collect()
    }
}

impl Twin<BTreeMap<BodyId, ChartedBody>> for Vec<StoredBody> {
    fn store(live: &BTreeMap<BodyId, ChartedBody>) -> Self {
        live.values().map(StoredBody::store).collect()
    }

    fn load(self) -> BTreeMap<BodyId, ChartedBody> {
        self.into_iter().map(|body| (body.id, body.load())).collect()
    }
}

trait Key: Copy + Eq + Hash {
    fn rank(self) -> impl Ord;
}

impl Key for u64 {
    fn rank(self) -> impl Ord {
        self
    }
}

impl Key for IVec3 {
    fn rank(self) -> impl Ord {
        self.to_array()
    }
}

impl Saved for Progress {
    const NAME: &'static str = "Progress";
    const VERSION: u32 = 2;
    type Stored = Stored;
    type Version1 = NoVersion1;

    fn store(&self) -> Stored {
        Twin::store(self)
    }

    fn upgrade(old: NoVersion1) -> Stored {
        match old {}
    }

    fn load(stored: Stored) -> Result<Self, String> {
        let has_sorted_bodies = stored.chart.bodies.is_sorted_by(|a, b| a.id < b.id);
        let progress: Self = stored.load();
        let gravities = &progress.chart.gravities;
        let accounts = progress.ledger.as_ref().map_or(&[][..], |ledger| &ledger.accounts);
        let is_sorted = has_sorted_bodies
            && gravities.is_sorted_by(|a, b| a.island < b.island)
            && gravities
                .iter()
                .all(|island_gravity| island_gravity.fields.is_sorted_by(|a, b| a.id < b.id))
            && accounts.is_sorted_by(|a, b| a.key() < b.key());
        let is_tiled = |account: &Account| account.lattice.spacing.is_normal();
        match (is_sorted, accounts.iter().all(is_tiled)) {
            (false, _) => Err("its lists are out of order".into()),
            (_, false) => Err("its tiles have no size".into()),
            _ => Ok(progress),
        }
    }
}
stored::serde_by_saved!(Progress);
