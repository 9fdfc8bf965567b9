//! The fast path: eight consecutive discs against their own size class.

use super::pair::{Gap, Kernel, Likeness, PairRule};
use super::search::{EXACT_NEIGHBOURS, Search};
use super::sums::{Sums, overlap};
use super::task::Task;
use crate::exec::{prefetch_stream, read_ahead};
use crate::index::cells::{
    BATCH_BLOCKS, BATCH_ROWS, Cells, Class, Discs, Fetch, LANES, MAX_LISTED, Slide, SlideList, Slides, Source, Span,
    set_bits,
};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use std::ops::Range;

/// A block that needs more is searched one disc at a time. With this margin, nearly all of those discs are sampled.
const MAX_SLIDES: usize = EXACT_NEIGHBOURS / 2 + 14;

/// Rows that are read ahead at a time.
const BURST: usize = 8 * BATCH_ROWS;

/// Slides in which some lane may touch, and their distances. Roots and divisions are in loops of their own: in one
/// loop each waits on the other, and few slides overlap.
#[repr(C, align(64))]
struct Touching {
    distances: [[f32; LANES]; MAX_LISTED],
    slides: [Slide; MAX_LISTED],
    len: usize,
    untested: SlideList,
}

/// The blocks' own sums are kept apart until a batch ends, so that no load straddles two stores still on their way.
#[repr(align(64))]
struct OwnSums<const N: usize>([[[f32; LANES]; N]; BATCH_BLOCKS]);

/// Marks the rows that crowded blocks would have met. A heap gives the same ranges again and again.
#[derive(Default)]
struct Marker {
    /// The latest rows marked on a block's own line, and below it.
    recent: [Range<usize>; 2],
}

impl Marker {
    fn mark<const N: usize>(&mut self, sums: &mut Sums<'_, N>, line: usize, rows: Range<usize>) {
        let recent = &mut self.recent[line];
        if recent.contains(&rows.start) {
            sums.mark(recent.end..rows.end);
            recent.end = recent.end.max(rows.end);
        } else {
            sums.mark(rows.clone());
            *recent = rows;
        }
    }
}

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// Sets the sums of `rows`, which are of `class`, to what they get from that class.
    pub(super) fn sweep(&mut self, class: &Class, rows: Range<usize>) {
        let (cells, mut marker, all) = (self.cells, Marker::default(), class.rows());
        let touching = &mut Touching {
            distances: [[0.0; _]; _],
            slides: [Slide::default(); _],
            len: 0,
            untested: SlideList::new(),
        };
        let reaching = cells.rows_before(class, rows.clone());
        // Sums are cleared just before they are met, so that they pass through the cache once.
        let mut cleared = rows.start;
        // Batches begin at the same rows for any tasks, and none crosses the border of a task.
        for number in all.start / BATCH_ROWS..all.end.div_ceil(BATCH_ROWS) {
            let batch = overlap(number * BATCH_ROWS..(number + 1) * BATCH_ROWS, &all);
            if reaching.iter().all(|reaching| overlap(batch.clone(), reaching).is_empty()) {
                continue;
            }
            let mut slides = cells.slides(self.level, class, batch.clone(), MAX_SLIDES);
            // After the slides, which bring the buckets into the cache.
            if cleared < rows.end {
                let [reached, _] = cells.rows_reached(class, batch.end - 1);
                let end = if class.shares_buckets() { rows.end } else { reached.end + LANES };
                if cleared < end {
                    let start = std::mem::replace(&mut cleared, rows.end.min(end + BURST));
                    self.sums.zero(start..cleared);
                }
            }
            let block = |block: usize| batch.start + block * LANES..batch.start + (block + 1) * LANES;
            for first in set_bits(slides.crowded).map(|number| block(number).start) {
                (0..)
                    .zip(cells.rows_after(class, first))
                    .for_each(|(line, rows)| marker.mark(&mut self.sums, line, rows));
            }
            for irregular in
                set_bits(slides.irregular).map(block).chain(Some(block(batch.len() / LANES).start..batch.end))
            {
                self.sweep_by_row(class, irregular, &mut marker);
            }
            if !slides.is_empty() {
                self.sum_slides(class, batch, &mut slides, touching);
            }
        }
        let (mut first, mut likeness) = (rows.start, None);
        while let Some(marked) = self.sums.first_marked(first..rows.end) {
            first = marked.end;
            self.sums.zero(marked.clone());
            let likeness = *likeness.get_or_insert_with(|| self.rule.likeness([class.rows(), 0..0]));
            self.search_rows(marked, class, Search::OwnClass(likeness));
        }
    }

    /// For the few rows at the ends of a class and of its table.
    fn sweep_by_row(&mut self, class: &Class, rows: Range<usize>, marker: &mut Marker) {
        let mut first = rows.start;
        for row in rows.clone().filter(|&row| self.cells.rows().radius[row] >= 0.0) {
            let later = self.cells.runs_touching(class, row).map(|run| run.start.max(row)..run.end);
            if later.clone().map(|run| run.len()).sum::<usize>() > MAX_SLIDES {
                // Far from the origin a run may be rounded out past the next cells, to rows of a task that skips this one.
                let reached = self.cells.rows_reached(class, row);
                for run in later {
                    for run in reached.iter().map(|reached| overlap(run.clone(), reached)).filter(|run| !run.is_empty())
                    {
                        marker.mark(&mut self.sums, usize::from(run.start > row), run);
                    }
                }
                self.pair_rows(first..row, class);
                first = row + 1;
            }
        }
        self.pair_rows(first..rows.end, class);
    }

    fn sum_slides(&mut self, class: &Class, batch: Range<usize>, slides: &mut Slides, touching: &mut Touching) {
        let (cells, rule, likeness) = (self.cells, self.rule, self.rule.likeness(slides.met.clone()));
        if likeness == Likeness::Numb {
            return;
        }
        self.blocks_tested += if self.sums.rows().contains(&batch.start) { slides.total as u64 } else { 0 };
        let (sums, first) = (&mut self.sums, batch.start);
        let mut own_sums = OwnSums([[[0.0; LANES]; N]; BATCH_BLOCKS]);
        // The line below leads the way through memory.
        let (ahead, Discs { x, y, radius, .. }) = (slides.met[1].end.max(batch.end) + BATCH_ROWS / 2, cells.rows());
        [x, y, radius].into_iter().for_each(|column| prefetch_stream(column, ahead, BATCH_ROWS));
        if (first / BATCH_ROWS).is_multiple_of(BURST / BATCH_ROWS) {
            [x, y].into_iter().for_each(|column| read_ahead(column, ahead, BURST));
            rule.read_ahead(ahead, BURST);
        }
        let is_alike = likeness == Likeness::Alike;
        let sole_radius = is_alike.then(|| cells.sole_radius_among(class, &slides.met)).flatten();
        while !slides.is_empty() {
            touching.fill(self.level, (cells, class), first, slides);
            // A loop for each case, with no test in it.
            macro_rules! add_slides {
                ($known:expr) => {
                    dispatch!(self.level, simd => {
                        add_slides(Kernel::new(simd, cells, rule), $known, (first, touching), &mut own_sums, sums);
                    })
                };
            }
            match (likeness, sole_radius) {
                (Likeness::Alike, Some(radius)) => add_slides!((Likeness::Alike, Some(radius))),
                (Likeness::Alike, None) => add_slides!((Likeness::Alike, None)),
                _ => add_slides!((Likeness::Mixed, None)),
            }
        }
        dispatch!(self.level, simd => {
            let mut sums = sums.borrowed();
            for (block, own_sums) in own_sums.0.iter().enumerate().take(batch.len() / LANES) {
                if block % 2 == 0 {
                    rule.prefetch(ahead + block * LANES, 2 * LANES);
                }
                let mut terms = [f32x8::splat(simd, 0.0); N];
                for (term, &sum) in terms.iter_mut().zip(own_sums) {
                    *term = sum.simd_into(simd);
                }
                sums.add_lanes(Span(first + block * LANES), terms);
            }
        });
    }
}

impl Touching {
    /// Tests the next rounds of slides. `first` is the first row of their batch.
    #[inline(never)]
    fn fill(&mut self, level: Level, (cells, class): (&Cells, &Class), first: usize, slides: &mut Slides) {
        slides.take(level, &mut self.untested);
        self.len = match class.sole_radius() {
            Some(radius) => dispatch!(level, simd => self.keep_touching(simd, cells.rows(), first, Some(radius))),
            None => dispatch!(level, simd => self.keep_touching(simd, cells.rows(), first, None)),
        };
    }

    #[inline(always)]
    fn keep_touching<S: Simd>(&mut self, simd: S, discs: Discs<'_>, first: usize, sole_radius: Option<f32>) -> usize {
        let (Discs { x, y, radius, .. }, mut len) = (discs.part(0..discs.len()), 0);
        for slide in self.untested.iter() {
            let [own, others] = slide.spans(first);
            let across = own.floats(simd, x) - others.floats(simd, x);
            let down = own.floats(simd, y) - others.floats(simd, y);
            let squared = across * across + down * down;
            let reach = match sole_radius {
                Some(radius) => f32x8::splat(simd, radius + radius),
                None => own.floats(simd, radius) + others.floats(simd, radius),
            };
            (self.slides[len % MAX_LISTED], self.distances[len % MAX_LISTED]) = (slide, squared.sqrt().to_array());
            len += usize::from(squared.simd_le(reach * reach).to_bitmask() != 0);
        }
        len
    }
}

#[inline(always)]
fn add_slides<S: Simd, Rule: PairRule<N>, const N: usize>(
    kernel: Kernel<'_, S, Rule, N>,
    (likeness, sole_radius): (Likeness, Option<f32>),
    (first, touching): (usize, &Touching),
    own_sums: &mut OwnSums<N>,
    sums: &mut Sums<'_, N>,
) {
    let mut sums = sums.borrowed();
    for (slide, &distance) in touching.slides[..touching.len].iter().zip(&touching.distances) {
        let [own, others] = slide.spans(first);
        let gap = Gap { away: kernel.offsets(own, others).0, distance: distance.simd_into(kernel.simd) };
        let [own_terms, other_terms] = kernel.both_ways(own, others, gap, likeness, sole_radius);
        for (sum, term) in own_sums.0[slide.block()].iter_mut().zip(own_terms) {
            (term + f32x8::simd_from(kernel.simd, *sum)).store_array(sum);
        }
        sums.add_lanes(others, other_terms);
    }
}
