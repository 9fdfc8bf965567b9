//! The waves' part of a step. It comes after moving and fighting, so a screen is where it will be drawn, and the game
//! hears of each new agent before that agent acts.

use super::definition::MAX_GROUPS;
use super::run::Pace;
use super::schedule::Schedule;
use super::site::{Approach, Placer};
use super::{Member, Scaling, TimelineId, WaveStage};
use crate::error::MAX_COORDINATE;
use crate::random::Random;
use crate::store::{KindId, Row};
use crate::world::World;
use crate::world::events::{FinishedTimeline, WaveChange, WaveSpawn};

/// Tries in a row that may miss before a group waits for the next step.
const PATIENCE: u32 = 64;
/// A timeline's misses in one step, after which its other waves wait for the next. Each spawn earns some more.
const MISSES: i64 = 4096;
const MISSES_PER_SPAWN: i64 = 8;
/// Sets the waves' draws apart from the other uses of the world's seed.
const DRAW: u64 = 0x7761_7665;

/// What a timeline may still do in this step.
struct Budget {
    spawns: u32,
    misses: i64,
}

impl World {
    pub(super) fn wave_pace(&self) -> Pace {
        Pace(self.state.settings.step_seconds.into())
    }

    pub(super) fn wave_random(&self, timeline: u32, now: i64) -> Random {
        Random::keyed(self.state.settings.seed, &[DRAW, timeline.into(), now as u64])
    }

    pub(in crate::world) fn send_waves(&mut self) {
        if self.state.waves.is_unused() {
            return;
        }
        self.state.waves.sights.iter_mut().for_each(|sight| sight.follow(&self.state.agents));
        // Spawning needs the whole world, and touches no timeline.
        let mut schedules = std::mem::take(&mut self.state.waves.schedules);
        let spawns = self.spawns();
        for (id, schedule) in schedules.with_ids_mut().filter(|(_, schedule)| !schedule.is_finished) {
            self.play(TimelineId(id), schedule);
        }
        self.state.waves.schedules = schedules;
        if self.spawns() != spawns {
            self.refresh_index();
        }
    }

    fn play(&mut self, timeline: TimelineId, schedule: &mut Schedule) {
        let (pace, mut random) = (self.wave_pace(), self.wave_random(timeline.0, schedule.now));
        let change = |wave: usize, number, stage| WaveChange { timeline, wave: wave as u32, number, stage };
        let changes = &mut self.state.events.wave_changes;
        schedule.send(pace, &self.state.agents, &mut random, |wave, number, stage| {
            changes.push(change(wave, number, stage));
        });

        let room = self.state.settings.max_agents.saturating_sub(self.len()) as u64;
        let spawns = room.min(self.state.agents.handles_left()).min(schedule.timeline.spawns_per_step.into());
        let (mut budget, waves) = (Budget { spawns: spawns as u32, misses: MISSES }, schedule.runs.len());
        let first = std::mem::take(&mut schedule.first_served) as usize;
        for place in (first..first + waves).map(|place| place % waves) {
            if budget.spawns == 0 || budget.misses <= 0 {
                schedule.first_served = place as u32;
                break;
            }
            let run = &schedule.runs[place];
            if run.stage == WaveStage::Spawning && run.sum(|tally| tally.owed) > 0 {
                self.pay(Member { timeline: timeline.0, wave: place as u32 }, schedule, &mut budget, &mut random);
            }
        }

        let changes = &mut self.state.events.wave_changes;
        schedule.settle(pace, &self.state.agents, |wave, number, stage| changes.push(change(wave, number, stage)));
        schedule.is_finished = schedule.is_over();
        self.state.events.finished_timelines.extend(schedule.is_finished.then_some(FinishedTimeline { timeline }));
    }

    /// Spawns what one wave owes, as far as there are places. Its groups take turns, in proportion to their debts.
    fn pay(&mut self, member: Member, schedule: &mut Schedule, budget: &mut Budget, random: &mut Random) {
        let place = member.wave as usize;
        let advance = schedule.advance(place, schedule.runs[place].round, self.wave_pace());
        let factor = |share: fn(&Scaling) -> f32| advance.factor(&schedule.timeline.scalings, share) as f32;
        let (health, speed, radius) = (factor(|it| it.health), factor(|it| it.speed), factor(|it| it.radius));
        let (wave, run) = (&schedule.timeline.waves[place], &mut schedule.runs[place]);
        let (total, spawns) = (run.sum(|tally| tally.total), budget.spawns);
        // By group: how many it has placed in this step, and how many it is to.
        let mut turns = [[0_u64; 2]; MAX_GROUPS];
        turns.iter_mut().zip(&run.tallies).for_each(|(turn, tally)| turn[1] = tally.owed.into());
        let turns = &mut turns[..wave.groups.len()];
        while let Some(group) = next_group(turns).filter(|_| budget.spawns > 0) {
            let kind = wave.groups[group].kind;
            let mut row = self.kinds()[kind.index()].row();
            row.radius = (row.radius * radius).min(MAX_COORDINATE);
            row.movers.speed = (row.movers.speed * speed).min(MAX_COORDINATE);
            let (sights, walls) = (&self.state.waves.sights, self.state.ground.walls.as_ref());
            let placer = Placer { site: &wave.site, approach: run.approach, sights, walls };
            let found = (0..PATIENCE).find_map(|tries| {
                let point = placer.try_place(row.radius, (tries == 0).then_some([run.placed, total]), random);
                budget.misses += if point.is_some() { MISSES_PER_SPAWN } else { -1 };
                point
            });
            let Some(point) = found else {
                turns[group][1] = 0;
                continue;
            };
            row.teleport(point);
            self.spawn_member(member, kind, row, health);
            (run.placed, run.alive) = (run.placed.saturating_add(1), run.alive + 1);
            (turns[group][0], budget.spawns) = (turns[group][0] + 1, budget.spawns - 1);
            run.tallies[group].owed -= 1;
        }
        if budget.spawns == spawns {
            run.approach = Approach::draw(random);
        }
    }

    fn spawn_member(&mut self, member: Member, kind: KindId, row: Row, health: f32) {
        let agent = self.admit(kind, row);
        self.state.waves.note(agent, member);
        if health != 1.0 {
            self.state.combat.scale_health(agent, health);
        }
        let (timeline, position) = (TimelineId(member.timeline), row.position());
        self.state.events.wave_spawns.push(WaveSpawn { agent, kind, position, timeline, wave: member.wave });
    }
}

/// Of the groups that have some left to place, the one that is furthest behind.
fn next_group(turns: &[[u64; 2]]) -> Option<usize> {
    let waiting = turns.iter().enumerate().filter(|(_, [placed, owed])| placed < owed);
    waiting.min_by(|(_, a), (_, b)| ((2 * a[0] + 1) * b[1]).cmp(&((2 * b[0] + 1) * a[1]))).map(|(group, _)| group)
}
