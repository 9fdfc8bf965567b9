//! Collects each step's figures and sums them up.

use super::histogram::Histogram;
use super::sections::{Section, Sections, Tally, shortened};
use super::timer::{Moment, mean_seconds, seconds, system_timer};
use std::collections::VecDeque;
use std::fmt;

/// Four seconds at 60 steps a second.
const RECENT_STEPS: usize = 240;

/// The steps since the last reset. Times are in seconds, and percentiles are good to 0.4%.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many steps have ended.
    pub steps: u64,
    /// The mean step.
    pub mean: f32,
    /// The median step.
    pub p50: f32,
    /// The 99th-percentile step.
    pub p99: f32,
    /// The longest step.
    pub worst: f32,
    /// The latest step.
    pub last: f32,
    /// Pairs of bodies that the latest step tested. It is 0 unless this is a `World`'s profiler.
    pub pair_tests: u64,
    /// Bytes that the world held after its latest step, or 0 with no world.
    pub memory: usize,
    /// Bytes that the latest step allocated, if there is an allocation counter.
    pub allocated: Option<u64>,
    /// Bytes that all the steps allocated, if there is an allocation counter.
    pub allocated_in_all: Option<u64>,
}

/// Times steps and named sections. It holds about 20 KB however long it runs, and allocates only for a new name.
#[derive(Clone)]
pub struct Profiler {
    timer: fn() -> u64,
    allocation_counter: Option<fn() -> u64>,
    open_step: Option<OpenStep>,
    steps: Tally,
    histogram: Histogram,
    recent: VecDeque<f32>,
    sections: Sections,
    /// In bytes.
    allocations: Tally,
    pair_tests: u64,
    memory: usize,
}

heap_bytes! {
    Profiler {
        timer, allocation_counter, open_step, steps, histogram, recent, sections, allocations, pair_tests, memory,
    }
}

#[derive(Clone, Copy)]
struct OpenStep {
    start: Moment,
    allocated_before: u64,
    pair_tests: u64,
}

impl Default for Profiler {
    fn default() -> Self {
        Self {
            timer: system_timer,
            allocation_counter: None,
            open_step: None,
            steps: Tally::default(),
            histogram: Histogram::default(),
            recent: VecDeque::with_capacity(RECENT_STEPS),
            sections: Sections::default(),
            allocations: Tally::default(),
            pair_tests: 0,
            memory: 0,
        }
    }
}

impl Profiler {
    /// Takes the time from `timer`, in nanoseconds since any start. On the web, times are 0 without one.
    pub fn set_timer(&mut self, timer: fn() -> u64) {
        self.timer = timer;
        self.open_step = None;
    }

    /// Takes the bytes ever allocated from `counter`, such as `throng_alloc::allocated`.
    pub fn set_allocation_counter(&mut self, counter: fn() -> u64) {
        self.allocation_counter = Some(counter);
        self.open_step = None;
    }

    /// The timer's reading, to give to [`record`](Self::record) later.
    pub fn now(&self) -> Moment {
        Moment { nanoseconds: (self.timer)() }
    }

    /// Starts a step. One that was begun and not ended is forgotten.
    pub fn begin_step(&mut self) {
        self.open_step = Some(OpenStep { allocated_before: self.allocated(), pair_tests: 0, start: self.now() });
    }

    /// Ends the step that was begun, if one was.
    pub fn end_step(&mut self) {
        let Some(step) = self.open_step.take() else { return };
        let nanoseconds = self.since(step.start);
        self.allocations.add(self.allocated().saturating_sub(step.allocated_before));
        self.pair_tests = step.pair_tests;
        self.steps.add(nanoseconds);
        self.histogram.add(nanoseconds);
        if self.recent.len() == RECENT_STEPS {
            self.recent.pop_front();
        }
        self.recent.push_back(seconds(nanoseconds));
    }

    /// Adds the time since `start` to the section called `name`, in a step or outside one.
    ///
    /// Names are cut to 64 bytes, and those after the first 64 share a section called `other`.
    pub fn record(&mut self, name: &str, start: Moment) {
        self.sections.add(name, self.since(start));
    }

    /// Adds to the pair tests of the step under way.
    pub(crate) fn add_pair_tests(&mut self, count: u64) {
        if let Some(step) = &mut self.open_step {
            step.pair_tests = step.pair_tests.saturating_add(count);
        }
    }

    /// Notes how many bytes are in use.
    pub(crate) fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    /// Forgets every time and count, as after a warm-up. The timer, the counter and the memory in use stay.
    pub fn reset(&mut self) {
        (self.steps, self.allocations, self.pair_tests, self.open_step) = Default::default();
        self.histogram.clear();
        self.recent.clear();
        self.sections.clear();
    }

    /// The figures for whole steps. It takes microseconds, so after every step prefer [`last_step`](Self::last_step).
    pub fn summary(&self) -> Summary {
        let percentile = |percent| seconds(self.histogram.percentile(percent).min(self.steps.worst));
        Summary {
            steps: self.steps.count,
            mean: mean_seconds(self.steps.total, self.steps.count),
            p50: percentile(50),
            p99: percentile(99),
            worst: seconds(self.steps.worst),
            last: self.last_step(),
            pair_tests: self.pair_tests,
            memory: self.memory,
            allocated: self.allocation_counter.map(|_| self.allocations.last),
            allocated_in_all: self.allocation_counter.map(|_| self.allocations.total),
        }
    }

    /// Seconds that the latest step took.
    pub fn last_step(&self) -> f32 {
        seconds(self.steps.last)
    }

    /// Seconds that each of the last 240 steps took, oldest first, for a graph.
    pub fn recent_steps(&self) -> impl ExactSizeIterator<Item = f32> + DoubleEndedIterator + Clone {
        self.recent.iter().copied()
    }

    /// Every section recorded since the last reset, in the order that they first appeared.
    pub fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        self.sections.iter(self.steps.count)
    }

    /// The section called `name`, if it was recorded since the last reset.
    pub fn section(&self, name: &str) -> Option<Section<'_>> {
        self.sections().find(|section| section.name == shortened(name))
    }

    /// A host's timer may run backwards; that counts as no time.
    fn since(&self, start: Moment) -> u64 {
        self.now().nanoseconds.saturating_sub(start.nanoseconds)
    }

    fn allocated(&self) -> u64 {
        self.allocation_counter.map_or(0, |counter| counter())
    }
}

impl fmt::Debug for Profiler {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections: Vec<_> = self.sections().collect();
        formatter.debug_struct("Profiler").field("summary", &self.summary()).field("sections", &sections).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::Profiler;

    #[test]
    fn pair_tests_and_memory_are_those_of_the_latest_step() {
        let mut profiler = Profiler::default();
        for count in [1000, 300] {
            profiler.begin_step();
            profiler.add_pair_tests(count);
            profiler.add_pair_tests(1);
            profiler.set_memory(count as usize);
            profiler.end_step();
        }
        assert_eq!((profiler.summary().pair_tests, profiler.summary().memory), (301, 300));
    }
}
