//! Sleepers that make up their steering now and then.

use super::Sleep;
use crate::Error;
use crate::clock::Slicer;
use crate::geometry::within_limits;
use crate::store::{Flags, Handle, Place, Steering};
use crate::world::World;
use glam::Vec2;

/// A slow agent that is on no route catches up in this many moves at most.
const CATCH_UP_MOVES: u32 = 4;

impl Sleep {
    pub(super) fn start_slow(&mut self, slot: u32, period: u32) -> Result<bool, Error> {
        let known = self.slow.iter().position(|slicer| slicer.period() == period);
        if known.is_none() {
            self.slow.push(Slicer::new(period)?);
        }
        let place = known.unwrap_or(self.slow.len() - 1);
        self.slow[place].insert(slot)
    }

    pub(super) fn stop_slow(&mut self, slot: u32) {
        self.slow.iter_mut().for_each(|slicer| _ = slicer.remove(slot));
    }
}

impl World {
    pub(super) fn move_the_slow(&mut self, due: &mut Vec<Handle>) {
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
        let is_routed = matches!(row.movers.steering, Steering::Path(_) | Steering::Field(_) | Steering::Route(_));
        let moves = if is_routed { steps.max(1) } else { steps.clamp(1, CATCH_UP_MOVES) };
        let mut surroundings = self.state.surroundings(self.state.settings.step_seconds * steps as f32 / moves as f32);
        // A field gives the next aim as soon as the tile of the last is entered.
        let on_field = self.state.ground.walls.as_ref().filter(|_| matches!(row.movers.steering, Steering::Field(_)));
        let short_of_aim = on_field.map_or(0.0, |walls| walls.tile_size() / 2.0);
        let mut left = moves as f32;
        while left > 0.0 {
            let from = Vec2::from(row.position());
            let Some(mut desired) = surroundings.desire(&mut row.movers, from, row.radius) else { break };
            desired.stride *= self.state.ground.pace_for(row.movers.flags, from.into());
            // On a route it goes from corner to corner, and so loses nothing by overshooting one.
            let leg = (desired.way.length() - short_of_aim).min(self.state.ground.even_stretch());
            let strides = if is_routed && desired.stride > 0.0 { leg / desired.stride } else { 1.0 };
            let strides = strides.max(1.0).min(left);
            let to = within_limits(from + desired.way.normalize_or_zero() * (desired.stride * strides)).into();
            [row.x, row.y] = self.state.ground.walls_for(&row).map_or(to, |walls| walls.slide(from, to, row.radius));
            left = if row.position() == from.to_array() { 0.0 } else { left - strides };
        }
        let wants_search = surroundings.wants_search;
        self.state.keep_route((&row.movers, row.radius), row.position(), steps, wants_search);
        if let (Steering::Field(field), Some(_)) =
            (row.movers.steering, self.state.ground.chart_of(&row.movers, row.radius))
        {
            self.state.ground.plan_approach(field, row.position().into());
        }
        row.previous = row.position();
        self.rewrite(place, row);
        if row.movers.flags.has(Flags::JUST_ARRIVED) {
            self.report_arrival(agent);
        }
    }
}
