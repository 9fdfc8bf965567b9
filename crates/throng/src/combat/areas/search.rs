//! Areas looking for their victims, on any threads. Nothing here changes the pool.

use super::Area;
use super::cast::Cast;
use crate::combat::Definitions;
use crate::combat::memory::{Memories, Recall};
use crate::combat::movers::Movers;
use crate::combat::stage::{Stage, overlapping, placed};
use crate::combat::sweep::Sweep;
use crate::combat::time::{Instant, Tick};
use crate::exec::Workers;
use crate::macros::reserve_total;
use crate::store::Handle;
use crate::{Layers, Shape};
use glam::Vec2;
use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Mutex;

/// A thread takes this many searches at a time. Fewer than two such lots are not shared out.
const LOT: usize = 4;
/// Each holds room for all agents, so more would cost much memory for little time.
const MAX_SEARCHERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Victim {
    /// The bits of its distance, where that orders the hits.
    rank: u32,
    pub(super) id: u32,
    pub(super) handle: Handle,
    /// When its next hit fell due.
    pub(super) due: Instant,
}

/// One area's look in this step.
#[derive(Debug)]
struct Search {
    row: usize,
    /// How far the area went, if it is swept.
    travel: Option<Vec2>,
    /// Where its victims were put.
    searcher: usize,
    found: Range<usize>,
}

heap_bytes!(Search { row, travel, searcher, found });

/// One thread's working memory, in cache lines of its own.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Searcher {
    recall: Recall,
    victims: Vec<Victim>,
}

heap_bytes!(Searcher { recall, victims });

/// What searches read.
pub(super) struct Pool<'a> {
    pub(super) definitions: &'a Definitions<Area>,
    pub(super) casts: &'a [Cast],
    pub(super) memories: &'a Memories,
    pub(super) now: Instant,
    pub(super) tick: Tick,
}

/// The searches of one step.
#[derive(Debug, Default)]
pub(super) struct Searches {
    all: Vec<Search>,
    searchers: Vec<Searcher>,
    movers: Movers,
    /// How many victims each searcher has room for.
    room: usize,
}

heap_bytes!(Searches { all, searchers, movers, room });

impl Searches {
    pub(super) fn begin(&mut self, casts: usize) {
        self.all.clear();
        reserve_total(&mut self.all, casts);
    }

    /// With its `travel` in this step, the area is swept.
    pub(super) fn add(&mut self, row: usize, travel: Option<Vec2>) {
        self.all.push(Search { row, travel, searcher: 0, found: 0..0 });
    }

    pub(super) fn run(&mut self, pool: &Pool<'_>, stage: &impl Stage, workers: Workers<'_>) {
        if pool.casts.is_empty() {
            return;
        }
        let threads = workers.executor.threads().clamp(1, MAX_SEARCHERS);
        self.fit(threads);
        if self.all.iter().any(|search| search.travel.is_some()) {
            self.movers.measure_roughly(stage, workers);
        }
        let searchers = self.searchers.iter_mut().enumerate().take((self.all.len() / LOT).clamp(1, threads));
        let (lots, movers) = (Mutex::new(self.all.chunks_mut(LOT)), &self.movers);
        workers.for_each(searchers, |(place, searcher)| {
            searcher.victims.clear();
            for search in std::iter::from_fn(|| lots.lock().ok()?.next()).flatten() {
                (search.searcher, search.found) = (place, searcher.find(search, pool, stage, movers));
            }
        });
    }

    /// The row of each area that looked, with its victims in the order of their hits.
    pub(super) fn results(&self) -> impl Iterator<Item = (usize, &[Victim])> {
        self.all.iter().map(|search| (search.row, &self.searchers[search.searcher].victims[search.found.clone()]))
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        self.room = self.room.max(agents);
        self.movers.reserve(agents);
        self.fit(1);
    }

    /// Any searcher may be the one to take every search, so each gets as much room as the largest has had.
    fn fit(&mut self, searchers: usize) {
        self.searchers.resize_with(searchers.max(self.searchers.len()), Searcher::default);
        let victims = self.searchers.iter().map(|searcher| searcher.victims.capacity()).fold(self.room, usize::max);
        for searcher in &mut self.searchers {
            searcher.victims.reserve_exact(victims - searcher.victims.len());
            searcher.recall.reserve(self.room);
        }
    }
}

impl Searcher {
    /// Adds the victims of one search, and tells where they lie.
    fn find(&mut self, search: &Search, pool: &Pool<'_>, stage: &impl Stage, movers: &Movers) -> Range<usize> {
        let (Self { recall, victims }, cast) = (self, &pool.casts[search.row]);
        let (area, first) = (&pool.definitions[cast.kind.index()], victims.len());
        let (origin, direction, most) = (Vec2::from(cast.shot.from), cast.direction(), area.max_victims as usize);

        pool.memories.recall(cast.memory, stage, pool.tick, pool.now, recall);
        let (shape, layers) = (&area.outline(f32::INFINITY), area.layers.unwrap_or(Layers::ALL));
        let vantage = stage.vantage(cast.shot.owner, layers);
        // A beam is swept at its whole length. It has hit those who are in what walls leave of it, and those that it has
        // passed with no wall between.
        let is_stopped = stage.walls().is_some() && area.beam.is_some_and(|beam| !beam.passes_walls);
        let touches = |shape: &Shape, id| {
            let shape = placed(shape, origin, direction);
            shape.overlaps(stage.body(id)) && stage.confirms(&shape, id)
        };
        let is_reached =
            |id| touches(&area.outline(cast.reach), id) || !touches(shape, id) && stage.sees(origin, id, vantage);
        let mut offer = |id| {
            if recall.spares(id) || is_stopped && !is_reached(id) {
                return;
            }
            let handle = stage.handle(id);
            if stage.may_hit(cast.shot.owner, handle) && (!area.line_of_sight || stage.sees(origin, id, vantage)) {
                let distance = if area.max_victims == u32::MAX { 0.0 } else { stage.distance(id, origin) };
                victims.push(Victim { rank: distance.abs().to_bits(), id, handle, due: pool.now });
            }
        };
        if let Some(travel) = search.travel {
            let turned = (cast.turned() + area.spin * pool.tick.seconds).clamp(-TAU, TAU);
            Sweep { shape, origin, direction, travel, turned }.find(stage, movers, layers, offer);
        } else {
            overlapping(stage, &placed(shape, origin, direction), layers, &mut offer);
        }
        if victims.len() - first > most {
            victims[first..].select_nth_unstable_by_key(most, |victim| (victim.rank, victim.handle));
            victims.truncate(first + most);
        }
        if area.max_victims == u32::MAX {
            victims[first..].sort_unstable_by_key(|victim| victim.handle);
        } else {
            victims[first..].sort_unstable_by_key(|victim| (victim.rank, victim.handle));
        }
        victims[first..].iter_mut().for_each(|victim| victim.due = recall.due(victim.id).unwrap_or(pool.now));
        first..victims.len()
    }
}
