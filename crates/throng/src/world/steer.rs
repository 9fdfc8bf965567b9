//! Turns each agent's steering into a heading and a stride, and notes who has arrived.

use super::advance::Manner;
use super::wish::BLOCK;
use super::{Arrival, World};
use crate::exec::Workers;
use crate::store::{Flags, Handle};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Rows steered and then normalised at a time, so that the second pass finds them in the first-level cache.
const BATCH: usize = 512;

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
        let mut movers = std::mem::take(&mut self.state.agents.rows.movers);
        let (state, work) = (&self.state, &mut self.work);
        work.by_row().into_iter().for_each(|column| column.resize(movers.len(), 0.0));
        work.manners.resize(movers.len(), Manner::default());

        let (rows, task_rows, any_arrived) =
            (&state.agents.rows, workers.task_rows(movers.len()), AtomicBool::new(false));
        let headings = work.heading_x.chunks_mut(task_rows).zip(work.heading_y.chunks_mut(task_rows));
        let gaits = work.stride.chunks_mut(task_rows).zip(work.manners.chunks_mut(task_rows));
        let jobs = movers.chunks_mut(task_rows).zip(headings).zip(gaits).enumerate();
        let level = workers.simd.level();
        workers.for_each(jobs, |(task, ((movers, (way_x, way_y)), (strides, manners)))| {
            let mut surroundings = state.surroundings(state.settings.step_seconds);
            let mut arrived = false;
            for first in (0..movers.len()).step_by(BATCH) {
                let len = BATCH.min(movers.len() - first);
                let [x, y, radius] =
                    [&rows.x, &rows.y, &rows.radius].map(|column| &column[task * task_rows + first..][..len]);
                let (movers, strides) = (&mut movers[first..][..len], &mut strides[first..][..len]);
                let (way_x, way_y) = (&mut way_x[first..][..len], &mut way_y[first..][..len]);
                let manners = &mut manners[first..][..len];
                for block in (0..len).step_by(BLOCK).map(|first| first..len.min(first + BLOCK)) {
                    let discs = [&x[block.clone()], &y[block.clone()], &radius[block.clone()]];
                    let wishes = [&mut way_x[block.clone()], &mut way_y[block.clone()], &mut strides[block.clone()]];
                    let (movers, manners) = (&mut movers[block.clone()], &mut manners[block]);
                    surroundings.steer_block(movers, discs, wishes, manners);
                }
                arrived |= Manner::any_has(manners, Flags::JUST_ARRIVED);
                fearless_simd::dispatch!(level, _ => normalise(way_x, way_y));
            }
            any_arrived.fetch_or(arrived, Relaxed);
        });
        self.work.any_arrived = any_arrived.into_inner();
        self.state.agents.rows.movers = movers;
    }

    pub(super) fn report_arrivals(&mut self) {
        if !std::mem::take(&mut self.work.any_arrived) {
            return;
        }
        for row in 0..self.state.agents.rows.len() {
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
        }
    }
}
