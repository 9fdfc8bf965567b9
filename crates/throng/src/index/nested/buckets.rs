//! The bodies of every cell, as chains of blocks from one pool.

use super::block::{BucketBlock, Entry, LANES, NONE};
use crate::geometry::Body;
use crate::macros::reserve_total;

/// The bodies of one cell. Only its first block may be part full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bucket {
    pub(super) first: u32,
    pub(super) len: u32,
}

impl Bucket {
    pub(super) const EMPTY: Self = Self { first: NONE, len: 0 };
}

/// Where a body is: its block times [`LANES`], plus its lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(u32);

impl Place {
    #[inline]
    fn new(block: u32, lane: usize) -> Self {
        Self(block * LANES as u32 + lane as u32)
    }

    #[inline]
    fn block(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline]
    fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

state! {
    #[derive(Debug, Default)]
    pub(super) struct Buckets {
        blocks: Vec<BucketBlock>,
        first_free: Option<u32>,
        /// By id.
        places: Vec<Place>,
        /// By id: the lowest and highest corners of a box. Circles need none, so a crowd leaves this empty.
        corners: Vec<[[f32; 2]; 2]>,
        len: usize,
    }
}

impl Buckets {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Every block, free or not.
    #[inline]
    pub(super) fn blocks(&self) -> &[BucketBlock] {
        &self.blocks
    }

    /// The blocks of one bucket, each with its number.
    #[inline]
    pub(super) fn chain(&self, bucket: Bucket) -> impl Iterator<Item = (usize, &BucketBlock)> {
        let mut next = bucket.first as usize;
        std::iter::from_fn(move || {
            let block = self.blocks.get(next)?;
            Some((std::mem::replace(&mut next, block.next as usize), block))
        })
    }

    #[inline]
    pub(super) fn place(&self, id: u32) -> Option<Place> {
        self.places.get(id as usize).copied().filter(|place| place.0 != NONE)
    }

    #[inline]
    pub(super) fn entry(&self, place: Place) -> Entry {
        self.blocks[place.block()].entry(place.lane())
    }

    #[inline]
    pub(super) fn owner(&self, place: Place) -> u32 {
        self.blocks[place.block()].owner
    }

    #[inline]
    pub(super) fn body(&self, entry: Entry) -> Body {
        if entry.is_box() {
            let [min, max] = self.corners[entry.id as usize];
            Body::rect(min, max).on(entry.layers)
        } else {
            Body::circle(entry.center, entry.reach()).on(entry.layers)
        }
    }

    pub(super) fn get(&self, id: u32) -> Option<Body> {
        self.place(id).map(|place| self.body(self.entry(place)))
    }

    /// Makes the entry for a body that is about to be pushed or written over its old one.
    #[inline]
    pub(super) fn admit(&mut self, id: u32, body: &Body) -> Entry {
        let entry = Entry::new(id, body);
        if entry.is_box() {
            *by_id(&mut self.corners, id, [[0.0; 2]; 2]) = [body.min, body.max];
        }
        entry
    }

    #[inline]
    pub(super) fn overwrite(&mut self, place: Place, entry: Entry) {
        self.blocks[place.block()].put(place.lane(), entry);
    }

    pub(super) fn push(&mut self, bucket: &mut Bucket, owner: u32, entry: Entry) {
        let lane = bucket.len as usize % LANES;
        if lane == 0 {
            bucket.first = self.take_block(BucketBlock::vacant(bucket.first, owner));
        }
        bucket.len += 1;
        self.len += 1;
        self.settle(Place::new(bucket.first, lane), entry);
    }

    /// The bucket's last body fills the gap.
    pub(super) fn remove(&mut self, bucket: &mut Bucket, place: Place) {
        let id = self.entry(place).id;
        bucket.len -= 1;
        self.len -= 1;
        let last = Place::new(bucket.first, bucket.len as usize % LANES);
        self.settle(place, self.entry(last));
        self.overwrite(last, Entry::VACANT);
        self.places[id as usize] = Place(NONE);
        if last.lane() == 0 {
            bucket.first = self.free_block(last.block()).next;
        }
    }

    pub(super) fn pop(&mut self, bucket: &mut Bucket) -> Option<Entry> {
        let lane = bucket.len.checked_sub(1)? as usize % LANES;
        let last = Place::new(bucket.first, lane);
        let entry = self.entry(last);
        self.remove(bucket, last);
        Some(entry)
    }

    pub(super) fn clear(&mut self) {
        (self.first_free, self.len) = (None, 0);
        self.blocks.clear();
        self.places.clear();
        self.corners.clear();
    }

    /// Makes room for ids below `bodies`, even if each is alone in its block.
    pub(super) fn reserve(&mut self, bodies: usize) {
        reserve_total(&mut self.blocks, bodies);
        reserve_total(&mut self.places, bodies);
    }

    fn settle(&mut self, place: Place, entry: Entry) {
        self.overwrite(place, entry);
        *by_id(&mut self.places, entry.id, Place(NONE)) = place;
    }

    fn take_block(&mut self, block: BucketBlock) -> u32 {
        if let Some(number) = self.first_free {
            let next = std::mem::replace(&mut self.blocks[number as usize], block).next;
            self.first_free = (next != NONE).then_some(next);
            return number;
        }
        if self.blocks.len() == self.blocks.capacity() {
            // The blocks are most of the memory, so they grow by a quarter and not twofold.
            self.blocks.reserve_exact(self.blocks.len() / 4 + 16);
        }
        self.blocks.push(block);
        self.blocks.len() as u32 - 1
    }

    /// Returns what the block held.
    fn free_block(&mut self, number: usize) -> BucketBlock {
        let next = self.first_free.replace(number as u32).unwrap_or(NONE);
        std::mem::replace(&mut self.blocks[number], BucketBlock::vacant(next, NONE))
    }
}

#[inline]
fn by_id<T: Copy>(column: &mut Vec<T>, id: u32, filler: T) -> &mut T {
    if column.len() <= id as usize {
        column.resize(id as usize + 1, filler);
    }
    &mut column[id as usize]
}
