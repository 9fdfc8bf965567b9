//! One square of the coarse level.

use crate::geometry::Bounds;
use crate::index::cells::MAX_CLASSES;

pub(super) const CLASS_BITS: u32 = MAX_CLASSES.ilog2();
pub(super) const CLASS_MASK: u32 = (1 << CLASS_BITS) - 1;

/// The bodies of one class in one square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// The least x and y of their centres, and minus the greatest, so that one `min` takes in another.
    pub(super) sides: [f32; 4],
    /// For a hashed tile, the bits of its column and line as `f32`.
    pub(super) place: [u32; 2],
    /// The number of its class, and above that, for a hashed tile with one body, one more than that body's row.
    pub(super) class_and_row: u32,
    /// Every layer that they are on, and maybe more.
    pub(super) layers: u32,
}

impl Tile {
    /// The row of its only body, if it has but one and that is known. Its `layers` are then exact.
    pub(super) fn lone_row(&self) -> Option<u32> {
        (self.class_and_row >> CLASS_BITS).checked_sub(1)
    }

    /// It holds no centre from another tile of the class.
    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds { min: [self.sides[0], self.sides[1]], max: [-self.sides[2], -self.sides[3]] }
    }
}
