//! What an agent in a `World` gets from each agent that it overlaps.

use super::pair::{Likeness, PairRule, Shares, Touch, one_pair, positive_part};
use super::traversal::sum_contacts;
use crate::exec::{Workers, prefetch_stream, read_ahead};
use crate::index::cells::{Fetch, Uniform};
use crate::index::{Discs, FlatGrid};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use std::ops::Range;

/// What the rule reads of each agent besides its disc, by row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walkers<'a> {
    /// Above 0. Infinity is immovable.
    pub(crate) mass: &'a [f32],
    /// The layers that push this agent.
    pub(crate) collides: &'a [u32],
    /// The wanted direction: of length 1, or zero.
    pub(crate) heading_x: &'a [f32],
    pub(crate) heading_y: &'a [f32],
    /// Rows with one mass and one pair of layers.
    pub(crate) uniform: Uniform,
}

/// Sums over each agent's overlaps, by row, in world units.
#[derive(Debug)]
pub(crate) struct Contacts<'a> {
    /// Its share of each overlap, away from the other agent.
    pub(crate) push_x: &'a mut [f32],
    pub(crate) push_y: &'a mut [f32],
    /// Each overlap, times how squarely it lies ahead.
    pub(crate) blocked: &'a mut [f32],
}

/// Fills `out` for every sorted row of `grid` but the frozen, and returns the number of pairs tested. Removed rows get zeros, and
/// the side list takes no part. `layers` are by row.
pub(crate) fn gather_contacts(
    (grid, layers): (&FlatGrid, &[u32]),
    walkers: Walkers<'_>,
    step: u64,
    workers: Workers<'_>,
    out: Contacts<'_>,
) -> u64 {
    let rule = ContactRule { walkers, layers, has_removed: grid.sorted().may_have_tombstones(&walkers.uniform.rows()) };
    sum_contacts(grid.sorted(), rule, step, workers, [out.push_x, out.push_y, out.blocked])
}

/// The push and blockage that row `own` gets from row `other`, for pairs that the grid does not hold.
pub(crate) fn contact_between(discs: Discs<'_>, walkers: Walkers<'_>, own: usize, other: usize) -> [f32; 3] {
    let rule = ContactRule { walkers, layers: discs.layers, has_removed: true };
    one_pair(discs, rule, own, other)
}

/// As `PairRule::likeness`.
pub(super) fn likeness_of(mass: &[f32], layers: &[u32], collides: &[u32], rows: [Range<usize>; 2]) -> Likeness {
    let (first_mass, first_layers) = (mass[rows[0].start], layers[rows[0].start]);
    // No mass is a zero, so equal ones have equal bits.
    let oddness = |((&mass, &layers), &collides): ((&f32, &u32), &u32)| {
        (mass.to_bits() ^ first_mass.to_bits()) | (layers ^ first_layers) | u32::from(collides & first_layers == 0)
    };
    let are_equal = |rows: &Range<usize>| {
        let discs = mass[rows.clone()].iter().zip(&layers[rows.clone()]).zip(&collides[rows.clone()]);
        discs.fold(0, |any, disc| any | oddness(disc)) == 0
    };
    if rows.iter().all(are_equal) {
        Likeness::Alike
    } else if rows.into_iter().flat_map(|rows| &collides[rows]).all(|&collides| collides == 0) {
        Likeness::Numb
    } else {
        Likeness::Mixed
    }
}

#[derive(Clone, Copy)]
struct ContactRule<'a> {
    walkers: Walkers<'a>,
    layers: &'a [u32],
    /// Whether any of the uniform rows may have been removed, and so be on no layer.
    has_removed: bool,
}

impl PairRule<3> for ContactRule<'_> {
    #[inline(always)]
    fn is_numb(&self, row: usize) -> bool {
        self.walkers.collides[row] == 0
    }

    #[inline(always)]
    fn ignores<S: Simd>(&self, simd: S, own: impl Fetch, others: impl Fetch) -> Option<mask32x8<S>> {
        Some((own.bits(simd, self.walkers.collides) & others.bits(simd, self.layers)).simd_eq(0))
    }

    #[inline(always)]
    fn shares<S: Simd>(&self, simd: S, own: impl Fetch, others: impl Fetch, touch: Touch<S>) -> Shares<S> {
        touch.shared_by_mass(own.floats(simd, self.walkers.mass), others.floats(simd, self.walkers.mass))
    }

    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, rows: impl Fetch, touch: Touch<S>, parts: [f32x8<S>; 2]) -> [f32x8<S>; 3] {
        let heading = [rows.floats(simd, self.walkers.heading_x), rows.floats(simd, self.walkers.heading_y)];
        let ahead = positive_part(-(heading[0] * touch.away[0] + heading[1] * touch.away[1]));
        let [push_x, push_y] = touch.push(parts[0]);
        [push_x, push_y, ahead * parts[1]]
    }

    /// The values of `terms`, with every negation left for last, where it becomes a subtraction from the sum.
    #[inline(always)]
    fn alike_terms<S: Simd>(
        &self,
        simd: S,
        own: impl Fetch,
        others: impl Fetch,
        forth: Touch<S>,
    ) -> [[f32x8<S>; 3]; 2] {
        let (Shares { each: [half, _], whole }, [across, down]) = (forth.halves(), forth.away);
        let (Walkers { heading_x, heading_y, .. }, [push_x, push_y]) = (self.walkers, forth.push(half));
        let leaving = own.floats(simd, heading_x) * across + own.floats(simd, heading_y) * down;
        let nearing = others.floats(simd, heading_x) * across + others.floats(simd, heading_y) * down;
        let leaving = leaving.simd_lt(0.0).select(leaving, f32x8::splat(simd, 0.0));
        [[push_x, push_y, -(leaving * whole)], [-push_x, -push_y, positive_part(nearing) * whole]]
    }

    #[inline(always)]
    fn first(self, len: usize) -> Self {
        let Walkers { mass, collides, heading_x, heading_y, uniform } = self.walkers;
        let (heading_x, heading_y) = (&heading_x[..len], &heading_y[..len]);
        let walkers = Walkers { mass: &mass[..len], collides: &collides[..len], heading_x, heading_y, uniform };
        Self { walkers, layers: &self.layers[..len], ..self }
    }

    #[inline(always)]
    fn prefetch(&self, first: usize, count: usize) {
        let Walkers { mass, collides, heading_x, heading_y, uniform } = self.walkers;
        [heading_x, heading_y].into_iter().for_each(|column| prefetch_stream(column, first, count));
        if !uniform.rows().contains(&first) {
            prefetch_stream(mass, first, count);
            [collides, self.layers].into_iter().for_each(|column| prefetch_stream(column, first, count));
        }
    }

    #[inline(always)]
    fn read_ahead(&self, first: usize, count: usize) {
        [self.walkers.heading_x, self.walkers.heading_y]
            .into_iter()
            .for_each(|column| read_ahead(column, first, count));
    }

    fn likeness(&self, rows: [Range<usize>; 2]) -> Likeness {
        let Walkers { mass, collides, uniform, .. } = self.walkers;
        if rows.iter().all(|rows| rows.is_empty() || uniform.covers(rows)) {
            let first = uniform.rows().start;
            let is_intact =
                |rows: &Range<usize>| self.layers[rows.clone()].iter().fold(true, |all, &own| all & (own != 0));
            let layers = self.layers[if self.has_removed { rows[0].start } else { first }];
            if collides[first] & layers != 0 && (!self.has_removed || rows.iter().all(is_intact)) {
                return Likeness::Alike;
            }
        }
        likeness_of(mass, self.layers, collides, rows)
    }
}
