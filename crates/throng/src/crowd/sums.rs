//! The sums of one task's rows. What is added to any other row is dropped.
//!
//! A row that misses some of its pairs is marked, and later searches for itself. The mark is a first sum that is not
//! finite, so it outlasts whatever is added, and discs on one spot mark themselves by dividing by zero.

use crate::index::cells::{LANES, Span};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use std::ops::Range;

pub(super) struct Sums<'a, const N: usize> {
    first: usize,
    /// Equally long.
    columns: [&'a mut [f32]; N],
}

impl<'a, const N: usize> Sums<'a, N> {
    pub(super) fn new(first: usize, columns: [&'a mut [f32]; N]) -> Self {
        Self { first, columns }
    }

    /// The same sums, in a form that a hot loop can keep in registers and check with one comparison.
    #[inline(always)]
    pub(super) fn borrowed(&mut self) -> Sums<'_, N> {
        let len = self.columns[0].len();
        Sums { first: self.first, columns: self.columns.each_mut().map(|column| &mut column[..len]) }
    }

    /// `rows` must be its own.
    pub(super) fn part(&mut self, rows: Range<usize>) -> Sums<'_, N> {
        let places = rows.start - self.first..rows.end - self.first;
        Sums { first: rows.start, columns: self.columns.each_mut().map(|column| &mut column[places.clone()]) }
    }

    /// Those before one of its rows, and the rest.
    pub(super) fn split_at(&mut self, row: usize) -> (Sums<'_, N>, Sums<'_, N>) {
        let mut rest = self.borrowed();
        (rest.take_until(row), rest)
    }

    /// The parts that end at some rows, which must rise. None is empty.
    pub(super) fn cut_at(mut self, ends: impl Iterator<Item = usize>) -> impl Iterator<Item = Self> {
        ends.filter_map(move |end| {
            let end = end.min(self.rows().end);
            (end > self.first).then(|| self.take_until(end))
        })
    }

    fn take_until(&mut self, end: usize) -> Self {
        let first = std::mem::replace(&mut self.first, end);
        let take = |column: &mut &'a mut [f32]| column.split_off_mut(..end - first).expect("the row is its own");
        Self { first, columns: self.columns.each_mut().map(take) }
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> Range<usize> {
        self.first..self.first + self.columns[0].len()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, row: usize, terms: [f32; N]) {
        for (column, term) in self.columns.iter_mut().zip(terms) {
            if let Some(sum) = column.get_mut(row.wrapping_sub(self.first)) {
                *sum += term;
            }
        }
    }

    /// Sums start at +0, so the sign of a zero term, which `max` leaves to the platform, never shows.
    #[inline(always)]
    pub(super) fn add_lanes<S: Simd>(&mut self, Span(first): Span, terms: [f32x8<S>; N]) {
        // Rows fit 32 bits, so one before the first is far past the last.
        let place = first.wrapping_sub(self.first) as u32 as usize;
        // In 64 bits, since that sum would overflow on wasm.
        if place as u64 + LANES as u64 <= self.columns[0].len() as u64 {
            for (column, term) in self.columns.iter_mut().zip(terms) {
                let sums = &mut column[place..place + LANES];
                (f32x8::from_slice(term.simd, sums) + term).store_slice(sums);
            }
        } else if first + LANES > self.first && first < self.rows().end {
            for (column, term) in self.columns.iter_mut().zip(terms) {
                add_across_border(column, first.wrapping_sub(self.first), term.to_array());
            }
        }
    }

    /// `rows` must be its own.
    pub(super) fn zero(&mut self, rows: Range<usize>) {
        self.columns.iter_mut().for_each(|column| column[rows.start - self.first..rows.end - self.first].fill(0.0));
    }

    pub(super) fn mark(&mut self, rows: Range<usize>) {
        let rows = overlap(rows, &self.rows());
        if !rows.is_empty() {
            self.columns[0][rows.start - self.first..rows.end - self.first].fill(f32::NAN);
        }
    }

    /// The first stretch of marked rows among `rows`, which must be its own.
    pub(super) fn first_marked(&self, rows: Range<usize>) -> Option<Range<usize>> {
        const STRIDE: usize = 64;
        let sums = &self.columns[0][rows.start - self.first..rows.end - self.first];
        let are_finite = |sums: &&[f32; STRIDE]| sums.iter().fold(true, |all, sum| all & sum.is_finite());
        let skipped = STRIDE * sums.as_chunks().0.iter().take_while(are_finite).count();
        let first = skipped + sums[skipped..].iter().position(|sum| !sum.is_finite())?;
        let marked = sums[first..].iter().take_while(|sum| !sum.is_finite()).count();
        Some(rows.start + first..rows.start + first + marked)
    }
}

/// `first` may have wrapped below zero.
#[cold]
#[inline(never)]
fn add_across_border(column: &mut [f32], first: usize, terms: [f32; LANES]) {
    for (lane, term) in terms.into_iter().enumerate() {
        if let Some(sum) = column.get_mut(first.wrapping_add(lane)) {
            *sum += term;
        }
    }
}

#[inline(always)]
pub(super) fn add_to<S: Simd, const N: usize>(sums: &mut [f32x8<S>; N], terms: [f32x8<S>; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// In one order at every SIMD level.
#[inline(always)]
pub(super) fn sums_of_lanes<S: Simd, const N: usize>(terms: [f32x8<S>; N]) -> [f32; N] {
    let mut sums = [0.0; N];
    for (sum, lanes) in sums.iter_mut().zip(terms) {
        let (low, high) = lanes.split();
        let [a, b, c, d] = (low + high).to_array();
        *sum = (a + c) + (b + d);
    }
    sums
}

/// The rows in both ranges.
#[inline(always)]
pub(super) fn overlap(a: Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
