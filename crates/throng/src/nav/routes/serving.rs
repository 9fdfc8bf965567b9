//! Those who ask for a search in a step, and who is served within the budget. The rest ask again in the next.

use std::ops::Range;

use super::reading::{entry, read_at};
use super::sector::Spot;
use super::sheet::Sheet;
use super::solver::Search;
use super::{Destination, Route, RouteKey, Routes};
use crate::nav::lattice::{Cell, Lattice};
use crate::tiles::Walls;
use glam::Vec2;

/// Requests that cost as much to look through as one cell does to search.
const REQUESTS_PER_CELL: usize = 2;

#[derive(Clone, Copy, Debug)]
struct Request {
    key: RouteKey,
    /// The row and column of the square of 8 by 8 tiles that it comes from, in which one request stands for all.
    square: [i32; 2],
    point: [f32; 2],
    /// The step until which the route must be kept.
    until: u64,
}

#[derive(Debug, Default)]
pub(super) struct Queue {
    requests: Vec<Request>,
    /// The requests for each route that has any left.
    groups: Vec<Range<usize>>,
    waiting: Vec<Spot>,
}

heap_bytes!(Queue { requests, groups, waiting });

impl Routes {
    /// For an agent whose `Reading` wants a search. `serve` must follow in the same step.
    #[inline]
    pub(crate) fn request(&mut self, walls: &Walls, key: RouteKey, point: [f32; 2], until: u64) {
        let [x, y] = walls.frame().roughly_in_tiles(point);
        let (square, requests) = ([y as i32 >> 3, x as i32 >> 3], &mut self.work.0.queue.requests);
        if requests.last().is_none_or(|last| (last.square, last.key) != (square, key)) {
            requests.push(Request { key, square, point, until });
        }
    }

    /// Takes other work out of the budget, in cells, up to a debt of `most`.
    pub(crate) fn charge(&mut self, work: u64, most: u64) {
        self.debt = self.debt.max(most.min(self.debt + work));
    }

    /// Whether searches have spent this step's `budget` already, in steps before it.
    pub(crate) fn is_in_debt(&self, budget: u64) -> bool {
        self.debt >= budget
    }

    /// Does about `budget` cells of work. A search is never cut short, and later steps make up for one that goes over.
    /// `locate` appends the points of a destination.
    pub(crate) fn serve(
        &mut self,
        walls: &Walls,
        (budget, step): (u64, u64),
        locate: impl Fn(Destination, &mut Vec<[f32; 2]>),
    ) {
        let mut queue = std::mem::take(&mut self.work.0.queue);
        queue.requests.sort_unstable_by_key(|request| {
            (request.key, request.square, request.point.map(f32::to_bits), request.until)
        });
        queue.requests.dedup_by_key(|request| (request.key, request.square));
        queue.groups.clear();
        for group in queue.requests.chunk_by(|a, b| a.key == b.key) {
            let start = queue.groups.last().map_or(0, |last| last.end);
            queue.groups.push(start..start + group.len());
        }
        // Routes take turns, from one that changes with the step, so that none can starve the others.
        let mut turn = crate::random::Random::new(step).bits() as u32 as usize;
        // Another is begun only if there is room for half of one like the last.
        let mut last = 0;
        while self.debt + last / 2 < budget && !queue.groups.is_empty() {
            turn %= queue.groups.len();
            let requests = &queue.requests[queue.groups[turn].clone()];
            let (work, has_more) = self.search_for(walls, requests, step, &mut queue.waiting, &locate);
            last = (work + requests.len() / REQUESTS_PER_CELL) as u64;
            self.debt += last;
            if has_more {
                turn += 1;
            } else {
                queue.groups.swap_remove(turn);
            }
        }
        self.debt = self.debt.saturating_sub(budget);
        queue.requests.clear();
        self.work.0.queue = queue;
    }

    /// Serves one of a route's requests. Returns the work done, and whether there were any to serve.
    fn search_for(
        &mut self,
        walls: &Walls,
        requests: &[Request],
        step: u64,
        waiting: &mut Vec<Spot>,
        locate: impl Fn(Destination, &mut Vec<[f32; 2]>),
    ) -> (usize, bool) {
        let (key, lattice) = (requests[0].key, requests[0].key.lattice(walls));
        let place = self.place_of(key).unwrap_or_else(|place| {
            let mut route = self.work.0.spare.pop().unwrap_or_else(|| Route::new(key));
            route.reset(key);
            locate(key.destination, &mut route.goals);
            self.all.insert(place, route);
            place
        });
        let Route { sheet, goals, kept_until, .. } = &mut self.all[place];
        *kept_until = requests.iter().fold(*kept_until, |until, request| until.max(request.until));
        let Some(&goal) = goals.first() else { return (0, false) };
        // The nearest goes first, so that later searches build on it: of those with no way at all, in every other step.
        let mut first: Option<(bool, u32, Spot)> = None;
        waiting.clear();
        for request in requests {
            let Some((cell, is_lost)) = unserved(&lattice, walls, sheet, request.point) else { continue };
            let gap = Vec2::from(goal).distance_squared(request.point.into());
            let candidate = (!is_lost && step.is_multiple_of(2), gap.to_bits(), lattice.spot(cell));
            first = Some(first.map_or(candidate, |first| first.min(candidate)));
            waiting.push(candidate.2);
        }
        let Some((.., start)) = first else { return (0, false) };
        waiting.sort_unstable();
        let search = Search { lattice, goals, jams: key.avoids_jams.then_some(&self.jams), start, waiting };
        (self.work.0.solver.extend(walls, sheet, &search), true)
    }
}

/// The cell that an agent waits for, if it still does, and whether it has no way at all meanwhile.
fn unserved(lattice: &Lattice, walls: &Walls, sheet: &mut Sheet, point: [f32; 2]) -> Option<(Cell, bool)> {
    let (own, cell) = (lattice.clamp(lattice.cell_at(point)), entry(lattice, walls, Some(sheet), point));
    // A cell that has been closed since it was searched.
    if let Some(place) = sheet.place_of(lattice.spot(own).sector).filter(|_| cell != Some(own)) {
        let block = &mut sheet.blocks[place];
        [&mut block.known, &mut block.trusted, &mut block.fresh]
            .into_iter()
            .for_each(|set| *set &= !lattice.spot(own).bit());
    }
    let reading = read_at(lattice, sheet, cell?);
    reading.is_none_or(|reading| reading.wants_search).then_some((cell?, reading.is_none()))
}

impl Route {
    pub(super) fn new(key: RouteKey) -> Self {
        let (goals, sheet, spoiled_at, jammed, kept_until) = Default::default();
        Self {
            key,
            goals,
            sheet,
            spoiled_from: f32::INFINITY,
            spoiled_at,
            jammed_from: [f32::INFINITY; 2],
            jammed,
            kept_until,
        }
    }

    /// As `new`, but it keeps its memory.
    fn reset(&mut self, key: RouteKey) {
        self.goals.clear();
        self.sheet.clear();
        *self =
            Self { goals: std::mem::take(&mut self.goals), sheet: std::mem::take(&mut self.sheet), ..Self::new(key) };
    }
}
