//! Things that are found by key or by place, and that come, go and move at any time.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::Vec3;

use super::bvh::Forest;
use super::{Aabb, Ray};

/// Something that a [`Catalog`] can hold.
pub(crate) trait Bounded {
    /// The box by which it is found.
    fn extent(&self) -> Aabb;
}

/// A map whose values can also be searched by place. An edit costs about the same at any size.
///
/// Searches visit in an order that depends on past edits, so break ties by key.
#[derive(Clone, Debug)]
pub(crate) struct Catalog<K, V> {
    entries: Vec<(K, V)>,
    places: BTreeMap<K, usize>,
    /// Built by the first search, so that a level is indexed once, when it is whole.
    forest: OnceLock<Forest>,
}

impl<K, V> Default for Catalog<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: BTreeMap::new(), forest: OnceLock::new() }
    }
}

impl<K: Copy + Ord, V: Bounded> Catalog<K, V> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn last_key(&self) -> Option<K> {
        self.places.last_key_value().map(|(&key, _)| key)
    }

    #[inline]
    pub(crate) fn get(&self, key: K) -> Option<&V> {
        match self.only() {
            Some((only, value)) => (only == key).then_some(value),
            None => self.places.get(&key).map(|&place| &self.entries[place].1),
        }
    }

    /// Its entry, if it has just one. That takes no search to find.
    #[inline]
    pub(crate) fn only(&self) -> Option<(K, &V)> {
        if let [(key, value)] = &self.entries[..] { Some((*key, value)) } else { None }
    }

    /// Every entry, in the order of their keys.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (K, &V)> {
        self.places.iter().map(|(&key, &place)| (key, &self.entries[place].1))
    }

    /// Every value, in any order.
    #[inline]
    pub(crate) fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.iter().map(|(_, value)| value)
    }

    /// Adds a value, or replaces the one that has this key.
    pub(crate) fn insert(&mut self, key: K, value: V) {
        if self.places.contains_key(&key) {
            return self.change(key, |old| *old = value);
        }
        self.places.insert(key, self.entries.len());
        self.entries.push((key, value));
        if let Some(forest) = self.forest.get_mut() {
            forest.push(|place| self.entries[place].1.extent());
        }
    }

    pub(crate) fn remove(&mut self, key: K) -> Option<V> {
        let place = self.places.remove(&key)?;
        let (_, value) = self.entries.swap_remove(place);
        if let Some(&(moved, _)) = self.entries.get(place) {
            self.places.insert(moved, place);
        }
        if let Some(forest) = self.forest.get_mut() {
            forest.swap_remove(place);
            if forest.is_sparse() {
                self.forest.take();
            }
        }
        Some(value)
    }

    /// Changes the value of `key`, if there is one.
    pub(crate) fn change(&mut self, key: K, change: impl FnOnce(&mut V)) {
        let Some(&place) = self.places.get(&key) else { return };
        let value = &mut self.entries[place].1;
        change(value);
        if let Some(forest) = self.forest.get_mut() {
            forest.refit(place, value.extent());
        }
    }

    /// The box round all values.
    pub(crate) fn bounds(&self) -> Aabb {
        self.forest().bounds()
    }

    /// Visits each entry whose box overlaps `bounds`.
    #[inline]
    pub(crate) fn overlapping<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(K, &'a V)) {
        self.forest().overlapping(bounds, |place| self.visit(place, &mut visit));
    }

    /// Visits entries within `reach` of `point`. `visit` returns the reach that is still of interest.
    pub(crate) fn nearest<'a>(
        &'a self,
        point: Vec3,
        reach: f32,
        mut visit: impl FnMut(K, &'a V) -> f32,
    ) {
        self.forest().nearest(point, reach, |place| self.visit(place, &mut visit));
    }

    /// Visits entries whose box `ray` meets. `visit` returns the length that is still of interest.
    pub(crate) fn along<'a>(&'a self, ray: Ray, mut visit: impl FnMut(K, &'a V) -> f32) {
        self.forest().along(ray, |place| self.visit(place, &mut visit));
    }

    #[inline]
    fn visit<'a, R>(&'a self, place: usize, visit: &mut impl FnMut(K, &'a V) -> R) -> R {
        let (key, value) = &self.entries[place];
        visit(*key, value)
    }

    #[inline]
    fn forest(&self) -> &Forest {
        self.forest.get_or_init(|| Forest::new(self.len(), |place| self.entries[place].1.extent()))
    }
}
