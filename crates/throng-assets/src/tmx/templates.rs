//! Reads an object over the template that it names.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use throng::draw::Tile;

use super::MapLayer;
use super::files::{Files, named_path, parse};
use super::objects::{MapObject, ObjectShape};
use super::properties::{read_class, read_properties};
use super::tile_table::TileTable;
use crate::element::{Element, parse_real};
use crate::error::Error;

/// The templates that have been read, as objects that are not yet placed.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<PathBuf, MapObject>);

impl Templates {
    pub(super) fn read_object(
        &mut self,
        element: &Element,
        layer: &MapLayer,
        table: &mut TileTable,
        files: &mut Files,
    ) -> Result<MapObject, Error> {
        let template = match named_path(element, "template").map(|path| self.0.entry(path)) {
            Some(Entry::Occupied(known)) => known.get().clone(),
            Some(Entry::Vacant(new)) => {
                let template = read_template(new.key(), Some(table), files)?;
                new.insert(template).clone()
            }
            None => MapObject::blank(),
        };
        let mut object = read_over(template, element)?;
        if let Some(tile) = read_tile(element)? {
            if !table.lists(tile.number()) {
                return Err(lost_tile(element, tile, table));
            }
            object.shape = ObjectShape::Tile(tile);
        }
        object.place(layer);
        object.fit_tile(table);
        Ok(object)
    }
}

/// A tile that its template shows counts as a rectangle, so tilesets and templates cannot name each other in a ring.
pub(super) fn read_collision_shape(element: &Element, files: &mut Files) -> Result<MapObject, Error> {
    let template = named_path(element, "template").map(|path| read_template(&path, None, files)).transpose()?;
    let mut shape = read_over(template.unwrap_or_else(MapObject::blank), element)?;
    shape.place(&MapLayer::root());
    Ok(shape)
}

fn read_template(path: &Path, table: Option<&mut TileTable>, files: &mut Files) -> Result<MapObject, Error> {
    let text = files.text(path)?;
    let template = parse(path, &text, "template")?;
    let element = template.child("object").ok_or_else(|| template.place.invalid("the template has no object"))?;
    if element.filled("template").is_some() {
        return Err(element.place.invalid("a template's object cannot itself have a template"));
    }
    let mut object = read_over(MapObject::blank(), element)?;
    if let Some((tile, table)) = read_tile(element)?.zip(table) {
        let tileset = template.child("tileset").ok_or_else(|| in_no_tileset(element, tile))?;
        let id = tile.number().checked_sub(tileset.integer("firstgid", 1..=u32::MAX)?);
        let number = table.number_in(tileset, id.ok_or_else(|| in_no_tileset(element, tile))?, files)?;
        if !table.tiles.contains_key(&number) {
            return Err(table.excuse(number).unwrap_or_else(|| in_no_tileset(element, tile)));
        }
        object.shape = ObjectShape::Tile(Tile::new(number).flipped(tile.flips()));
    }
    Ok(object)
}

/// What `element` states, and the rest from `template`. Its points are still measured from its position.
fn read_over(template: MapObject, element: &Element) -> Result<MapObject, Error> {
    let mut object = MapObject {
        id: element.integer_or_zero("id", u32::MAX)?,
        name: element.filled("name").map_or(template.name, str::to_owned),
        class: read_class(element).map_or(template.class, str::to_owned),
        position: element.reals(["x", "y"], 0.0)?,
        size: [element.real("width", template.size[0])?, element.real("height", template.size[1])?],
        rotation: match element.attribute("rotation") {
            Some(_) => element.real("rotation", 0.0)?.to_radians(),
            None => template.rotation,
        },
        tint: [1.0, 1.0, 1.0, element.real("opacity", template.tint[3])?.clamp(0.0, 1.0)],
        visible: element.flag("visible", template.visible)?,
        ..template
    };
    object.properties.extend(read_properties(element)?);
    for child in &element.children {
        object.shape = match child.tag {
            "point" => ObjectShape::Point,
            "ellipse" => ObjectShape::Ellipse,
            "capsule" => ObjectShape::Capsule,
            "polyline" => ObjectShape::Path(read_points(child)?),
            "polygon" => ObjectShape::Polygon(read_points(child)?),
            "text" => ObjectShape::Text(child.text.to_string()),
            _ => continue,
        };
    }
    Ok(object)
}

fn read_points(shape: &Element) -> Result<Vec<[f32; 2]>, Error> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([parse_real(x)?, parse_real(y)?]));
    let points = |text: &str| text.split_whitespace().map(point).collect();
    shape.parsed("points", "pairs such as \"0,0 16,8\"", points)?.ok_or_else(|| shape.lacks("points"))
}

fn read_tile(object: &Element) -> Result<Option<Tile>, Error> {
    Ok(Some(Tile::from_bits(object.integer_or_zero("gid", u32::MAX)?)).filter(|tile| !tile.is_empty()))
}

fn lost_tile(object: &Element, tile: Tile, table: &TileTable) -> Error {
    table.excuse(tile.number()).unwrap_or_else(|| in_no_tileset(object, tile))
}

fn in_no_tileset(object: &Element, tile: Tile) -> Error {
    let title = object.filled("id").map_or("the object".to_owned(), |id| format!("object {id}"));
    object.place.invalid(format_args!("{title} shows tile {}, which is in no tileset", tile.number()))
}
