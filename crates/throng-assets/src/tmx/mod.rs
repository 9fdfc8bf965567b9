//! Orthogonal maps from the Tiled editor.

mod cover;
mod files;
mod grid;
mod json;
mod layer_data;
mod layers;
mod objects;
mod obstacles;
mod properties;
mod templates;
mod tile_table;
mod tilesets;
mod walls;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use grid::TileGrid;
pub use layers::{LayerContent, MapLayer};
pub use objects::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use tilesets::{MapImage, MapTile, MapTileset};
pub use walls::WallRule;

use crate::element::Element;
use crate::error::{Error, ErrorKind, quoted};
use crate::image::MAX_IMAGE_SIDE;
use crate::{MAX_MAP_SIDE, Source};
use files::Files;
use grid::Area;
use tile_table::TileTable;

/// Whether each runs from right to left, and from the bottom up.
const RENDER_ORDERS: [(&str, [bool; 2]); 4] = [
    ("right-down", [false, false]),
    ("right-up", [false, true]),
    ("left-down", [true, false]),
    ("left-up", [true, true]),
];

/// An orthogonal Tiled map (`.tmx` or `.tmj`). y points down, and column 0, row 0 has its top left corner at the
/// origin.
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
    /// Whether its render order draws each row from right to left, and the rows from the bottom up.
    pub reversed: [bool; 2],
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its layers in file order, which is back to front, with groups flattened.
    pub layers: Vec<MapLayer>,
    /// The tiles of all its tilesets, by [`Tile::number`](throng::draw::Tile::number).
    pub tiles: BTreeMap<u32, MapTile>,
    /// Its tilesets in file order, then those that only its templates name.
    pub tilesets: Vec<MapTileset>,
    /// The other files that were opened to read it.
    parts: BTreeSet<PathBuf>,
}

impl TiledMap {
    /// Reads a map, with its tilesets and templates, from the disk.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Source::disk(), path)
    }

    /// Reads a map, with its tilesets and templates, from `source`. Each may be XML or JSON. An image is opened only
    /// for its size, if its tileset does not give that.
    ///
    /// # Errors
    /// The map, a tileset or a template cannot be read, is damaged, or is over a limit; or the map is not orthogonal.
    pub fn load_from(source: &Source, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, text) = (path.as_ref(), source.text(&path)?);
        let map = files::parse(path, &text, "map")?;
        check_orientation(&map)?;
        let is_infinite = map.flag("infinite", false)?;
        let side = |name| map.integer(name, u32::from(!is_infinite)..=MAX_MAP_SIDE);
        let stated = Area { first: [0, 0], size: [side("width")?, side("height")?] };
        let tile_size = [map.integer("tilewidth", 1..=MAX_IMAGE_SIDE)?, map.integer("tileheight", 1..=MAX_IMAGE_SIDE)?];
        let cell_size = tile_size.map(|side| side as f32);

        let mut files = Files::new(source, path);
        let mut table = TileTable::read(&map, cell_size, &mut files)?;
        let layers = layers::read(&map, is_infinite, &mut table, &mut files)?;
        let drawn = Area::around(layers.iter().filter_map(|layer| Some(layer.tiles()?.area)));
        let area = drawn.filter(|_| is_infinite).unwrap_or(stated);
        area.check(map.place)?;
        Ok(Self {
            path: path.to_owned(),
            first: area.first,
            size: area.size,
            tile_size,
            background: properties::read_color(&map, "backgroundcolor")?,
            parallax_origin: map.reals(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            reversed: map.choice("renderorder", &RENDER_ORDERS)?,
            class: map.attribute("class").unwrap_or_default().to_owned(),
            properties: properties::read_properties(&map)?,
            layers,
            tiles: table.tiles,
            tilesets: table.tilesets,
            parts: files.opened,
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
        let images = self.images();
        let parts = self.parts.iter().map(PathBuf::as_path).filter(|part| images.binary_search(part).is_err());
        [&*self.path].into_iter().chain(parts).chain(images.iter().copied()).collect()
    }

    /// What its tiles show, in order of number, then what its image layers show.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = &MapImage> {
        self.tiles.values().map(|tile| &tile.image).chain(self.layers.iter().filter_map(MapLayer::image))
    }
}

fn check_orientation(map: &Element) -> Result<(), Error> {
    let name = match map.required("orientation")? {
        "orthogonal" => return Ok(()),
        "staggered" => "\"staggered\" isometric".into(),
        other => quoted(other),
    };
    let remedy = "in Tiled, set Map Properties > Orientation to Orthogonal";
    let cause = format_args!("{name} maps are not supported, only orthogonal ones; {remedy}");
    Err(map.place.error(ErrorKind::Unsupported, cause))
}
