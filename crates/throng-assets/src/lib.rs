//! Turns files into the types of [`throng`]: Tiled and Moving AI maps into walls and tile layers, BMFont files into
//! fonts, and PNG images into atlases. Everything loads from the disk or from bytes in memory.
//!
//! ```
//! use throng_assets::{Assets, Atlas, Image, Source};
//!
//! let bat = Image::from_fn("bat", [32, 16], |x, _| [90, 60, 4 * x as u8, 255])?.to_png()?;
//! let room = b"type octile\nheight 1\nwidth 3\nmap\n.@.\n".to_vec();
//! let mut assets = Assets::new(Source::memory([("bat.png", bat), ("room.map", room)]));
//!
//! let mut atlas = Atlas::default();
//! let frames = atlas.add_sheet(&*assets.image("bat.png")?, [16, 16])?;
//! assert_eq!((frames.len(), atlas.pages().len()), (2, 1));
//! assert!(assets.grid_map("room.map")?.walls(32.0)?.is_solid([40.0, 10.0]));
//! # Ok::<(), throng_assets::Error>(())
//! ```

#![forbid(unsafe_code)]

mod atlas;
mod cache;
mod element;
mod error;
mod font;
mod grid_map;
mod image;
mod source;
mod tmx;
#[cfg(not(target_family = "wasm"))]
mod write;
mod xml;

pub use atlas::Atlas;
pub use cache::{Asset, Assets, Progress};
pub use error::{Error, ErrorKind};
pub use font::{BitmapFont, BitmapGlyph};
pub use grid_map::GridMap;
pub use image::Image;
pub use source::Source;
pub use tmx::{
    LayerContent, MapImage, MapLayer, MapObject, MapTile, MapTileset, ObjectShape, Properties, Property, TileGrid,
    TiledMap, WallRule,
};
#[cfg(not(target_family = "wasm"))]
pub use write::write_atomically;

/// Compiles the Rust snippets of the manual's page.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod manual {}

/// The most tiles that a map may have along a side.
const MAX_MAP_SIDE: u32 = 8192;
