//! Flattens a map's tilesets into one table, by the tile numbers that its layers use.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::properties::{Properties, convert_properties};
use crate::error::{Error, Place, quoted};

/// The highest number of a tile, and the most tiles in all of a map's tilesets.
pub(super) const MAX_TILE_NUMBER: u32 = (1 << 20) - 1;

/// The part of an image file that a tile or an image layer shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapImage {
    /// The file, as a path in the map's source.
    pub path: PathBuf,
    /// The left, top, width and height of the part, in pixels. A size of 0 stands for the whole image.
    pub rect: [u32; 4],
    /// Pixels of this colour are clear.
    pub transparent: Option<[u8; 3]>,
}

impl MapImage {
    pub(super) fn new(image: &tiled::Image, rect: [u32; 4]) -> Self {
        let transparent = image.transparent_colour.map(|color| [color.red, color.green, color.blue]);
        Self { path: image.source.clone(), rect, transparent }
    }
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapTile {
    /// Its picture.
    pub image: MapImage,
    /// The size that it is drawn at, in pixels.
    pub size: [f32; 2],
    /// From the bottom left corner of its cell to its own, in pixels.
    pub offset: [f32; 2],
    /// The number of each tile of its animation, with its time in seconds. Empty for a still tile.
    pub animation: Vec<(u32, f32)>,
    /// Its class, which older versions of Tiled call its type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

pub(super) struct Tilesets<'a> {
    cell_size: [f32; 2],
    first_numbers: Vec<(&'a tiled::Tileset, u32)>,
    pub(super) tiles: BTreeMap<u32, MapTile>,
}

impl<'a> Tilesets<'a> {
    pub(super) fn new(map: &'a tiled::Map, first_numbers: &[u32]) -> Result<Self, Error> {
        let cell_size = [map.tile_width as f32, map.tile_height as f32];
        let mut tilesets = Self { cell_size, first_numbers: Vec::new(), tiles: BTreeMap::new() };
        for (index, (tileset, &first)) in map.tilesets().iter().zip(first_numbers).enumerate() {
            tilesets.add(tileset, first, first_numbers.get(index + 1).copied().unwrap_or(u32::MAX))?;
        }
        Ok(tilesets)
    }

    /// A template may bring a tileset that the map does not list. Its tiles are numbered after all others.
    pub(super) fn first_number(&mut self, tileset: &'a tiled::Tileset) -> Result<u32, Error> {
        if let Some(known) = self.first_numbers.iter().find(|known| std::ptr::eq(known.0, tileset)) {
            return Ok(known.1);
        }
        let first = self.tiles.last_key_value().map_or(1, |(last, _)| last + 1);
        self.add(tileset, first, u32::MAX)?;
        Ok(first)
    }

    /// Numbers from `end` belong to the next tileset, even if this one has grown since the map was saved.
    fn add(&mut self, tileset: &'a tiled::Tileset, first: u32, end: u32) -> Result<(), Error> {
        let (file, name) = (Place::file(&tileset.source), quoted(&tileset.name));
        let mut tiles: Vec<_> = tileset.tiles().filter(|(id, _)| first + id < end).collect();
        tiles.sort_by_key(|tile| tile.0);
        for (id, tile) in &tiles {
            let Some(image) = image_of(tileset, *id, tile) else { continue };
            if first + id > MAX_TILE_NUMBER {
                return Err(file.too_large(format_args!("tileset {name} has tiles past number {MAX_TILE_NUMBER}")));
            }
            let frames = tile.animation.as_deref().unwrap_or_default();
            let is_shown =
                |id| first + id < end && tileset.get_tile(id).and_then(|tile| image_of(tileset, id, &tile)).is_some();
            if let Some(absent) = frames.iter().map(|frame| frame.tile_id).find(|&id| !is_shown(id)) {
                let cause = format_args!("the animation of tile {id} shows tile {absent}, which tileset {name} lacks");
                return Err(file.invalid(cause));
            }
            let (size, offset) = self.placement(tileset, [image.rect[2] as f32, image.rect[3] as f32]);
            let animation =
                frames.iter().map(|frame| (first + frame.tile_id, frame.duration as f32 / 1000.0)).collect();
            let (class, properties) = (tile.user_type.clone(), convert_properties(&tile.properties));
            self.tiles.insert(first + id, MapTile { image, size, offset, animation, class, properties });
        }
        self.first_numbers.push((tileset, first));
        Ok(())
    }

    /// The size and the offset that a tile is drawn with.
    fn placement(&self, tileset: &tiled::Tileset, size: [f32; 2]) -> ([f32; 2], [f32; 2]) {
        let offset = [tileset.offset_x as f32, tileset.offset_y as f32];
        if tileset.tile_render_size == tiled::TileRenderSize::Tile || size.contains(&0.0) {
            return (size, offset);
        }
        let mut scale = [0, 1].map(|axis| self.cell_size[axis] / size[axis]);
        if tileset.fill_mode == tiled::FillMode::PreserveAspectFit {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|axis| size[axis] * scale[axis]);
        let spare = [0, 1].map(|axis| (self.cell_size[axis] - size[axis]) / 2.0);
        (size, [offset[0] * scale[0] + spare[0], offset[1] * scale[1] - spare[1]])
    }
}

fn image_of(tileset: &tiled::Tileset, id: u32, tile: &tiled::TileData) -> Option<MapImage> {
    if let Some((image, rect)) = tile.image.as_ref().zip(tile.image_rect.as_ref()) {
        return Some(MapImage::new(image, [rect.x, rect.y, rect.width, rect.height].map(i32::cast_unsigned)));
    }
    let sheet = tileset.image.as_ref().filter(|_| id < tileset.tilecount)?;
    let start = |steps: u32, side: u32| steps.saturating_mul(side + tileset.spacing).saturating_add(tileset.margin);
    let (width, height) = (tileset.tile_width, tileset.tile_height);
    Some(MapImage::new(sheet, [start(id % tileset.columns, width), start(id / tileset.columns, height), width, height]))
}
