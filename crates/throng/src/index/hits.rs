//! Keeps the best of the bodies that a search offers.

use super::Body;
use crate::geometry::{Contact, Probe};
use std::cmp::Ordering;

/// A body that a cast or a search for the nearest has found. An index names it by its id, and a world by its handle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<Id = u32> {
    /// Which body.
    pub id: Id,
    /// From the point to the body's rim, or how far a cast came before it touched, in world units. It is 0 for a
    /// query that starts in the body.
    pub distance: f32,
    /// Where the cast touches the body, or the body's nearest point. For a query that starts in the body, its start.
    pub point: [f32; 2],
    /// The shortest way out of the body at `point`, of length 1.
    pub normal: [f32; 2],
}

impl<Id> Hit<Id> {
    #[inline]
    fn new(id: Id, distance: f32, Contact { point, normal }: Contact) -> Self {
        Self { id, distance, point, normal }
    }
}

/// Orders by distance, and asks for ranks only on a tie.
#[inline]
fn compare<Id>(a: (f32, Id), b: (f32, Id), rank: impl Fn(Id) -> u64) -> Ordering {
    a.0.total_cmp(&b.0).then_with(|| rank(a.1).cmp(&rank(b.1)))
}

/// The first body by distance, and then by rank. It may be fed from several indexes.
pub(crate) struct FirstHit<P, Id, Rank> {
    probe: P,
    rank: Rank,
    /// The distance of the best so far, or else the most allowed.
    limit: f32,
    best: Option<(Id, Body)>,
}

impl<P: Probe, Id: Copy, Rank: Fn(Id) -> u64> FirstHit<P, Id, Rank> {
    /// `None` if nothing can be within `limit`.
    #[inline]
    pub(crate) fn new(probe: P, limit: f32, rank: Rank) -> Option<Self> {
        (limit >= 0.0).then_some(Self { probe, rank, limit, best: None })
    }

    /// Returns the distance beyond which no body matters any more. `accept` is asked only of a body that would win.
    #[inline]
    pub(crate) fn offer(&mut self, id: Id, body: &Body, accept: impl FnOnce(Id) -> bool) -> f32 {
        if let Some(distance) = self.probe.distance(body)
            && distance <= self.limit
            && self.best.is_none_or(|(best, _)| compare((distance, id), (self.limit, best), &self.rank).is_lt())
            && accept(id)
        {
            (self.limit, self.best) = (distance, Some((id, *body)));
        }
        self.limit
    }

    /// Inlined, so that a caller who reads only the distance does not pay for the point and the normal.
    #[inline(always)]
    pub(crate) fn finish(self) -> Option<Hit<Id>> {
        let (id, body) = self.best?;
        Some(Hit::new(id, self.limit, self.probe.contact(&body)))
    }
}

/// The first `k` bodies by distance, and then by rank. It works inside the caller's buffer.
pub(crate) struct FirstHits<'a, P, Id, Rank> {
    probe: P,
    rank: Rank,
    k: usize,
    limit: f32,
    /// In no order until it holds `k`, and from then a heap with the worst on top.
    hits: &'a mut Vec<Hit<Id>>,
}

impl<'a, P: Probe, Id: Copy, Rank: Fn(Id) -> u64> FirstHits<'a, P, Id, Rank> {
    /// Clears `hits`, and returns `None` if it must stay empty.
    #[inline]
    pub(crate) fn new(probe: Option<P>, k: usize, limit: f32, rank: Rank, hits: &'a mut Vec<Hit<Id>>) -> Option<Self> {
        hits.clear();
        (k > 0 && limit >= 0.0).then_some(Self { probe: probe?, rank, k, limit, hits })
    }

    /// As [`FirstHit::offer`].
    #[inline]
    pub(crate) fn offer(&mut self, id: Id, body: &Body, accept: impl FnOnce(Id) -> bool) -> f32 {
        let is_full = self.hits.len() == self.k;
        if let Some(distance) = self.probe.distance(body)
            && distance <= self.limit
            && (!is_full || compare((distance, id), (self.limit, self.hits[0].id), &self.rank).is_lt())
            && accept(id)
        {
            self.keep(Hit::new(id, distance, self.probe.contact(body)));
        }
        self.limit
    }

    pub(crate) fn finish(self) {
        self.hits.sort_unstable_by(|a, b| compare((a.distance, a.id), (b.distance, b.id), &self.rank));
    }

    fn keep(&mut self, hit: Hit<Id>) {
        if self.hits.len() == self.k {
            self.hits[0] = hit;
            self.sift_down(0);
        } else {
            self.hits.push(hit);
            if self.hits.len() < self.k {
                return;
            }
            (0..self.k / 2).rev().for_each(|place| self.sift_down(place));
        }
        self.limit = self.hits[0].distance;
    }

    fn sift_down(&mut self, mut place: usize) {
        let is_worse = |a: &Hit<Id>, b: &Hit<Id>| compare((a.distance, a.id), (b.distance, b.id), &self.rank).is_gt();
        loop {
            let mut worst = place;
            for child in (2 * place + 1..2 * place + 3).filter(|&child| child < self.hits.len()) {
                if is_worse(&self.hits[child], &self.hits[worst]) {
                    worst = child;
                }
            }
            if worst == place {
                return;
            }
            self.hits.swap(place, worst);
            place = worst;
        }
    }
}
