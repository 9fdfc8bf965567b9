//! A short list of boxes, for the few agents that are too fast or too wide for a grid.

use crate::geometry::Bounds;
use crate::macros::reserve_total;

/// Boxes that share one test.
const GROUP: usize = 16;

#[derive(Debug, Default)]
pub(super) struct BoundsList {
    /// Each with its owner's number, from the top down.
    items: Vec<(Bounds, u32)>,
    groups: Vec<Bounds>,
}

heap_bytes!(BoundsList { items, groups });

impl BoundsList {
    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.groups.clear();
    }

    /// [`finish`](Self::finish) must follow the last.
    pub(super) fn push(&mut self, bounds: Bounds, number: u32) {
        self.items.push((bounds, number));
    }

    pub(super) fn finish(&mut self) {
        self.items.sort_unstable_by(|a, b| a.0.min[1].total_cmp(&b.0.min[1]));
        let joined = |items: &[(Bounds, u32)]| items.iter().fold(Bounds::EMPTY, |all, item| all.joined(&item.0));
        self.groups.extend(self.items.chunks(GROUP).map(joined));
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// The box round them all.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.groups.iter().copied().reduce(|all, group| all.joined(&group))
    }

    #[inline]
    pub(super) fn overlapping(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        let groups = self.groups.iter().enumerate().filter(move |(_, group)| group.overlaps(&bounds));
        let items = groups.flat_map(|(group, _)| self.items[group * GROUP..].iter().take(GROUP));
        items.filter(move |item| item.0.overlaps(&bounds)).map(|item| item.1)
    }

    pub(super) fn reserve(&mut self, items: usize) {
        reserve_total(&mut self.items, items);
        reserve_total(&mut self.groups, items.div_ceil(GROUP));
    }
}
