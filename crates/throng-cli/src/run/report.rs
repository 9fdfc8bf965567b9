//! A run's profile, as JSON or for reading.

use super::frames::Frames;
use crate::output::{self, StepTimes, milliseconds};
use indicatif::{BinaryBytes, HumanCount};
use serde::{Serialize, Serializer};
use std::path::Path;
use throng::World;

/// The length of a bar for a section that takes the whole step, in characters.
const FULL_BAR: f32 = 40.0;

#[derive(Serialize)]
pub(super) struct Report {
    steps: u64,
    total_steps: u64,
    agents: usize,
    agents_at_start: usize,
    threads: usize,
    simd: &'static str,
    hash: String,
    frame_ms: StepTimes,
    step_ms: StepTimes,
    draw_ms: Option<StepTimes>,
    /// In the order that they run.
    #[serde(serialize_with = "as_object")]
    sections_ms: Vec<(String, f32)>,
    hits: u64,
    deaths: u64,
    respawns: u64,
    sprites: u32,
    pair_tests: u64,
    allocated_bytes: u64,
    memory_bytes: usize,
    pub(super) peak_heap_bytes: usize,
}

fn as_object<S: Serializer>(sections: &[(String, f32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(sections.iter().map(|(name, time)| (name, time)))
}

impl Report {
    pub(super) fn of(world: &World, frames: &Frames, agents_at_start: usize, threads: usize) -> Self {
        let (summary, sections) = (world.profiler().summary(), world.profiler().sections());
        Self {
            steps: summary.steps,
            total_steps: world.steps(),
            agents: world.len(),
            agents_at_start,
            threads,
            simd: world.simd().name(),
            hash: output::hash(world.hash()),
            frame_ms: frames.whole.summary().into(),
            step_ms: summary.into(),
            draw_ms: frames.draw_lists.as_ref().map(|profiler| profiler.summary().into()),
            sections_ms: sections.map(|section| (section.name.into(), milliseconds(section.per_step))).collect(),
            hits: frames.hits,
            deaths: frames.deaths,
            respawns: frames.respawns,
            sprites: frames.sprites,
            pair_tests: summary.pair_tests,
            allocated_bytes: summary.allocated.unwrap_or_default(),
            memory_bytes: summary.memory,
            peak_heap_bytes: 0,
        }
    }

    pub(super) fn to_text(&self, name: &Path) -> String {
        let mut agents = counted(self.agents as u64, "agent");
        if self.agents != self.agents_at_start {
            let change = if self.agents < self.agents_at_start { " left of" } else { ", up from" };
            agents += &format!("{change} {}", HumanCount(self.agents_at_start as u64));
        }
        let (steps, threads) = (counted(self.steps, "step"), counted(self.threads as u64, "thread"));
        let mut lines = vec![format!("{}: {agents}, {steps}, {threads}, SIMD {}", name.display(), self.simd)];
        if self.steps > 0 {
            lines.extend(self.profile());
        }
        lines.push(format!("hash        {}\n", self.hash));
        lines.join("\n")
    }

    fn profile(&self) -> Vec<String> {
        let times = |name: &str, &StepTimes { mean, p50, p99, max }| {
            format!("{name:11}{mean:8.3} ms mean; p50 {p50:.3}, p99 {p99:.3}, worst {max:.3}")
        };
        let section = |(name, time): &(String, f32)| {
            let share = time / self.step_ms.mean.max(f32::MIN_POSITIVE);
            let bar = "#".repeat((share.min(1.0) * FULL_BAR).round() as usize);
            format!("  {name:9}{time:8.3} ms {:3.0}% {bar}", share * 100.0).trim_end().to_owned()
        };
        let [memory, peak] = [self.memory_bytes, self.peak_heap_bytes].map(|bytes| BinaryBytes(bytes as u64));
        let mut lines = vec![String::new()];
        if self.draw_ms.is_some() || self.respawns > 0 {
            lines.push(times("frame", &self.frame_ms));
        }
        lines.extend(self.draw_ms.iter().map(|draw| times("draw list", draw)));
        lines.push(times("step", &self.step_ms));
        lines.extend(self.sections_ms.iter().map(section).chain([String::new()]));
        if self.hits + self.respawns > 0 {
            let tallies = [(self.hits, "hit"), (self.deaths, "death"), (self.respawns, "respawn")];
            lines.push(format!("in all      {}", tallies.map(|(count, noun)| counted(count, noun)).join(", ")));
        }
        if self.draw_ms.is_some() {
            lines.push(format!("sprites     {} in the last frame", HumanCount(self.sprites.into())));
        }
        lines.extend([
            format!("pair tests  {} in the last step", HumanCount(self.pair_tests)),
            format!("allocated   {} in the last step", counted(self.allocated_bytes, "byte")),
            format!("memory      {memory} in the world; {peak} in the program at its peak"),
        ]);
        lines
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
