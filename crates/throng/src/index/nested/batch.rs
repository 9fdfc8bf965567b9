//! Tests the blocks of many buckets in step, so that their cache misses overlap where one chain's could not.

use super::block::{BucketBlock, Lanes, NONE};
use super::buckets::{Bucket, Buckets};
use crate::geometry::{Bounds, Layers, Shape};
use std::ops::ControlFlow::{self, Continue};

const BUCKETS_AT_ONCE: usize = 16;

/// Buckets that wait to be tested against a shape.
pub(super) struct Batch<'a, Visit> {
    buckets: &'a Buckets,
    shape: &'a Shape,
    area: Bounds,
    layers: Layers,
    visit: Visit,
    /// The next block of each.
    waiting: [u32; BUCKETS_AT_ONCE],
    len: usize,
}

impl<'a, Visit: FnMut(u32) -> ControlFlow<()>> Batch<'a, Visit> {
    /// `area` is the shape's search bounds.
    #[inline]
    pub(super) fn new(buckets: &'a Buckets, shape: &'a Shape, area: Bounds, layers: Layers, visit: Visit) -> Self {
        Self { buckets, shape, area, layers, visit, waiting: [NONE; BUCKETS_AT_ONCE], len: 0 }
    }

    #[inline]
    pub(super) fn add(&mut self, bucket: Bucket) -> ControlFlow<()> {
        self.wait_for(bucket.first);
        if self.len == BUCKETS_AT_ONCE { self.finish() } else { Continue(()) }
    }

    /// Visits the bodies of the waiting buckets that overlap the shape.
    pub(super) fn finish(&mut self) -> ControlFlow<()> {
        let area = self.area;
        match self.shape.as_circle() {
            Some((center, radius)) => {
                self.sift(|block| (block.maybe_within(center, radius), block.surely_within(center, radius)))
            }
            None => self.sift(|block| (block.maybe_in(&area), Lanes::NONE)),
        }
    }

    /// `sieve` gives the lanes that may overlap, and those that surely do.
    #[inline]
    fn sift(&mut self, sieve: impl Fn(&BucketBlock) -> (Lanes, Lanes)) -> ControlFlow<()> {
        let blocks = self.buckets.blocks();
        while self.len > 0 {
            // Nothing in this first loop branches on what a block holds.
            let (mut sifted, mut count) = ([(0, Lanes::NONE, Lanes::NONE); BUCKETS_AT_ONCE], 0);
            for place in 0..std::mem::take(&mut self.len) {
                let number = self.waiting[place];
                let block = &blocks[number as usize];
                let (maybe, surely) = sieve(block);
                let maybe = maybe & block.on(self.layers);
                sifted[count] = (number, maybe, surely);
                count += usize::from(maybe != Lanes::NONE);
                self.wait_for(block.next);
            }
            for &(number, maybe, surely) in &sifted[..count] {
                let block = &blocks[number as usize];
                for lane in maybe {
                    if surely.has(lane) || self.shape.overlaps(self.buckets.body(block.entry(lane))) {
                        (self.visit)(block.ids[lane])?;
                    }
                }
            }
        }
        Continue(())
    }

    #[inline]
    fn wait_for(&mut self, block: u32) {
        self.waiting[self.len] = block;
        self.len += usize::from(block != NONE);
    }
}
