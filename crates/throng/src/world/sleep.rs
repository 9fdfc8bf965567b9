//! What happens to agents outside the active regions.

use super::{Waking, World};
use crate::activity::Regions;
use crate::clock::Slicer;
use crate::error::{check_range, check_saved};
use crate::geometry::Body;
use crate::geometry::within_limits;
use crate::index::SpatialIndex;
use crate::macros::heap_bytes;
use crate::random::Random;
use crate::store::{Agents, Flags, Handle, Offscreen, Place, Row, Selection, Sleeper};
use crate::{Error, Layers};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Places tried in one step for a recycled agent, each further round the view.
const REENTRY_TRIES: u8 = 8;
/// A slow agent catches up in this many moves at most, so that it can turn a corner.
const CATCH_UP_MOVES: u32 = 4;

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct Sleep {
        regions: Regions,
        /// The regions as the last step saw them. No sleeper touches one.
        settled: Regions,
        /// By slot, as far as any has been set: the step count up to which it ignores the regions.
        awake_until: Vec<u64>,
        /// The slots of sleepers that carry on slowly, in one slicer for each period.
        slow: Vec<Slicer>,
        /// Wakings that the next step will report.
        wakings: Vec<Waking>,
    }
}

impl Sleep {
    pub(super) fn is_active(&self, body: Body) -> bool {
        self.regions.touch(body) || !self.settled.covers_everything() && self.settled.touch(body)
    }

    /// Drops all that is known of an agent that is being removed.
    pub(super) fn forget(&mut self, slot: u32) {
        self.stop_slow(slot);
        if let Some(until) = self.awake_until.get_mut(slot as usize) {
            *until = 0;
        }
    }

    fn start_slow(&mut self, slot: u32, period: u32) -> Result<bool, Error> {
        let known = self.slow.iter().position(|slicer| slicer.period() == period);
        if known.is_none() {
            self.slow.push(Slicer::new(period)?);
        }
        let place = known.unwrap_or(self.slow.len() - 1);
        self.slow[place].insert(slot)
    }

    fn stop_slow(&mut self, slot: u32) {
        self.slow.iter_mut().for_each(|slicer| _ = slicer.remove(slot));
    }

    pub(super) fn check_loaded(&self, agents: &Agents, steps: u64) -> Result<(), Error> {
        self.regions.check_loaded().and(self.settled.check_loaded())?;
        let mut slots = self.slow.iter().flat_map(Slicer::ids);
        let are_alive = slots.all(|slot| (slot as usize) < agents.slots() && agents.handle_of(slot) != Handle::NONE);
        check_saved(are_alive && agents.sleepers.iter().all(|sleeper| sleeper.since <= steps), "sleepers")
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.awake_until) + self.slow.iter().map(Slicer::heap_bytes).sum::<usize>()
    }
}

impl World {
    /// Sets the boxes, each as its lowest and highest corner, in which agents stay awake from the next step on.
    /// An agent that is wholly further than `padding` outside them all does what its kind's
    /// [`Offscreen`] says. With no regions, as at the start, everywhere is active.
    ///
    /// The regions change the result, so in a replay or a networked game they must come from the game's state and
    /// not from anyone's window.
    ///
    /// # Errors
    /// A corner or the padding is NaN or out of range, a box is inside out, or there are over 256.
    pub fn set_active_regions(&mut self, regions: &[[[f32; 2]; 2]], padding: f32) -> Result<(), Error> {
        self.state.sleep.regions.set(regions, padding)
    }

    /// With `false`, everywhere is active from the next step on, whatever regions are set: a switch that shows what
    /// they save. It changes the result, and is saved with the world.
    pub fn set_sleeping_allowed(&mut self, allowed: bool) {
        self.state.sleep.regions.ignored = !allowed;
    }

    /// Whether the active regions are heeded, as they are at the start.
    pub fn is_sleeping_allowed(&self) -> bool {
        !self.state.sleep.regions.ignored
    }

    /// Wakes agents, and lets them ignore the active regions for `seconds` from now. `f32::INFINITY` pins them
    /// awake, and 0 ends that. Returns how many there were.
    ///
    /// # Errors
    /// `seconds` is negative or NaN.
    pub fn keep_awake<'a>(&mut self, agents: impl Into<Selection<'a>>, seconds: f32) -> Result<usize, Error> {
        check_range("the time to stay awake", seconds)?;
        let steps = (f64::from(seconds) / f64::from(self.state.settings.step_seconds)).round().min(1e18) as u64;
        Ok(self.edit_each(agents.into(), |world, agent, place| {
            let (awake_until, slot) = (&mut world.state.sleep.awake_until, agent.slot() as usize);
            awake_until.resize(awake_until.len().max(slot + 1), 0);
            awake_until[slot] = world.state.steps + steps;
            if let (Place::Asleep(bed), 1..) = (place, steps) {
                world.wake(bed);
            }
        }))
    }

    fn offscreen_rule(&self, slot: u32) -> Offscreen {
        self.kinds()[self.state.agents.kind_of(slot).index()].offscreen
    }

    /// Places a new agent, which need not pass through the rows to fall asleep.
    pub(super) fn add_awake_or_asleep(&mut self, row: Row) {
        let sleeps = matches!(self.offscreen_rule(row.movers.slot), Offscreen::Sleep | Offscreen::Slow(_));
        if sleeps && !self.state.sleep.is_active(row.body()) {
            return self.put_to_sleep(row);
        }
        self.add_row(row);
        self.state.slices.refile(&self.state.agents, row.movers.slot);
    }

    fn put_to_sleep(&mut self, mut row: Row) {
        let slot = row.movers.slot;
        (row.previous, row.momentum) = (row.position(), [0.0; 2]);
        self.add_sleeper(Sleeper { row, since: self.state.steps });
        self.state.slices.refile(&self.state.agents, slot);
        if let Offscreen::Slow(period) = self.offscreen_rule(slot) {
            self.state.sleep.start_slow(slot, period).expect("a kind's period and a slot are in range");
        }
    }

    pub(super) fn wake(&mut self, bed: usize) {
        let Sleeper { row, since } = self.take_sleeper(bed);
        self.add_row(row);
        let (state, slot) = (&mut self.state, row.movers.slot);
        state.slices.refile(&state.agents, slot);
        state.sleep.stop_slow(slot);
        let (agent, slept_steps) = (state.agents.handle_of(slot), state.steps - since);
        state.sleep.wakings.push(Waking {
            agent,
            slept_steps,
            slept: slept_steps as f32 * state.settings.step_seconds,
        });
        self.rejoin_the_fight(agent);
    }

    pub(super) fn wake_and_sleep(&mut self) {
        let mut agents = std::mem::take(&mut self.work.selected);
        self.wake_those_reached(&mut agents);
        self.move_the_slow(&mut agents);
        self.dismiss_those_outside(&mut agents);
        self.work.selected = agents;
        self.refresh_index();
        let state = &mut self.state;
        state.events.wakings.append(&mut state.sleep.wakings);
    }

    fn wake_those_reached(&mut self, reached: &mut Vec<Handle>) {
        let (Sleep { regions, settled, .. }, agents) = (&mut self.state.sleep, &self.state.agents);
        reached.clear();
        if regions.covers_everything() {
            reached.extend(agents.sleepers.iter().map(|sleeper| agents.handle_of(sleeper.row.movers.slot)));
        } else if !agents.sleepers.is_empty() {
            regions.newly_covered(settled, |strip| {
                self.indexes.asleep.overlapping(strip, Layers::ALL, |slot| reached.push(agents.handle_of(slot)));
            });
        }
        settled.clone_from(regions);
        reached.sort_unstable();
        for &agent in reached.iter() {
            if let Some(Place::Asleep(bed)) = self.state.agents.place(agent) {
                self.wake(bed);
            }
        }
    }

    fn move_the_slow(&mut self, due: &mut Vec<Handle>) {
        for slicer in 0..self.state.sleep.slow.len() {
            let (slicer, agents) = (&mut self.state.sleep.slow[slicer], &self.state.agents);
            let mut elapsed = std::mem::take(&mut self.work.elapsed);
            due.clear();
            elapsed.clear();
            slicer.step(|turn| {
                due.push(agents.handle_of(turn.id));
                elapsed.push(turn.elapsed_steps);
            });
            due.iter().zip(&elapsed).for_each(|(&agent, &steps)| self.catch_up(agent, steps));
            self.work.elapsed = elapsed;
        }
    }

    fn catch_up(&mut self, agent: Handle, steps: u32) {
        let Some(place @ Place::Asleep(_)) = self.state.agents.place(agent) else { return };
        let mut row = self.state.agents.get(place);
        let moves = steps.clamp(1, CATCH_UP_MOVES);
        let mut surroundings = self.state.surroundings(self.state.settings.step_seconds * steps as f32 / moves as f32);
        for _ in 0..moves {
            let from = Vec2::from(row.position());
            let Some(wish) = surroundings.wish(&mut row.movers, from, row.radius) else { break };
            let to = within_limits(from + wish.way.normalize_or_zero() * wish.stride).into();
            [row.x, row.y] = self.state.ground.walls_for(&row).map_or(to, |walls| walls.slide(from, to, row.radius));
        }
        row.previous = row.position();
        self.rewrite(place, row);
        if row.movers.flags.has(Flags::JUST_ARRIVED) {
            self.report_arrival(agent);
        }
    }

    fn dismiss_those_outside(&mut self, outside: &mut Vec<Handle>) {
        let (sleep, agents) = (&self.state.sleep, &self.state.agents);
        if sleep.regions.covers_everything() {
            return;
        }
        outside.clear();
        for (row, (&x, &y)) in agents.rows.x.iter().zip(&agents.rows.y).enumerate() {
            if sleep.regions.hold([x, y]) {
                continue;
            }
            let mover = &agents.rows.movers[row];
            let is_kept = || sleep.awake_until.get(mover.slot as usize).is_some_and(|&until| until > self.state.steps);
            if mover.flags.has(Flags::MINDS_REGIONS)
                && !mover.is_vacant()
                && !is_kept()
                && !sleep.regions.touch(agents.rows.get(row).body())
            {
                outside.push(agents.handle_of(mover.slot));
            }
        }
        for &agent in outside.iter() {
            let Some(row) = self.state.agents.row_of(agent) else { continue };
            match self.offscreen_rule(agent.slot()) {
                Offscreen::Stay => {}
                Offscreen::Sleep | Offscreen::Slow(_) => {
                    let row = self.take_row(row);
                    self.put_to_sleep(row);
                }
                Offscreen::Despawn => {
                    self.state.events.vanished.push(agent);
                    self.remove(agent);
                }
                Offscreen::Recycle => self.recycle(agent, row),
            }
        }
    }

    /// Where no try finds free ground, the agent stays and is tried again next step.
    fn recycle(&mut self, agent: Handle, row: usize) {
        let (state, mut values) = (&self.state, self.state.agents.rows.get(row));
        let mut random = Random::keyed(state.settings.seed, &[state.steps, agent.to_bits()]);
        let mut places = (1..=REENTRY_TRIES).filter_map(|attempt| {
            state.sleep.regions.reentry(values.position(), values.radius, 0.5 * f32::from(attempt), &mut random)
        });
        let walls = state.ground.walls_for(&values);
        if let Some(point) = places.find(|&point| walls.is_none_or(|walls| walls.fits(point, values.radius))) {
            values.teleport(point);
            self.rewrite(Place::Awake(row), values);
        }
    }
}
