//! What the rule for passing finds, kept until every task has read its neighbours.

use super::row_marks::RowMarks;
use crate::macros::reserve_total;
use crate::store::Flags;
use glam::Vec2;

/// A task has room for this many changes, however few of its rows that is.
const SURE_CHANGES: usize = 16_384;

/// An agent's new values.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    pub(super) row: u32,
    pub(super) flags: Flags,
    pub(super) heading: Vec2,
    pub(super) stride: f32,
    pub(super) push: Vec2,
    pub(super) blocked: f32,
    pub(super) momentum: Vec2,
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Passing {
    /// A list for each task. None is applied until all are known, as each reads its neighbours.
    pub(super) changes: Vec<Vec<Change>>,
    /// The rows that were reserved for.
    pub(super) reserved: usize,
    /// The rows that a neighbour has called on.
    pub(super) called: RowMarks,
    /// Those behind one that has just settled.
    pub(super) told: RowMarks,
}

heap_bytes!(Passing { changes, reserved, called, told });

impl Passing {
    pub(super) fn reserve(&mut self, rows: usize) {
        self.reserved = rows;
        self.fit_lists(1, rows);
        self.called.reserve(rows);
        self.told.reserve(rows);
    }

    /// In a horde few rows change, so there is room for only a part of them at first.
    pub(super) fn fit_lists(&mut self, tasks: usize, task_rows: usize) {
        self.changes.resize_with(self.changes.len().max(tasks), Vec::new);
        let room = task_rows.next_multiple_of(64).min(SURE_CHANGES + task_rows / 16);
        self.changes[..tasks].iter_mut().for_each(|list| reserve_total(list, room));
    }
}
