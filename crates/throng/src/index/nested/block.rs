//! Eight bodies side by side, and the quick tests that rule most of them out at once.

use crate::geometry::{Body, Bounds, Layers, Sweep};

pub(super) const LANES: usize = 8;
/// Stands for no block and no node.
pub(super) const NONE: u32 = u32::MAX;
/// Over the relative rounding error of a squared distance in `f32`.
const SLACK: f32 = 2e-6;

/// A body as a block holds it. A box is held as the circle round it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) id: u32,
    pub(super) center: [f32; 2],
    /// Negative for a box.
    signed_radius: f32,
    pub(super) layers: Layers,
}

impl Entry {
    /// NaN fails every test, so no search needs to know how full a block is.
    pub(super) const VACANT: Self = Self { id: NONE, center: [f32::NAN; 2], signed_radius: 0.0, layers: Layers::NONE };

    #[inline]
    pub(super) fn new(id: u32, body: &Body) -> Self {
        if body.is_circle() {
            return Self { id, center: body.min, signed_radius: body.radius, layers: body.layers };
        }
        let center = body.center();
        let half = |axis: usize| f64::from((body.max[axis] - center[axis]).max(center[axis] - body.min[axis]));
        let radius = (half(0) * half(0) + half(1) * half(1)).sqrt() as f32;
        Self { id, center, signed_radius: -(radius * (1.0 + SLACK)).next_up(), layers: body.layers }
    }

    /// No part of the body is farther than this from its centre.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        self.signed_radius.abs()
    }

    #[inline]
    pub(super) fn is_box(&self) -> bool {
        self.signed_radius < 0.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BucketBlock {
    /// The next block of its bucket, or of the free list.
    pub(super) next: u32,
    /// The node of a tree that its bucket belongs to.
    pub(super) owner: u32,
    x: [f32; LANES],
    y: [f32; LANES],
    signed_radius: [f32; LANES],
    layers: [u32; LANES],
    pub(super) ids: [u32; LANES],
}

impl BucketBlock {
    pub(super) fn vacant(next: u32, owner: u32) -> Self {
        let nowhere = [f32::NAN; LANES];
        Self {
            next,
            owner,
            x: nowhere,
            y: nowhere,
            signed_radius: [0.0; LANES],
            layers: [0; LANES],
            ids: [NONE; LANES],
        }
    }

    #[inline]
    pub(super) fn entry(&self, lane: usize) -> Entry {
        Entry {
            id: self.ids[lane],
            center: [self.x[lane], self.y[lane]],
            signed_radius: self.signed_radius[lane],
            layers: Layers(self.layers[lane]),
        }
    }

    #[inline]
    pub(super) fn put(&mut self, lane: usize, entry: Entry) {
        self.ids[lane] = entry.id;
        [self.x[lane], self.y[lane]] = entry.center;
        self.signed_radius[lane] = entry.signed_radius;
        self.layers[lane] = entry.layers.0;
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.occupied().map(|lane| self.entry(lane))
    }

    #[inline]
    pub(super) fn occupied(&self) -> Lanes {
        Lanes::of(|lane| self.ids[lane] != NONE)
    }

    #[inline]
    pub(super) fn on(&self, layers: Layers) -> Lanes {
        Lanes::of(|lane| self.layers[lane] & layers.0 != 0)
    }

    #[inline]
    pub(super) fn maybe_in(&self, area: &Bounds) -> Lanes {
        Lanes::of(|lane| {
            let center = [self.x[lane], self.y[lane]];
            area.overlaps(&Bounds { min: center, max: center }.grown(self.signed_radius[lane].abs()))
        })
    }

    /// Every body whose rim is within `range` of `point`, and perhaps others.
    #[inline]
    pub(super) fn maybe_within(&self, point: [f32; 2], range: f32) -> Lanes {
        Lanes::of(|lane| {
            let reach = self.signed_radius[lane].abs() + range;
            self.distance_squared(lane, point) <= reach * reach * (1.0 + SLACK) + f32::MIN_POSITIVE
        })
    }

    /// Circles whose rim is so far within `range` of `point` that no rounding can matter.
    #[inline]
    pub(super) fn surely_within(&self, point: [f32; 2], range: f32) -> Lanes {
        Lanes::of(|lane| {
            let reach = self.signed_radius[lane] + range;
            let is_near = self.distance_squared(lane, point) * (1.0 + SLACK) + f32::MIN_POSITIVE < reach * reach;
            is_near & (self.signed_radius[lane] >= 0.0)
        })
    }

    /// Every body that the line of `sweep`, drawn out both ways, comes near enough to, and perhaps others.
    #[inline]
    pub(super) fn maybe_along(&self, sweep: &Sweep) -> Lanes {
        let [along_x, along_y] = sweep.direction.map(|part| part as f32);
        Lanes::of(|lane| {
            let (x, y) = (self.x[lane] - sweep.from[0], self.y[lane] - sweep.from[1]);
            let reach = self.signed_radius[lane].abs() + sweep.radius;
            (along_x * y - along_y * x).abs() <= reach + (reach + x.abs() + y.abs()) * SLACK + f32::MIN_POSITIVE
        })
    }

    #[inline]
    fn distance_squared(&self, lane: usize, point: [f32; 2]) -> f32 {
        let (x, y) = (self.x[lane] - point[0], self.y[lane] - point[1]);
        x * x + y * y
    }
}

/// Some of a block's lanes, one to a bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lanes(u32);

impl Lanes {
    pub(super) const NONE: Self = Self(0);

    /// The compiler turns this into vector compares, so long as `test` does not branch.
    #[inline(always)]
    fn of(test: impl Fn(usize) -> bool) -> Self {
        Self((0..LANES).fold(0, |bits, lane| bits | u32::from(test(lane)) << lane))
    }

    #[inline]
    pub(super) fn below(lane: usize) -> Self {
        Self((1 << lane) - 1)
    }

    #[inline]
    pub(super) fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }
}

impl std::ops::BitAnd for Lanes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize % LANES)
    }
}
