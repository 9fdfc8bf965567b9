//! Reads one tileset.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::files::{Files, named_path};
use super::objects::MapObject;
use super::properties::{Properties, read_class, read_color, read_properties};
use super::templates::read_collision_shape;
use crate::element::Element;
use crate::error::{Error, ErrorKind, quoted};
use crate::image::MAX_IMAGE_SIDE;

/// The highest number of a tile, and the most tiles in all of a map's tilesets.
pub(super) const MAX_TILE_NUMBER: u32 = (1 << 20) - 1;

/// The point of a tile object that the file gives, as a share of its size from the top left.
const ALIGNMENTS: [(&str, [f32; 2]); 10] = [
    ("unspecified", [0.0, 1.0]),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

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
    /// The whole of the `<image>` in `owner`, with the size that it states or else 0.
    pub(super) fn read(owner: &Element) -> Result<Option<Self>, Error> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        if image.child("data").is_some() || image.attribute("source").is_some_and(|source| source.starts_with("data:"))
        {
            let cause = "images stored inside the file are not supported; save the image as a PNG of its own";
            return Err(image.place.error(ErrorKind::Unsupported, cause));
        }
        image.required("source")?;
        let [width, height] = [pixels(image, "width")?, pixels(image, "height")?];
        let transparent = read_color(image, "trans")?.map(|[red, green, blue, _]| [red, green, blue]);
        // Tiled writes an empty source for no picture.
        Ok(named_path(image, "source").map(|path| Self { path, rect: [0, 0, width, height], transparent }))
    }

    /// Opens the file only if the tileset does not say.
    fn whole_size(&self, files: &mut Files) -> Result<[u32; 2], Error> {
        let [.., width, height] = self.rect;
        if width == 0 || height == 0 { files.image_size(&self.path) } else { Ok([width, height]) }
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
    /// The shapes from Tiled's collision editor, in pixels from the top left corner of its picture.
    pub collision: Vec<MapObject>,
}

impl MapTile {
    pub(super) fn picture_size(&self) -> [f32; 2] {
        [self.image.rect[2] as f32, self.image.rect[3] as f32]
    }
}

/// What a tileset says of itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapTileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The numbers that its tiles have in the map.
    pub numbers: std::ops::Range<u32>,
    pub(super) style: TileStyle,
}

/// How a tileset's pictures are put into cells and objects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TileStyle {
    /// In pixels of the picture.
    offset: [f32; 2],
    keeps_aspect: bool,
    /// One of [`ALIGNMENTS`].
    pub(super) anchor: [f32; 2],
}

impl TileStyle {
    /// The size of a `picture` that is scaled into `room`, and how far its middle is from the room's.
    pub(super) fn fit(self, picture: [f32; 2], room: [f32; 2]) -> ([f32; 2], [f32; 2]) {
        if picture.contains(&0.0) {
            return (room, self.offset);
        }
        let stretch = [0, 1].map(|axis| room[axis] / picture[axis]);
        let scale = if self.keeps_aspect { [stretch[0].min(stretch[1]); 2] } else { stretch };
        let size =
            [0, 1].map(|axis| if scale[axis] == stretch[axis] { room[axis] } else { picture[axis] * scale[axis] });
        (size, [0, 1].map(|axis| self.offset[axis] * scale[axis]))
    }
}

pub(super) struct Tileset {
    pub(super) about: MapTileset,
    /// By their numbers in the map.
    pub(super) tiles: BTreeMap<u32, MapTile>,
    /// Why its tiles could not be counted. That matters only if the map uses one.
    pub(super) uncounted: Option<Error>,
}

/// Where the tiles of a tileset go in a map.
pub(super) struct Slot {
    pub(super) first: u32,
    /// Numbers from here on belong to the next tileset, even if this one has grown since the map was saved.
    pub(super) end: u32,
    pub(super) cell_size: [f32; 2],
}

impl Tileset {
    pub(super) fn read(tileset: &Element, slot: &Slot, files: &mut Files) -> Result<Self, Error> {
        let style = TileStyle {
            offset: tileset.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.reals(["x", "y"], 0.0))?,
            keeps_aspect: tileset.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            anchor: tileset.choice("objectalignment", &ALIGNMENTS)?,
        };
        let (name, first) = (tileset.attribute("name").unwrap_or_default().to_owned(), slot.first);
        let (class, properties) =
            (tileset.attribute("class").unwrap_or_default().to_owned(), read_properties(tileset)?);
        let about = MapTileset { name, class, properties, numbers: first..first, style };
        let mut set = Self { about, tiles: BTreeMap::new(), uncounted: None };
        if let Some(sheet) = MapImage::read(tileset)? {
            set.cut_sheet(tileset, &sheet, slot, files)?;
        }
        for tile in tileset.children("tile") {
            set.read_tile(tile, slot, files)?;
        }
        set.check_animations(tileset)?;

        let fills_cells = tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?;
        for tile in set.tiles.values_mut() {
            let room = if fills_cells { slot.cell_size } else { tile.picture_size() };
            let (size, shift) = style.fit(tile.picture_size(), room);
            let spare = [0, 1].map(|axis| (room[axis] - size[axis]) / 2.0);
            (tile.size, tile.offset) = (size, [shift[0] + spare[0], shift[1] - spare[1]]);
        }
        set.about.numbers.end = set.tiles.last_key_value().map_or(first, |(last, _)| last + 1);
        Ok(set)
    }

    /// Old versions of Tiled and other programs write no counts, and Tiled writes 0 if it cannot open the image.
    fn cut_sheet(&mut self, tileset: &Element, sheet: &MapImage, slot: &Slot, files: &mut Files) -> Result<(), Error> {
        let (margin, spacing) = (pixels(tileset, "margin")?, pixels(tileset, "spacing")?);
        let side = |name| tileset.integer(name, 1..=MAX_IMAGE_SIDE);
        let size = [side("tilewidth")?, side("tileheight")?];
        let mut columns = tileset.integer_or_zero("columns", MAX_TILE_NUMBER)?;
        let mut count = tileset.integer_or_zero("tilecount", MAX_TILE_NUMBER)?;
        if columns == 0 || count == 0 {
            let Ok(whole) = sheet.whole_size(files).map_err(|error| self.uncounted = Some(error)) else {
                return Ok(());
            };
            let [across, down] =
                [0, 1].map(|axis| (whole[axis] + spacing).saturating_sub(margin) / (size[axis] + spacing));
            columns = if columns == 0 { across } else { columns };
            count = if count == 0 { columns.saturating_mul(down) } else { count };
        }
        if columns == 0 && count > 0 {
            return Err(tileset.place.invalid("the tileset has no columns: no tile fits across its image"));
        }
        let count = count.min(slot.end - slot.first);
        check_number(tileset, slot.first.saturating_add(count) - 1)?;
        let start = |steps: u32, side: u32| steps.saturating_mul(side + spacing).saturating_add(margin);
        for id in 0..count {
            let rect = [start(id % columns, size[0]), start(id / columns, size[1]), size[0], size[1]];
            self.insert(slot.first + id, MapImage { rect, ..sheet.clone() });
        }
        Ok(())
    }

    fn read_tile(&mut self, element: &Element, slot: &Slot, files: &mut Files) -> Result<(), Error> {
        let number = slot.first + element.integer("id", 0..=MAX_TILE_NUMBER)?;
        if let Some(image) = MapImage::read(element)?.filter(|_| number < slot.end) {
            check_number(element, number)?;
            // A picture that is missing is reported when it is drawn.
            let whole = image.whole_size(files).unwrap_or_default();
            let side = |name, whole| element.attribute(name).map_or(Ok(whole), |_| pixels(element, name));
            let rect =
                [pixels(element, "x")?, pixels(element, "y")?, side("width", whole[0])?, side("height", whole[1])?];
            self.insert(number, MapImage { rect, ..image });
        }
        let Some(tile) = self.tiles.get_mut(&number) else { return Ok(()) };
        if let Some(class) = read_class(element) {
            tile.class = class.to_owned();
        }
        tile.properties.extend(read_properties(element)?);
        for frame in element.children("animation").flat_map(|animation| animation.children("frame")) {
            let (id, milliseconds) =
                (frame.integer("tileid", 0..=MAX_TILE_NUMBER)?, frame.integer("duration", 0..=u32::MAX)?);
            tile.animation.push((slot.first + id, milliseconds as f32 / 1000.0));
        }
        for shape in element.children("objectgroup").flat_map(|group| group.children("object")) {
            tile.collision.push(read_collision_shape(shape, files)?);
        }
        Ok(())
    }

    fn insert(&mut self, number: u32, image: MapImage) {
        let (size, offset, animation, class, properties, collision) = Default::default();
        self.tiles.insert(number, MapTile { image, size, offset, animation, class, properties, collision });
    }

    fn check_animations(&self, tileset: &Element) -> Result<(), Error> {
        let (first, name) = (self.about.numbers.start, quoted(&self.about.name));
        for (number, tile) in &self.tiles {
            if let Some((absent, _)) = tile.animation.iter().find(|frame| !self.tiles.contains_key(&frame.0)) {
                let (id, absent) = (number - first, absent - first);
                let cause = format_args!("the animation of tile {id} shows tile {absent}, which tileset {name} lacks");
                return Err(tileset.place.invalid(cause));
            }
        }
        Ok(())
    }
}

fn pixels(element: &Element, name: &str) -> Result<u32, Error> {
    element.integer_or_zero(name, MAX_IMAGE_SIDE)
}

fn check_number(element: &Element, number: u32) -> Result<(), Error> {
    if number <= MAX_TILE_NUMBER {
        return Ok(());
    }
    Err(element.place.too_large(format_args!("the map's tilesets pass the limit of {MAX_TILE_NUMBER} tiles")))
}
