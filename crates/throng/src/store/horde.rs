//! Finds the run of rows that have one radius, mass and pair of layers, which a step then need not read row by row.
//!
//! Knowing it changes no result. An edit to one of its rows forgets it, and a sort carries it on.

use super::Rows;
use crate::index::cells::{GROUP, Uniform};
use std::ops::Range;

/// Fewer rows stay in the cache anyway.
const LEAST_ROWS: usize = 2048;

impl Rows {
    #[inline(always)]
    pub(super) fn build_in(&self, row: usize) -> [u32; 4] {
        [self.radius[row].to_bits(), self.layers[row], self.mass[row].to_bits(), self.collides[row]]
    }

    pub(crate) fn set_layers(&mut self, row: usize, layers: u32) {
        self.layers[row] = layers;
        if self.uniform.rows().contains(&row) {
            self.uniform = Uniform::NONE;
        }
    }

    /// Looks for a run round the middle of `rows`, unless one is known.
    pub(crate) fn seek_uniform(&mut self, rows: Range<usize>) {
        if self.uniform.within(rows.clone()).is_empty() && rows.len() >= LEAST_ROWS {
            let middle = rows.start.midpoint(rows.end);
            let is_like = |row: &usize| self.build_in(*row) == self.build_in(middle);
            let before = (rows.start..middle).rev().take_while(is_like).count();
            self.uniform = Uniform::new(middle - before..middle + (middle..rows.end).take_while(is_like).count());
        }
    }

    /// The known run, counted from the first of `rows`, if it is most of those and all others of its radius are like it.
    /// A size class of that radius alone is then uniform too. Rows whose x is NaN do not count.
    pub(crate) fn uniform_to_sort(&self, rows: Range<usize>) -> Uniform {
        let run = self.uniform.within(rows.clone());
        if 2 * run.rows().len() < rows.len().max(LEAST_ROWS) {
            return Uniform::NONE;
        }
        let usual = self.build_in(rows.start + run.rows().start);
        let is_odd = |row: usize| self.radius[row].to_bits() == usual[0] && self.build_in(row) != usual;
        let has_odd_one = |others: Range<usize>| {
            let (first, radii) = (rows.start + others.start, &self.radius[rows.clone()][others]);
            radii.chunks(GROUP).zip((first..).step_by(GROUP)).any(|(radii, first)| {
                radii.iter().fold(false, |any, radius| any | (radius.to_bits() == usual[0]))
                    && (first..first + radii.len()).any(|row| is_odd(row) && !self.x[row].is_nan())
            })
        };
        if run.others(rows.len()).into_iter().any(has_odd_one) { Uniform::NONE } else { run }
    }
}
