use super::World;
use super::advance::MoveFlags;
use super::pass::Passing;
use super::routing::Followers;
use super::row_marks::RowMarks;
use super::substep::Substep;
use crate::exec::{Executor, Staggered, Workers};
use crate::heap::HeapBytes;
use crate::macros::reserve_total;
use crate::nav::Patch;
use crate::store::Handle;
use glam::Vec2;

/// Runs one stage as a section of our profiler and a scope of the `profiling` facade.
macro_rules! stage {
    ($world:ident, $name:literal, $work:expr) => {{
        profiling::scope!($name);
        let start = $world.profiler.now();
        $work;
        $world.profiler.record($name, start);
    }};
}

impl World {
    /// Moves the world on by one step of [`Settings::step_seconds`](super::Settings#structfield.step_seconds).
    pub fn step(&mut self, executor: &impl Executor) {
        self.step_on(Workers { executor, simd: self.simd });
    }

    fn step_on(&mut self, workers: Workers<'_>) {
        self.profiler.begin_step();
        self.state.events.clear();
        stage!(self, "sleep", self.wake_and_sleep());
        stage!(self, "fields", self.keep_up_structures());
        stage!(self, "fields", self.follow_goals(workers));
        stage!(self, "routes", self.mend_routes());
        stage!(self, "routes", self.carry_out_orders());
        stage!(self, "behave", self.behave(workers));
        stage!(self, "combat", self.knock_back());
        let substeps = self.substeps();
        for substep in 0..substeps {
            self.work.substep = Substep::new(self.state.settings.step_seconds, substep, substeps);
            stage!(self, "index", self.stir(workers));
            stage!(self, "index", self.settle_loose_rows(workers));
            stage!(self, "steer", self.steer_all(workers));
            stage!(self, "steer", self.slow_on_ground(workers));
            stage!(self, "routes", self.serve_routes());
            self.hide_structures();
            stage!(self, "separate", self.separate(workers));
            stage!(self, "pass", self.pass(workers));
            self.show_structures();
            stage!(self, "move", self.advance(workers));
            stage!(
                self,
                "index",
                if substep + 1 < substeps { self.reindex(workers) } else { self.reindex_or_rest(workers) }
            );
            self.work.knocked.clear();
        }
        self.state.steps += 1;
        stage!(self, "combat", self.fight(workers));
        stage!(self, "events", self.report_arrivals());
        stage!(self, "events", self.check_progress());
        stage!(self, "events", self.deal_turns());
        stage!(self, "sleep", self.check_on_listeners());
        stage!(self, "events", self.send_waves());
        stage!(self, "fog", self.update_fogs());
        self.profiler.set_memory(Self::heap_bytes(self));
        self.profiler.end_step();
    }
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
    /// The resting rows that are to be set going.
    pub(super) stirred: RowMarks,
    /// Rows that overlap, of which the first is loose.
    pub(super) loose_pairs: Vec<(u32, u32)>,
    /// Whether any agent is marked as just arrived.
    pub(super) any_arrived: bool,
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
        stirred, loose_pairs, any_arrived, any_wants_search, followers, patch, selected, elapsed,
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
        self.stirred.reserve(rows);
        self.passing.reserve(rows);
        reserve_total(&mut self.selected, rows);
        self.loose_pairs.reserve(super::separate::max_loose_work(rows));
    }
}
