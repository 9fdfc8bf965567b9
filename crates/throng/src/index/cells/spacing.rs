//! Estimates how far apart the discs are where most of them lie, whatever the outliers and the empty space.
//!
//! About the square root of the centres are picked by a hash of their bits, so their order cannot matter. A pair
//! of discs is then picked with a chance of about one in the number of discs, so the closest few picked pairs
//! are as far apart as a disc is from its few nearest neighbours.

use super::source::{Source, is_live};
use super::{GROUP, LANES, set_bits};
use crate::exec::Workers;
use crate::macros::reserve_total;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, u32x8};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// The estimate is taken from the pair of this rank. Its error is about one over twice the root of it.
const CLOSE_PAIRS: usize = 16;
/// From this many discs, where a change of classes is a hitch, twice as many are picked, which halves the error.
const MANY: usize = 1 << 14;
/// A task adds so many centres to the sample at a time.
const HELD: usize = 64;

/// The estimate that is held moves only as far as it must to stay within this factor of the latest. So an outlier
/// pulls it towards the usual value, and not past that.
const DRIFT: f32 = 1.4;
/// One that differs by more than this is of another scene, and replaces it.
const JUMP: f32 = 2.5;

/// The estimate that one sort hands to the next. Without it, noise would change the classes, and so move every row,
/// at every other step. Sorting the same discs again does not change it.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Spacing {
    held: Option<f32>,
    #[serde(skip)]
    is_kept: bool,
}

impl Spacing {
    /// Spares the next sort its estimate, if the discs are many. They must lie much as they did for the last.
    pub(crate) fn keep_for_one_sort(&mut self) {
        self.is_kept = true;
    }

    /// The spacing of so many discs, if a sort needs it.
    pub(super) fn follow(
        &mut self,
        discs: usize,
        is_needed: bool,
        estimate: impl FnOnce() -> Option<f32>,
    ) -> Option<f32> {
        let is_kept = std::mem::take(&mut self.is_kept) && discs >= MANY && self.held.is_some();
        let follow = |new: f32| match self.held {
            Some(held) if (new / JUMP..=new * JUMP).contains(&held) => held.max(new / DRIFT).min(new * DRIFT),
            _ => new,
        };
        if is_needed && !is_kept {
            self.held = estimate().map(follow);
        } else if !is_needed && discs >= MANY {
            // It would be stale by the time that it is needed.
            self.held = None;
        }
        self.held.filter(|_| is_needed)
    }
}

/// One centre in `1 << rate_shift` is picked: from one to two times the root of `discs`, or twice that.
fn rate_shift(discs: usize) -> u32 {
    discs.max(1).ilog2() / 2 - u32::from(discs >= MANY)
}

/// The capacity that sampling `discs` needs. A sample that would fill half of it is dropped.
pub(super) fn sample_room(discs: usize) -> usize {
    (if discs >= MANY { 64 } else { 16 } << rate_shift(discs)) + 64
}

/// Collects distinct centres from any number of tasks.
struct Sampler<'a> {
    highest_hash: u32,
    room: usize,
    /// `None` once there were too many.
    sample: Mutex<Option<&'a mut Vec<[f32; 2]>>>,
}

impl<'a> Sampler<'a> {
    fn new(discs: usize, sample: &'a mut Vec<[f32; 2]>) -> Self {
        let room = sample_room(discs);
        sample.clear();
        reserve_total(sample, room);
        Self { highest_hash: u32::MAX >> rate_shift(discs), room, sample: Mutex::new(Some(sample)) }
    }

    #[inline(always)]
    fn pick_from<S: Simd>(&self, simd: S, source: &impl Source, places: Range<usize>) {
        let (mut last, mut held, mut count) = ([f32::NAN; 2], [[0.0; 2]; HELD], 0);
        for first in places.clone().step_by(GROUP) {
            let (group, mut picked) = (first..places.end.min(first + GROUP), [0; GROUP / LANES]);
            let part = source.part(group.clone());
            for (number, picked) in picked.iter_mut().enumerate().take(part.len() / LANES) {
                let [x, y, _] = part.block(simd, number * LANES);
                *picked = self.picks(x, y) as u8;
            }
            let mut picked = u64::from_le_bytes(picked);
            for member in group.len() / LANES * LANES..group.len() {
                let [x, y] = source.center(first + member);
                picked |= (self.picks(f32x8::splat(simd, x), f32x8::splat(simd, y)) & 1) << member;
            }
            for [x, y, radius] in set_bits(picked).map(|member| source.disc(first + member)) {
                // A heap on one point is picked whole or not at all; one of it will do.
                if [x, y].map(f32::to_bits) != last.map(f32::to_bits) && is_live([x, y, radius]) {
                    last = [x, y];
                    held[count] = last;
                    count = (count + 1) % HELD;
                    if count == 0 {
                        self.add(&held);
                    }
                }
            }
        }
        self.add(&held[..count]);
    }

    /// A bit for each lane that belongs in the sample.
    #[inline(always)]
    fn picks<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> u64 {
        let (x, y): (u32x8<S>, u32x8<S>) = (x.bitcast(), y.bitcast());
        let mixed = (x ^ 0x5bd1_e995) * 0x9e37_79b1 + y;
        ((mixed ^ (mixed >> 15)) * 0xc2b2_ae35).simd_le(self.highest_hash).to_bitmask()
    }

    #[inline(never)]
    fn add(&self, centers: &[[f32; 2]]) {
        let mut held = self.sample.lock().unwrap_or_else(PoisonError::into_inner);
        for &center in centers {
            let Some(sample) = held.as_mut() else { return };
            sample.push(center);
            if sample.len() == self.room && !tidy(sample, self.room) {
                *held = None;
            }
        }
    }

    /// Leaves the sample sorted by x.
    fn finish(self) {
        if let Some(sample) = self.sample.into_inner().unwrap_or_else(PoisonError::into_inner) {
            tidy(sample, self.room);
        }
    }
}

/// Sorts the sample and drops repeats. If it is still too long, empties it and returns false.
fn tidy(sample: &mut Vec<[f32; 2]>, room: usize) -> bool {
    sample.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then_with(|| a[1].total_cmp(&b[1])));
    sample.dedup();
    let fits = sample.len() <= room / 2;
    if !fits {
        sample.clear();
    }
    fits
}

/// The edge of a square that holds about one of the `live` discs, or `None` if they are too few to tell.
pub(super) fn estimate(
    source: &impl Source,
    live: usize,
    sample: &mut Vec<[f32; 2]>,
    workers: Workers<'_>,
) -> Option<f32> {
    let (len, task_rows, level) = (source.len(), workers.task_rows(source.len()), workers.simd.level());
    let sampler = Sampler::new(live, sample);
    workers.for_each((0..len).step_by(task_rows), |first| {
        dispatch!(level, simd => sampler.pick_from(simd, source, first..len.min(first + task_rows)));
    });
    sampler.finish();
    spacing_of(sample, live)
}

fn spacing_of(sample: &[[f32; 2]], discs: usize) -> Option<f32> {
    let rank = (CLOSE_PAIRS * if discs >= MANY { 4 } else { 1 }).min(sample.len() / 2).checked_sub(1)?;
    let mut closest = [f32::INFINITY; 4 * CLOSE_PAIRS];
    let closest = &mut closest[..=rank];
    for (place, a) in sample.iter().enumerate() {
        for b in &sample[place + 1..] {
            let (across, down) = ((b[0] - a[0]) * (b[0] - a[0]), (b[1] - a[1]) * (b[1] - a[1]));
            if across >= closest[rank] {
                break;
            }
            if across + down < closest[rank] {
                let slot = closest.partition_point(|&squared| squared <= across + down);
                closest.copy_within(slot..rank, slot + 1);
                closest[slot] = across + down;
            }
        }
    }
    let neighbours = (2 * (rank + 1)) as f32 * (1 << (2 * rate_shift(discs))) as f32 / discs as f32;
    Some((closest[rank] * std::f32::consts::PI / neighbours).sqrt())
}
