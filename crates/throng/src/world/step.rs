use super::World;
use super::substep::Substep;
use crate::exec::{Executor, Workers};
use crate::heap::HeapBytes;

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
