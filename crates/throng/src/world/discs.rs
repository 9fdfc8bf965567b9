//! The rows as the index takes them.

use crate::index::Discs;
use crate::store::Rows;

pub(super) fn discs(rows: &Rows, len: usize) -> Discs<'_> {
    Discs { x: &rows.x[..len], y: &rows.y[..len], radius: &rows.radius[..len], layers: &rows.layers[..len] }
}
