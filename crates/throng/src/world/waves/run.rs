//! How far one wave has got, and how many of each group it has to spawn.

use super::site::Approach;
use super::{SpawnGroup, Wave, WaveStage};
use crate::error::ID_LIMIT;
use crate::random::Random;
use serde::{Deserialize, Serialize};

/// Later than any step of a timeline, and small enough that a few such times can be added.
pub(super) const NEVER: i64 = 1 << 60;
/// The most that a group's count is scaled to, and the most that it can be owed.
const MAX_COUNT: u32 = ID_LIMIT as u32 - 1;

/// The length of a step, in seconds. A timeline counts in steps, so that no error builds up.
#[derive(Clone, Copy)]
pub(super) struct Pace(pub(super) f64);

impl Pace {
    pub(super) fn steps(self, seconds: f32) -> i64 {
        ((f64::from(seconds) / self.0).round() as i64).min(NEVER)
    }

    pub(super) fn seconds(self, steps: i64) -> f32 {
        (steps as f64 * self.0) as f32
    }

    fn length(self, wave: &Wave) -> i64 {
        self.steps(wave.seconds).max(1)
    }

    /// The first step of its wave in which a group spawns, and how many it spawns in.
    fn span(self, group: &SpawnGroup, wave: &Wave) -> (i64, i64) {
        let (length, own) = (self.length(wave), self.steps(group.seconds).max(1));
        let first = self.steps(group.delay).min(length - 1);
        (first, if length == NEVER { own } else { own.min(length - first) })
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    /// The group's count, as it was scaled when the wave began.
    pub(super) total: u32,
    /// How many of those have fallen due.
    pub(super) sent: u32,
    /// Due, by count or by rate, and not yet placed.
    pub(super) owed: u32,
}

impl Tally {
    fn owe(&mut self, count: u32) {
        self.owed = self.owed.saturating_add(count).min(MAX_COUNT);
    }

    fn send_up_to(&mut self, sent: u32) {
        self.owe(sent.saturating_sub(self.sent));
        self.sent = self.sent.max(sent);
    }
}

state! {
    /// One wave's progress. If it comes again before it is cleared, the two are one from then on.
    #[derive(Debug, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub(super) struct Run {
        pub(super) stage: WaveStage,
        /// The timeline's step at which its cue came, in this round.
        pub(super) cued: Option<i64>,
        /// How many times it has begun in this round; `u32::MAX` if the round leaves it out.
        pub(super) played: u32,
        pub(super) is_called: bool,
        /// The step and the round in which it last began.
        pub(super) began: Option<i64>,
        pub(super) round: u32,
        pub(super) approach: Approach,
        /// How many it has placed since then.
        pub(super) placed: u32,
        /// The part of an agent that its rates have earned.
        pub(super) credit: f64,
        /// How many of the world's members are its own.
        pub(super) alive: u32,
        /// By group.
        pub(super) tallies: Vec<Tally>,
    }
}

pub(super) fn scaled(count: u32, factor: f64) -> u32 {
    ((f64::from(count) * factor).round() as u32).min(MAX_COUNT)
}

impl Run {
    pub(super) fn sum(&self, count: impl Fn(&Tally) -> u32) -> u32 {
        self.tallies.iter().map(count).sum()
    }

    /// The step at which it next begins, if that is known.
    pub(super) fn due(&self, wave: &Wave, pace: Pace) -> Option<i64> {
        let (from, wait) = match self.played {
            played if played >= wave.plays() => return None,
            0 => (self.cued?, pace.steps(wave.at)),
            _ => (self.began?, pace.steps(wave.every).max(1)),
        };
        (wait < NEVER).then_some(from + wait)
    }

    /// Whether it has nothing more to spawn in this round.
    pub(super) fn is_spent(&self, wave: &Wave) -> bool {
        self.played >= wave.plays() && self.stage != WaveStage::Spawning
    }

    pub(super) fn is_in_play(&self) -> bool {
        matches!(self.stage, WaveStage::Spawning | WaveStage::Spawned)
    }

    fn age(&self, now: i64) -> i64 {
        now - self.began.unwrap_or(now)
    }

    /// Whether `now` is its last step of spawning, or later.
    pub(super) fn has_run_out(&self, wave: &Wave, now: i64, pace: Pace) -> bool {
        self.age(now) + 1 >= pace.length(wave)
    }

    pub(super) fn begin(&mut self, wave: &Wave, now: i64, factor: f64, random: &mut Random) {
        for (tally, group) in self.tallies.iter_mut().zip(&wave.groups) {
            tally.send_up_to(tally.total);
            (tally.total, tally.sent) = (scaled(group.count, factor), 0);
        }
        (self.stage, self.began, self.is_called) = (WaveStage::Spawning, Some(now), false);
        (self.played, self.placed) = (self.played.saturating_add(1).min(u32::MAX - 1), 0);
        (self.approach, self.credit) = (Approach::draw(random), 0.0);
    }

    /// Owes the part of each count that has fallen due.
    pub(super) fn send_counts(&mut self, wave: &Wave, now: i64, pace: Pace) {
        let age = self.age(now);
        for (tally, group) in self.tallies.iter_mut().zip(&wave.groups) {
            let (first, steps) = pace.span(group, wave);
            let steps = if steps == NEVER { 1 } else { steps };
            let passed = (age + 1 - first).clamp(0, steps);
            tally.send_up_to((u128::from(tally.total) * passed as u128).div_ceil(steps as u128) as u32);
        }
    }

    /// Owes what the rates have earned in this step, as far as the population has room beside the `alive`.
    pub(super) fn send_rates(&mut self, wave: &Wave, now: i64, pace: Pace, factor: f64, alive: u32, draw: f64) {
        let age = self.age(now);
        let rate = |group: &SpawnGroup| {
            let (first, steps) = pace.span(group, wave);
            if (first..first + steps).contains(&age) { f64::from(group.rate) } else { 0.0 }
        };
        let total: f64 = wave.groups.iter().map(rate).sum();
        self.credit += total * factor * pace.0;
        // A step of 1/60 is not quite that as an `f32`, which must not cost or earn an agent.
        let earned = (self.credit + 1e-4).floor();
        self.credit -= earned;
        let room = wave.population.map_or(MAX_COUNT, |first| {
            let share = (age + 1) as f64 / pace.length(wave) as f64;
            let change = f64::from(wave.final_population.unwrap_or(first)) - f64::from(first);
            let wanted = ((f64::from(first) + change * share) * factor).round() as u32;
            wanted.saturating_sub(alive).saturating_sub(self.sum(|tally| tally.owed))
        });
        let count = earned.min(room.into());
        if count < 1.0 || total == 0.0 {
            return;
        }
        // Each group gets its share, rounded up or down by one draw for all.
        let (mut below, mut given) = (0.0, 0);
        for (tally, group) in self.tallies.iter_mut().zip(&wave.groups) {
            below += rate(group);
            let upto = (below / total * count + draw) as u32;
            tally.owe(upto - given);
            given = upto;
        }
    }

    pub(super) fn is_sound(&self, wave: &Wave) -> bool {
        let is_counted = |tally: &Tally| tally.sent <= tally.total && tally.total.max(tally.owed) <= MAX_COUNT;
        self.tallies.len() == wave.groups.len()
            && self.tallies.iter().all(is_counted)
            && [self.cued, self.began].into_iter().flatten().all(|step| (0..NEVER).contains(&step))
            && self.credit.abs() <= 1.0
            && self.approach.angle.is_finite()
    }
}
