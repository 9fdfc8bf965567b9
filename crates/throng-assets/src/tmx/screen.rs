//! Checks each Tiled file before `tiled` sees it, and hands on a text that it reads safely. Lines keep their numbers.

use std::ops::Range;

use roxmltree::Node;

use super::grid::TileGrid;
use super::layer_data::Unpacker;
use super::tilesets::MAX_TILE_NUMBER;
use crate::MAX_MAP_SIDE;
use crate::error::{Error, ErrorKind, Place, quoted};
use crate::image::MAX_IMAGE_SIDE;
use crate::xml::{Xml, children};

/// Attributes that hold a position, a size or a factor, on whichever element has them.
const REAL_ATTRIBUTES: [&str; 12] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
];

/// What screening takes out of a map's files.
#[derive(Default)]
pub(super) struct Extracted {
    /// Each tile layer in file order, with the offset of its element in the map's text.
    pub(super) grids: Vec<(usize, TileGrid)>,
    /// The number of the first tile of each of the map's tilesets.
    pub(super) first_numbers: Vec<u32>,
    pub(super) files: std::collections::BTreeSet<std::path::PathBuf>,
    /// The tiles of all tilesets so far, for each of which `tiled` allocates.
    tile_count: u32,
}

/// `root` is `map`, `tileset` or `template`.
pub(super) fn screen(file: Place, text: &str, root: &str, extracted: &mut Extracted) -> Result<String, Error> {
    if text.trim_start().starts_with('{') {
        let cause = format_args!("JSON {root}s are not supported; in Tiled, use Save As and choose the XML format");
        return Err(file.error(ErrorKind::Unsupported, cause));
    }
    let xml = Xml::parse(file, text, root)?;
    let mut screen = Screen { xml: &xml, text, extracted, edits: Vec::new() };
    if root == "map" {
        screen.map(xml.root())?;
    }
    screen.element(xml.root())?;

    screen.edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
    let (mut screened, mut copied) = (String::new(), 0);
    for (range, replacement) in screen.edits {
        screened.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    Ok(screened + &text[copied..])
}

struct Screen<'a> {
    xml: &'a Xml<'a>,
    text: &'a str,
    extracted: &'a mut Extracted,
    edits: Vec<(Range<usize>, String)>,
}

impl Screen<'_> {
    fn map(&mut self, map: Node) -> Result<(), Error> {
        let orientation = self.xml.required(map, "orientation")?;
        if orientation != "orthogonal" {
            let name = if orientation == "staggered" { "\"staggered\" isometric".into() } else { quoted(orientation) };
            let remedy = "in Tiled, set Map Properties > Orientation to Orthogonal";
            let cause = format_args!("{name} maps are not supported, only orthogonal ones; {remedy}");
            return Err(self.xml.place(map).error(ErrorKind::Unsupported, cause));
        }
        let is_infinite = self.xml.integer_or_zero(map, "infinite", 0..=1)? == 1;
        for (side, tile_side) in [("width", "tilewidth"), ("height", "tileheight")] {
            self.xml.integer(map, side, u32::from(!is_infinite)..=MAX_MAP_SIDE)?;
            self.xml.integer(map, tile_side, 1..=MAX_IMAGE_SIDE)?;
        }
        for tileset in children(map, "tileset") {
            let lowest = self.extracted.first_numbers.last().copied().unwrap_or(1);
            self.extracted.first_numbers.push(self.xml.integer(tileset, "firstgid", lowest..=MAX_TILE_NUMBER)?);
        }
        self.default(map, "version", 1);
        self.tile_layers(map, &mut Unpacker::new(self.xml, is_infinite))
    }

    fn tile_layers(&mut self, group: Node, unpacker: &mut Unpacker) -> Result<(), Error> {
        for child in group.children() {
            match child.tag_name().name() {
                "group" => self.tile_layers(child, unpacker)?,
                "layer" => self.extracted.grids.push((child.range().start, unpacker.layer(child)?)),
                _ => {}
            }
        }
        Ok(())
    }

    fn element(&mut self, node: Node) -> Result<(), Error> {
        if is_left_out(node) {
            self.edits.push((node.range(), self.text[node.range()].matches('\n').collect()));
            return Ok(());
        }
        match node.tag_name().name() {
            "tileset" if !node.has_attribute("source") || node == self.xml.root() => self.tileset(node)?,
            "image" => self.image(node)?,
            "object" => self.object(node)?,
            "tile" => _ = self.xml.integer(node, "id", 0..=MAX_TILE_NUMBER)?,
            "frame" => {
                self.xml.integer(node, "tileid", 0..=MAX_TILE_NUMBER)?;
                self.xml.integer(node, "duration", 0..=u32::MAX)?;
            }
            "polygon" | "polyline" if !self.xml.required(node, "points")?.split([' ', ',']).all(is_coordinate) => {
                return Err(self.xml.bad_value(node, "points", ErrorKind::Invalid, "pairs such as \"0,0 16,8\""));
            }
            _ => {}
        }
        if let Some(name) = REAL_ATTRIBUTES.iter().find(|&&name| !node.attribute(name).is_none_or(is_coordinate)) {
            return Err(self.xml.bad_value(node, name, ErrorKind::Invalid, "a number between -1e9 and 1e9"));
        }
        // Files written on Windows may name others with backslashes, which only Windows reads as separators.
        for path in node.attributes().filter(|attribute| matches!(attribute.name(), "source" | "template")) {
            self.edits.push((path.range(), self.text[path.range()].replace('\\', "/")));
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.element(child))
    }

    /// Also works out the counts that old versions of Tiled did not write.
    fn tileset(&mut self, tileset: Node) -> Result<(), Error> {
        let pixels = |node, name| self.xml.integer_or_zero(node, name, 0..=MAX_IMAGE_SIDE);
        let (margin, spacing) = (pixels(tileset, "margin")?, pixels(tileset, "spacing")?);
        let sheet = children(tileset, "image").next();
        let fitting = |side, tile_side| -> Result<u32, Error> {
            let tile = self.xml.integer(tileset, tile_side, u32::from(sheet.is_some())..=MAX_IMAGE_SIDE)?;
            let Some(sheet) = sheet else { return Ok(0) };
            Ok((pixels(sheet, side)? + spacing).saturating_sub(margin) / (tile + spacing))
        };
        let fitting = [fitting("width", "tilewidth")?, fitting("height", "tileheight")?];
        let columns = self.count(tileset, "columns", fitting[0])?;
        let count = self.count(tileset, "tilecount", fitting[0] * fitting[1])?;
        if sheet.is_some() && columns == 0 && count > 0 {
            return Err(self.xml.place(tileset).invalid("the tileset has no columns: no tile fits across its image"));
        }
        self.extracted.tile_count += count;
        if self.extracted.tile_count > MAX_TILE_NUMBER {
            let cause = format_args!("the map's tilesets pass the limit of {MAX_TILE_NUMBER} tiles");
            return Err(self.xml.place(tileset).too_large(cause));
        }
        Ok(())
    }

    fn count(&mut self, tileset: Node, name: &str, fitting: u32) -> Result<u32, Error> {
        self.default(tileset, name, fitting);
        if tileset.has_attribute(name) { self.xml.integer(tileset, name, 0..=MAX_TILE_NUMBER) } else { Ok(fitting) }
    }

    fn image(&mut self, image: Node) -> Result<(), Error> {
        if children(image, "data").next().is_some() {
            let cause = "images stored inside the file are not supported; save the image as a PNG of its own";
            return Err(self.xml.place(image).error(ErrorKind::Unsupported, cause));
        }
        self.xml.required(image, "source")?;
        for side in ["width", "height"] {
            self.xml.integer_or_zero(image, side, 0..=MAX_IMAGE_SIDE)?;
            self.default(image, side, 0);
        }
        Ok(())
    }

    fn object(&self, object: Node) -> Result<(), Error> {
        let root = self.xml.root();
        // `tiled` would follow a ring of templates until the stack overflowed.
        if object.has_attribute("template") && !root.has_tag_name("map") {
            return Err(self.xml.place(object).invalid("a template's object cannot itself have a template"));
        }
        let tile = throng::draw::Tile::from_bits(self.xml.integer_or_zero(object, "gid", 0..=u32::MAX)?);
        let lowest = || children(root, "tileset").next()?.attribute("firstgid")?.parse::<u32>().ok();
        if !tile.is_empty() && lowest().is_none_or(|lowest| tile.number() < lowest) {
            let cause = format_args!("the object shows tile {}, which is in no tileset", tile.number());
            return Err(self.xml.place(object).invalid(cause));
        }
        Ok(())
    }

    /// Adds an attribute that `tiled` insists on, if the file leaves it out.
    fn default(&mut self, node: Node, name: &str, value: u32) {
        if let Some(first) = node.attributes().next().filter(|_| !node.has_attribute(name)) {
            let at = first.range().start;
            self.edits.push((at..at, format!("{name}=\"{value}\" ")));
        }
    }
}

/// Tile data is unpacked here, terrain brushes and tiles' collision shapes are not used, and `tiled` refuses the
/// empty value that stands for a colour that is not set.
fn is_left_out(node: Node) -> bool {
    match node.tag_name().name() {
        "data" | "wangsets" => true,
        "objectgroup" => node.parent().is_some_and(|parent| parent.has_tag_name("tile")),
        "property" | "item" => node.attribute("type") == Some("color") && node.attribute("value") == Some(""),
        _ => false,
    }
}

fn is_coordinate(text: &str) -> bool {
    text.parse::<f32>().is_ok_and(|number| number.abs() <= 1e9)
}
