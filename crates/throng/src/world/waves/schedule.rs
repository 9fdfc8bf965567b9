//! When each of a timeline's waves begins and ends.

use super::run::{NEVER, Pace, Run};
use super::scaling::Advance;
use super::{Cue, Timeline, Wave, WaveStage};
use crate::random::Random;
use crate::store::{Agents, Presence};
use serde::Serialize;

/// A timeline in play.
#[derive(Debug, Serialize)]
pub(super) struct Schedule {
    pub(super) timeline: Timeline,
    /// How many steps it has played, which is the number of the next.
    pub(super) now: i64,
    pub(super) round: u32,
    /// By wave.
    pub(super) runs: Vec<Run>,
    /// The wave that is served first, so that a step that ran out of spawns or tries starves none.
    pub(super) first_served: u32,
    /// Whether its end has been told. Steps then pass it by.
    pub(super) is_finished: bool,
}

heap_bytes!(Schedule { timeline, now, round, runs, first_served, is_finished });

impl Clone for Schedule {
    fn clone(&self) -> Self {
        Self { timeline: self.timeline.clone(), runs: self.runs.clone(), ..*self }
    }

    /// The definition seldom changes between snapshots, and copying its lists would allocate.
    fn clone_from(&mut self, source: &Self) {
        if self.timeline != source.timeline {
            self.timeline.clone_from(&source.timeline);
        }
        self.runs.clone_from(&source.runs);
        (self.now, self.round) = (source.now, source.round);
        (self.first_served, self.is_finished) = (source.first_served, source.is_finished);
    }
}

/// How many count as alive for a wave.
pub(super) fn alive(wave: &Wave, run: &Run, agents: &Agents) -> u32 {
    wave.counts.map_or(run.alive, |kind| agents.count(Some(kind), Presence::Any) as u32)
}

impl Schedule {
    pub(super) fn new(timeline: Timeline) -> Self {
        let (first, round) = timeline.start();
        let mut schedule = Self {
            timeline: Timeline::default(),
            now: 0,
            round,
            runs: Vec::new(),
            first_served: 0,
            is_finished: false,
        };
        schedule.redefine(timeline);
        for run in &mut schedule.runs[..first] {
            (run.played, run.stage, run.cued) = (u32::MAX, WaveStage::Cleared, None);
        }
        schedule.give_cues();
        schedule
    }

    /// Each wave keeps the progress of the one that had its place. `give_cues` must follow.
    pub(super) fn redefine(&mut self, timeline: Timeline) {
        self.runs.resize_with(timeline.waves.len(), Run::default);
        for (place, (run, wave)) in self.runs.iter_mut().zip(&timeline.waves).enumerate() {
            run.tallies.resize(wave.groups.len(), Default::default());
            if self.timeline.waves.get(place).is_some_and(|old| old.after != wave.after) {
                run.cued = None;
            }
        }
        (self.timeline, self.first_served) = (timeline, 0);
    }

    /// What the wave at a place is scaled by, when it is played in that round.
    pub(super) fn advance(&self, place: usize, round: u32, pace: Pace) -> Advance {
        Advance { minutes: self.now as f64 * pace.0 / 60.0, wave: self.timeline.number(place, round), round }
    }

    pub(super) fn count_factor(&self, place: usize, round: u32, pace: Pace) -> f64 {
        self.advance(place, round, pace).factor(&self.timeline.scalings, |scaling| scaling.count)
    }

    /// The first part of a step: begins the waves that are due, and works out what each owes. `tell` gets a wave's
    /// place and number, and the stage that it has reached.
    pub(super) fn send(
        &mut self,
        pace: Pace,
        agents: &Agents,
        random: &mut Random,
        mut tell: impl FnMut(usize, u32, WaveStage),
    ) {
        let now = self.now;
        for place in 0..self.runs.len() {
            let (wave, run) = (&self.timeline.waves[place], &self.runs[place]);
            if run.is_called || run.due(wave, pace).is_some_and(|due| due <= now) {
                let factor = self.count_factor(place, self.round, pace);
                self.runs[place].begin(wave, now, factor, random);
                self.runs[place].round = self.round;
                tell(place, self.timeline.number(place, self.round), WaveStage::Spawning);
                if self.timeline.waves.get(place + 1).is_some_and(|next| next.after == Cue::Began) {
                    self.runs[place + 1].cued.get_or_insert(now);
                }
            }
            if self.runs[place].stage == WaveStage::Spawning {
                self.runs[place].send_counts(wave, now, pace);
                if wave.groups.iter().any(|group| group.rate > 0.0) {
                    let factor = self.count_factor(place, self.runs[place].round, pace);
                    let alive = alive(wave, &self.runs[place], agents);
                    self.runs[place].send_rates(wave, now, pace, factor, alive, random.unit().into());
                }
            }
        }
    }

    /// The last part of a step, once what could be placed has been: ends waves and rounds, and counts the step.
    pub(super) fn settle(&mut self, pace: Pace, agents: &Agents, mut tell: impl FnMut(usize, u32, WaveStage)) {
        for (place, (wave, run)) in self.timeline.waves.iter().zip(&mut self.runs).enumerate() {
            let mut reach = |run: &mut Run, stage| {
                run.stage = stage;
                tell(place, self.timeline.number(place, run.round), stage);
            };
            let is_spawning = run.stage == WaveStage::Spawning;
            if is_spawning && run.has_run_out(wave, self.now, pace) && run.sum(|tally| tally.owed) == 0 {
                reach(run, WaveStage::Spawned);
            }
            if run.stage == WaveStage::Spawned && alive(wave, run, agents) == 0 {
                reach(run, WaveStage::Cleared);
            }
        }
        self.now = (self.now + 1).min(NEVER - 1);
        if self.has_more_rounds() && self.is_round_spent() {
            self.round += 1;
            let first = self.timeline.first_repeated();
            for (place, run) in self.runs.iter_mut().enumerate() {
                (run.played, run.cued) = (if place < first { u32::MAX } else { 0 }, None);
            }
        }
        self.give_cues();
    }

    fn has_more_rounds(&self) -> bool {
        self.round.saturating_add(1) < self.timeline.round_count()
    }

    fn is_round_spent(&self) -> bool {
        self.runs.iter().zip(&self.timeline.waves).all(|(run, wave)| run.is_spent(wave))
    }

    /// Whether every wave has been cleared, and none is to come.
    pub(super) fn is_over(&self) -> bool {
        !self.has_more_rounds() && self.is_round_spent() && !self.runs.iter().any(Run::is_in_play)
    }

    /// Starts the count of each wave whose cue has come.
    pub(super) fn give_cues(&mut self) {
        let round = self.round;
        // Every wave of an earlier round comes before all of this one's.
        let mut cleared = !self.runs.iter().any(|run| run.round < round && run.is_in_play());
        let (mut began, mut spawned) = (true, true);
        for (wave, run) in self.timeline.waves.iter().zip(&mut self.runs) {
            let has_come = match wave.after {
                Cue::Start => true,
                Cue::Began => began,
                Cue::Spawned => spawned,
                Cue::Cleared => spawned && cleared,
            };
            if has_come {
                run.cued.get_or_insert(self.now);
            }
            (began, spawned, cleared) = (run.played > 0, spawned && run.is_spent(wave), cleared && !run.is_in_play());
        }
    }

    /// Plays a step in which all that is owed is let go, and nothing is told.
    pub(super) fn pass_over(&mut self, pace: Pace, agents: &Agents, random: &mut Random) {
        self.send(pace, agents, random, |_, _, _| {});
        for run in self.runs.iter_mut().filter(|run| run.stage == WaveStage::Spawning) {
            run.placed = run.placed.saturating_add(run.sum(|tally| tally.owed));
            run.tallies.iter_mut().for_each(|tally| tally.owed = 0);
        }
        self.settle(pace, agents, |_, _, _| {});
    }
}
