//! The geometry of eight pairs of discs at once, and the interface of a rule that turns it into sums.

use crate::index::cells::{Cells, Discs, Fetch, LANES, One, Span, rarely};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, mask32x8, u32x8};
use std::ops::Range;

/// Centres closer than the root of this are on one spot.
const SAME_SPOT_SQUARED: f32 = 1e-30;
/// How far apart discs on one spot are taken to be.
const SAME_SPOT_GAP: f32 = 1e-15;
/// A squared distance that nothing reaches across.
const OUT_OF_REACH_SQUARED: f32 = 1e30;

/// How eight discs lie against eight others.
#[derive(Clone, Copy)]
pub(super) struct Touch<S: Simd> {
    /// From the other disc to the own one; `distance` long.
    pub(super) away: [f32x8<S>; 2],
    /// Never 0.
    pub(super) distance: f32x8<S>,
    /// 0 where the discs are apart.
    pub(super) overlap: f32x8<S>,
}

impl<S: Simd> Touch<S> {
    /// As the other disc sees it.
    #[inline(always)]
    fn reversed(self) -> Self {
        Self { away: [-self.away[0], -self.away[1]], ..self }
    }

    /// Half the overlap for each.
    #[inline(always)]
    pub(super) fn halves(self) -> Shares<S> {
        let half = self.overlap / (self.distance + self.distance);
        Shares { each: [half; 2], whole: half + half }
    }

    /// The lighter disc takes more of the overlap. An immovable one takes every other as its equal, so it is told
    /// half. Equal masses give the bits of `halves`.
    #[inline(always)]
    pub(super) fn shared_by_mass(self, own: f32x8<S>, other: f32x8<S>) -> Shares<S> {
        let ratio = own.min(other).min(f32::MAX) / own.max(other);
        let more = self.overlap / (self.distance * (ratio + 1.0));
        let less = more * ratio;
        let (whole, is_lighter) = (more + less, own.simd_lt(other));
        let each = [
            own.simd_eq(f32::INFINITY).select(whole * 0.5, is_lighter.select(more, less)),
            other.simd_eq(f32::INFINITY).select(whole * 0.5, is_lighter.select(less, more)),
        ];
        Shares { each, whole }
    }

    /// `away`, scaled.
    #[inline(always)]
    pub(super) fn push(self, share: f32x8<S>) -> [f32x8<S>; 2] {
        [self.away[0] * share, self.away[1] * share]
    }
}

/// Parts of an overlap, each over the distance.
#[derive(Clone, Copy)]
pub(super) struct Shares<S: Simd> {
    /// The own disc's and the other's.
    pub(super) each: [f32x8<S>; 2],
    pub(super) whole: f32x8<S>,
}

/// The part of a `Touch` that waits on a square root.
#[derive(Clone, Copy)]
pub(super) struct Gap<S: Simd> {
    pub(super) away: [f32x8<S>; 2],
    pub(super) distance: f32x8<S>,
}

/// What one disc gets from another that it overlaps: `N` numbers, which are summed over all its contacts.
///
/// Every method must be `#[inline(always)]`, or it is compiled without the vector instructions.
pub(super) trait PairRule<const N: usize>: Copy + Send + Sync {
    /// Whether a row feels nothing, so that its search can be skipped.
    fn is_numb(&self, row: usize) -> bool;

    /// The lanes in which the own disc passes through the other.
    fn ignores<S: Simd>(&self, simd: S, own: impl Fetch, others: impl Fetch) -> Option<mask32x8<S>>;

    fn shares<S: Simd>(&self, simd: S, own: impl Fetch, others: impl Fetch, touch: Touch<S>) -> Shares<S>;

    /// What some rows get, given their share and the whole. It must be 0 in each lane where those are.
    fn terms<S: Simd>(&self, simd: S, rows: impl Fetch, touch: Touch<S>, parts: [f32x8<S>; 2]) -> [f32x8<S>; N];

    /// What two sets of rows that are `Alike` get from each other.
    #[inline(always)]
    fn alike_terms<S: Simd>(
        &self,
        simd: S,
        own: impl Fetch,
        others: impl Fetch,
        forth: Touch<S>,
    ) -> [[f32x8<S>; N]; 2] {
        let Shares { each: [half, _], whole } = forth.halves();
        [self.terms(simd, own, forth, [half, whole]), self.terms(simd, others, forth.reversed(), [half, whole])]
    }

    /// The rule on the first `len` rows. With columns of one length, one check of a row serves all.
    fn first(self, len: usize) -> Self;

    /// Asks for what it reads of `count` rows.
    #[inline(always)]
    fn prefetch(&self, _first: usize, _count: usize) {}

    /// As `exec::read_ahead`, for what it reads in no order.
    #[inline(always)]
    fn read_ahead(&self, _first: usize, _count: usize) {}

    /// What holds for all the rows of two ranges, of which the first is not empty.
    fn likeness(&self, rows: [Range<usize>; 2]) -> Likeness;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    Mixed,
    /// None ignores another, and each takes half of an overlap.
    Alike,
    /// None feels anything.
    Numb,
}

/// A rule over the columns of a grid, at one SIMD level.
#[derive(Clone, Copy)]
pub(super) struct Kernel<'a, S, Rule, const N: usize> {
    pub(super) simd: S,
    pub(super) discs: Discs<'a>,
    pub(super) rule: Rule,
}

impl<'a, S: Simd, Rule: PairRule<N>, const N: usize> Kernel<'a, S, Rule, N> {
    #[inline(always)]
    pub(super) fn new(simd: S, cells: &'a Cells, rule: Rule) -> Self {
        Self { simd, discs: cells.rows(), rule: rule.first(cells.rows().x.len()) }
    }

    #[inline(always)]
    pub(super) fn zeros(&self) -> [f32x8<S>; N] {
        [f32x8::splat(self.simd, 0.0); N]
    }

    /// From the others to the own discs, and the square of that length.
    #[inline(always)]
    pub(super) fn offsets(&self, own: impl Fetch, others: impl Fetch) -> ([f32x8<S>; 2], f32x8<S>) {
        let Self { simd, discs, .. } = *self;
        let across = own.floats(simd, discs.x) - others.floats(simd, discs.x);
        let down = own.floats(simd, discs.y) - others.floats(simd, discs.y);
        ([across, down], across * across + down * down)
    }

    /// Lanes that are `skipped` come out as far apart.
    #[inline(always)]
    pub(super) fn gap(&self, own: impl Fetch, others: impl Fetch, skipped: mask32x8<S>) -> Gap<S> {
        let (simd, (mut away, squared)) = (self.simd, self.offsets(own, others));
        let mut squared = skipped.select(f32x8::splat(simd, OUT_OF_REACH_SQUARED), squared);
        let same_spot = squared.simd_lt(SAME_SPOT_SQUARED);
        if same_spot.to_bitmask() != 0 {
            rarely();
            let parting = parting_direction(own.rows(simd), others.rows(simd));
            away = [
                same_spot.select(parting[0] * SAME_SPOT_GAP, away[0]),
                same_spot.select(parting[1] * SAME_SPOT_GAP, away[1]),
            ];
            squared = same_spot.select(away[0] * away[0] + away[1] * away[1], squared);
        }
        Gap { away, distance: squared.sqrt() }
    }

    /// `sole_radius` is that of all the discs, if known.
    #[inline(always)]
    pub(super) fn touch(&self, own: impl Fetch, others: impl Fetch, gap: Gap<S>, sole_radius: Option<f32>) -> Touch<S> {
        let reach = match sole_radius {
            Some(radius) => f32x8::splat(self.simd, radius + radius),
            None => own.floats(self.simd, self.discs.radius) + others.floats(self.simd, self.discs.radius),
        };
        Touch { away: gap.away, distance: gap.distance, overlap: positive_part(reach - gap.distance) }
    }

    /// What the own discs get from the others, given their share and the whole.
    #[inline(always)]
    fn felt(&self, own: impl Fetch, others: impl Fetch, touch: Touch<S>, mut parts: [f32x8<S>; 2]) -> [f32x8<S>; N] {
        if let Some(ignored) = self.rule.ignores(self.simd, own, others) {
            let zero = f32x8::splat(self.simd, 0.0);
            parts = [ignored.select(zero, parts[0]), ignored.select(zero, parts[1])];
        }
        self.rule.terms(self.simd, own, touch, parts)
    }

    /// What the own discs get from the others, and the reverse.
    #[inline(always)]
    pub(super) fn both_ways(
        &self,
        own: impl Fetch,
        others: impl Fetch,
        gap: Gap<S>,
        likeness: Likeness,
        sole_radius: Option<f32>,
    ) -> [[f32x8<S>; N]; 2] {
        let (Self { simd, rule, .. }, forth) = (*self, self.touch(own, others, gap, sole_radius));
        if likeness == Likeness::Alike {
            rule.alike_terms(simd, own, others, forth)
        } else {
            let (Shares { each, whole }, back) = (rule.shares(simd, own, others, forth), forth.reversed());
            [self.felt(own, others, forth, [each[0], whole]), self.felt(others, own, back, [each[1], whole])]
        }
    }

    /// Eight rows that take in the first eight of `rows`, and the lanes that are not among those. A rule's columns
    /// have no padding, so at their end the span starts early.
    #[inline(always)]
    pub(super) fn span_over(&self, rows: Range<usize>) -> (Span, mask32x8<S>) {
        let span = Span(rows.start.min(self.discs.x.len() - LANES));
        let numbers: i32x8<S> = span.rows(self.simd).bitcast();
        (span, numbers.simd_lt(rows.start as i32) | numbers.simd_gt(rows.end as i32 - 1))
    }
}

/// What one row gets from another.
pub(super) fn one_pair<const N: usize>(discs: Discs<'_>, rule: impl PairRule<N>, own: usize, other: usize) -> [f32; N] {
    dispatch!(Level::baseline(), simd => {
        let kernel = Kernel { simd, discs, rule };
        let (own, other) = (One(own), One(other));
        let gap = kernel.gap(own, other, mask32x8::splat(simd, false));
        // Adding zero leaves one zero.
        kernel.both_ways(own, other, gap, Likeness::Mixed, None)[0].map(|term| term[0] + 0.0)
    })
}

/// A direction about 1 long that follows from two rows, and is reversed when they are swapped.
#[inline(always)]
fn parting_direction<S: Simd>(own: u32x8<S>, other: u32x8<S>) -> [f32x8<S>; 2] {
    let mixed = own.min(other) * 0x9e37_79b1 + own.max(other) * 0x85eb_ca6b;
    let angle = (mixed ^ (mixed >> 15)) * 0xc2b2_ae35;
    let (cosine, sine) = (rough_sine(angle + (1 << 30)), rough_sine(angle));
    let is_first = own.simd_lt(other);
    [is_first.select(cosine, -cosine), is_first.select(sine, -sine)]
}

/// A parabola through the sine of an angle, where 2^32 is a whole turn.
#[inline(always)]
fn rough_sine<S: Simd>(angle: u32x8<S>) -> f32x8<S> {
    let signed: i32x8<S> = angle.bitcast();
    let half_turns = f32x8::float_from(signed >> 8) * (1.0 / (1 << 23) as f32);
    (half_turns - half_turns * half_turns.abs()) * 4.0
}

/// As `max(0.0)`, which on wasm spends several instructions on NaN and signed zeros.
#[inline(always)]
pub(super) fn positive_part<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.simd_gt(0.0).select(value, f32x8::splat(value.simd, 0.0))
}
