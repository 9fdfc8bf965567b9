//! The objects of a map: spawn points, paths, areas and props.

use throng::draw::{Instance, TextureId, Tile, TileSet};

use super::MapLayer;
use super::properties::Properties;
use super::tile_table::TileTable;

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
    /// The y that the file gives, by which its layer may sort it.
    pub(super) depth: f32,
    /// The size of a tile's picture, which is less than `size` one way if its tileset keeps its aspect.
    pub(super) picture_size: [f32; 2],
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
    /// A tile, scaled to its size.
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
            self.picture_size.map(|side| side.abs() * scale),
            frame.source,
        );
        let tint = self.tint.map(|part| (part * 255.0).round() as u8);
        Some((frame.texture, Instance { rotation: self.rotation, flips: tile.flips(), tint, ..quad }))
    }

    pub(super) fn blank() -> Self {
        let (id, name, class, position, size, rotation, properties, depth, picture_size) = Default::default();
        let (shape, tint, visible) = (ObjectShape::Rectangle, [1.0; 4], true);
        Self { id, name, class, shape, position, size, rotation, tint, visible, properties, depth, picture_size }
    }

    /// Takes an object as the file has it into the map's pixels.
    pub(super) fn place(&mut self, layer: &MapLayer) {
        self.depth = self.position[1];
        self.position = [0, 1].map(|axis| self.position[axis] + layer.offset[axis]);
        self.tint = std::array::from_fn(|part| self.tint[part] * layer.tint[part]);
        self.visible &= layer.visible;
        match &mut self.shape {
            ObjectShape::Point => self.size = [0.0; 2],
            ObjectShape::Path(points) | ObjectShape::Polygon(points) => {
                points.iter_mut().for_each(|point| *point = turned(self.position, *point, self.rotation));
                self.size = [0.0; 2];
            }
            _ => {}
        }
    }

    /// Gives a tile object its top left corner, and what it inherits from its tile.
    pub(super) fn fit_tile(&mut self, table: &TileTable) {
        let ObjectShape::Tile(shown) = self.shape else { return };
        let Some((tile, tileset)) = table.tiles.get(&shown.number()).zip(table.tileset_of(shown.number())) else {
            return;
        };
        let picture = tile.picture_size();
        self.size = [0, 1].map(|axis| if self.size[axis] == 0.0 { picture[axis] } else { self.size[axis] });
        let shift;
        (self.picture_size, shift) = tileset.style.fit(picture, self.size);
        let to_corner = [0, 1].map(|axis| shift[axis] - tileset.style.anchor[axis] * self.size[axis]);
        self.position = turned(self.position, to_corner, self.rotation);
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
        for (name, value) in &tile.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

/// Spawn points feed the simulation, so this uses `libm`, which gives the same bits on every platform.
pub(super) fn turned(origin: [f32; 2], [x, y]: [f32; 2], radians: f32) -> [f32; 2] {
    let (sin, cos) = libm::sincosf(radians);
    [origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos]
}
