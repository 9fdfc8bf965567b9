use super::World;
use super::advance::Manner;
use crate::exec::{Executor, Workers};
use crate::macros::{heap_bytes, reserve_total};
use crate::store::Handle;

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
        stage!(self, "fields", self.follow_goals());
        stage!(self, "behave", self.behave());
        stage!(self, "index", self.settle_loose_rows(workers));
        stage!(self, "steer", self.steer_all(workers));
        stage!(self, "separate", self.separate(workers));
        stage!(self, "combat", self.knock_back());
        stage!(self, "move", self.advance(workers));
        stage!(self, "index", self.reindex(workers));
        self.state.steps += 1;
        stage!(self, "combat", self.fight(workers));
        stage!(self, "events", self.report_arrivals());
        stage!(self, "events", self.deal_turns());
        self.profiler.set_memory(self.heap_bytes());
        self.profiler.end_step();
    }
}

/// Working memory: what one stage hands to the next. None of it outlives a step or an edit.
#[derive(Debug, Default)]
pub(super) struct Work {
    /// By row, like the six below: the way it wants to go, unit or zero.
    pub(super) heading_x: Vec<f32>,
    pub(super) heading_y: Vec<f32>,
    /// World units that it wants to walk.
    pub(super) stride: Vec<f32>,
    pub(super) push_x: Vec<f32>,
    pub(super) push_y: Vec<f32>,
    pub(super) blocked: Vec<f32>,
    pub(super) manners: Vec<Manner>,
    /// By row: world units that knockback moves it. Empty when there is none.
    pub(super) shove: Vec<[f32; 2]>,
    /// Rows that overlap, of which the first is loose.
    pub(super) loose_pairs: Vec<(u32, u32)>,
    /// Whether any agent is marked as just arrived.
    pub(super) any_arrived: bool,
    pub(super) selected: Vec<Handle>,
    /// Beside `selected`, for slow agents: the steps that each has to catch up on.
    pub(super) elapsed: Vec<u32>,
}

impl Work {
    pub(super) fn by_row(&mut self) -> [&mut Vec<f32>; 6] {
        let Self { heading_x, heading_y, stride, push_x, push_y, blocked, .. } = self;
        [heading_x, heading_y, stride, push_x, push_y, blocked]
    }

    pub(super) fn reserve(&mut self, rows: usize) {
        self.by_row().into_iter().for_each(|column| reserve_total(column, rows));
        reserve_total(&mut self.manners, rows);
        reserve_total(&mut self.selected, rows);
        self.loose_pairs.reserve(super::separate::max_loose_work(rows));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        7 * heap_bytes(&self.stride)
            + heap_bytes(&self.shove)
            + heap_bytes(&self.loose_pairs)
            + heap_bytes(&self.selected)
    }
}
