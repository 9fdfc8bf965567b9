//! A step's working memory.

use super::move_flags::MoveFlags;
use super::pass_changes::Passing;
use super::routing::Followers;
use super::row_marks::RowMarks;
use super::substep::Substep;
use crate::exec::Staggered;
use crate::macros::reserve_total;
use crate::nav::Patch;
use crate::store::Handle;
use glam::Vec2;

/// A loose row or pair costs about as much as sorting this many rows.
const LOOSE_COST: usize = 16;
/// Loose work that is never worth a sort, however few the rows.
const FREE_LOOSE_WORK: usize = 16;

/// The most loose pairs that go with `rows` rows.
pub(super) fn max_loose_work(rows: usize) -> usize {
    FREE_LOOSE_WORK + rows / LOOSE_COST
}

/// Working memory: what one stage hands to the next. None of it outlives a step or an edit.
#[derive(Debug, Default)]
pub(super) struct Work {
    pub(super) substep: Substep,
    pub(super) passing: Passing,
    /// By row, like the six below: the way it wants to go, unit or zero.
    pub(super) heading_x: Staggered<f32>,
    pub(super) heading_y: Staggered<f32>,
    /// World units that it wants to walk.
    pub(super) stride: Staggered<f32>,
    pub(super) push_x: Staggered<f32>,
    pub(super) push_y: Staggered<f32>,
    pub(super) blocked: Staggered<f32>,
    pub(super) move_flags: Staggered<MoveFlags>,
    /// World units that knockbacks move agents in this step.
    pub(super) knocked: Vec<(Handle, Vec2)>,
    /// For each of those, its row above its place in that list, in order.
    pub(super) knocked_rows: Vec<u64>,
    /// From the move to the end of the fight, if something is in play that sweeps: the square of the longest motion.
    pub(super) motion_bound_squared: Option<f32>,
    /// Within one stage: the resting rows that are to be set going, or the rows that have arrived.
    pub(super) marks: RowMarks,
    /// Rows that overlap, of which the first is loose.
    pub(super) loose_pairs: Vec<(u32, u32)>,
    /// By slot, since rows are sorted before it is read: those who have just arrived.
    pub(super) arrived: RowMarks,
    /// Whether any row asks for its route to be searched.
    pub(super) any_wants_search: bool,
    pub(super) followers: Vec<Followers>,
    pub(super) patch: Patch,
    pub(super) selected: Vec<Handle>,
    /// Beside `selected`, for slow agents: the steps that each has to catch up on.
    pub(super) elapsed: Vec<u32>,
}

heap_bytes! {
    Work {
        substep, passing, heading_x, heading_y, stride, push_x, push_y, blocked, move_flags, knocked, knocked_rows,
        motion_bound_squared, marks, loose_pairs, arrived, any_wants_search, followers, patch, selected, elapsed,
    }
}

impl Work {
    pub(super) fn by_row(&mut self) -> [&mut Staggered<f32>; 6] {
        let Self { heading_x, heading_y, stride, push_x, push_y, blocked, .. } = self;
        [heading_x, heading_y, stride, push_x, push_y, blocked]
    }

    /// Makes the columns `rows` long. Those of resting rows stay zero.
    pub(super) fn fit(&mut self, rows: usize) {
        self.by_row().into_iter().for_each(|column| column.resize(rows));
        self.move_flags.resize(rows);
    }

    pub(super) fn reserve(&mut self, rows: usize) {
        self.by_row().into_iter().for_each(|column| column.reserve(rows));
        self.move_flags.reserve(rows);
        self.marks.reserve(rows);
        self.arrived.reserve(rows);
        self.passing.reserve(rows);
        reserve_total(&mut self.selected, rows);
        self.loose_pairs.reserve(max_loose_work(rows));
    }
}
