//! Orthogonal maps from the Tiled editor.

mod grid;
mod layer_data;
mod layers;
mod objects;
mod properties;
mod reader;
mod screen;
mod tilesets;
mod walls;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use grid::TileGrid;
pub use layers::{LayerContent, MapLayer};
pub use objects::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use tilesets::{MapImage, MapTile};
pub use walls::WallRule;

use crate::Source;
use crate::error::{Error, Place};
use grid::Area;

/// An orthogonal Tiled map (`.tmx`). y points down, and column 0, row 0 has its top left corner at the origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledMap {
    /// The file that it came from.
    pub path: PathBuf,
    /// The column and the row of its top left tile: 0 and 0, except in an infinite map.
    pub first: [i32; 2],
    /// Its columns and rows. For an infinite map, those that its chunks span.
    pub size: [u32; 2],
    /// The width and the height of a cell, in pixels.
    pub tile_size: [u32; 2],
    /// Red, green, blue and alpha behind all layers, if the map sets them.
    pub background: Option<[u8; 4]>,
    /// The middle of the view at which layers of any parallax line up, in pixels.
    pub parallax_origin: [f32; 2],
    /// Its custom properties.
    pub properties: Properties,
    /// Its layers in file order, which is back to front, with groups flattened.
    pub layers: Vec<MapLayer>,
    /// The tiles of all its tilesets, by [`Tile::number`](throng::draw::Tile::number).
    pub tiles: BTreeMap<u32, MapTile>,
    /// The files of its tilesets and templates.
    parts: BTreeSet<PathBuf>,
}

impl TiledMap {
    /// Reads a map, with its tilesets and templates, from the disk. Its images are not opened.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Source::disk(), path)
    }

    /// Reads a map, with its tilesets and templates, from `source`. Its images are not opened.
    ///
    /// # Errors
    /// The map, a tileset or a template cannot be read, is damaged, or is over a limit; or the map is not orthogonal,
    /// or is JSON.
    pub fn load_from(source: &Source, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = Place::file(path.as_ref());
        let text = source.text(file.path)?;
        let (map, extracted) = reader::parse(source, file.path, &text)?;
        let mut tilesets = tilesets::Tilesets::new(&map, &extracted.first_numbers)?;
        let drawn = Area::around(extracted.grids.iter().map(|grid| grid.1.area)).filter(|_| map.infinite());
        let area = drawn.unwrap_or(Area { first: [0, 0], size: [map.width, map.height] });
        area.check(|| file)?;
        let grids = extracted.grids.into_iter();
        let layers = layers::Flattener { file, text: &text, grids, tilesets: &mut tilesets }.flatten(&map)?;
        Ok(Self {
            path: file.path.to_owned(),
            first: area.first,
            size: area.size,
            tile_size: [map.tile_width, map.tile_height],
            background: map.background_color.map(properties::convert_color),
            parallax_origin: [map.parallax_origin_x, map.parallax_origin_y],
            properties: properties::convert_properties(&map.properties),
            layers,
            tiles: tilesets.tiles,
            parts: extracted.files,
        })
    }

    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The objects of every layer, in file order.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(MapLayer::objects)
    }

    /// The first object of this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.name == name)
    }

    /// The image files of its tilesets and image layers, each once, in order of name.
    pub fn images(&self) -> Vec<&Path> {
        self.pictures().map(|image| &*image.path).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every file that it is made of: its own, its tilesets and templates, and then its [`images`](Self::images).
    pub fn files(&self) -> Vec<&Path> {
        [&self.path].into_iter().chain(&self.parts).map(PathBuf::as_path).chain(self.images()).collect()
    }

    /// What its tiles show, in order of number, then what its image layers show.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = &MapImage> {
        self.tiles.values().map(|tile| &tile.image).chain(self.layers.iter().filter_map(MapLayer::image))
    }
}
