//! A coarse map of where there are candidates, which tells a seeker with none near that it need not search.

use crate::geometry::Bounds;
use glam::Vec2;

const SIDE: usize = u64::BITS as usize;

#[derive(Debug)]
pub(super) struct Occupancy {
    corner: Vec2,
    cells_per_unit: Vec2,
    /// A bit for each cell. Those on the border reach outward without end.
    rows: [u64; SIDE],
}

heap_bytes!(Occupancy { corner, cells_per_unit, rows });

impl Occupancy {
    /// Its cells are finest over `detail`.
    pub(super) fn new(detail: Bounds, candidates: impl Iterator<Item = Bounds>) -> Self {
        let corner = Vec2::from(detail.min);
        let cells_per_unit = SIDE as f32 / (Vec2::from(detail.max) - corner).max(Vec2::splat(1e-6));
        let mut map = Self { corner, cells_per_unit, rows: [0; SIDE] };
        for bounds in candidates {
            let (rows, columns) = map.cells_under(bounds);
            map.rows[rows].iter_mut().for_each(|row| *row |= columns);
        }
        map
    }

    #[inline]
    pub(super) fn may_hold(&self, bounds: Bounds) -> bool {
        let (rows, columns) = self.cells_under(bounds);
        self.rows[rows].iter().fold(0, |all, row| all | row) & columns != 0
    }

    #[inline]
    fn cells_under(&self, bounds: Bounds) -> (std::ops::Range<usize>, u64) {
        let cell = |point: [f32; 2]| {
            ((Vec2::from(point) - self.corner) * self.cells_per_unit)
                .min(Vec2::splat(SIDE as f32 - 1.0))
                .to_array()
                .map(|part| part as u32)
        };
        let ([left, top], [right, bottom]) = (cell(bounds.min), cell(bounds.max));
        (top.min(bottom) as usize..bottom as usize + 1, (!0 << left) & (!0 >> (SIDE as u32 - 1 - right)))
    }
}
