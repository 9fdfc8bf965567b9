//! The fast path: eight consecutive discs against their own size class.

use super::pair::{Gap, Kernel, PairRule, Pairing, Subjects};
use super::search::{EXACT_NEIGHBOURS, Search};
use super::traversal::Task;
use crate::index::cells::{BLOCKS_AT_ONCE, Class, LANES, Slides, Span, Windows, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, u32x8};
use std::ops::Range;

/// A block that needs more is searched one disc at a time. With this margin, nearly all of those discs are sampled.
const MAX_SLIDES: usize = EXACT_NEIGHBOURS + 14;
/// Slides are measured this many at a time: one for each bit of a lane.
const SLIDES_AT_ONCE: usize = 32;

/// Slides whose roots have been taken.
struct Measured<S: Simd> {
    spans: [Span; SLIDES_AT_ONCE],
    distances: [f32x8<S>; SLIDES_AT_ONCE],
}

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// Sets the sums of `rows`, which are of `class`, to what they get from that class.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, kernel: Kernel<'_, S, Rule, N>, class: &Class, rows: Range<usize>) {
        // Blocks begin at multiples of eight, as tasks do, so a disc's block is the same for any tasks.
        let (level, start) = (kernel.simd.level(), rows.start.next_multiple_of(LANES).min(rows.end));
        let blocks = start..rows.end - (rows.end - start) % LANES;
        self.search_block(level, class, rows.start..blocks.start);
        self.search_block(level, class, blocks.end..rows.end);

        let mut windows = [const { None }; _];
        let mut measured = Measured { spans: [Span(0); _], distances: [f32x8::splat(kernel.simd, 0.0); _] };
        let mut alike = AlikeRows(0..0);
        for first in blocks.clone().step_by(BLOCKS_AT_ONCE * LANES) {
            let batch = first..blocks.end.min(first + BLOCKS_AT_ONCE * LANES);
            let windows = self.cells.find_windows::<true>(level, class, batch.clone(), &mut windows);
            let is_alike = alike.takes_in(&kernel.rule, windows);
            for (first, windows) in batch.step_by(LANES).zip(windows) {
                match self.sum_block(&kernel, class, (first, windows), is_alike, &mut measured) {
                    Some(sums) => {
                        for (column, sum) in self.columns.iter_mut().zip(sums) {
                            sum.store_slice(&mut column[first - self.rows.start..][..LANES]);
                        }
                    }
                    None => self.search_block(level, class, first..first + LANES),
                }
            }
        }
    }

    #[cold]
    fn search_block(&mut self, level: Level, class: &Class, rows: Range<usize>) {
        self.columns.iter_mut().for_each(|column| column[rows.start - self.rows.start..][..rows.len()].fill(0.0));
        if class.max_radius > 0.0 {
            self.search_rows(level, rows, class, Search::Bounded);
        }
    }

    /// `None` for a block in a heap, at an end of its class, or with two discs on one spot.
    ///
    /// Roots and divisions are in loops of their own. In one loop, each waits on the other and few overlap.
    #[inline(always)]
    fn sum_block<S: Simd>(
        &mut self,
        kernel: &Kernel<'_, S, Rule, N>,
        class: &Class,
        (first, windows): (usize, &Option<Windows>),
        is_alike: bool,
        measured: &mut Measured<S>,
    ) -> Option<[f32x8<S>; N]> {
        let (simd, subjects, mut sums) = (kernel.simd, kernel.subjects(Span(first)), kernel.zeros());
        if kernel.rule.is_numb(subjects.own) {
            return Some(sums);
        }
        let windows = windows.clone().filter(|windows| windows[0].start >= class.rows().start as i32)?;
        let slides = Some(Slides::new(windows)).filter(|slides| slides.len() <= MAX_SLIDES)?;
        let reach = (subjects.radius + class.max_radius) * (subjects.radius + class.max_radius);
        let mut done = 0;
        while done < slides.len() {
            // Each lane gets a bit for each slide in which it may touch.
            let mut touching = u32x8::splat(simd, 0);
            for number in (0..SLIDES_AT_ONCE.min(slides.len() - done)).rev() {
                let others = slides.get(done + number);
                let squared = kernel.offsets(&subjects, others).1;
                (measured.spans[number], measured.distances[number]) = (others, squared.sqrt());
                let is_close = simd.to_vector_mask32x8(squared.simd_le(reach));
                touching = touching + touching - is_close.bitcast::<u32x8<S>>();
            }
            let touching = any_lane(touching);
            if is_alike {
                add_slides(kernel, &subjects, measured, touching, Pairing::Alike, &mut sums);
            } else {
                add_slides(kernel, &subjects, measured, touching, Pairing::Any, &mut sums);
            }
            done += SLIDES_AT_ONCE;
        }
        // Discs on one spot have divided by zero.
        if !(sums[0] + sums[1]).is_finite().all_true() {
            return None;
        }
        self.blocks_tested += slides.len() as u64;
        Some(sums)
    }
}

/// Adds each slide that has a bit in `touching`.
#[inline(always)]
fn add_slides<S: Simd, Rule: PairRule<N>, const N: usize>(
    kernel: &Kernel<'_, S, Rule, N>,
    subjects: &Subjects<S, Rule::Own<S>>,
    measured: &Measured<S>,
    touching: u32,
    pairing: Pairing,
    sums: &mut [f32x8<S>; N],
) {
    for number in set_bits(touching) {
        let others = measured.spans[number];
        let gap = Gap { away: kernel.offsets(subjects, others).0, distance: measured.distances[number] };
        kernel.add(subjects, others, gap, pairing, sums);
    }
}

/// The latest rows that are known to be alike. Windows only move on, so each row is checked about once.
struct AlikeRows(Range<usize>);

impl AlikeRows {
    /// Whether all the rows that some blocks meet are alike.
    #[inline(always)]
    fn takes_in<const N: usize>(&mut self, rule: &impl PairRule<N>, windows: &[Option<Windows>]) -> bool {
        let reach =
            |(first, end): (i32, i32), windows: &Windows| (first.min(windows[0].start), end.max(windows[3].end));
        let (first, end) = windows.iter().flatten().fold((i32::MAX, 0), reach);
        if end == 0 {
            return false;
        }
        let (first, end) = (first.max(0) as usize, end as usize + LANES - 1);
        if first >= self.0.end {
            self.0 = first..first + 1;
        }
        if end > self.0.end {
            self.0 = if rule.are_alike(self.0.end - 1..end) { self.0.start..end } else { end..end };
        }
        self.0.start <= first
    }
}

/// The bits that are set in any lane.
#[inline(always)]
fn any_lane<S: Simd>(bits: u32x8<S>) -> u32 {
    let (low, high) = bits.split();
    let [a, b, c, d] = (low | high).to_array();
    a | b | c | d
}
