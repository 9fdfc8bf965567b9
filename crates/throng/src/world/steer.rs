//! Turns each agent's steering into a heading and a stride, and notes who has arrived.

use super::World;
use super::events::Arrival;
use super::move_flags::MoveFlags;
use super::steer_batch::{BATCH, SteerRows};
use super::work::Work;
use crate::exec::Workers;
use crate::index::cells::GROUP;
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
        self.work.arrived.fit(self.state.agents.slots());
        // Now, or the first arrival would allocate.
        self.work.marks.reserve(active.end);
        let seconds = self.work.substep.seconds;
        let (state, Work { heading_x, heading_y, stride, move_flags, arrived, .. }) = (&self.state, &mut self.work);
        let (rows, shares) = (&state.agents.rows, workers.shares(active.len()));
        let mut all = SteerRows {
            discs: [&rows.x, &rows.y, &rows.radius].map(|column| &column[active.clone()]),
            movers: &mut movers[active.clone()],
            desired: [heading_x, heading_y, stride].map(|column| &mut column[active.clone()]),
            flags: &mut move_flags[active.clone()],
        };
        let (level, any_wants_search) = (workers.simd.level(), AtomicBool::new(false));
        let tasks = shares.ranges().map_while(|share| Some((active.start + share.start, all.take(share.len())?)));
        workers.for_each(tasks, |(first, mut task)| {
            let mut surroundings = state.surroundings(seconds);
            for (mut batch, first) in std::iter::from_fn(|| task.take(BATCH)).zip((first..).step_by(BATCH)) {
                batch.discs[2] = &rows.radius[rows.uniform.stand_in(first..first + batch.movers.len())];
                surroundings.steer_batch(&mut batch, level);
                for (flags, movers) in batch.flags.chunks(GROUP).zip(batch.movers.chunks(GROUP)) {
                    if MoveFlags::any_has(flags, Flags::JUST_ARRIVED) {
                        let movers = movers.iter().filter(|it| it.flags.has(Flags::JUST_ARRIVED) && !it.is_vacant());
                        movers.for_each(|mover| arrived.mark(mover.slot as usize));
                    }
                }
                let [way_x, way_y, _] = batch.desired;
                fearless_simd::dispatch!(level, _ => normalise(way_x, way_y));
            }
            if surroundings.wants_search {
                any_wants_search.store(true, Relaxed);
            }
        });
        self.work.any_wants_search = any_wants_search.into_inner();
        self.state.agents.rows.movers = movers;
    }

    pub(super) fn report_arrivals(&mut self) {
        if self.work.arrived.is_empty() {
            return;
        }
        let (agents, mut rows) = (&self.state.agents, std::mem::take(&mut self.work.marks));
        rows.fit(agents.rows.len());
        let arrived = self.work.arrived.drain().filter_map(|slot| agents.row_of(agents.handle_of(slot as u32)));
        arrived.for_each(|row| rows.mark(row));
        // Combat has come between, so the slot may be another's by now.
        for row in rows.drain() {
            if self.state.agents.rows.movers[row].flags.has(Flags::JUST_ARRIVED) {
                self.report_arrival(self.state.agents.handle_in(row));
            }
        }
        self.work.marks = rows;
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
