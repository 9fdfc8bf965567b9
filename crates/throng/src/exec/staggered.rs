//! A column that starts at a place of its own in a page of memory.
//!
//! An allocator starts every large block at the same place in a page, so row `i` of all columns falls in one set of the
//! cache. A set has eight ways, and a kernel that reads more columns than that evicts its own lines.

use std::ops::{Deref, DerefMut};

const PAGE: usize = 4096;
/// Bytes between the starts of neighbouring columns: whole lines, and a number that shares no factor with a page's.
const STEP: usize = 3 * 64;

/// As a `Vec`. Where a large one starts follows from its own address, so the columns of one struct all differ.
#[derive(Debug, Default)]
pub(crate) struct Staggered<T> {
    /// The first `start` are padding.
    values: Vec<T>,
    start: usize,
}

heap_bytes!(Staggered<T> { values, start });

impl<T: Copy + Default> Staggered<T> {
    /// Makes room for `len` in all.
    #[inline]
    pub(crate) fn reserve(&mut self, len: usize) {
        if self.start + len > self.values.capacity() {
            self.grow(len.max(2 * (self.values.capacity() - self.start)));
        }
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        let (len, is_large) = (self.len(), room * size_of::<T>() >= 4 * PAGE);
        self.values.reserve_exact(room + if is_large { PAGE / size_of::<T>() } else { 0 } - self.values.len());
        let phase = std::ptr::from_ref(self).addr() / size_of::<Self>() % PAGE;
        let offset = (phase * STEP).wrapping_sub(self.values.as_ptr().addr()) % PAGE;
        let start = if is_large { offset / size_of::<T>() } else { 0 };
        self.values.resize(start.max(self.start) + len, T::default());
        self.values.copy_within(self.start..self.start + len, start);
        self.values.truncate(start + len);
        self.start = start;
    }

    /// New values are the default.
    #[inline]
    pub(crate) fn resize(&mut self, len: usize) {
        self.reserve(len);
        self.values.resize(self.start + len, T::default());
    }

    #[inline]
    pub(crate) fn push(&mut self, value: T) {
        self.reserve(self.values.len() - self.start + 1);
        self.values.push(value);
    }
}

impl<T> Deref for Staggered<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values[self.start..]
    }
}

impl<T> DerefMut for Staggered<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }
}

impl<T: Copy + Default> Clone for Staggered<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.values.truncate(self.start);
        self.reserve(source.len());
        self.values.extend_from_slice(source);
    }
}

impl<'a, T> IntoIterator for &'a Staggered<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: serde::Serialize> serde::Serialize for Staggered<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_keep_their_values_as_they_grow_and_start_apart() {
        let mut columns: [Staggered<u32>; 12] = Default::default();
        (0..50_000).for_each(|value| columns.iter_mut().for_each(|column| column.push(value)));
        assert!(columns.iter().all(|column| column.iter().copied().eq(0..50_000) && *column.clone() == **column));
        let lines: std::collections::BTreeSet<_> =
            columns.iter().map(|column| column.as_ptr().addr() % PAGE / 64).collect();
        assert_eq!(lines.len(), columns.len());
    }
}
