//! The pickups that lie still. It follows from the rest, so a copy or a load builds it again when it is next needed.

use super::{Loot, Pickup};
use crate::combat::{PickupKind, slot_in};
use crate::index::{Body, HashGrid, Search, SpatialIndex};
use crate::macros::{heap_bytes, reserve_total};
use crate::{Layers, Shape};

/// The share of a cell's width within which a pickup usually has a few neighbours.
const NEARBY: f32 = 0.2;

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

    /// It looks first in the cells at hand, which costs the same however many lie further off.
    pub(super) fn nearest_merging(&self, point: [f32; 2], range: f32, accept: impl Fn(u32) -> bool) -> Option<u32> {
        let index = &self.indexes[1];
        let (reach, mut best) = (range.min(NEARBY * index.cell_size()), None);
        // The excess covers rounding, so that nothing within reach is missed.
        index.overlapping(Shape::circle(point, 1.001 * reach), Layers::ALL, |id| {
            let found = index.get(id).map(|body| (body.distance(point), id));
            if found.is_some_and(|found| found.0 <= reach && best.is_none_or(|best| found < best)) && accept(id) {
                best = found;
            }
        });
        match best {
            None if reach < range => index.nearest_where(point, range, Layers::ALL, accept).map(|hit| hit.id),
            _ => best.map(|(_, id)| id),
        }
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

    pub(super) fn heap_bytes(&self) -> usize {
        let indexes: usize = self.indexes.iter().map(HashGrid::heap_bytes).sum();
        indexes + heap_bytes(&self.merging) + heap_bytes(&self.counts)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn looking_nearby_first_finds_what_the_index_finds() {
        let mut random = Random::new(1);
        for (spread, radius) in [(5.0, 4.0), (300.0, 0.0), (300.0, 4.0), (1e6, 4.0)] {
            let (mut ground, mut point) =
                (Ground::default(), || random.in_circle([700.0, 0.0], spread).map(f32::round));
            (0..500).for_each(|id| ground.indexes[1].set(id, Body::circle(point(), radius)).unwrap());
            for (turn, range) in (0..900).zip([0.0, 9.0, f32::INFINITY].into_iter().cycle()) {
                let (point, accept) = (point(), |id: u32| id.is_multiple_of(1 + turn % 7));
                let plain = ground.indexes[1].nearest_where(point, range, Layers::ALL, accept).map(|hit| hit.id);
                assert_eq!(ground.nearest_merging(point, range, accept), plain);
            }
        }
    }
}
