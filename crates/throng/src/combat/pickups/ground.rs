//! The pickups that lie still. It follows from the rest, so a copy or a load builds it again when it is next needed.

use super::{Loot, Pickup};
use crate::combat::{PickupKind, slot_in};
use crate::index::{Body, HashGrid, SpatialIndex};
use crate::macros::reserve_total;
use crate::{Layers, Shape};

#[derive(Debug, Default)]
pub(super) struct Ground {
    /// Those that do not merge, and those that do, so that a search for a host never wades through the others.
    indexes: [HashGrid; 2],
    /// A bit by id, for those that merge.
    merging: Vec<u64>,
    /// By kind.
    counts: Vec<u32>,
    pub(super) is_current: bool,
}

heap_bytes!(Ground { indexes, merging, counts, is_current });

impl Ground {
    pub(super) fn lay(&mut self, id: u32, loot: &Loot, pickup: &Pickup) {
        let placed = self.indexes[usize::from(pickup.merges)].set(id, Body::circle(loot.position, pickup.radius));
        debug_assert!(placed.is_ok(), "positions, radii and ids are checked on the way in");
        *slot_in(&mut self.merging, id / 64) |= u64::from(pickup.merges) << (id % 64);
        *slot_in(&mut self.counts, loot.kind.0) += 1;
    }

    /// It must be lying.
    pub(super) fn lift(&mut self, id: u32, kind: PickupKind) {
        self.indexes.iter_mut().for_each(|index| _ = index.remove(id));
        self.merging[id as usize / 64] &= !(1 << (id % 64));
        self.counts[kind.index()] -= 1;
    }

    pub(super) fn clear(&mut self) {
        self.indexes.iter_mut().for_each(|index| index.rebuild(&[]).expect("no bodies are valid"));
        self.merging.clear();
        self.counts.clear();
    }

    pub(super) fn count(&self, kind: PickupKind) -> u32 {
        self.counts.get(kind.index()).copied().unwrap_or(0)
    }

    /// In the order of their ids.
    pub(super) fn overlapping_into(&self, shape: Shape, found: &mut Vec<u32>) {
        found.clear();
        for index in self.indexes.iter().filter(|index| !index.is_empty()) {
            index.overlapping(shape, Layers::ALL, |id| found.push(id));
        }
        found.sort_unstable();
    }

    pub(super) fn nearest_merging(&self, point: [f32; 2], range: f32, accept: impl FnMut(u32) -> bool) -> Option<u32> {
        self.indexes[1].nearest_where(point, range, Layers::ALL, accept).map(|hit| hit.id)
    }

    /// The ids of those that merge, from `first` round to the one before it.
    pub(super) fn merging_from(&self, first: u32) -> impl Iterator<Item = u32> {
        let ids_from =
            move |first: u32| std::iter::successors(self.next_merging(first), move |&id| self.next_merging(id + 1));
        ids_from(first).chain([0].into_iter().flat_map(ids_from).take_while(move |&id| id < first))
    }

    fn next_merging(&self, least: u32) -> Option<u32> {
        let (first_word, first_bit) = (least as usize / 64, least % 64);
        let (&first, rest) = self.merging.get(first_word..)?.split_first()?;
        if first >> first_bit != 0 {
            return Some(least + (first >> first_bit).trailing_zeros());
        }
        let place = rest.iter().position(|&word| word != 0)?;
        Some((first_word + 1 + place) as u32 * 64 + rest[place].trailing_zeros())
    }

    pub(super) fn reserve(&mut self, count: usize, kinds: &[Pickup]) {
        kinds.iter().for_each(|pickup| self.indexes[usize::from(pickup.merges)].reserve(count));
        self.indexes[1].reserve(count);
        reserve_total(&mut self.merging, count.div_ceil(64));
        reserve_total(&mut self.counts, kinds.len());
    }
}

impl Clone for Ground {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.is_current = false;
    }
}
