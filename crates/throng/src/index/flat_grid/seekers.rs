//! What orders the discs of a ranked search: a key that is cheap to find from a centre, and bounds the distance.

use super::tiles::{Tiles, tile_scale};
use super::tree::Guide;
use crate::geometry::{Bounds, Sweep};
use crate::index::cells::{Class, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, mask32x4};
use glam::{Vec2, Vec2Swizzles};
use std::ops::{Add, Mul, Range, Sub};

/// Well over the rounding error of a key, as a share of the numbers in it.
const ERROR: f32 = 4e-6;
/// Covers squares that underflow.
const TINY: f32 = 1e-18;
/// The depth of a tile's near edge. In a round cluster, a thinner one is too often empty.
const EDGE_CELLS: f32 = 4.5;
/// A query with a number past this could overflow, and is put to every body instead.
pub(super) const MAX_QUERY: f32 = 4e9;

/// An `f32`, or a vector of them.
pub(super) trait Number:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Add<f32, Output = Self> + Mul<f32, Output = Self>
{
    fn size(self) -> Self;
}

macro_rules! numbers {
    ($($(<$simd:ident>)? for $type:ty),*) => {$(
        impl$(<$simd: Simd>)? Number for $type {
            #[inline(always)]
            fn size(self) -> Self {
                self.abs()
            }
        }
    )*};
}

numbers!(for f32, <S> for f32x4<S>, <S> for f32x8<S>);

/// A search that goes outward in stages, each of which takes the discs whose key lies in one range. Throughout,
/// `radius` is at least that of any disc in question.
pub(super) trait OutwardSearch: Copy {
    /// The length of each stage, in cells. Past the last, the tree takes over.
    const STAGES: &[f32];

    fn origin(self) -> [f32; 2];

    /// The keys of four centres, and the lanes that may be hit. A lane whose key is below zero is missed too.
    fn keys<S: Simd>(self, x: f32x4<S>, y: f32x4<S>, radius: f32x4<S>) -> (f32x4<S>, mask32x4<S>);

    /// As `Guide::box_keys`.
    fn box_keys<S: Simd>(self, sides: [f32x8<S>; 4], radius: f32) -> f32x8<S>;

    /// The greatest key of a disc within `limit`.
    fn bound<T: Number>(self, limit: f32, radius: T) -> T;

    /// The key at which a stage of `cells` ends, if it begins at `near`.
    fn stage_end(self, near: f32, cells: f32, class: &Class) -> f32;

    /// A box round the centre of each disc within `limit` whose key is in `keys`, a part of the stage of `cells`.
    fn area(self, keys: Range<f32>, cells: f32, limit: f32, class: &Class) -> Bounds;

    /// The part of a box of centres that may have keys up to `bound`, or more of it.
    fn part_within(self, centers: Bounds, bound: f32) -> Bounds;

    /// The key at which the near edge of a box of centres ends, or infinity to take the box whole.
    fn edge_end(self, centers: Bounds, class: &Class) -> f32;

    /// What hashed tiles tell of the discs whose key is in `keys`, for a search that starts outside them.
    fn look_ahead<S: Simd>(self, simd: S, tiles: &Tiles, class: (usize, &Class), keys: Range<f32>) -> Outlook;
}

pub(super) enum Outlook {
    /// Only these keys are left.
    Only(Range<f32>),
    /// Stages would cross mostly empty space.
    UseTree,
    Unknown,
}

/// A seeker of the discs of one class.
pub(super) struct OfRadius<K>(pub(super) K, pub(super) f32);

impl<K: OutwardSearch> Guide for OfRadius<K> {
    #[inline(always)]
    fn box_keys<S: Simd>(&self, sides: [f32x8<S>; 4]) -> f32x8<S> {
        self.0.box_keys(sides, self.1)
    }
}

/// Its key is the squared distance to a centre.
#[derive(Clone, Copy)]
pub(super) struct FromPoint(pub(super) [f32; 2]);

impl OutwardSearch for FromPoint {
    const STAGES: &[f32] = &[1.5, 3.5];

    #[inline(always)]
    fn origin(self) -> [f32; 2] {
        self.0
    }

    #[inline(always)]
    fn keys<S: Simd>(self, x: f32x4<S>, y: f32x4<S>, _: f32x4<S>) -> (f32x4<S>, mask32x4<S>) {
        let (across, down) = (x - self.0[0], y - self.0[1]);
        (across * across + down * down, mask32x4::splat(x.simd, true))
    }

    #[inline(always)]
    fn box_keys<S: Simd>(self, [left, top, right, bottom]: [f32x8<S>; 4], _: f32) -> f32x8<S> {
        let [x, y] = self.0;
        let (across, down) = (left.max(x).min(right) - x, top.max(y).min(bottom) - y);
        across * across + down * down
    }

    #[inline(always)]
    fn bound<T: Number>(self, limit: f32, radius: T) -> T {
        let reach = (radius + (limit + TINY)) * (1.0 + ERROR);
        reach * reach
    }

    /// Here `cells` counts from the point.
    #[inline(always)]
    fn stage_end(self, _: f32, cells: f32, class: &Class) -> f32 {
        (cells * class.cell_size()) * (cells * class.cell_size())
    }

    #[inline(always)]
    fn area(self, _: Range<f32>, cells: f32, limit: f32, class: &Class) -> Bounds {
        let (stage, wanted) = (cells * class.cell_size(), limit + class.max_radius);
        let ([x, y], reach) = (self.0, if stage < wanted { stage } else { wanted } * (1.0 + 2.0 * ERROR) + 2.0 * TINY);
        Bounds { min: [x - reach, y - reach], max: [x + reach, y + reach] }
    }

    #[inline(always)]
    fn part_within(self, centers: Bounds, bound: f32) -> Bounds {
        let (point, min, max) = (Vec2::from(self.0), Vec2::from(centers.min), Vec2::from(centers.max));
        // What the gap on one axis leaves of the bound for the other.
        let gap = (point.max(min).min(max) - point).yx();
        let left = (Vec2::splat(bound * (1.0 + ERROR)) - gap * gap * (1.0 - ERROR)).max(Vec2::ZERO);
        let reach = Vec2::new(left.x.sqrt(), left.y.sqrt()) * (1.0 + ERROR) + TINY;
        Bounds { min: (point - reach).max(min).min(max).into(), max: (point + reach).max(min).min(max).into() }
    }

    #[inline(always)]
    fn edge_end(self, Bounds { min, max }: Bounds, class: &Class) -> f32 {
        let point = Vec2::from(self.0);
        let reach = point.max(min.into()).min(max.into()).distance(point) + EDGE_CELLS * class.cell_size();
        reach * reach
    }

    #[inline(always)]
    fn look_ahead<S: Simd>(self, _: S, _: &Tiles, (_, class): (usize, &Class), keys: Range<f32>) -> Outlook {
        let is_far = keys.start == 0.0 && keys.end >= self.stage_end(0.0, Self::STAGES[1], class);
        if is_far { Outlook::UseTree } else { Outlook::Unknown }
    }
}

/// Its key is how far a centre lies along the cast, counted from as far behind the start as a hit can be.
#[derive(Clone, Copy)]
pub(super) struct AlongCast {
    from: [f32; 2],
    direction: [f32; 2],
    radius: f32,
}

impl AlongCast {
    /// Tiles are looked up one by one only for a cast whose box is at most this many wide.
    const FEW_TILES: f32 = 4.0;

    #[inline(always)]
    pub(super) fn new(sweep: &Sweep) -> Self {
        Self { from: sweep.from, direction: sweep.direction.map(|part| part as f32), radius: sweep.radius }
    }

    /// How far from the cast's line a disc that it hits can be centred.
    #[inline(always)]
    fn reach<T: Number>(self, radius: T) -> T {
        (radius + (self.radius + TINY)) * (1.0 + 4.0 * ERROR)
    }

    /// A box round the centre of each disc that may be hit and whose key is in `keys`.
    #[inline(always)]
    fn centers_with(self, keys: Range<f32>, radius: f32) -> Bounds {
        let (from, forward, reach) = (Vec2::from(self.from), Vec2::from(self.direction), self.reach(radius));
        let margin = forward.yx().abs() * reach + (keys.end + reach) * ERROR;
        let (a, b) = (forward * (keys.start - reach), forward * (keys.end - reach));
        Bounds { min: (from + (a.min(b) - margin)).into(), max: (from + (a.max(b) + margin)).into() }
    }

    /// For a box of centres: the least and greatest key in it, and a number above zero if all its discs are missed.
    #[inline(always)]
    fn keys_in<T: Number>(self, [left, top, right, bottom]: [T; 4], radius: f32) -> [T; 3] {
        let ([forward_x, forward_y], reach) = (self.direction, self.reach(radius));
        let (half_width, half_height) = ((right - left) * 0.5, (bottom - top) * 0.5);
        let (x, y) = (left + -self.from[0] + half_width, top + -self.from[1] + half_height);
        let error = (x.size() + y.size() + half_width + half_height + reach) * (2.0 * ERROR);
        let key = x * forward_x + y * forward_y + reach;
        let depth = half_width * forward_x.abs() + half_height * forward_y.abs() + error;
        let breadth = half_width * forward_y.abs() + half_height * forward_x.abs() + error;
        [key - depth, key + depth, (x * forward_y - y * forward_x).size() - (breadth + reach)]
    }
}

impl OutwardSearch for AlongCast {
    const STAGES: &[f32] = &[4.5, 7.0, 11.0, 11.0, 11.0];

    #[inline(always)]
    fn origin(self) -> [f32; 2] {
        self.from
    }

    #[inline(always)]
    fn keys<S: Simd>(self, x: f32x4<S>, y: f32x4<S>, radius: f32x4<S>) -> (f32x4<S>, mask32x4<S>) {
        let (x, y, [forward_x, forward_y], reach) =
            (x - self.from[0], y - self.from[1], self.direction, self.reach(radius));
        let keys = x * forward_x + y * forward_y + reach;
        (keys, (x * forward_y - y * forward_x).abs().simd_le(reach + keys * (0.25 * ERROR)))
    }

    #[inline(always)]
    fn box_keys<S: Simd>(self, sides: [f32x8<S>; 4], radius: f32) -> f32x8<S> {
        let [first, last, clearance] = self.keys_in(sides, radius);
        (clearance.simd_le(0.0) & last.simd_ge(0.0)).select(first.max(0.0), f32x8::splat(first.simd, f32::INFINITY))
    }

    #[inline(always)]
    fn bound<T: Number>(self, limit: f32, radius: T) -> T {
        (self.reach(radius) * 2.0 + limit) * (1.0 + ERROR)
    }

    #[inline(always)]
    fn stage_end(self, near: f32, cells: f32, class: &Class) -> f32 {
        near + cells * (class.cell_size() + self.radius)
    }

    #[inline(always)]
    fn area(self, keys: Range<f32>, _: f32, _: f32, class: &Class) -> Bounds {
        self.centers_with(keys, class.max_radius)
    }

    #[inline(always)]
    fn part_within(self, centers: Bounds, _: f32) -> Bounds {
        centers
    }

    #[inline(always)]
    fn edge_end(self, _: Bounds, _: &Class) -> f32 {
        f32::INFINITY
    }

    #[inline(always)]
    fn look_ahead<S: Simd>(
        self,
        simd: S,
        tiles: &Tiles,
        (number, class): (usize, &Class),
        keys: Range<f32>,
    ) -> Outlook {
        let Bounds { min, max } = self.centers_with(keys.clone(), class.max_radius);
        let corners = f32x4::simd_from(simd, [min[0], min[1], max[0], max[1]]);
        let places = (corners * tile_scale(class)).floor();
        let [left, top, right, bottom] = places.to_array();
        let can_count = places.abs().simd_lt(1.0 / f32::EPSILON).all_true();
        if !(can_count && right - left < Self::FEW_TILES && bottom - top < Self::FEW_TILES) {
            return if keys.start == 0.0 { Outlook::UseTree } else { Outlook::Unknown };
        }
        // Which tiles exist cannot be predicted, so first they are listed without a branch.
        let ([columns, lines], mut likely) = ([right - left, bottom - top].map(|last| last as u32 + 1), 0_u32);
        let place = |bit: u32| [left + (bit % 4) as f32, top + (bit / 4) as f32];
        let wanted = (((1 << columns) - 1) * 0x1111) & ((1_u32 << (4 * lines)) - 1);
        set_bits(wanted).for_each(|bit| likely |= u32::from(tiles.may_have(number, place(bit as u32))) << bit);
        let (mut near, mut far) = (f32::INFINITY, f32::NEG_INFINITY);
        for tile in set_bits(likely).filter_map(|bit| tiles.hashed(number, place(bit as u32))) {
            let Bounds { min, max } = tile.bounds();
            let [first, last, clearance] = self.keys_in([min[0], min[1], max[0], max[1]], class.max_radius);
            // Takes a missed tile out of both.
            let miss = f32::from_bits(u32::from(clearance > 0.0) * f32::INFINITY.to_bits());
            (near, far) = (
                if first + miss < near { first + miss } else { near },
                if last - miss > far { last - miss } else { far },
            );
        }
        Outlook::Only(near.max(keys.start)..far.min(keys.end))
    }
}
