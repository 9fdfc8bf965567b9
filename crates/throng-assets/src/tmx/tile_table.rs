//! Flattens a map's tilesets into one table, by the tile numbers that its layers use.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::files::{Files, named_path, parse};
use super::tilesets::{MAX_TILE_NUMBER, MapTile, MapTileset, Slot, Tileset};
use crate::element::Element;
use crate::error::Error;
use crate::source::tidy;

#[derive(Default)]
pub(super) struct TileTable {
    pub(super) tiles: BTreeMap<u32, MapTile>,
    pub(super) tilesets: Vec<MapTileset>,
    pub(super) cell_size: [f32; 2],
    /// By number, with 0 for no tile. Those that templates bring are not among them.
    is_listed: Vec<bool>,
    /// The first number of each tileset that has a file of its own.
    by_path: BTreeMap<PathBuf, u32>,
    /// The numbers that are kept for tilesets whose tiles could not be counted, and why not.
    uncounted: Vec<(std::ops::Range<u32>, Error)>,
}

impl TileTable {
    pub(super) fn read(map: &Element, cell_size: [f32; 2], files: &mut Files) -> Result<Self, Error> {
        let mut firsts = Vec::new();
        for tileset in map.children("tileset") {
            firsts.push(tileset.integer("firstgid", firsts.last().copied().unwrap_or(1)..=MAX_TILE_NUMBER)?);
        }
        firsts.push(u32::MAX);
        let mut table = Self { cell_size, ..Self::default() };
        for (tileset, bounds) in map.children("tileset").zip(firsts.windows(2)) {
            table.add(tileset, bounds[0], bounds[1], files)?;
        }
        table.is_listed = (0..table.next_number()).map(|number| number == 0).collect();
        table.tiles.keys().for_each(|&number| table.is_listed[number as usize] = true);
        Ok(table)
    }

    /// Whether the map's own layers and objects may use this number.
    pub(super) fn lists(&self, number: u32) -> bool {
        self.is_listed.get(number as usize) == Some(&true)
    }

    /// The fault in an image that is the reason why there is no such tile.
    pub(super) fn excuse(&self, number: u32) -> Option<Error> {
        self.uncounted.iter().rfind(|(numbers, _)| numbers.contains(&number)).map(|(_, error)| error.clone())
    }

    /// The number of tile `id` of a template's `tileset`. One that the map does not list is numbered after all others.
    pub(super) fn number_in(&mut self, tileset: &Element, id: u32, files: &mut Files) -> Result<u32, Error> {
        let known = named_path(tileset, "source").and_then(|path| self.by_path.get(&tidy(&path)).copied());
        let is_in = |first, number| self.tileset_of(number).is_some_and(|set| set.numbers.start == first);
        if let Some(first) = known.filter(|&first| is_in(first, first + id)) {
            return Ok(first + id);
        }
        let first = self.next_number();
        self.add(tileset, first, u32::MAX, files)?;
        Ok(first + id)
    }

    pub(super) fn tileset_of(&self, number: u32) -> Option<&MapTileset> {
        self.tilesets.iter().find(|tileset| tileset.numbers.contains(&number))
    }

    fn next_number(&self) -> u32 {
        self.tiles.last_key_value().map_or(1, |(last, _)| last + 1)
    }

    fn add(&mut self, tileset: &Element, first: u32, end: u32, files: &mut Files) -> Result<(), Error> {
        let slot = Slot { first, end, cell_size: self.cell_size };
        let Tileset { about, tiles, uncounted } = match named_path(tileset, "source") {
            Some(path) => {
                self.by_path.insert(tidy(&path), first);
                let text = files.text(&path)?;
                Tileset::read(&parse(&path, &text, "tileset")?, &slot, files)?
            }
            None => Tileset::read(tileset, &slot, files)?,
        };
        self.tiles.extend(tiles);
        self.tilesets.push(about);
        self.uncounted.extend(uncounted.map(|error| (first..end, error)));
        Ok(())
    }
}
