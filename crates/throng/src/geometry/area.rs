//! Upright boxes in `f64`.

use glam::DVec2;

/// The lowest and the highest corner of an upright box.
pub(crate) type Area = [DVec2; 2];

#[inline]
pub(super) fn meet(a: Area, b: Area) -> bool {
    a[0].cmple(b[1]).all() & b[0].cmple(a[1]).all()
}
