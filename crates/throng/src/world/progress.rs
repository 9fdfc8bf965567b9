//! Tells who has arrived with its group and who is stuck, by checking on each agent twice a second.

use super::World;
use super::state::State;
use super::substep::{TURN_ROWS, due_rows, thrift};
use super::track::Track;
use crate::exec::prefetch_each;
use crate::nav::routes::Lead;
use crate::store::{Flags, Handle, Mover, Place, Progress, Steering, Target};
use glam::Vec2;

/// Seconds between two checks on an agent, and the most that this grows to in a horde.
const CHECK_SECONDS: f32 = 0.5;
const LONGEST_CHECK: f32 = 2.0;
/// An agent is stuck if in so many seconds it has got neither a radius nor this share of its walk from where it was.
const STUCK_SECONDS: f32 = 3.0;
const LEAST_HEADWAY: f32 = 0.05;
/// How many radii one that is stuck, or the goal of one that is settled, must move for it to be going again, so that a
/// jostle raises no new event.
const LEEWAY: f32 = 4.0;
/// A group flows as it fills, so one that has settled may be carried along in it for this long.
const ADRIFT_SECONDS: f32 = 10.0;
/// So many agents with no way to their goal have an approach planned in one step.
const APPROACHES: usize = 4;
/// Rows whose tracks are asked for at once.
const PREFETCHED: usize = 128;

impl State {
    /// Seconds since it was found to be stuck, if it is.
    pub(super) fn stuck_for(&self, mover: &Mover) -> Option<f32> {
        let track = self.tracks.get(mover.slot as usize).filter(|_| mover.flags.has(Flags::TRACKED))?;
        (track.progress == Progress::Stuck).then(|| self.seconds_since(track.since))
    }

    fn seconds_since(&self, step: u32) -> f32 {
        (self.steps as u32).wrapping_sub(step) as f32 * self.settings.step_seconds
    }

    /// A point that moves when the goal does. Of a field's goals it is the first.
    fn goal_of(&self, steering: Steering) -> [f32; 2] {
        let goal = match steering {
            Steering::Seek(Target::Agent(agent)) | Steering::Route(Target::Agent(agent)) => {
                self.agents.disc(agent).map(|(center, _)| center)
            }
            Steering::Field(field) => self.ground.goals(field).first().copied(),
            _ => None,
        };
        goal.unwrap_or_default()
    }
}

impl World {
    /// How an agent is getting on with its steering, or `None` for a stale handle. It is up to half a second old, or two in a horde,
    /// but a new steering or a teleport counts at once. [`Selection::progress`](crate::Selection::progress) selects by
    /// it, and [`Events::settled`](crate::Events::settled) and [`Events::stuck`](crate::Events::stuck) tell of changes.
    pub fn progress(&self, agent: Handle) -> Option<Progress> {
        let mover = self.state.agents.get(self.state.agents.place(agent)?).movers;
        let track = self.state.tracks.get(agent.slot() as usize).filter(|_| mover.flags.has(Flags::TRACKED));
        Some(match mover.steering {
            Steering::Idle | Steering::Host => Progress::Idle,
            _ => track.map_or(Progress::Going, |track| track.progress),
        })
    }

    /// The most rows that one step checks on, in a world of up to so many.
    pub(super) fn most_checks(&self, rows: usize) -> usize {
        let period = ((CHECK_SECONDS / self.state.settings.step_seconds) as usize).max(1);
        rows.min(rows / period + 2 * TURN_ROWS)
    }

    pub(super) fn check_progress(&mut self) {
        let active = self.active_rows();
        let due = due_rows(&self.state, active.clone(), (CHECK_SECONDS * thrift(active.len())).min(LONGEST_CHECK));
        let (mut approaches, Self { state, .. }) = (APPROACHES, &mut *self);
        state.tracks.resize(state.agents.slots(), Track::default());
        state.events.reserve(due.len());
        for row in due.clone() {
            if (row - due.start).is_multiple_of(PREFETCHED) {
                let movers = &self.state.agents.rows.movers[row..due.end.min(row + PREFETCHED)];
                prefetch_each(&self.state.tracks, movers.iter().map(|mover| mover.slot as usize));
            }
            let mover = &self.state.agents.rows.movers[row];
            if !(mover.is_vacant() || matches!(mover.steering, Steering::Idle | Steering::Host)) {
                self.check_on(row, &mut approaches);
            }
        }
        self.state.events.settled.sort_unstable();
        self.state.events.stuck.sort_unstable();
    }

    fn check_on(&mut self, row: usize, approaches: &mut usize) {
        let rows = &self.state.agents.rows;
        let (position, radius, mover) = (Vec2::from(rows.position(row)), rows.radius[row], rows.movers[row]);
        let track = self.state.tracks[mover.slot as usize];
        let is_at_goal = mover.flags.has(Flags::ARRIVED) || mover.flags.has(Flags::SETTLED);
        if is_at_goal && !mover.flags.has(Flags::OFF_ORDERS) {
            return self.note_progress(Place::Awake(row), Progress::Settled);
        }
        let seconds = self.state.settings.step_seconds;
        let waited = self.state.seconds_since(track.since);
        if mover.flags.has(Flags::TRACKED) && track.progress == Progress::Settled {
            let has_goal_left =
                Vec2::from(self.state.goal_of(mover.steering)).distance(track.anchor.into()) > LEEWAY * radius;
            if has_goal_left || waited >= if mover.flags.has(Flags::JOSTLED) { ADRIFT_SECONDS } else { STUCK_SECONDS } {
                self.note_progress(Place::Awake(row), Progress::Going);
            }
            return;
        }
        let (headway, leeway) =
            (position.distance(track.anchor.into()), if track.progress == Progress::Going { 1.0 } else { LEEWAY });
        if matches!(mover.steering, Steering::Path(_)) && (mover.flags.has(Flags::JOSTLED) || headway <= radius) {
            self.state.ground.regain_path(&mut self.state.agents.rows.movers[row], position);
        }
        if !mover.flags.has(Flags::TRACKED) || headway > leeway * radius {
            return self.note_progress(Place::Awake(row), Progress::Going);
        }

        let chart = self.state.ground.chart_of(&mover, radius);
        let is_cut_off = chart.is_some_and(|chart| {
            !chart.goals().is_empty() && self.state.ground.heading(chart, position, 0.0).is_none()
        });
        let is_routed = chart.is_none() && matches!(mover.steering, Steering::Field(_) | Steering::Route(_));
        let lead = is_routed.then(|| self.state.surroundings(0.0).guide(&mover, position, radius)).flatten();
        let has_no_way = is_cut_off || lead.is_some_and(|(reading, _)| matches!(reading.lead, Lead::DeadEnd(_)));
        if let (true, Steering::Field(field)) = (is_cut_off, mover.steering)
            && (*approaches > 0 || self.state.ground.approach(field, position).is_none())
        {
            *approaches = approaches.saturating_sub(1);
            self.state.ground.plan_approach(field, position);
        }
        if waited >= STUCK_SECONDS {
            let wanted = self.state.surroundings(seconds).desire(&mut { mover }, position, radius).unwrap_or_default();
            let walk = if wanted.way == Vec2::ZERO { 0.0 } else { wanted.stride / seconds * waited };
            // One that keeps its distance, or fights at arm's length, is where it wants to be.
            let is_content = is_at_goal
                || wanted.stride < 0.5 * mover.speed * mover.pace * seconds
                    && !matches!(mover.steering, Steering::Velocity(_));
            let is_stuck = has_no_way || !is_content && headway < LEAST_HEADWAY * walk;
            if !is_stuck || track.progress != Progress::Stuck {
                self.note_progress(Place::Awake(row), if is_stuck { Progress::Stuck } else { Progress::Going });
            }
        }
    }

    /// Notes where and when, and writes the event if this is news.
    pub(super) fn note_progress(&mut self, place: Place, progress: Progress) {
        let state = &mut self.state;
        let mover = state.agents.mover_mut(place);
        let (slot, steering, was_tracked) = (mover.slot, mover.steering, mover.flags.has(Flags::TRACKED));
        mover.flags.set(Flags::TRACKED, true);
        let anchor = match place {
            _ if progress == Progress::Settled => state.goal_of(steering),
            Place::Awake(row) => state.agents.rows.position(row),
            Place::Asleep(bed) => state.agents.sleepers[bed].row.position(),
        };
        state.tracks.resize(state.agents.slots(), Track::default());
        let track = Track { anchor, since: state.steps as u32, progress };
        let old = std::mem::replace(&mut state.tracks[slot as usize], track);
        match progress {
            _ if was_tracked && old.progress == progress => {}
            Progress::Settled => state.events.settled.push(state.agents.handle_of(slot)),
            Progress::Stuck => state.events.stuck.push(state.agents.handle_of(slot)),
            _ => {}
        }
    }
}
