//! Every search, written once for cells that nest. None keeps a list: each recurses, to a bounded depth.

use super::batch::Batch;
use super::block::{BucketBlock, Lanes};
use super::buckets::{Bucket, Buckets};
use crate::geometry::{Body, Bounds, Layers, PointProbe, Probe, Shape, Sweep};
use crate::heap::HeapBytes;
use crate::index::Search;
use std::ops::ControlFlow::{self, Continue};

/// A tree of nodes with up to four children. Any node may hold bodies.
pub(super) trait Nested: HeapBytes {
    type Node: Copy;

    fn buckets(&self) -> &Buckets;

    fn root(&self) -> Option<Self::Node>;

    /// Returns a node's own bodies, and calls `child` with each child and a finite box that encloses all in it.
    /// Given `layers`, it may leave out what is on none of them.
    fn open(&self, node: Self::Node, layers: Option<Layers>, child: impl FnMut(Self::Node, Bounds)) -> Bucket;

    /// Visits every bucket that may hold a body that meets `area`, if there is a quicker way than from the root.
    #[inline]
    fn look_up(
        &self,
        _area: &Bounds,
        _layers: Option<Layers>,
        _visit: &mut impl FnMut(Bucket) -> ControlFlow<()>,
    ) -> Option<ControlFlow<()>> {
        None
    }

    /// Visits every bucket that may hold a body that meets `area`, and `shape` if there is one.
    #[inline]
    fn buckets_in(
        &self,
        area: &Bounds,
        shape: Option<&Shape>,
        layers: Option<Layers>,
        mut visit: impl FnMut(Bucket) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(root) = self.root() else { return Continue(()) };
        self.look_up(area, layers, &mut visit).unwrap_or_else(|| {
            // A circle fills most of its box, so testing nodes against it would cost more than it saves.
            let outline = shape.filter(|shape| shape.as_circle().is_none());
            let is_met = |bounds: &Bounds| area.overlaps(bounds) && outline.is_none_or(|it| it.may_overlap(bounds));
            descend(self, root, layers, &is_met, &mut visit)
        })
    }

    fn count_candidates(&self, shape: &Shape) -> usize {
        let Some(area) = shape.search_bounds() else { return 0 };
        let mut count = 0;
        let _ = self.buckets_in(&area, Some(shape), None, |bucket| {
            count += bucket.len as usize;
            Continue(())
        });
        count
    }
}

impl<T: Nested> Search for T {
    #[inline]
    fn find_overlapping(
        &self,
        shape: &Shape,
        layers: Layers,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(area) = shape.search_bounds() else { return Continue(()) };
        let mut batch = Batch::new(self.buckets(), shape, area, layers, visit);
        self.buckets_in(&area, Some(shape), Some(layers), |bucket| batch.add(bucket))?;
        batch.finish()
    }

    fn find_near(&self, point: [f32; 2], layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32) {
        let sieve = |block: &BucketBlock, limit| block.maybe_within(point, limit);
        NearestFirst { index: self, probe: &PointProbe(point), layers, limit, sieve, offer }.run();
    }

    fn find_along(&self, sweep: &Sweep, layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32) {
        let sieve = |block: &BucketBlock, _| block.maybe_along(sweep);
        NearestFirst { index: self, probe: sweep, layers, limit, sieve, offer }.run();
    }

    fn find_all(&self, layers: Layers, mut visit: impl FnMut(u32, &Body)) {
        let buckets = self.buckets();
        for block in buckets.blocks() {
            block.on(layers).for_each(|lane| visit(block.ids[lane], &buckets.body(block.entry(lane))));
        }
    }

    /// Each block looks round once for all its bodies, and pairs them with those that lie earlier in the pool.
    fn find_pairs(&self, mut visit: impl FnMut(u32, u32)) {
        let buckets = self.buckets();
        for (number, block) in buckets.blocks().iter().enumerate().filter(|(_, block)| block.occupied().has(0)) {
            let area = block.entries().fold(Bounds::EMPTY, |area, entry| area.joined(&buckets.body(entry).enclosure()));
            let _ = self.buckets_in(&area, None, None, |bucket| {
                for (other_number, other) in buckets.chain(bucket).filter(|(other, _)| *other <= number) {
                    for lane in other.maybe_in(&area) {
                        let entry = other.entry(lane);
                        let near = block.maybe_within(entry.center, entry.reach());
                        for own in if other_number == number { near & Lanes::below(lane) } else { near } {
                            if buckets.body(entry).overlaps(buckets.body(block.entry(own))) {
                                visit(entry.id, block.ids[own]);
                            }
                        }
                    }
                }
                Continue(())
            });
        }
    }
}

fn descend<T: Nested + ?Sized>(
    index: &T,
    mut node: T::Node,
    layers: Option<Layers>,
    is_met: &impl Fn(&Bounds) -> bool,
    visit: &mut impl FnMut(Bucket) -> ControlFlow<()>,
) -> ControlFlow<()> {
    loop {
        let (mut met, mut count) = ([node; 4], 0);
        let bucket = index.open(node, layers, |child, bounds| {
            met[count % 4] = child;
            count += usize::from(is_met(&bounds));
        });
        if bucket.len > 0 {
            visit(bucket)?;
        }
        let Some((&last, others)) = met[..count].split_last() else { return Continue(()) };
        others.iter().try_for_each(|&child| descend(index, child, layers, is_met, visit))?;
        node = last;
    }
}

/// Goes into the nearer children first, and into none that lies beyond the limit.
struct NearestFirst<'a, T, P, Sieve, Offer> {
    index: &'a T,
    probe: &'a P,
    layers: Layers,
    limit: f32,
    /// The lanes of a block that may be within a limit.
    sieve: Sieve,
    offer: Offer,
}

impl<T: Nested, P: Probe, Sieve, Offer> NearestFirst<'_, T, P, Sieve, Offer>
where
    Sieve: Fn(&BucketBlock, f32) -> Lanes,
    Offer: FnMut(u32, &Body) -> f32,
{
    fn run(mut self) {
        if let Some(root) = self.index.root() {
            self.search(root);
        }
    }

    fn search(&mut self, node: T::Node) {
        let (mut children, mut count) = ([(0.0, node); 4], 0);
        let bucket = self.index.open(node, Some(self.layers), |child, bounds| {
            if let Some(distance) = self.probe.least_distance(&bounds).filter(|&distance| distance <= self.limit) {
                let mut place = count;
                while place > 0 && children[place - 1].0 > distance {
                    children[place] = children[place - 1];
                    place -= 1;
                }
                children[place] = (distance, child);
                count += 1;
            }
        });
        for &(distance, child) in &children[..count] {
            if distance <= self.limit {
                self.search(child);
            }
        }
        // A node's own bodies come last, when the limit rules out the most of them.
        let buckets = self.index.buckets();
        for (_, block) in buckets.chain(bucket) {
            for lane in (self.sieve)(block, self.limit) & block.on(self.layers) {
                self.limit = (self.offer)(block.ids[lane], &buckets.body(block.entry(lane)));
            }
        }
    }
}
