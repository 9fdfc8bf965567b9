//! Turns each agent's steering into a heading and a stride, and notes who has arrived.

use super::World;
use super::events::Arrival;
use super::move_flags::MoveFlags;
use super::steer_batch::{BATCH, SteerRows};
use super::work::Work;
use crate::exec::Workers;
use crate::store::{Flags, Handle, Progress};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Plain arithmetic, which the compiler vectorises for each level to the same bits.
#[inline(always)]
fn normalise(x: &mut [f32], y: &mut [f32]) {
    for (x, y) in x.iter_mut().zip(y) {
        let length = (*x * *x + *y * *y).sqrt();
        let scale = if length > 0.0 { 1.0 / length } else { 0.0 };
        (*x, *y) = (*x * scale, *y * scale);
    }
}

impl World {
    pub(super) fn steer_all(&mut self, workers: Workers<'_>) {
        let active = self.active_rows();
        let mut movers = std::mem::take(&mut self.state.agents.rows.movers);
        self.work.fit(active.end);
        let seconds = self.work.substep.seconds;
        let (state, Work { heading_x, heading_y, stride, move_flags, .. }) = (&self.state, &mut self.work);
        let (rows, task_rows) = (&state.agents.rows, workers.task_rows(active.len()));
        let mut all = SteerRows {
            discs: [&rows.x, &rows.y, &rows.radius].map(|column| &column[active.clone()]),
            movers: &mut movers[active.clone()],
            desired: [heading_x, heading_y, stride].map(|column| &mut column[active.clone()]),
            flags: &mut move_flags[active],
        };
        let (level, [any_arrived, any_wants_search]) = (workers.simd.level(), [false; 2].map(AtomicBool::new));
        workers.for_each(std::iter::from_fn(|| all.take(task_rows)), |mut task| {
            let mut surroundings = state.surroundings(seconds);
            while let Some(mut batch) = task.take(BATCH) {
                surroundings.steer_batch(&mut batch, level);
                if MoveFlags::any_has(batch.flags, Flags::JUST_ARRIVED) {
                    any_arrived.store(true, Relaxed);
                }
                let [way_x, way_y, _] = batch.desired;
                fearless_simd::dispatch!(level, _ => normalise(way_x, way_y));
            }
            if surroundings.wants_search {
                any_wants_search.store(true, Relaxed);
            }
        });
        self.work.any_arrived = any_arrived.into_inner();
        self.work.any_wants_search = any_wants_search.into_inner();
        self.state.agents.rows.movers = movers;
    }

    pub(super) fn report_arrivals(&mut self) {
        if !std::mem::take(&mut self.work.any_arrived) {
            return;
        }
        for row in self.active_rows() {
            let mover = &self.state.agents.rows.movers[row];
            if mover.flags.has(Flags::JUST_ARRIVED) && !mover.is_vacant() {
                self.report_arrival(self.state.agents.handle_in(row));
            }
        }
        self.state.events.arrivals.sort_unstable_by_key(|arrival| arrival.agent);
        self.refresh_index();
    }

    /// Writes the event of an agent that is marked as just arrived, and removes it if it despawns on arrival.
    pub(super) fn report_arrival(&mut self, agent: Handle) {
        let agents = &mut self.state.agents;
        let Some(place) = agents.place(agent) else { return };
        agents.mover_mut(place).flags.set(Flags::JUST_ARRIVED, false);
        let (row, kind, user_data) =
            (agents.get(place), agents.kind_of(agent.slot()), agents.user_data_of(agent.slot()));
        self.state.events.arrivals.push(Arrival { agent, kind, position: row.position(), user_data });
        if row.movers.flags.has(Flags::DESPAWNS_ON_ARRIVAL) {
            self.remove(agent);
        } else {
            self.note_progress(place, Progress::Settled);
        }
    }
}
