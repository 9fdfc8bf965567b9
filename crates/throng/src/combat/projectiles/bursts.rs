//! Projectiles that launch others.

use super::columns::Row;
use super::pattern::{Budget, Emitter, Playback};
use super::{Projectile, Projectiles, Trigger};
use crate::Layers;
use crate::combat::stage::Stage;
use crate::combat::time::{NEVER, Tick};
use crate::combat::{ProjectileKind, Shot};
use crate::random::Random;
use crate::store::Handle;
use serde::Serialize;

/// A burst that has gone off, and has shots left to send.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Bursting {
    pub(super) kind: ProjectileKind,
    /// Its place among that kind's bursts.
    pub(super) burst: u32,
    pub(super) shot: Shot,
    /// Those of its projectile, if that was reflected.
    pub(super) layers: Layers,
    /// The agent that set it off, whom its shots do not hit.
    pub(super) spared: Handle,
    pub(super) playback: Playback,
    /// For one on a timer, the microseconds to play in this step. It is made anew for each.
    pub(super) timed: Option<u64>,
}

/// Where the bursts of a step are gathered.
pub(super) struct Triggered<'a> {
    pub(super) bursting: &'a mut Vec<Bursting>,
    pub(super) cut_short: &'a mut u64,
    pub(super) seed: u64,
}

impl Projectile {
    /// The age, from `age` on, at which a timer next goes off.
    pub(super) fn next_timer(&self, age: u64) -> u64 {
        let timers = self.bursts.iter().filter(|burst| burst.on == Trigger::Timer);
        timers.map(|burst| burst.pattern.next_volley(age)).min().unwrap_or(NEVER)
    }
}

impl Triggered<'_> {
    /// `ages` is the part of its life that this step is. `key` tells this going off from the projectile's others.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        on: Trigger,
        (kind, row): (&Projectile, &Row),
        spared: Handle,
        key: [u64; 2],
        ages: [u64; 2],
    ) {
        for (burst, place) in kind.bursts.iter().zip(0..).filter(|(burst, _)| burst.on == on) {
            let (age, timed) = if on == Trigger::Timer { (ages[0], Some(ages[1] - ages[0])) } else { (0, None) };
            if on == Trigger::Timer && burst.pattern.next_volley(age) >= ages[1] {
                continue;
            } else if self.bursting.len() >= Budget::STEP as usize {
                *self.cut_short = self.cut_short.saturating_add(1);
                continue;
            }
            let shot = Shot::new(row.position, row.heading).owner(row.owner).target(row.target);
            self.bursting.push(Bursting {
                kind: ProjectileKind(row.kind),
                burst: place,
                shot: shot.power(row.payload.power).data(row.payload.data),
                layers: row.layers,
                spared,
                playback: Playback::new(Random::keyed(self.seed, &[key[0], key[1], place.into()]).bits(), age),
                timed,
            });
        }
    }
}

impl Projectiles {
    /// Launches what the bursts send in the step to come.
    pub(super) fn play_bursts(&mut self, stage: &impl Stage, tick: Tick) {
        if self.bursting.is_empty() {
            return;
        }
        let (mut bursting, mut launches) =
            (std::mem::take(&mut self.bursting), std::mem::take(&mut self.work.0.launches));
        let mut budget = Budget::of_a_step();
        bursting.retain_mut(|Bursting { kind, burst, shot, layers, spared, playback, timed }| {
            let bursts = &self.definitions[kind.index()].bursts;
            let Some(pattern) = bursts.get(*burst as usize).map(|burst| &burst.pattern) else { return false };
            let first: usize = bursts[..*burst as usize].iter().map(|burst| burst.pattern.projectile_count()).sum();
            let micros = timed.unwrap_or(tick.micros);
            if playback.is_due(micros) {
                let from =
                    Emitter { origin: shot.from.into(), direction: shot.heading(), speed: 1.0, seed: playback.seed };
                let target = stage.fighter(shot.target).map(|id| stage.mark(id, from.origin));
                playback.play(pattern, micros, (from, target), &mut budget, &mut |launch| launches.push(launch));
            }
            playback.pass(pattern, micros);
            // Its kind may have been redefined.
            let goes_on = timed.is_none() && !playback.is_over() && pattern.duration() != NEVER;
            for mut launch in launches.drain(..) {
                let children = self.families.get(kind.index()).map_or(&[][..], |family| &family.children);
                let Some(&child) = launch.projectile.and_then(|place| children.get(first + place)) else { continue };
                launch.delay = if timed.is_some() { 0 } else { launch.delay };
                if self.launch_from_pattern(child, shot, &launch) {
                    self.hand_down(*layers, *spared);
                }
            }
            goes_on
        });
        (self.bursting, self.work.0.launches) = (bursting, launches);
        self.count_cut_short(&budget);
    }

    /// Gives the newest projectile what it has from its parent.
    fn hand_down(&mut self, layers: Layers, spared: Handle) {
        let row = self.row_count() - 1;
        self.columns.layers[row] = layers;
        if spared != Handle::NONE {
            let until = crate::combat::time::after(self.now, self.definitions[self.columns.kind[row] as usize].rehit);
            self.memories.remember(&mut self.columns.payload[row].memory, self.now, spared, until);
        }
    }

    pub(crate) fn count_cut_short(&mut self, budget: &Budget) {
        self.cut_short = self.cut_short.saturating_add(budget.cut_short);
    }

    /// How many times a pattern has lost shots to the cap on one step's work. That is 262,144 volleys and shots for all
    /// weapons, as many for all bursts, and half as many for one pattern.
    pub fn patterns_cut_short(&self) -> u64 {
        self.cut_short
    }
}
