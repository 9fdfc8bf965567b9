//! Where crowds are held up, as a cost for each tile: the time lost there, in tiles that could have been walked.

use serde::{Deserialize, Serialize};

use super::sector::{CELLS, SIDE, Spot};
use crate::macros::Scratch;
use crate::nav::lattice::Lattice;
use crate::tiles::{Frame, tile_of};

/// The share of its speed under which an agent is held up.
pub(crate) const HELD_UP: f32 = 0.6;
/// The share of its speed that one which stands still counts as making.
const CRAWL: f32 = 0.1;
/// The weight of a survey against those before it. Believing each in full would send a crowd to and fro between two doors.
const BELIEF: f32 = 0.3;
/// The most tiles across that one agent marks.
const WIDEST: i32 = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Jam {
    /// The row above the column, 16 bits each.
    pub(super) tile: u32,
    pub(super) delay: f32,
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(crate) struct Jams {
        /// In the order of tiles.
        pub(super) all: Vec<Jam>,
        /// Tiles, each above the bits of the pace of one who is held up there.
        #[serde(skip)]
        pub(super) seen: Scratch<Vec<u64>>,
    }
}

impl Jams {
    /// Notes an agent that makes only the share `pace` of its speed.
    pub(crate) fn note(&mut self, frame: &Frame, position: [f32; 2], radius: f32, pace: f32) {
        let (center, reach) = (frame.in_tiles(position), f64::from(radius * frame.tiles_per_unit));
        let (low, high, pace) = (tile_of(center - reach), tile_of(center + reach), pace.max(CRAWL).to_bits());
        let on_map =
            |axis: usize, count: u32| low[axis].max(0)..=high[axis].min(count as i32 - 1).min(low[axis] + WIDEST);
        for row in on_map(1, frame.rows) {
            let tiles = on_map(0, frame.columns).map(|column| (row << 16 | column) as u64);
            self.seen.0.extend(tiles.map(|tile| tile << 32 | u64::from(pace)));
        }
    }

    /// Blends what has been noted into what was known.
    pub(crate) fn end_survey(&mut self) {
        let (seen, known) = (&mut self.seen.0, self.all.len());
        seen.sort_unstable();
        self.all.iter_mut().for_each(|jam| jam.delay *= 1.0 - BELIEF);
        for paces in seen.chunk_by(|a, b| a >> 32 == b >> 32) {
            let total: f32 = paces.iter().map(|&pace| f32::from_bits(pace as u32)).sum();
            let jam = Jam { tile: (paces[0] >> 32) as u32, delay: BELIEF * (paces.len() as f32 / total - 1.0) };
            match self.all[..known].binary_search_by_key(&jam.tile, |old| old.tile) {
                Ok(place) => self.all[place].delay += jam.delay,
                Err(_) => self.all.push(jam),
            }
        }
        seen.clear();
        self.all.retain(|jam| jam.delay >= 0.1);
        self.all.sort_unstable_by_key(|jam| jam.tile);
    }

    /// The delays of a lattice's cells and of its sectors, each in order.
    pub(super) fn list(&self, lattice: &Lattice, cells: &mut Vec<(Spot, u8)>, sectors: &mut Vec<(u32, f32)>) {
        let cell_of = |jam: &Jam| lattice.cell_over([(jam.tile & 0xffff) as i32, (jam.tile >> 16) as i32]);
        let felt = self.all.iter().filter(|jam| jam.delay >= 0.5 && lattice.contains(cell_of(jam)));
        cells.clear();
        cells.extend(felt.map(|jam| (lattice.spot(cell_of(jam)), (jam.delay + 0.5) as u8)));
        cells.sort_unstable();
        sectors.clear();
        sectors.extend(cells.chunk_by(|a, b| a.0.sector == b.0.sector).map(|cells| {
            let total: f32 = cells.iter().map(|&(_, delay)| f32::from(delay)).sum();
            (cells[0].0.sector, total * SIDE as f32 / CELLS as f32)
        }));
    }
}
