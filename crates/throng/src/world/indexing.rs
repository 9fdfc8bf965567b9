//! Keeps the indexes true to the store. An indexed row never moves: an edit leaves it vacant and adds a loose one.

use super::World;
use super::discs::discs;
use super::rest::spare_resting_rows;
use crate::exec::{Workers, prefetch_at, prefetch_record, prefetch_stream};
use crate::index::cells::{GROUP, Source, Spacing};
use crate::index::{Discs, FlatGrid, HashGrid, SpatialIndex};
use crate::store::{Handle, Place, Row, Sleeper};
use std::ops::Range;

state! {
    #[derive(Debug, Default)]
    pub(super) struct Indexes {
        /// An id is a row.
        pub(super) awake: FlatGrid,
        /// An id is a slot.
        pub(super) asleep: HashGrid,
        /// Only in the middle of an edit: the rows have outrun `awake`, and `refresh_index` must follow.
        pub(super) is_stale: bool,
    }
}

/// Vacant rows cost a query little, so one in this many may be. Removals then pay for a sort at a constant rate.
const ROWS_PER_VACANT_ROW: usize = 8;
/// A search for uniform rows may read them all in vain.
const STEPS_PER_UNIFORM_SEARCH: u64 = 16;

/// How many loose rows may go with `indexed` rows before they are indexed anew.
pub(super) fn spare_rows(indexed: usize) -> usize {
    32 + (indexed / 32).min(16 * indexed.isqrt())
}

impl World {
    pub(super) fn loose_rows(&self) -> Range<usize> {
        self.state.indexed_rows..self.state.agents.rows.len()
    }

    /// The rows that a step moves: all but those at rest.
    pub(super) fn active_rows(&self) -> Range<usize> {
        self.state.rest.rows..self.state.agents.rows.len()
    }

    /// Among the active rows.
    fn vacant_rows(&self) -> usize {
        self.state.agents.rows.len() - self.state.agents.awake_len() - self.indexes.awake.removed_frozen()
    }

    /// How many loose rows there may be.
    fn spare_active_rows(&self) -> usize {
        spare_rows(self.state.indexed_rows - self.state.rest.rows)
    }

    /// Sorts the active rows into cell order, and drops the vacant ones.
    pub(super) fn reindex(&mut self, workers: Workers<'_>) {
        let active = self.active_rows();
        if self.vacant_rows() > 0 {
            self.mark_vacant_rows();
        }
        let rows = &mut self.state.agents.rows;
        if self.state.steps.is_multiple_of(STEPS_PER_UNIFORM_SEARCH) {
            rows.seek_uniform(active.clone());
        }
        let input = (discs(rows, active.end).part(active.clone()), rows.uniform_to_sort(active.clone()));
        self.indexes.awake.sort_rows(input, &mut self.state.spacing, workers);
        self.follow_sort(active.start, workers);
    }

    /// Gives vacant active rows an x that a sort drops. The index tells the sorted ones at an eighth of the reading.
    fn mark_vacant_rows(&mut self) {
        let (first, indexed, rows) = (self.state.rest.rows, self.state.indexed_rows, &mut self.state.agents.rows);
        let buried = self.indexes.awake.sorted().buried();
        let buried = buried.start.max(first).min(indexed)..buried.end.max(first).min(indexed);
        let radii = self.indexes.awake.rows().radius[buried.clone()].chunks(GROUP);
        for (x, radii) in rows.x[buried].chunks_mut(GROUP).zip(radii) {
            prefetch_stream(radii, 16 * GROUP, GROUP);
            // Most groups have none, and their x stays in the cache of the core that moved them.
            if radii.iter().fold(false, |any, &radius| any | (radius < 0.0)) {
                x.iter_mut().zip(radii).for_each(|(x, &radius)| *x = if radius < 0.0 { f32::NAN } else { *x });
            }
        }
        let loose = rows.x[indexed..].iter_mut().zip(&rows.movers[indexed..]);
        loose.filter(|(_, mover)| mover.is_vacant()).for_each(|(x, _)| *x = f32::NAN);
    }

    /// Ends a `sort_rows` whose input began at the row `first`.
    pub(super) fn follow_sort(&mut self, first: usize, workers: Workers<'_>) {
        let agents = &mut self.state.agents;
        self.indexes.awake.finish_rows_with(|cells, finish| agents.reorder(cells, first, workers, finish));
        self.state.indexed_rows = agents.rows.len();
        self.indexes.is_stale = false;
    }

    /// Ends every edit that adds, moves or removes rows. It may renumber them all.
    pub(super) fn refresh_index(&mut self) {
        let most_vacant = spare_rows(0).max((self.state.indexed_rows - self.state.rest.rows) / ROWS_PER_VACANT_ROW);
        if self.indexes.is_stale || self.vacant_rows() > most_vacant {
            self.reindex(Workers::serial(self.simd));
        }
    }

    /// Rebuilds the indexes of a loaded world just as they were when it was saved.
    pub(super) fn index_loaded(&mut self) {
        let (agents, indexed) = (&self.state.agents, self.state.indexed_rows);
        for sleeper in &agents.sleepers {
            file_sleeper(&mut self.indexes.asleep, &sleeper.row);
        }
        let (resting, index, workers) = (self.state.rest.rows, &mut self.indexes.awake, Workers::serial(self.simd));
        let sorted = discs(&agents.rows, indexed);
        if resting > 0 {
            index.rebuild_rows(sorted.part(0..resting), &mut Spacing::default(), workers);
            index.freeze();
        }
        self.state.spacing.keep_for_one_sort();
        index.rebuild_rows(sorted.part(resting..indexed), &mut self.state.spacing, workers);
        // Another version's grid may have sorted them otherwise.
        if !index.order().iter().copied().eq((0..resting as u32).chain(0..(indexed - resting) as u32)) {
            self.state.indexed_rows = 0;
            self.end_rest();
            return self.refresh_index();
        }
        self.state.agents.edited = vec![!0; resting.div_ceil(64)];
        for row in 0..self.state.agents.rows.len() {
            if row >= indexed {
                self.mirror_row(row);
            }
            if self.state.agents.rows.movers[row].is_vacant() {
                self.indexes.awake.remove(row as u32);
            }
        }
        self.refresh_index();
    }

    fn mirror_row(&mut self, row: usize) {
        self.indexes.is_stale = self.indexes.is_stale
            || row >= self.state.indexed_rows + self.spare_active_rows()
            || self.indexes.awake.side_room() == 0
            || self.indexes.awake.set(row as u32, self.state.agents.rows.get(row).body()).is_err();
    }

    /// Asks for what removing an agent will read, so that its many misses of the cache overlap.
    #[inline]
    pub(super) fn prefetch_row_of(&self, agent: Handle) {
        if let Some(row) = self.state.agents.row_of(agent) {
            let Discs { radius, layers, .. } = self.indexes.awake.rows();
            prefetch_at(self.state.agents.stamps(), agent.slot() as usize);
            prefetch_record(&self.state.agents.rows.movers, row);
            prefetch_at(radius, row);
            prefetch_at(layers, row);
        }
    }

    pub(super) fn add_row(&mut self, values: Row) {
        let row = self.state.agents.push_row(values);
        self.mirror_row(row);
    }

    /// Inlined, as is `vacate_row`, so that a caller who drops the values reads none of them.
    #[inline(always)]
    pub(super) fn take_row(&mut self, row: usize) -> Row {
        self.disturb_neighbours(row);
        self.vacate_row(row)
    }

    #[inline(always)]
    pub(super) fn vacate_row(&mut self, row: usize) -> Row {
        self.indexes.awake.remove(row as u32);
        if self.indexes.awake.removed_frozen() > spare_resting_rows(self.state.rest.rows) {
            self.end_rest();
        }
        self.state.agents.vacate_row(row)
    }

    pub(super) fn add_sleeper(&mut self, sleeper: Sleeper) {
        file_sleeper(&mut self.indexes.asleep, &sleeper.row);
        self.state.agents.push_sleeper(sleeper);
    }

    pub(super) fn take_sleeper(&mut self, bed: usize) -> Sleeper {
        let sleeper = self.state.agents.take_sleeper(bed);
        self.indexes.asleep.remove(sleeper.row.movers.slot);
        sleeper
    }

    /// Replaces an agent's values. A sleeper that now touches an active region wakes.
    pub(super) fn rewrite(&mut self, place: Place, values: Row) {
        let values = self.state.combat.structures.pinned(&self.state.ground.walls, &self.state.agents, values);
        let is_moved = self.state.agents.get(place).body() != values.body();
        match place {
            Place::Awake(row) if !is_moved && row < self.state.rest.rows => self.rewrite_resting(row, values),
            Place::Awake(row) if !is_moved || self.indexes.is_stale && row >= self.state.rest.rows => {
                self.state.agents.rows.set(row, values);
            }
            Place::Awake(row) if row >= self.state.indexed_rows => {
                self.state.agents.rows.set(row, values);
                self.mirror_row(row);
            }
            Place::Awake(row) => {
                self.take_row(row);
                self.add_row(values);
            }
            Place::Asleep(bed) => {
                self.state.agents.sleepers[bed].row = values;
                if self.state.sleep.is_active(values.body()) {
                    self.wake(bed);
                } else if is_moved {
                    file_sleeper(&mut self.indexes.asleep, &values);
                }
            }
        }
    }
}

fn file_sleeper(index: &mut HashGrid, row: &Row) {
    index.set(row.movers.slot, row.body()).expect("an agent's values were checked on the way in");
}
