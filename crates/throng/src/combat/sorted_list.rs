//! What agents carry, in the order of their handles, with edits that cost little however long the list is.

use crate::macros::{heap_bytes, reserve_total};
use crate::store::Handle;
use serde::Serialize;
use std::ops::Range;

pub(crate) trait Carried: Copy {
    /// Its owner, and a number that tells it from the owner's others.
    fn key(&self) -> (Handle, u32);

    /// An item is removed by marking it so. It is dropped when the list settles.
    fn is_removed(&self) -> bool;
}

#[derive(Debug, Serialize)]
pub(crate) struct SortedList<T> {
    pub(super) settled: Vec<T>,
    /// What came out of order since the list last settled: a sorted run for each set bit of the length, longest first.
    pub(super) late: Vec<T>,
}

/// The runs of a `late` of this length, last first.
fn runs(len: usize) -> impl Iterator<Item = Range<usize>> {
    let ending_at = |end: usize| (end > 0).then(|| end & (end - 1)..end);
    std::iter::successors(ending_at(len), move |run| ending_at(run.start))
}

fn places_of<T: Carried>(run: &[T], owner: Handle) -> Range<usize> {
    let start = run.partition_point(|item| item.key().0 < owner);
    start..start + run[start..].iter().take_while(|item| item.key().0 == owner).count()
}

impl<T: Carried> SortedList<T> {
    fn runs(&self) -> impl Iterator<Item = &[T]> {
        std::iter::once(&self.settled[..]).chain(runs(self.late.len()).map(|run| &self.late[run]))
    }

    /// The first of an agent's items whose number is `least` or more.
    pub(crate) fn first_from(&self, owner: Handle, least: u32) -> Option<&T> {
        let firsts = self.runs().filter_map(|run| {
            let rest = &run[run.partition_point(|item| item.key() < (owner, least))..];
            rest.iter().take_while(|item| item.key().0 == owner).find(|item| !item.is_removed())
        });
        firsts.min_by_key(|item| item.key())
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
        let mut edit_run = |run: &mut [T]| {
            let places = places_of(run, owner);
            run[places].iter_mut().for_each(&mut edit);
        };
        edit_run(&mut self.settled);
        runs(self.late.len()).for_each(|run| edit_run(&mut self.late[run]));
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
            let last_run = runs(self.late.len()).next().unwrap_or_default();
            self.late[last_run].sort_unstable_by_key(T::key);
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
        self.late.sort_unstable_by_key(T::key);
        self.settled.extend_from_slice(&self.late);
        while let Some(item) = self.late.pop() {
            let (start, waiting) = (self.settled[..end].partition_point(|old| old.key() < item.key()), self.late.len());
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

    /// Whether every run is in order, no key comes twice, and every item, removed or not, `is_sound`.
    pub(crate) fn is_sound(&self, is_sound: impl Fn(&T) -> bool) -> bool {
        let (mut merged, is_ordered) = (self.clone(), |run: &[T]| run.is_sorted_by(|a, b| a.key() < b.key()));
        merged.merge_late();
        let last_key = |list: &Self| list.settled.last().map(T::key);
        self.runs().chain([&merged.settled[..]]).all(is_ordered)
            && last_key(self) == last_key(&merged)
            && merged.settled.iter().all(is_sound)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.settled) + heap_bytes(&self.late)
    }
}

impl<T> Default for SortedList<T> {
    fn default() -> Self {
        Self { settled: Vec::new(), late: Vec::new() }
    }
}

impl<T: Clone> Clone for SortedList<T> {
    fn clone(&self) -> Self {
        Self { settled: self.settled.clone(), late: self.late.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.settled.clone_from(&source.settled);
        self.late.clone_from(&source.late);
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
