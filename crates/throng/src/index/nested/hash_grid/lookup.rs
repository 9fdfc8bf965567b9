//! The two ways to a cell: straight through the table for a small area, and down the levels for anything else.

use super::super::buckets::{Bucket, Buckets};
use super::super::walk::Nested;
use super::HashGrid;
use super::lattice::{Key, LEVEL_BITS};
use crate::geometry::{Bounds, Layers};
use std::ops::ControlFlow;

/// An area of more cells than this is searched from the root, which skips empty space.
const MOST_DIRECT_LOOKUPS: u64 = 128;

/// A cell, or a quarter or a sixteenth of one, so that the 64 children are searched four at a time.
#[derive(Clone, Copy, Debug)]
pub(in crate::index::nested) struct Patch {
    corner: [u32; 2],
    /// Its side is two to this power, in finest cells.
    scale: u32,
    /// For part of a cell, the bits of that cell's children that lie in it.
    children: u16,
}

impl Patch {
    #[inline]
    fn whole(cell: Key) -> Self {
        Self { corner: cell.corner(), scale: cell.level() * LEVEL_BITS, children: 0 }
    }
}

impl HashGrid {
    #[inline]
    fn enclosure(&self, patch: Patch) -> Bounds {
        let reach = self.levels[(patch.scale / LEVEL_BITS) as usize].reach_with_finer;
        self.lattice.ground(patch.corner, 1 << patch.scale).grown(reach)
    }

    /// The first and last column and row, in cells of `level`, whose bodies may meet `area`.
    #[inline]
    fn span(&self, area: &Bounds, level: u32) -> [[u32; 2]; 2] {
        let area = area.grown(self.levels[level as usize].reach);
        [area.min, area.max].map(|corner| corner.map(|value| self.lattice.column(value.into()) >> (level * LEVEL_BITS)))
    }
}

impl Nested for HashGrid {
    type Node = Patch;

    #[inline]
    fn buckets(&self) -> &Buckets {
        &self.buckets
    }

    #[inline]
    fn root(&self) -> Option<Patch> {
        self.root.map(Patch::whole)
    }

    #[inline]
    fn open(&self, patch: Patch, layers: Option<Layers>, mut child: impl FnMut(Patch, Bounds)) -> Bucket {
        let (mut bucket, mut children) = (Bucket::EMPTY, u64::from(patch.children));
        if patch.scale.is_multiple_of(LEVEL_BITS) {
            let cell = Key::new(patch.scale / LEVEL_BITS, patch.corner);
            let slot = self.table.get(cell);
            if layers.is_some_and(|layers| !layers.matches(slot.layers)) {
                return Bucket::EMPTY;
            }
            (bucket, children) = (slot.bucket, slot.children);
            if children.is_power_of_two() {
                let only = Patch::whole(cell.child(children.trailing_zeros()));
                child(only, self.enclosure(only));
                return bucket;
            }
        }
        if children != 0 {
            let scale = patch.scale - 1;
            let bits_each = 1 << (2 * (scale % LEVEL_BITS));
            for quadrant in 0..4 {
                let children = (children >> (quadrant * bits_each) & ((1 << bits_each) - 1)) as u16;
                if children != 0 {
                    let corner = [0, 1].map(|axis| patch.corner[axis] + ((quadrant >> axis & 1) << scale));
                    let quarter = Patch { corner, scale, children };
                    child(quarter, self.enclosure(quarter));
                }
            }
        }
        bucket
    }

    #[inline]
    fn look_up(
        &self,
        area: &Bounds,
        layers: Option<Layers>,
        visit: &mut impl FnMut(Bucket) -> ControlFlow<()>,
    ) -> Option<ControlFlow<()>> {
        let finest @ [first, last] = self.span(area, 0);
        if u64::from(last[0] - first[0] + 1) * u64::from(last[1] - first[1] + 1) > MOST_DIRECT_LOOKUPS {
            return None;
        }
        let mut levels = (0..=self.root?.level()).filter(|&level| self.levels[level as usize].bodies > 0);
        Some(levels.try_for_each(|level| {
            let [first, last] = if level == 0 { finest } else { self.span(area, level) };
            for row in first[1]..last[1] + 1 {
                for column in first[0]..last[0] + 1 {
                    let slot =
                        self.table.get(Key::new(level, [column, row].map(|value| value << (level * LEVEL_BITS))));
                    if layers.is_none_or(|layers| layers.matches(slot.layers)) {
                        visit(slot.bucket)?;
                    }
                }
            }
            ControlFlow::Continue(())
        }))
    }
}
