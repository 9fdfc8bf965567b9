//! The `.map` format of the Moving AI pathfinding benchmarks.

use std::path::{Path, PathBuf};

use throng::tiles::Walls;

use crate::error::{Error, Place, quoted};
use crate::{MAX_MAP_SIDE, Source};

/// A Moving AI `.map`: a header, then a character for each tile. `.`, `G` and `S` are ground, and the rest solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridMap {
    path: PathBuf,
    columns: u32,
    rows: u32,
    /// Row by row, from the top.
    solid: Vec<bool>,
}

impl GridMap {
    /// Reads a map from the disk.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Source::disk(), path)
    }

    /// Reads a map from `source`.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, or has a side of over 8,192 tiles.
    pub fn load_from(source: &Source, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = Place::file(path.as_ref());
        let text = source.text(file.path)?.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = (1..).zip(text.lines().map(str::trim_end));
        let [columns, rows] = read_header(file, &mut lines)?;

        let mut solid = Vec::new();
        for row in 0..rows {
            let Some((line, tiles)) = lines.next() else {
                let cause = format_args!("the map ends after {row} rows, but its height is {rows}");
                return Err(file.at(text.lines().count()).invalid(cause));
            };
            if let Some(odd) = tiles.chars().find(|tile| !tile.is_ascii_graphic()) {
                return Err(file.at(line).invalid(format_args!("{odd:?} is not a tile")));
            }
            if tiles.len() != columns as usize {
                let cause = format_args!("the row has {} tiles, but the map's width is {columns}", tiles.len());
                return Err(file.at(line).invalid(cause));
            }
            solid.extend(tiles.bytes().map(|tile| !matches!(tile, b'.' | b'G' | b'S')));
        }
        if let Some((line, _)) = lines.find(|(_, rest)| !rest.is_empty()) {
            return Err(file.at(line).invalid(format_args!("the map has more rows than its height of {rows}")));
        }
        Ok(Self { path: file.path.to_owned(), columns, rows, solid })
    }

    /// The width, in tiles.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The height, in tiles.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// Whether a tile blocks the way. Tiles off the map do.
    pub fn is_solid_tile(&self, column: u32, row: u32) -> bool {
        column >= self.columns || row >= self.rows || self.solid[(row * self.columns + column) as usize]
    }

    /// The map as walls, with tiles `tile_size` world units across and tile (0, 0) starting at the origin.
    ///
    /// # Errors
    /// [`Walls::from_fn`] refuses the tile size.
    pub fn walls(&self, tile_size: f32) -> Result<Walls, Error> {
        Walls::from_fn(self.columns, self.rows, tile_size, |column, row| self.is_solid_tile(column, row))
            .map_err(|error| Place::file(&self.path).refused(error))
    }
}

/// Reads up to and including the line `map`, and returns the width and the height.
fn read_header<'a>(file: Place, lines: impl Iterator<Item = (usize, &'a str)>) -> Result<[u32; 2], Error> {
    let (mut width, mut height) = (None, None);
    for (line, text) in lines {
        let place = file.at(line);
        match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["type", _] => {}
            ["width", value] => width = Some(read_side(place, "width", value)?),
            ["height", value] => height = Some(read_side(place, "height", value)?),
            ["map"] => {
                let sides = width.zip(height).map(Into::into);
                return sides.ok_or_else(|| place.invalid("the header must give `width` and `height` before `map`"));
            }
            _ => {
                let expected = "expected `type`, `height`, `width` or `map` in the header of a Moving AI map";
                return Err(place.invalid(format_args!("{expected}, found {}", quoted(text))));
            }
        }
    }
    Err(file.invalid("the file ends before the line `map` that closes the header of a Moving AI map"))
}

fn read_side(place: Place, name: &str, value: &str) -> Result<u32, Error> {
    match value.parse::<u64>() {
        Ok(0) | Err(_) => {
            Err(place.invalid(format_args!("the {name} is {}, but must be a whole number above 0", quoted(value))))
        }
        Ok(side) if side > MAX_MAP_SIDE.into() => {
            Err(place.too_large(format_args!("the {name} is {side} tiles, but must be at most {MAX_MAP_SIDE}")))
        }
        Ok(side) => Ok(side as u32),
    }
}
