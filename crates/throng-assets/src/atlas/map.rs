//! From a Tiled map to tile layers that draw from the atlas.

use std::collections::BTreeMap;
use std::path::Path;

use throng::draw::{Frame, Tile, TileLayer, TileLook, TileMap, TileSet};

use super::Atlas;
use super::piece::{Piece, Recolor};
use crate::error::{Error, Place};
use crate::{Assets, LayerContent, MapImage, MapLayer, MapTile, Property, TiledMap};

/// The most copies of a repeating image along an axis.
const MAX_REPEATS: f32 = 1024.0;

impl Atlas {
    /// Loads a Tiled map with its images, and packs its tiles. `scale` is world units to a pixel of the map.
    ///
    /// Layers and tiles keep the indexes and the numbers that they have in the [`TiledMap`]; an object layer is empty.
    /// A layer's property `draw_layer`, from 0 to 255, sets [`TileLayer::draw_layer`].
    ///
    /// # Errors
    /// The map or an image cannot be loaded; a tile is off its image or does not fit the atlas; or `scale` or a
    /// `draw_layer` is out of range.
    pub fn add_map(&mut self, assets: &mut Assets, path: impl AsRef<Path>, scale: f32) -> Result<TileMap, Error> {
        let map = assets.tiled_map(path)?;
        let file = Place::file(&map.path);
        let images = map.images().into_iter().map(|path| Ok((path, assets.image_for(&map.path, path)?)));
        let images = images.collect::<Result<BTreeMap<_, _>, Error>>()?;
        let piece = |part: &MapImage| {
            let image = &*images[part.path.as_path()];
            let piece = if part.rect[2..].contains(&0) { Piece::whole(image) } else { Piece::new(image, part.rect) };
            Piece { recolor: part.transparent.map_or(Recolor::None, Recolor::Clear), ..piece }
        };
        let pieces: Vec<_> = map.pictures().map(piece).collect();
        self.all_or_nothing(|atlas| {
            let frames = atlas.pack(&pieces).map_err(|error| error.needed_by(&map.path))?;
            build(&map, &frames, scale).map_err(|error| file.refused(error))
        })
    }
}

/// `frames` are those of the map's tiles, then those of its image layers.
fn build(map: &TiledMap, frames: &[Frame], scale: f32) -> Result<TileMap, throng::Error> {
    let cell = map.tile_size.map(|side| side as f32);
    let (tile_frames, layer_frames) = frames.split_at(map.tiles.len());
    let mut set = TileSet::default();
    for ((&number, tile), &frame) in map.tiles.iter().zip(tile_frames) {
        set.insert(number, look_of(tile, frame, cell))?;
    }
    let pictures = layer_frames.iter().map(|&frame| Ok((set.add(frame)?, size_of_frame(frame))));
    let mut pictures = pictures.collect::<Result<Vec<_>, throng::Error>>()?.into_iter();

    let mut drawn = TileMap::new(set)?;
    drawn.set_reversed(map.reversed[0], map.reversed[1]);
    for layer in &map.layers {
        let settings = settings_of(layer, map, scale)?;
        let placed = |first: [f32; 2], cell: [f32; 2]| {
            let origin = [0, 1].map(|axis| (layer.offset[axis] + first[axis] * cell[axis]) * scale);
            settings.origin(origin).tile_size(cell.map(|side| side * scale))
        };
        match (&layer.content, layer.image().and_then(|_| pictures.next())) {
            (LayerContent::Tiles(grid), _) => {
                let ([columns, rows], first) = (grid.size(), grid.first().map(|first| first as f32));
                drawn.add_layer(placed(first, cell), columns, rows, |x, y| grid.tiles()[(y * columns + x) as usize])?
            }
            (LayerContent::Image { repeat, .. }, Some((picture, size))) => {
                let [across, down] = [0, 1].map(|axis| {
                    if repeat[axis] { repeats(map, axis, layer.offset[axis], size[axis]) } else { (0.0, 1) }
                });
                drawn.add_layer(placed([across.0, down.0], size), across.1, down.1, |_, _| picture)?
            }
            _ => drawn.add_layer(placed([0.0; 2], cell), 0, 0, |_, _| Tile::EMPTY)?,
        };
    }
    Ok(drawn)
}

fn size_of_frame(frame: Frame) -> [f32; 2] {
    [frame.source[2], frame.source[3]].map(f32::from)
}

fn look_of(tile: &MapTile, frame: Frame, cell: [f32; 2]) -> TileLook {
    let size = if tile.size.contains(&0.0) { size_of_frame(frame) } else { tile.size };
    let in_cells = |pixels: [f32; 2]| [0, 1].map(|axis| pixels[axis] / cell[axis]);
    TileLook::from(frame).size(in_cells(size)).offset(in_cells(tile.offset)).animation(tile.animation.clone())
}

fn settings_of(layer: &MapLayer, map: &TiledMap, scale: f32) -> Result<TileLayer, throng::Error> {
    let draw_layer = layer.properties.get("draw_layer").map_or(Some(0), |value| match value {
        Property::Integer(number) => u8::try_from(*number).ok(),
        other => other.text()?.trim().parse().ok(),
    });
    let draw_layer = draw_layer.ok_or_else(|| {
        throng::Error::Invalid(format!("the draw_layer of layer {:?} must be a whole number from 0 to 255", layer.name))
    })?;
    Ok(TileLayer::default()
        .tint(layer.tint.map(|part| (part * 255.0).round() as u8))
        .blend(layer.blend)
        .draw_layer(draw_layer)
        .parallax(layer.parallax)
        .parallax_origin(map.parallax_origin.map(|part| part * scale))
        .visible(layer.visible))
}

/// The first copy of an image `length` pixels long, and how many there are. They cover the map and as much again on
/// each side, which leaves room for parallax.
fn repeats(map: &TiledMap, axis: usize, offset: f32, length: f32) -> (f32, u32) {
    let (cell, tiles) = (map.tile_size[axis] as f32, map.size[axis] as f32);
    let middle = (map.first[axis] as f32 + tiles / 2.0) * cell;
    let count = ((3.0 * tiles * cell / length).ceil() + 2.0).min(MAX_REPEATS);
    (((middle - offset) / length - count / 2.0).round(), count as u32)
}
