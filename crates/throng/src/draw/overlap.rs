//! A coarse picture of which batch last painted each part of the view.

use glam::Vec2;

use super::Instance;
use super::view::{View, half_bounds};
use crate::macros::reserve_total;

const MAX_SIDE: usize = 256;
/// Cells across a sprite of the mean size. More tell closer neighbours apart, and take longer.
const CELLS_PER_SPRITE: f32 = 3.0;

/// Instances that overlap in view always share a cell; some that do not, do too.
#[derive(Clone, Debug, Default)]
pub(super) struct Overlaps {
    groups: Vec<u32>,
    origin: Vec2,
    cells_per_unit: Vec2,
    size: [usize; 2],
}

heap_bytes!(Overlaps { groups, origin, cells_per_unit, size });

impl Overlaps {
    /// Empties the grid, and fits its cells to these instances.
    pub(super) fn clear(&mut self, view: &View, instances: &[Instance]) {
        let mean = instances.iter().map(|instance| Vec2::from(instance.size)).sum::<Vec2>() / instances.len() as f32;
        let span = view.half * 2.0;
        self.size = (span / mean * CELLS_PER_SPRITE).to_array().map(|cells| (cells as usize).clamp(1, MAX_SIDE));
        self.origin = view.center - view.half;
        self.cells_per_unit = Vec2::new(self.size[0] as f32, self.size[1] as f32) / span;
        self.groups.clear();
        reserve_total(&mut self.groups, MAX_SIDE * MAX_SIDE);
        self.groups.resize(self.size[0] * self.size[1], 0);
    }

    /// Asks `choose` for a group no earlier than the latest under the instance, and paints the instance with it.
    #[inline]
    pub(super) fn place(&mut self, instance: &Instance, choose: impl FnOnce(u32) -> u32) -> u32 {
        let (center, half) = (Vec2::from(instance.position), half_bounds(instance));
        let [[left, top], [right, bottom]] = [center - half, center + half].map(|corner| {
            let cell = (corner - self.origin) * self.cells_per_unit;
            [(cell.x as u32 as usize).min(self.size[0] - 1), (cell.y as u32 as usize).min(self.size[1] - 1)]
        });
        let columns = self.size[0];
        let rows = (top..bottom + 1).map(|row| row * columns + left..row * columns + right + 1);
        let latest = rows.clone().flat_map(|row| &self.groups[row]).fold(0, |latest, &group| group.max(latest));
        let group = choose(latest);
        rows.for_each(|row| self.groups[row].fill(group));
        group
    }
}
