//! The bodies that were set since the last sort.

use super::bodies::disc_of;
use crate::geometry::{Body, Layers};
use crate::index::cells::{Columns, Source};
use crate::macros::reserve_total;

state! {
    #[derive(Debug, Default)]
    pub(super) struct SideList {
        pub(super) ids: Vec<u32>,
        pub(super) columns: Columns,
        /// Every layer that they are on, and maybe more.
        layers: u32,
    }
}

impl SideList {
    /// The most bodies beside `rows` sorted ones. The root balances a sort's cost against that of reading the list.
    pub(super) fn limit(rows: usize) -> usize {
        64 + 16 * rows.isqrt()
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    /// False only if none is on any of `layers`.
    #[inline]
    pub(super) fn may_have(&self, layers: Layers) -> bool {
        self.layers & layers.0 != 0
    }

    pub(super) fn push(&mut self, id: u32, body: &Body) {
        self.layers |= body.layers.0;
        self.ids.push(id);
        self.columns.resize(self.len());
        self.columns.set(self.len() - 1, disc_of(body), body.layers.0);
    }

    /// Returns the id that moves into `place`, if one does.
    pub(super) fn swap_remove(&mut self, place: usize) -> Option<u32> {
        self.ids.swap_remove(place);
        let (discs, last) = (self.columns.discs(), self.len());
        self.columns.set(place, discs.disc(last), discs.layers[last]);
        self.columns.resize(last);
        self.ids.get(place).copied()
    }

    pub(super) fn clear(&mut self) {
        self.layers = 0;
        self.ids.clear();
        self.columns.resize(0);
    }

    pub(super) fn reserve(&mut self, bodies: usize) {
        reserve_total(&mut self.ids, bodies);
        self.columns.reserve(bodies);
    }
}
