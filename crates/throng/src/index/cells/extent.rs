//! The box round the centres of some discs.

use super::LANES;
use super::source::{Source, is_live, live_within};
use crate::exec::Workers;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8, mask32x8, u32x8};
use std::sync::{Mutex, PoisonError};

pub(super) const NO_BOUNDS: [[f32; 2]; 2] = [[f32::INFINITY; 2], [f32::NEG_INFINITY; 2]];

/// The lowest and highest centre among the live discs with a radius from `radii[0]` to `radii[1]`.
pub(super) fn bounds_of(source: &impl Source, radii: [f32; 2], workers: Workers<'_>) -> [[f32; 2]; 2] {
    let (len, task_rows, total) = (source.len(), workers.task_rows(source.len()), Mutex::new(NO_BOUNDS));
    workers.for_each((0..len).step_by(task_rows), |first| {
        let part = source.part(first..len.min(first + task_rows));
        let [[left, right], [top, bottom]] = dispatch!(workers.simd.level(), simd => {
            let mut extents = [Extent::empty(simd); 2];
            for number in 0..part.len() / LANES {
                let block = part.block(simd, number * LANES);
                let wanted = live_within(block, radii);
                extents[0].take_in(block[0], wanted);
                extents[1].take_in(block[1], wanted);
            }
            [extents[0].ends(), extents[1].ends()]
        });
        let rest = (part.len() / LANES * LANES..part.len()).map(|place| part.disc(place));
        let total = &mut *total.lock().unwrap_or_else(PoisonError::into_inner);
        include(total, [[left, top], [right, bottom]]);
        rest.filter(|&disc| is_live(disc) && (radii[0]..=radii[1]).contains(&disc[2]))
            .for_each(|[x, y, _]| include(total, [[x, y]; 2]));
    });
    total.into_inner().unwrap_or_else(PoisonError::into_inner)
}

#[inline(always)]
pub(super) fn include(bounds: &mut [[f32; 2]; 2], [low, high]: [[f32; 2]; 2]) {
    for axis in 0..2 {
        bounds[0][axis] = lesser(bounds[0][axis], low[axis]);
        bounds[1][axis] = greater(bounds[1][axis], high[axis]);
    }
}

/// The least and greatest of some coordinates. They are compared as integers, since wasm's `min` of floats is slow.
#[derive(Clone, Copy)]
pub(super) struct Extent<S: Simd> {
    /// The greatest key of a coordinate, and of one negated. Keys order as their floats do, and none is 0.
    keys: [u32x8<S>; 2],
}

impl<S: Simd> Extent<S> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        Self { keys: [u32x8::splat(simd, 0); 2] }
    }

    #[inline(always)]
    pub(super) fn take_in(&mut self, at: f32x8<S>, wanted: mask32x8<S>) {
        let (bits, wanted): (i32x8<S>, u32x8<S>) = (at.bitcast(), wanted.to_vector().bitcast());
        let key: u32x8<S> = (bits ^ (bits >> 31 | i32::MIN)).bitcast();
        self.keys = [self.keys[0].max(key & wanted), self.keys[1].max(!key & wanted)];
    }

    /// Infinite and in the wrong order if there were none.
    #[inline(always)]
    pub(super) fn ends(self) -> [f32; 2] {
        let value = |key: u32| match key {
            0 => f32::NEG_INFINITY,
            0x8000_0000.. => f32::from_bits(key ^ 1 << 31),
            _ => f32::from_bits(!key),
        };
        [-value(self.keys[1].reduce_max()), value(self.keys[0].reduce_max())]
    }
}

// Which zero these keep depends on the order of the input, but nothing reads the sign of a zero in a survey.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

#[cfg(test)]
mod tests {
    use super::super::{Discs, Survey};
    use super::*;
    use crate::exec::Simd;
    use crate::random::Random;

    #[test]
    fn the_lanes_find_the_bounds_that_a_plain_loop_does() {
        let mut random = Random::new(1);
        for simd in Simd::all().into_iter().cycle().take(600) {
            let (len, workers) = (random.below(60) as usize, Workers::serial(simd));
            let [x, y] = [(); 2].map(|()| {
                let middle = random.between(-9.0, 9.0);
                let odd = [f32::NAN, -f32::NAN, f32::INFINITY, 0.0, -0.0];
                let mut value =
                    || odd.get(random.below(40) as usize).copied().unwrap_or(middle + random.between(-4.0, 4.0));
                (0..len).map(|_| value()).collect::<Vec<f32>>()
            });
            let radius: Vec<f32> = (0..len).map(|_| random.below(4) as f32).collect();
            let discs = Discs { x: &x, y: &y, radius: &radius, layers: &vec![1; len] };
            let plain = |[least, most]: [f32; 2]| {
                let live = (0..len).map(|place| discs.disc(place)).filter(|&disc| is_live(disc));
                live.filter(|disc| (least..=most).contains(&disc[2])).fold(NO_BOUNDS, |[low, high], [x, y, _]| {
                    [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
                })
            };
            assert_eq!(Survey::of(&discs, workers).bounds, plain([0.0, 3.0]));
            assert_eq!(bounds_of(&discs, [1.0, 2.0], workers), plain([1.0, 2.0]));
        }
    }
}
