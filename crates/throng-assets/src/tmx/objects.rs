//! The objects of a map: spawn points, paths, areas and props.

use throng::draw::{Flips, Instance, TextureId, Tile, TileSet};

use super::MapLayer;
use super::properties::{Properties, convert_properties};
use super::tilesets::Tilesets;
use crate::error::{Error, Place};

/// An object, with its template applied. Places are in the map's pixels, with the offsets of its layers added.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its id, which [`Property::Object`](crate::Property::Object) refers to.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or else that of its tile.
    pub class: String,
    /// What it is.
    pub shape: ObjectShape,
    /// Its top left corner, whatever point Tiled anchors it by.
    pub position: [f32; 2],
    /// Its width and height, which are 0 for a point, a path and a polygon.
    pub size: [f32; 2],
    /// Its turn about `position`, in radians, clockwise.
    pub rotation: f32,
    /// Its layer's tint, with its own opacity in the alpha too.
    pub tint: [f32; 4],
    /// Whether it and its layer are shown.
    pub visible: bool,
    /// Its custom properties, over those of its tile.
    pub properties: Properties,
}

/// What a [`MapObject`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A point.
    Point,
    /// A rectangle.
    Rectangle,
    /// The ellipse that fits its size.
    Ellipse,
    /// The capsule that fits its size.
    Capsule,
    /// An open line through these places in the map.
    Path(Vec<[f32; 2]>),
    /// A closed line through these places in the map.
    Polygon(Vec<[f32; 2]>),
    /// A tile, stretched to its size.
    Tile(Tile),
    /// A text.
    Text(String),
}

impl MapObject {
    /// The middle of its rectangle: where to spawn what it stands for.
    pub fn center(&self) -> [f32; 2] {
        turned(self.position, self.size.map(|side| side / 2.0), self.rotation)
    }

    /// The corners of a path or a polygon. Other shapes have none.
    pub fn points(&self) -> &[[f32; 2]] {
        match &self.shape {
            ObjectShape::Path(points) | ObjectShape::Polygon(points) => points,
            _ => &[],
        }
    }

    /// The quad of a visible tile object, with y down. `tiles` and `scale` are those of
    /// [`Atlas::add_map`](crate::Atlas::add_map), and `seconds` is the time for an animated tile.
    pub fn quad(&self, tiles: &TileSet, scale: f32, seconds: f32) -> Option<(TextureId, Instance)> {
        let (ObjectShape::Tile(tile), true) = (&self.shape, self.visible) else { return None };
        let frame = tiles.look(tiles.shown_at(*tile, seconds))?.frame;
        let quad = Instance::new(
            self.center().map(|part| part * scale),
            self.size.map(|side| side.abs() * scale),
            frame.source,
        );
        let tint = self.tint.map(|part| (part * 255.0).round() as u8);
        Some((frame.texture, Instance { rotation: self.rotation, flips: tile.flips(), tint, ..quad }))
    }

    pub(super) fn convert<'a>(
        file: Place,
        object: &tiled::Object<'a>,
        layer: &MapLayer,
        tilesets: &mut Tilesets<'a>,
    ) -> Result<Self, Error> {
        let (anchor, rotation) =
            ([object.x + layer.offset[0], object.y + layer.offset[1]], object.rotation.to_radians());
        let place_all =
            |points: &[(f32, f32)]| points.iter().map(|&point| turned(anchor, point.into(), rotation)).collect();
        let (shape, size) = match &object.shape {
            tiled::ObjectShape::Point(..) => (ObjectShape::Point, [0.0; 2]),
            tiled::ObjectShape::Rect { width, height } => (ObjectShape::Rectangle, [*width, *height]),
            tiled::ObjectShape::Ellipse { width, height } => (ObjectShape::Ellipse, [*width, *height]),
            tiled::ObjectShape::Capsule { width, height } => (ObjectShape::Capsule, [*width, *height]),
            tiled::ObjectShape::Polyline { points } => (ObjectShape::Path(place_all(points)), [0.0; 2]),
            tiled::ObjectShape::Polygon { points } => (ObjectShape::Polygon(place_all(points)), [0.0; 2]),
            tiled::ObjectShape::Text { text, width, height, .. } => {
                (ObjectShape::Text(text.clone()), [*width, *height])
            }
        };
        let [red, green, blue, alpha] = layer.tint;
        let mut converted = Self {
            id: object.id(),
            name: object.name.clone(),
            class: object.user_type.clone(),
            shape,
            position: anchor,
            size,
            rotation,
            tint: [red, green, blue, alpha * object.opacity.clamp(0.0, 1.0)],
            visible: object.visible && layer.visible,
            properties: convert_properties(&object.properties),
        };
        if let Some(tile) = object.get_tile() {
            converted.show_tile(file, &tile, tilesets)?;
        }
        Ok(converted)
    }

    fn show_tile<'a>(
        &mut self,
        file: Place,
        shown: &tiled::ObjectTile<'a>,
        tilesets: &mut Tilesets<'a>,
    ) -> Result<(), Error> {
        let number = tilesets.first_number(shown.get_tileset())?.saturating_add(shown.id());
        let tile = tilesets.tiles.get(&number).ok_or_else(|| {
            file.invalid(format_args!("object {} shows tile {number}, which is in no tileset", self.id))
        })?;
        let flip = |is_set, flip| if is_set { flip } else { Flips::NONE };
        let flips = flip(shown.flip_h, Flips::HORIZONTAL)
            | flip(shown.flip_v, Flips::VERTICAL)
            | flip(shown.flip_d, Flips::DIAGONAL);
        self.shape = ObjectShape::Tile(Tile::new(number).flipped(flips));
        if self.size == [0.0; 2] {
            self.size = tile.size;
        }
        let (anchor, size) = (anchor_of(shown.get_tileset().object_alignment), self.size);
        let stretch = |axis: usize| if tile.size[axis] > 0.0 { size[axis] / tile.size[axis] } else { 1.0 };
        let to_corner = [0, 1].map(|axis| tile.offset[axis] * stretch(axis) - anchor[axis] * size[axis]);
        self.position = turned(self.position, to_corner, self.rotation);
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
        for (name, value) in &tile.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        Ok(())
    }
}

/// The point of a tile object that the file gives, as a share of its size from the top left.
fn anchor_of(alignment: tiled::ObjectAlignment) -> [f32; 2] {
    use tiled::ObjectAlignment::*;
    match alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        BottomLeft | Unspecified => [0.0, 1.0],
        Bottom => [0.5, 1.0],
        BottomRight => [1.0, 1.0],
    }
}

/// Spawn points feed the simulation, so this uses `libm`, which gives the same bits on every platform.
fn turned(origin: [f32; 2], [x, y]: [f32; 2], radians: f32) -> [f32; 2] {
    let (sin, cos) = libm::sincosf(radians);
    [origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos]
}
