//! One step of every projectile. A first pass, on any threads, moves them all and finds what they touch; a second
//! takes those to which something happens one at a time, in the order of launching.

use super::broad_phase::BroadPhase;
use super::bursts::Triggered;
use super::chunk::CHUNK;
use super::columns::{Columns, is_in_the_world};
use super::context::Context;
use super::guidance::{Course, Guidance};
use super::integrate::{Pending, Task};
use super::resolve::{Buffers, Outputs, Resolver};
use super::{End, Launch, Projectiles};
use crate::Layers;
use crate::combat::Hit;
use crate::combat::movers::Movers;
use crate::combat::stage::Stage;
use crate::combat::time::Tick;
use crate::exec::{Workers, prefetch_at};
use crate::geometry::within_limits;
use crate::macros::reserve_total;
use glam::Vec2;

/// How many pending projectiles ahead the second pass asks for what it will read.
const LOOK_AHEAD: usize = 6;
/// A search of the index costs about as much as this many rows that go through the broad phase.
const ROWS_PER_SEARCH: usize = 16;

impl<S: Stage> Context<'_, S> {
    /// Whether nothing happens to one that touches no agent but that its time is up. Whole volleys end so at once.
    #[inline(always)]
    fn only_expires(&self, columns: &Columns, row: usize) -> bool {
        let kind = columns.kind[row] as usize;
        let (guidance, kind) = (&self.guidance[kind], &self.kinds[kind]);
        columns.ends_at[row] <= self.now
            && guidance.course != Course::Single
            && !(guidance.meets_walls && self.stage.walls().is_some())
            && kind.splash == 0.0
            && kind.bursts.is_empty()
            && is_in_the_world(columns.position[row].into())
    }
}

#[derive(Debug, Default)]
pub(super) struct Work {
    pub(super) guidance: Vec<Guidance>,
    pub(super) broad_phase: BroadPhase,
    pub(super) buffers: Buffers,
    pub(super) movers: Movers,
    pub(super) launches: Vec<Launch>,
    /// Until the next step, no row before this one can make way for a weapon's shot.
    pub(super) first_expendable: usize,
    /// Each task of the first pass fills the start of its own stretch, and tells how far.
    pending: Vec<Pending>,
    pending_counts: Vec<usize>,
}

heap_bytes!(Work { guidance, broad_phase, buffers, movers, launches, first_expendable, pending, pending_counts });

impl Work {
    pub(super) fn reserve(&mut self, rows: usize) {
        reserve_total(&mut self.pending, rows);
        reserve_total(&mut self.pending_counts, rows.div_ceil(CHUNK));
    }
}

impl Projectiles {
    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, workers: Workers<'_>, hits: &mut Vec<Hit>) {
        let now = tick.advance(&mut self.now);
        self.endings.clear();
        self.grazes.clear();
        if !self.is_empty() {
            self.work.0.movers.measure_roughly(stage, workers);
            self.fly(stage, tick, workers, hits);
        }
        self.work.0.first_expendable = 0;
        if let Some(rows) = self.ledger.tidy(|from, live, to| self.columns.move_down(from, live, to)) {
            self.columns.truncate(rows);
        }
        let payloads = self.columns.payload.iter_mut().zip(self.ledger.live());
        self.memories.tidy(now, stage, payloads.filter_map(|(payload, &live)| live.then_some(&mut payload.memory)));
        let is_slowed = |row: usize| self.columns.payload[row].slowed_until > now;
        self.any_slowed = self.any_slowed && self.ledger.rows().any(is_slowed);
        self.play_bursts(stage, tick);
    }

    fn fly(&mut self, stage: &impl Stage, tick: Tick, workers: Workers<'_>, hits: &mut Vec<Hit>) {
        let (usual_flight, count, rows) = (self.usual_flight(stage, tick), self.len(), self.ledger.live().len());
        let (any_slowed, any_reflected) = (self.any_slowed, self.reflected != Layers::NONE);
        let Self {
            definitions: kinds, ledger, columns, memories, endings, grazes, bursting, cut_short, now, work, ..
        } = self;
        let triggered = &mut Triggered { bursting, cut_short, seed: stage.seed() };
        work.0.reserve(columns.kind.capacity());
        let Work { guidance, broad_phase, buffers, movers, pending, pending_counts, .. } = &mut work.0;
        guidance.clear();
        let counts = 0..=kinds.iter().map(|kind| kind.maneuvers.len()).max().unwrap_or(0);
        counts.for_each(|begun| guidance.extend(kinds.iter().map(|kind| Guidance::of(kind, begun, tick))));
        let broad_phase = usual_flight.and_then(|(layers, reach)| broad_phase.build(stage, layers, reach, count));
        let level = workers.simd.level();
        let context =
            Context { stage, movers, tick, now: *now, kinds, guidance, broad_phase, level, any_slowed, any_reflected };

        let cost = if broad_phase.is_some() { 1 } else { ROWS_PER_SEARCH };
        let task_rows = workers.task_rows(rows * cost).div_ceil(cost).next_multiple_of(CHUNK);
        pending.resize(pending.len().max(rows), Pending::default());
        pending_counts.resize(rows.div_ceil(task_rows), 0);
        std::mem::swap(&mut columns.position, &mut columns.previous);
        let names = ledger.live().chunks(task_rows).zip(ledger.serials().chunks(task_rows));
        let lists = pending.chunks_mut(task_rows).zip(pending_counts.iter_mut());
        let jobs = columns.rows().chunks(task_rows).zip(names).zip(lists);
        workers.for_each(jobs, |((rows, (live, serials)), (pending, pending_count))| {
            context.integrate(Task { rows, live, serials, pending, pending_count });
        });

        for (&count, first) in pending_counts.iter().zip((0..).step_by(task_rows)) {
            let pending = &pending[first..][..count];
            for (turn, &Pending { row, seeks, lost, ref candidates }) in pending.iter().enumerate() {
                if let Some(later) = pending.get(turn + LOOK_AHEAD).map(|later| first + later.row as usize) {
                    prefetch_at(&columns.payload, later);
                    prefetch_at(&columns.target, later);
                    prefetch_at(&columns.owner, later);
                }
                let (place, candidates) = (first + row as usize, candidates.all());
                if !seeks && candidates.is_some_and(<[_]>::is_empty) && context.only_expires(columns, place) {
                    endings.push(columns.get(place).ending(ledger.serial(place), End::Expired));
                    ledger.end(place);
                    continue;
                }
                let mut row = columns.get(place);
                let (context, kind) = (&context, &kinds[row.kind as usize]);
                let (serial, tick) = (ledger.serial(place), tick.part(tick.micros - u64::from(lost)));
                let out = Outputs { hits, grazes, triggered };
                let end = Resolver { context, kind, row: &mut row, serial, tick, memories, buffers, out, candidates }
                    .fly(seeks);
                // A bounce or a leap may have carried it past the edge.
                row.position = within_limits(row.position.into()).into();
                if let Some(cause) = end {
                    endings.push(row.ending(serial, cause));
                    ledger.end(place);
                } else {
                    columns.rows().set(place, row);
                }
            }
        }
    }

    /// The layers that any kind hits, and a reach that nearly all flights of this step keep within; or `None` if
    /// projectiles are too few for a broad phase to pay.
    fn usual_flight(&self, stage: &impl Stage, tick: Tick) -> Option<(Layers, f32)> {
        const SAMPLES: usize = 32;
        let layers = self.definitions.iter().fold(self.reflected, |all, kind| all | kind.hits());
        let is_worth_counting = self.len() >= (stage.rows() / 64).max(4 * SAMPLES);
        (is_worth_counting && self.len() >= stage.about_how_many_on(layers) / 2).then(|| {
            let mut reaches: [f32; SAMPLES] = std::array::from_fn(|sample| {
                let row = sample * (self.columns.kind.len() / SAMPLES);
                let kind = &self.definitions[self.columns.kind[row] as usize];
                let aside = kind.weave * std::f32::consts::TAU / kind.weave_period;
                Vec2::new(self.columns.speed[row], aside).length() * tick.seconds * 0.5 + kind.radius + kind.graze
            });
            (layers, *reaches.select_nth_unstable_by(SAMPLES - 3, f32::total_cmp).1 * 1.02)
        })
    }
}
