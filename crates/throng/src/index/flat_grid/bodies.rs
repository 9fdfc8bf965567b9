//! Circles and boxes as the discs that the grid sorts.

use crate::exec::Simd;
use crate::geometry::{Body, Layers};
use crate::index::cells::{LANES, Source};
use fearless_simd::prelude::SimdInto;
use fearless_simd::{dispatch, f32x8};

/// Stands for an id that has no body. The sort drops it.
pub(super) const ABSENT: Body = Body { min: [0.0; 2], max: [0.0; 2], radius: f32::NAN, layers: Layers::NONE };

/// Whether all the bodies are valid, and whether any is a box.
pub(super) fn inspect(bodies: &[Body], simd: Simd) -> (bool, bool) {
    dispatch!(simd.level(), _ => {
        let (mut are_valid, mut has_boxes) = (true, false);
        for body in bodies {
            are_valid &= body.is_valid();
            has_boxes |= (body.min[0] != body.max[0]) | (body.min[1] != body.max[1]);
        }
        (are_valid, has_boxes)
    })
}

/// The x, y and radius of a circle, or of a circle that surely holds a box.
#[inline(always)]
pub(super) fn disc_of(body: &Body) -> [f32; 3] {
    if body.is_circle() { [body.min[0], body.min[1], body.radius] } else { disc_round_box(body) }
}

#[inline(never)]
fn disc_round_box(body: &Body) -> [f32; 3] {
    let center = body.center();
    let [across, down] = [0, 1].map(|axis| (body.max[axis] - center[axis]).max(center[axis] - body.min[axis]));
    [center[0], center[1], (across * across + down * down).sqrt() * (1.0 + 8.0 * f32::EPSILON) + 1e-18]
}

pub(super) struct Bodies<'a>(pub(super) &'a [Body]);

impl Source for Bodies<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn disc(&self, place: usize) -> [f32; 3] {
        disc_of(&self.0[place])
    }

    #[inline(always)]
    fn layers(&self, place: usize) -> u32 {
        self.0[place].layers.0
    }

    #[inline(always)]
    fn block<S: fearless_simd::Simd>(&self, simd: S, first: usize) -> [f32x8<S>; 3] {
        let mut fields = [[0.0; LANES]; 3];
        for (lane, body) in self.0[first..first + LANES].iter().enumerate() {
            [fields[0][lane], fields[1][lane], fields[2][lane]] = disc_of(body);
        }
        [fields[0].simd_into(simd), fields[1].simd_into(simd), fields[2].simd_into(simd)]
    }
}
