use super::{Body, Cell, Hit, Search, Stats};
use crate::error::Error;
use crate::geometry::{Layers, Shape, Sweep};
use std::ops::ControlFlow;

/// The questions that every index answers, and answers alike.
///
/// - A query finds the bodies that share a layer with its `layers`, and sees every change made before it.
/// - Touching counts. Distances run to a body's rim and are never negative. Ties go to the lowest id.
/// - Visits come in a repeatable but unspecified order.
/// - A query with a NaN or a negative size finds nothing. An infinite range is fine.
/// - No query allocates, except to grow a buffer that you pass, and any number of threads may query at once.
///
/// The trait is sealed.
#[expect(private_bounds, reason = "the private supertrait seals this one")]
pub trait SpatialIndex: Search + Send + Sync {
    /// Replaces everything with `bodies`, whose ids are their places in the slice.
    ///
    /// # Errors
    /// As [`set`](Self::set), for any of the bodies. The index is then as it was.
    fn rebuild(&mut self, bodies: &[Body]) -> Result<(), Error>;

    /// Adds a body, or replaces the one that has this id. Memory follows the highest id, so keep ids dense.
    ///
    /// # Errors
    /// Refuses a NaN, a number beyond ±1e9, a negative size and an id from 2²⁴. The index is then as it was.
    fn set(&mut self, id: u32, body: Body) -> Result<(), Error>;

    /// Takes a body out, and tells whether it was there.
    fn remove(&mut self, id: u32) -> bool;

    /// The body that has this id.
    fn get(&self, id: u32) -> Option<Body>;

    /// How many bodies there are.
    fn len(&self) -> usize;

    /// Whether there are no bodies.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Visits each body that overlaps `shape`.
    #[inline]
    fn overlapping(&self, shape: Shape, layers: Layers, mut visit: impl FnMut(u32)) {
        let _ = self.find_overlapping(&shape, layers, move |id| {
            visit(id);
            ControlFlow::Continue(())
        });
    }

    /// Stops at the first body that overlaps `shape` and that `accept` takes, and returns it. Where there are
    /// several, indexes may differ in which comes first.
    #[inline]
    fn any_overlapping(&self, shape: Shape, layers: Layers, mut accept: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut found = None;
        let _ = self.find_overlapping(&shape, layers, |id| {
            found = accept(id).then_some(id);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// How many bodies overlap `shape`.
    fn count_overlapping(&self, shape: Shape, layers: Layers) -> usize {
        let mut count = 0;
        self.overlapping(shape, layers, |_| count += 1);
        count
    }

    /// Clears `out` and fills it with the bodies that overlap `shape`.
    fn overlapping_into(&self, shape: Shape, layers: Layers, out: &mut Vec<u32>) {
        out.clear();
        self.overlapping(shape, layers, |id| out.push(id));
    }

    /// The body whose rim is nearest to `point`, and no farther than `max_distance`.
    #[inline]
    fn nearest(&self, point: impl Into<[f32; 2]>, max_distance: f32, layers: Layers) -> Option<Hit> {
        self.nearest_where(point, max_distance, layers, |_| true)
    }

    /// As [`nearest`](Self::nearest), among the bodies that `accept` takes.
    #[inline]
    fn nearest_where(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        layers: Layers,
        accept: impl FnMut(u32) -> bool,
    ) -> Option<Hit> {
        self.nearest_ranked(point.into(), max_distance, layers, accept, u64::from)
    }

    /// Clears `out` and fills it with up to `k` bodies no farther than `max_distance`, nearest first.
    fn k_nearest(&self, point: impl Into<[f32; 2]>, k: usize, max_distance: f32, layers: Layers, out: &mut Vec<Hit>) {
        self.k_nearest_where(point, k, max_distance, layers, |_| true, out);
    }

    /// As [`k_nearest`](Self::k_nearest), among the bodies that `accept` takes.
    fn k_nearest_where(
        &self,
        point: impl Into<[f32; 2]>,
        k: usize,
        max_distance: f32,
        layers: Layers,
        accept: impl FnMut(u32) -> bool,
        out: &mut Vec<Hit>,
    ) {
        self.k_nearest_ranked((point.into(), max_distance), k, layers, accept, u64::from, out);
    }

    /// The first body touched by a circle that moves from `from` to `to`. A radius of 0 makes a ray. A cast that
    /// starts in a body hits it at distance 0.
    #[inline]
    fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32, layers: Layers) -> Option<Hit> {
        self.cast_where(from, to, radius, layers, |_| true)
    }

    /// As [`cast`](Self::cast), passing through the bodies that `accept` does not take, such as the shooter.
    #[inline]
    fn cast_where(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        layers: Layers,
        accept: impl FnMut(u32) -> bool,
    ) -> Option<Hit> {
        self.cast_ranked(&Sweep::new(from.into(), to.into(), radius)?, layers, accept, u64::from)
    }

    /// Clears `out` and fills it with every body that the [`cast`](Self::cast) touches, in the order it meets them.
    fn cast_all(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        layers: Layers,
        out: &mut Vec<Hit>,
    ) {
        self.cast_all_ranked(Sweep::new(from.into(), to.into(), radius), usize::MAX, layers, |_| true, u64::from, out);
    }

    /// Visits each two bodies that overlap, once and with the lower id first, whatever their layers.
    #[inline]
    fn pairs(&self, mut visit: impl FnMut(u32, u32)) {
        self.find_pairs(move |a, b| visit(a.min(b), a.max(b)));
    }

    /// Visits each body on `first` with each other body on `second` that it overlaps, as bullets against enemies.
    /// Two bodies that are both on both come once, with the lower id first.
    fn pairs_between(&self, first: Layers, second: Layers, mut visit: impl FnMut(u32, u32)) {
        // The side with fewer bodies asks the questions.
        let is_swapped = self.count_on(first) > self.count_on(second);
        let (asking, asked) = if is_swapped { (second, first) } else { (first, second) };
        self.find_all(asking, |id, body| {
            self.overlapping(body.shape(), asked, |other| {
                let (a, b) = if is_swapped { (other, id) } else { (id, other) };
                let is_mutual =
                    || body.layers.matches(asked) && self.get(other).is_some_and(|other| other.layers.matches(asking));
                if a < b || !is_mutual() {
                    visit(a, b);
                }
            });
        });
    }

    /// Visits each cell or node in use, to draw as a debug overlay. Unlike a query, this may allocate.
    fn cells(&self, visit: impl FnMut(Cell));

    /// How many bodies the index looks at to find those that overlap `shape`. The nearer this is to the number
    /// found, the better the index suits the scene.
    fn count_tests(&self, shape: Shape) -> usize;

    /// Counts of what the index holds. It looks at every cell, so it is for a debug panel.
    fn stats(&self) -> Stats {
        let mut stats = Stats { bodies: self.len(), heap_bytes: self.heap_bytes(), ..Stats::default() };
        self.cells(|cell| {
            stats.nodes += 1;
            stats.cells += usize::from(cell.bodies > 0);
            stats.fullest = stats.fullest.max(cell.bodies);
            stats.levels = stats.levels.max(cell.level + 1);
        });
        stats
    }
}
