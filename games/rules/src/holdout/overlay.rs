//! A layer of one terrain that changes in play.

use super::land::{SIDE, all_tiles, place_of, tiles_between};
use crate::Error;
use crate::art::Terrain;
use throng::draw::{TileLayer, TileMap};

pub(super) struct Overlay {
    terrain: Terrain,
    layer: usize,
    /// By tile, as it is drawn.
    covered: Vec<bool>,
}

impl Overlay {
    /// It covers nothing yet.
    pub(super) fn new(
        terrain: Terrain,
        map: &mut TileMap,
        style: impl FnOnce(TileLayer) -> TileLayer,
    ) -> Result<Self, Error> {
        let layer = terrain.add_layer(map, [0.0; 2], [SIDE; 2], |_, _| false)?;
        map.set_layer(layer, style(map.layer(layer).unwrap_or_default()))?;
        Ok(Self { terrain, layer, covered: vec![false; all_tiles().count()] })
    }

    /// `covers` is by tile, row after row. Only the pictures over the tiles that have changed are set.
    pub(super) fn show(&mut self, map: &mut TileMap, covers: impl Iterator<Item = bool>) -> Result<(), Error> {
        for (place, covers) in covers.enumerate() {
            if std::mem::replace(&mut self.covered[place], covers) != covers {
                self.redraw(map, [place as u32 % SIDE, place as u32 / SIDE])?;
            }
        }
        Ok(())
    }

    /// A picture lies over each of a tile's four corners.
    #[cold]
    fn redraw(&self, map: &mut TileMap, [left, top]: [u32; 2]) -> Result<(), Error> {
        for [column, row] in tiles_between([0; 2], [1; 2]).map(|[right, down]| [left + right, top + down]) {
            let picture =
                self.terrain.tile([column, row], [SIDE; 2], |column, row| self.covered[place_of([column, row])]);
            map.set_tile(self.layer, column, row, picture)?;
        }
        Ok(())
    }
}
