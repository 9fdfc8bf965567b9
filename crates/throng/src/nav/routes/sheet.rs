//! What has been worked out of one route: a direction and a length for each cell of the sectors along it.

use serde::{Deserialize, Serialize};

use super::sector::CELLS;
use crate::index::cells::pack_flags;
use crate::macros::heap_bytes;

/// A direction, scaled so that its larger part is 127, or one of the two below.
pub(super) type Way = [i8; 2];
/// The goal itself can be made for.
pub(super) const TO_GOAL: Way = [0, 0];
/// No way comes nearer to the goal than this cell.
pub(super) const DEAD_END: Way = [i8::MIN, 0];

/// One sector. Each set of cells lies within the one before.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Block {
    pub(super) sector: u32,
    /// Its cells begin at 64 times this in the sheet's columns.
    pub(super) number: u32,
    pub(super) known: u64,
    /// Those that no edit or jam has outdated.
    pub(super) trusted: u64,
    /// Those that lead to where the goals are now. They lead only through each other, so a search can build on them.
    pub(super) fresh: u64,
    /// The sheet's, when the block was last written.
    pub(super) odometer: f64,
}

impl Block {
    #[inline]
    pub(super) fn index(&self, place: usize) -> usize {
        self.number as usize * CELLS + place
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Sheet {
        /// In the order of sectors.
        pub(super) blocks: Vec<Block>,
        pub(super) ways: Vec<Way>,
        /// What is left from each cell, in tiles of plain ground.
        pub(super) lengths: Vec<f32>,
        /// How many tiles the goals have moved in all.
        pub(super) odometer: f64,
        pub(super) has_dead_end: bool,
    }
}

impl Sheet {
    #[inline]
    pub(super) fn place_of(&self, sector: u32) -> Option<usize> {
        self.blocks.binary_search_by_key(&sector, |block| block.sector).ok()
    }

    #[inline]
    pub(super) fn block(&self, sector: u32) -> Option<&Block> {
        Some(&self.blocks[self.place_of(sector)?])
    }

    pub(super) fn lengths_of(&self, block: &Block) -> &[f32; CELLS] {
        &self.lengths.as_chunks().0[block.number as usize]
    }

    /// Gives each of `sectors` a block.
    pub(super) fn cover(&mut self, sectors: impl Iterator<Item = u32>) {
        let sorted = self.blocks.len();
        for sector in sectors {
            if self.blocks[..sorted].binary_search_by_key(&sector, |block| block.sector).is_err() {
                self.blocks.push(Block { sector, number: self.blocks.len() as u32, ..Block::default() });
            }
        }
        if self.blocks.len() > sorted {
            self.ways.resize(self.blocks.len() * CELLS, TO_GOAL);
            self.lengths.resize(self.blocks.len() * CELLS, 0.0);
            self.blocks.sort_unstable_by_key(|block| block.sector);
        }
    }

    /// Outdates the cells with at least `length` left, which are all that can lead through a place with that much.
    pub(super) fn spoil_from(&mut self, length: f32) {
        for block in self.blocks.iter_mut().filter(|block| block.trusted != 0) {
            let lengths = &self.lengths.as_chunks::<CELLS>().0[block.number as usize];
            block.trusted &= pack_flags(&lengths.map(|left| u8::from(left < length)));
            block.fresh &= block.trusted;
        }
        self.has_dead_end &= length > 0.0;
    }

    pub(super) fn note_move(&mut self, tiles: f32) {
        self.odometer += f64::from(tiles);
        self.blocks.iter_mut().for_each(|block| block.fresh = 0);
    }

    /// Keeps its memory.
    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.ways.clear();
        self.lengths.clear();
        (self.odometer, self.has_dead_end) = (0.0, false);
    }

    pub(super) fn is_sound(&self) -> bool {
        let count = self.blocks.len();
        self.blocks.is_sorted_by(|a, b| a.sector < b.sector)
            && self.blocks.iter().all(|block| (block.number as usize) < count)
            && [self.ways.len(), self.lengths.len()] == [count * CELLS; 2]
            && self.lengths.iter().all(|length| (0.0..1e12).contains(length))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.blocks) + heap_bytes(&self.ways) + heap_bytes(&self.lengths)
    }
}
