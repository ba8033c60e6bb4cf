//! Sorting with little code.
//!
//! Each call of one of the standard library's sorts compiles to a few kilobytes, which a web page
//! has to download. So in WebAssembly these share one heapsort, and elsewhere they are the standard
//! ones. Each has only one right result, so the bits are the same.

use std::cmp::Ordering;

const SHARES_CODE: bool = cfg!(target_family = "wasm");

pub(crate) trait Sort<T> {
    /// Sorts items of which no two different ones compare as equal. It allocates nothing.
    fn sort_distinct_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Sorts, and keeps the order of items that compare as equal.
    fn sort_stably_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    #[inline]
    fn sort_distinct_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.sort_distinct_by(|a, b| key(a).cmp(&key(b)));
    }

    /// The same by the items' own order.
    fn sort_distinct(&mut self)
    where
        T: Ord;
}

impl<T> Sort<T> for [T] {
    #[inline]
    fn sort_distinct_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if SHARES_CODE {
            heapsort(self.len(), &mut Compared { items: self, compare });
        } else {
            self.sort_unstable_by(compare);
        }
    }

    #[inline]
    fn sort_stably_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if SHARES_CODE {
            stable_heapsort(self.len(), &mut Compared { items: self, compare });
        } else {
            self.sort_by(compare);
        }
    }

    #[inline]
    fn sort_distinct(&mut self)
    where
        T: Ord,
    {
        if SHARES_CODE {
            self.sort_distinct_by(T::cmp);
        } else {
            self.sort_unstable();
        }
    }
}

/// A list as a sort sees it, whatever it holds.
trait List {
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

struct Compared<'a, T, F> {
    items: &'a mut [T],
    compare: F,
}

impl<T, F: Fn(&T, &T) -> Ordering> List for Compared<'_, T, F> {
    fn compare(&self, a: usize, b: usize) -> Ordering {
        (self.compare)(&self.items[a], &self.items[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
    }
}

/// A list whose ties go to the item that began earlier.
struct Numbered<'a> {
    list: &'a mut dyn List,
    numbers: Vec<usize>,
}

impl List for Numbered<'_> {
    fn compare(&self, a: usize, b: usize) -> Ordering {
        self.list.compare(a, b).then(self.numbers[a].cmp(&self.numbers[b]))
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.list.swap(a, b);
        self.numbers.swap(a, b);
    }
}

fn stable_heapsort(length: usize, list: &mut dyn List) {
    heapsort(length, &mut Numbered { list, numbers: (0..length).collect() });
}

fn heapsort(length: usize, list: &mut dyn List) {
    // Most lists are in the same order as in the last tick.
    if (1..length).all(|place| list.compare(place - 1, place).is_le()) {
        return;
    }
    for parent in (0..length / 2).rev() {
        sink(parent, length, list);
    }
    for end in (1..length).rev() {
        list.swap(0, end);
        sink(0, end, list);
    }
}

/// Moves an item down the heap that lies before `end`, until no child of it is greater.
fn sink(mut place: usize, end: usize, list: &mut dyn List) {
    while place < end / 2 {
        let left = 2 * place + 1;
        let child = left + usize::from(left + 1 < end && list.compare(left, left + 1).is_lt());
        if list.compare(place, child).is_ge() {
            return;
        }
        list.swap(place, child);
        place = child;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sorts_agree_with_the_standard_ones() {
        let mut dice = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let shuffled: Vec<_> = (0..length).map(|number| (dice.u8(..20), number)).collect();
            let (mut expected, mut distinct, mut stable) =
                (shuffled.clone(), shuffled.clone(), shuffled);
            expected.sort_unstable();
            heapsort(length, &mut Compared { items: &mut distinct, compare: <(u8, usize)>::cmp });
            let compare = |a: &(u8, usize), b: &(u8, usize)| a.0.cmp(&b.0);
            stable_heapsort(length, &mut Compared { items: &mut stable, compare });
            assert_eq!([&distinct, &stable], [&expected; 2]);
        }
    }
}
