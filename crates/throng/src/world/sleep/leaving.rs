//! Agents that are outside every region: put to sleep, removed or recycled.

use crate::random::Random;
use crate::store::{Flags, Handle, Offscreen, Place, Row, Sleeper};
use crate::world::World;

/// Places tried in one step for a recycled agent, each further round the view.
const REENTRY_TRIES: u8 = 8;

impl World {
    /// Places a new agent, which need not pass through the rows to fall asleep.
    pub(in crate::world) fn add_awake_or_asleep(&mut self, row: Row) {
        let sleeps = matches!(self.offscreen_rule(row.movers.slot), Offscreen::Sleep | Offscreen::Slow(_));
        if sleeps && !self.state.sleep.is_active(row.body()) {
            return self.put_to_sleep(row);
        }
        self.add_row(row);
        self.state.slices.refile(&self.state.agents, row.movers.slot);
    }

    pub(super) fn dismiss_those_outside(&mut self, outside: &mut Vec<Handle>) {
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

    fn offscreen_rule(&self, slot: u32) -> Offscreen {
        self.kinds()[self.state.agents.kind_of(slot).index()].offscreen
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
