//! What one thread holds while it sums contacts.

use super::sums::Sums;
use crate::index::cells::Cells;
use fearless_simd::Level;

/// The work for one range of rows.
pub(super) struct Task<'a, Rule, const N: usize> {
    pub(super) cells: &'a Cells,
    pub(super) rule: Rule,
    pub(super) step: u64,
    pub(super) level: Level,
    pub(super) sums: Sums<'a, N>,
    /// Only those that begin from its own rows, so that any tasks count the same.
    pub(super) blocks_tested: u64,
}
