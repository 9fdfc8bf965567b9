//! What agents carry, in the order of their handles, with edits that cost little however long the list is.

use crate::macros::reserve_total;
use crate::store::Handle;
use serde::Serialize;

pub(crate) trait Carried: Copy {
    /// Its owner, and a number that tells it from the owner's others.
    fn key(&self) -> (Handle, u32);

    /// An item is removed by marking it so. It is dropped when the list settles.
    fn is_removed(&self) -> bool;
}

#[derive(Debug, Serialize)]
pub(crate) struct SortedList<T> {
    pub(super) settled: Vec<T>,
    /// What came out of order since the list last settled, as it came.
    pub(super) late: Vec<T>,
    #[serde(skip)]
    chains: Chains,
}

heap_bytes!(SortedList<T> { settled, late, chains });

state! {
    /// A hash table from owners to places in `late`. Each entry is a place plus one, or 0.
    #[derive(Debug, Default)]
    struct Chains {
        /// By bucket. Empty, or a power of two long.
        heads: Vec<u32>,
        /// By place, the one before it in its bucket.
        links: Vec<u32>,
    }
}

impl Chains {
    fn bucket(&self, owner: Handle) -> usize {
        (owner.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & self.heads.len().wrapping_sub(1)
    }

    /// The places of an owner's items, and of a few others.
    fn places(&self, owner: Handle) -> impl Iterator<Item = usize> {
        let place = |entry: u32| (entry as usize).checked_sub(1);
        let head = self.heads.get(self.bucket(owner)).copied().and_then(place);
        std::iter::successors(head, move |&later| place(self.links[later]))
    }

    /// Takes in the items that have been added to `late`.
    fn follow(&mut self, late: &[impl Carried]) {
        if self.heads.len() < late.len() {
            self.clear();
            self.heads.resize((2 * late.len()).next_power_of_two(), 0);
        }
        for (place, item) in late.iter().enumerate().skip(self.links.len()) {
            let bucket = self.bucket(item.key().0);
            self.links.push(std::mem::replace(&mut self.heads[bucket], place as u32 + 1));
        }
    }

    fn clear(&mut self) {
        self.heads.clear();
        self.links.clear();
    }
}

/// How many of a run's keys are below `key`. Handles count spawns, so interpolating mostly lands on the very item,
/// where bisecting a long run would wait for memory at every step. From a bad guess it gallops.
fn count_below<T: Carried>(run: &[T], key: (Handle, u32)) -> usize {
    let (Some(first), Some(last)) = (run.first(), run.last()) else { return 0 };
    let [first, last, wanted] = [first.key(), last.key(), key].map(|(owner, _)| owner.serial());
    let share = wanted.saturating_sub(first) as f64 / (last.saturating_sub(first) + 1) as f64;
    let guess = ((share * run.len() as f64) as usize).min(run.len() - 1);
    let (mut low, mut high, mut stride) = (guess, guess, 1);
    while low > 0 && run[low - 1].key() >= key {
        (low, high, stride) = (low.saturating_sub(stride), low - 1, 4 * stride);
    }
    while high < run.len() && run[high].key() < key {
        (low, high, stride) = (high + 1, run.len().min(high + stride), 4 * stride);
    }
    low + run[low..high].partition_point(|item| item.key() < key)
}

impl<T: Carried> SortedList<T> {
    /// What was loaded must then be checked by [`is_sound`](Self::is_sound).
    pub(super) fn of(settled: Vec<T>, late: Vec<T>) -> Self {
        let mut chains = Chains::default();
        chains.follow(&late);
        Self { settled, late, chains }
    }

    /// The first of an agent's items whose number is `least` or more.
    pub(crate) fn first_from(&self, owner: Handle, least: u32) -> Option<&T> {
        let is_wanted = |item: &&T| item.key().0 == owner && item.key().1 >= least && !item.is_removed();
        let rest = self.settled[count_below(&self.settled, (owner, least))..].iter();
        let settled = rest.take_while(|item| item.key().0 == owner).find(is_wanted);
        let late = self.chains.places(owner).map(|place| &self.late[place]).filter(is_wanted);
        late.chain(settled).min_by_key(|item| item.key())
    }

    /// Visits an agent's items, in no order. Their keys must stay as they are.
    pub(crate) fn edit(&mut self, owner: Handle, mut edit: impl FnMut(&mut T)) {
        self.edit_even_removed(owner, |item| {
            if !item.is_removed() {
                edit(item);
            }
        });
    }

    fn edit_even_removed(&mut self, owner: Handle, mut edit: impl FnMut(&mut T)) {
        let first = count_below(&self.settled, (owner, 0));
        self.settled[first..].iter_mut().take_while(|item| item.key().0 == owner).for_each(&mut edit);
        for place in self.chains.places(owner) {
            if self.late[place].key().0 == owner {
                edit(&mut self.late[place]);
            }
        }
    }

    /// Adds an item, unless there is one with its key.
    pub(crate) fn insert(&mut self, new: T) {
        // A spawn's handle is the highest yet.
        if self.settled.last().is_none_or(|last| last.key() < new.key()) {
            return self.settled.push(new);
        }
        let mut has_place = false;
        self.edit_even_removed(new.key().0, |item| {
            if item.key() == new.key() {
                has_place = true;
                *item = if item.is_removed() { new } else { *item };
            }
        });
        if !has_place {
            self.late.push(new);
            self.settled.reserve(self.late.len());
            self.chains.follow(&self.late);
        }
    }

    /// Every item, in no order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.settled.iter().chain(&self.late).filter(|item| !item.is_removed())
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.settled.iter_mut().chain(&mut self.late).filter(|item| !item.is_removed())
    }

    /// Merges the late items in, moving each of the others once at most.
    pub(crate) fn merge_late(&mut self) {
        let mut end = self.settled.len();
        self.chains.clear();
        self.late.sort_unstable_by_key(T::key);
        self.settled.extend_from_slice(&self.late);
        while let Some(item) = self.late.pop() {
            let (start, waiting) = (count_below(&self.settled[..end], item.key()), self.late.len());
            self.settled.copy_within(start..end, start + waiting + 1);
            (self.settled[start + waiting], end) = (item, start);
        }
    }

    /// Merges the late items in, and drops the removed.
    pub(crate) fn settle(&mut self) {
        self.merge_late();
        self.settled.retain(|item| !item.is_removed());
    }

    /// Every item in order, just after [`settle`](Self::settle).
    #[inline]
    pub(crate) fn settled_mut(&mut self) -> &mut [T] {
        &mut self.settled
    }

    pub(crate) fn reserve(&mut self, items: usize) {
        reserve_total(&mut self.settled, items);
    }

    /// Whether the settled are in order, no key comes twice, and every item, removed or not, `is_sound`.
    pub(crate) fn is_sound(&self, is_sound: impl Fn(&T) -> bool) -> bool {
        let (mut merged, is_ordered) = (self.clone(), |run: &[T]| run.is_sorted_by(|a, b| a.key() < b.key()));
        merged.merge_late();
        let last_key = |list: &Self| list.settled.last().map(T::key);
        is_ordered(&self.settled)
            && is_ordered(&merged.settled)
            && last_key(self) == last_key(&merged)
            && merged.settled.iter().all(is_sound)
    }
}

impl<T> Default for SortedList<T> {
    fn default() -> Self {
        Self { settled: Vec::new(), late: Vec::new(), chains: Chains::default() }
    }
}

impl<T: Clone> Clone for SortedList<T> {
    fn clone(&self) -> Self {
        Self { settled: self.settled.clone(), late: self.late.clone(), chains: self.chains.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.settled.clone_from(&source.settled);
        self.late.clone_from(&source.late);
        self.chains.clone_from(&source.chains);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::handle_of;
    use crate::random::Random;
    use std::collections::BTreeMap;

    type Item = ((Handle, u32), Option<u64>);

    impl Carried for Item {
        fn key(&self) -> (Handle, u32) {
            self.0
        }

        fn is_removed(&self) -> bool {
            self.1.is_none()
        }
    }

    #[test]
    fn interpolation_finds_what_bisection_finds_however_the_handles_lie() {
        let mut random = Random::new(2);
        let mut key = |spread: u32| {
            let most = 1 << random.below(spread);
            (Handle::new(random.below(most).into(), random.below(2)), random.below(3))
        };
        for (len, spread) in (0..200).zip((1..30).cycle()) {
            let run: Vec<Item> = BTreeMap::from_iter((0..len).map(|_| (key(spread), None))).into_iter().collect();
            for key in run.iter().map(Item::key).chain((0..20).map(|_| key(spread))) {
                assert_eq!(count_below(&run, key), run.partition_point(|item| item.key() < key));
            }
        }
    }

    #[test]
    fn it_holds_what_a_map_holds() {
        let (mut list, mut map, mut random) = (SortedList::<Item>::default(), BTreeMap::new(), Random::new(1));
        for value in 0..3000 {
            let key = (handle_of(random.below(60)), random.below(4));
            match random.below(100) {
                0 => {
                    list.settle();
                    assert!(list.settled_mut().iter().copied().eq(map.iter().map(|(&key, &value)| (key, Some(value)))));
                }
                1..25 => {
                    list.edit(key.0, |item| item.1 = None);
                    map.retain(|&(owner, _), _| owner != key.0);
                }
                _ => {
                    list.insert((key, Some(value)));
                    map.entry(key).or_insert(value);
                }
            }
            let (owner, least) = (handle_of(random.below(60)), random.below(4));
            let expected = map.range((owner, least)..=(owner, 4)).next().map(|(&key, &value)| (key, Some(value)));
            assert_eq!(list.first_from(owner, least).copied(), expected);
            assert!(list.iter().count() == map.len() && list.is_sound(|_| true));
        }
    }
}
