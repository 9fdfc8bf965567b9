//! What each index implements, so that the public questions are written once.

use super::{Body, FirstHit, FirstHits, Hit};
use crate::error::{Error, check_count};
use crate::geometry::{Layers, PointProbe, Shape, Sweep};
use crate::heap::HeapBytes;
use std::ops::ControlFlow;

/// The searches behind [`SpatialIndex`](super::SpatialIndex). None allocates, each meets a body at most once, and
/// none meets a body that is off `layers`.
///
/// `find_near` and `find_along` only narrow the field, since `offer` makes the exact test. They must offer every body
/// whose distance is `limit` or less (a tie may win), and may offer others. `offer` returns the new limit, which
/// never grows, so near bodies are best offered first. A limit is 0 or more, and may be infinite.
pub(crate) trait Search: HeapBytes {
    /// Visits just the bodies that [`Shape::overlaps`], until `visit` breaks.
    fn find_overlapping(
        &self,
        shape: &Shape,
        layers: Layers,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Offers the bodies near `point`, which is finite but may lie beyond the largest coordinates.
    fn find_near(&self, point: [f32; 2], layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32);

    /// Offers the bodies that `sweep` may hit. `limit` may be past its end.
    fn find_along(&self, sweep: &Sweep, layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32);

    /// Visits every body on `layers`.
    fn find_all(&self, layers: Layers, visit: impl FnMut(u32, &Body));

    /// How many `find_all` would visit.
    fn count_on(&self, layers: Layers) -> usize {
        let mut count = 0;
        self.find_all(layers, |_, _| count += 1);
        count
    }

    /// Visits, once and either way round, each two bodies that [`Body::overlaps`], even those on no layer.
    fn find_pairs(&self, visit: impl FnMut(u32, u32));

    /// The nearest body that `accept`s. Of equally near ones, that with the lowest `rank` wins.
    #[inline]
    fn nearest_ranked(
        &self,
        point: [f32; 2],
        max_distance: f32,
        layers: Layers,
        mut accept: impl FnMut(u32) -> bool,
        rank: impl Fn(u32) -> u64,
    ) -> Option<Hit> {
        let mut first = FirstHit::new(PointProbe::new(point)?, max_distance, rank)?;
        self.find_near(point, layers, max_distance, |id, body| first.offer(id, body, &mut accept));
        first.finish()
    }

    /// The `k` nearest bodies that `accept`, by distance and then by `rank`.
    #[inline]
    fn k_nearest_ranked(
        &self,
        (point, max_distance): ([f32; 2], f32),
        k: usize,
        layers: Layers,
        mut accept: impl FnMut(u32) -> bool,
        rank: impl Fn(u32) -> u64,
        out: &mut Vec<Hit>,
    ) {
        let Some(mut first) = FirstHits::new(PointProbe::new(point), k, max_distance, rank, out) else { return };
        self.find_near(point, layers, max_distance, |id, body| first.offer(id, body, &mut accept));
        first.finish();
    }

    /// The first body hit that `accept`s. Of those hit at one distance, that with the lowest `rank` wins.
    #[inline]
    fn cast_ranked(
        &self,
        sweep: &Sweep,
        layers: Layers,
        mut accept: impl FnMut(u32) -> bool,
        rank: impl Fn(u32) -> u64,
    ) -> Option<Hit> {
        let mut first = FirstHit::new(*sweep, f32::INFINITY, rank)?;
        self.find_along(sweep, layers, f32::INFINITY, |id, body| first.offer(id, body, &mut accept));
        first.finish()
    }

    /// The first `k` bodies hit that `accept`, by distance and then by `rank`. No sweep hits nothing.
    #[inline]
    fn cast_all_ranked(
        &self,
        sweep: Option<Sweep>,
        k: usize,
        layers: Layers,
        mut accept: impl FnMut(u32) -> bool,
        rank: impl Fn(u32) -> u64,
        out: &mut Vec<Hit>,
    ) {
        let (Some(mut first), Some(sweep)) = (FirstHits::new(sweep, k, f32::INFINITY, rank, out), sweep) else {
            return;
        };
        self.find_along(&sweep, layers, f32::INFINITY, |id, body| first.offer(id, body, &mut accept));
        first.finish();
    }
}

/// What `set` refuses.
#[inline]
pub(crate) fn check_body(id: u32, body: &Body) -> Result<(), Error> {
    check_count("body id", id as usize)?;
    body.check()
}

/// What `rebuild` refuses.
pub(crate) fn check_bodies(bodies: &[Body]) -> Result<(), Error> {
    check_count("the count of bodies", bodies.len())?;
    bodies.iter().enumerate().try_for_each(|(place, body)| body.check().map_err(|error| error.at(place)))
}
