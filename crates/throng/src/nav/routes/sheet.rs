//! What has been worked out of one route: a direction and a length for each cell of the sectors along it.

use serde::{Deserialize, Serialize};

use super::sector::CELLS;
use crate::error::{Error, check_saved};
use crate::index::cells::pack_flags;
use crate::macros::reserve_total;

/// A direction, scaled so that its larger part is 127, or one of the two below.
pub(super) type Way = [i8; 2];
/// The goal itself can be made for.
pub(super) const TO_GOAL: Way = [0, 0];
/// No way comes nearer to the goal than this cell.
pub(super) const DEAD_END: Way = [i8::MIN, 0];

const EMPTY: u32 = u32::MAX;
/// A sheet of more blocks has followers all over the map. It grows in leaps, since each copy leaves its old memory behind.
const WIDESPREAD: usize = 1024;

/// One sector. Each set of cells lies within the one before.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct SectorCells {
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

impl SectorCells {
    #[inline]
    pub(super) fn index(&self, place: usize) -> usize {
        self.number as usize * CELLS + place
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Sheet {
        /// In the order of their numbers.
        pub(super) blocks: Vec<SectorCells>,
        /// A hash table of sectors, with open addressing: each entry is a block's number. It follows from `blocks`.
        #[serde(skip)]
        pub(super) table: Vec<u32>,
        pub(super) ways: Vec<Way>,
        /// What is left from each cell, in tiles of plain ground.
        pub(super) lengths: Vec<f32>,
        /// How many tiles the goals have moved in all.
        pub(super) odometer: f64,
        pub(super) has_dead_end: bool,
        /// Whether any way is so much longer than the straight line that a short cut could matter.
        pub(super) is_roundabout: bool,
    }
}

impl Sheet {
    #[inline]
    pub(super) fn place_of(&self, sector: u32) -> Option<usize> {
        let numbers = self.probes(sector).map_while(|probe| Some(*self.table.get(probe)? as usize));
        numbers
            .map_while(|number| self.blocks.get(number))
            .find(|block| block.sector == sector)
            .map(|block| block.number as usize)
    }

    /// The entries that a sector may be in. The table's length is a power of two, and it is at most half full.
    #[inline]
    fn probes(&self, sector: u32) -> impl Iterator<Item = usize> + use<> {
        let mask = self.table.len().wrapping_sub(1);
        ((sector.wrapping_mul(0x9e37_79b9) >> 8) as usize..).map(move |probe| probe & mask)
    }

    fn enter(&mut self, block: SectorCells) {
        if let Some(probe) = self.probes(block.sector).find(|&probe| self.table[probe] == EMPTY) {
            self.table[probe] = block.number;
        }
    }

    fn make_table(&mut self) {
        self.table.clear();
        self.table.resize((4 * self.blocks.len()).next_power_of_two(), EMPTY);
        (0..self.blocks.len()).for_each(|number| self.enter(self.blocks[number]));
    }

    #[inline]
    pub(super) fn block(&self, sector: u32) -> Option<&SectorCells> {
        Some(&self.blocks[self.place_of(sector)?])
    }

    pub(super) fn lengths_of(&self, block: &SectorCells) -> &[f32; CELLS] {
        &self.lengths.as_chunks().0[block.number as usize]
    }

    /// Gives each of `sectors` a block, on a map of `all` sectors.
    pub(super) fn cover(&mut self, sectors: impl Iterator<Item = u32>, all: usize) {
        for sector in sectors {
            if self.place_of(sector).is_none() {
                let block = SectorCells { sector, number: self.blocks.len() as u32, ..SectorCells::default() };
                self.blocks.push(block);
                if 2 * self.blocks.len() > self.table.len() { self.make_table() } else { self.enter(block) }
            }
        }
        if self.blocks.len() > WIDESPREAD && self.blocks.len() * CELLS > self.ways.capacity() {
            let cells = all.min(16 * self.blocks.len()) * CELLS;
            reserve_total(&mut self.ways, cells);
            reserve_total(&mut self.lengths, cells);
        }
        self.ways.resize(self.blocks.len() * CELLS, TO_GOAL);
        self.lengths.resize(self.blocks.len() * CELLS, 0.0);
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
        self.table.clear();
        self.ways.clear();
        self.lengths.clear();
        (self.odometer, self.has_dead_end, self.is_roundabout) = (0.0, false, false);
    }

    pub(super) fn finish_loading(mut self) -> Result<Self, Error> {
        let is_sound = self.blocks.iter().zip(0..).all(|(block, number)| block.number == number)
            && [self.ways.len(), self.lengths.len()] == [self.blocks.len() * CELLS; 2]
            && self.lengths.iter().all(|length| (0.0..1e12).contains(length));
        check_saved(is_sound, "routes")?;
        self.make_table();
        Ok(self)
    }
}
