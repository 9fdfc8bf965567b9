//! The bodies that were set since the last sort.

use super::bodies::disc_of;
use crate::geometry::Body;
use crate::index::cells::{Discs, reserve_total};
use crate::macros::heap_bytes;

state! {
    #[derive(Debug, Default)]
    pub(super) struct SideList {
        pub(super) ids: Vec<u32>,
        layers: Vec<u32>,
        x: Vec<f32>,
        y: Vec<f32>,
        radius: Vec<f32>,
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

    #[inline]
    pub(super) fn discs(&self) -> Discs<'_> {
        Discs { x: &self.x, y: &self.y, radius: &self.radius, layers: &self.layers }
    }

    pub(super) fn push(&mut self, id: u32, body: &Body) {
        self.ids.push(id);
        self.layers.push(body.layers.0);
        self.numbers().into_iter().zip(disc_of(body)).for_each(|(column, value)| column.push(value));
    }

    /// Returns the id that moves into `place`, if one does.
    pub(super) fn swap_remove(&mut self, place: usize) -> Option<u32> {
        self.integers().into_iter().for_each(|column| _ = column.swap_remove(place));
        self.numbers().into_iter().for_each(|column| _ = column.swap_remove(place));
        self.ids.get(place).copied()
    }

    pub(super) fn clear(&mut self) {
        self.integers().into_iter().for_each(Vec::clear);
        self.numbers().into_iter().for_each(Vec::clear);
    }

    pub(super) fn reserve(&mut self, bodies: usize) {
        self.integers().into_iter().for_each(|column| reserve_total(column, bodies));
        self.numbers().into_iter().for_each(|column| reserve_total(column, bodies));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        [&self.ids, &self.layers].map(heap_bytes).iter().chain(&[&self.x, &self.y, &self.radius].map(heap_bytes)).sum()
    }

    fn integers(&mut self) -> [&mut Vec<u32>; 2] {
        [&mut self.ids, &mut self.layers]
    }

    fn numbers(&mut self) -> [&mut Vec<f32>; 3] {
        [&mut self.x, &mut self.y, &mut self.radius]
    }
}
