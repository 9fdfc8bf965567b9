//! Flattens a map's tree of layers into a list, each with what it inherits from its groups.

use throng::draw::Blend;

use super::files::Files;
use super::grid::TileGrid;
use super::layer_data::Unpacker;
use super::objects::MapObject;
use super::properties::{Properties, read_color, read_properties};
use super::templates::Templates;
use super::tile_table::TileTable;
use super::tilesets::MapImage;
use crate::element::Element;
use crate::error::{Error, quoted};

/// A layer of a map. Its visibility, tint, offset and parallax include those of the groups round it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its own name.
    pub name: String,
    /// Its own class.
    pub class: String,
    /// The names of the groups round it, outermost first.
    pub groups: Vec<String>,
    /// Whether it is shown.
    pub visible: bool,
    /// Factors for red, green, blue and alpha, with its opacity in the last.
    pub tint: [f32; 4],
    /// How it is put over what is below. Modes other than add and multiply count as normal.
    pub blend: Blend,
    /// How far it is shifted, in pixels.
    pub offset: [f32; 2],
    /// How fast it scrolls: 1 with the map, 0 not at all.
    pub parallax: [f32; 2],
    /// Its custom properties, over those of its groups.
    pub properties: Properties,
    /// What is on it.
    pub content: LayerContent,
    /// The classes of the groups round it.
    pub(super) group_classes: Vec<String>,
    /// Whether its objects are drawn by their y, and not in file order.
    is_top_down: bool,
}

/// What is on a [`MapLayer`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerContent {
    /// A grid of tiles.
    Tiles(TileGrid),
    /// Objects, in file order.
    Objects(Vec<MapObject>),
    /// One picture, with its top left corner at the layer's offset.
    #[non_exhaustive]
    Image {
        /// The picture, if one has been chosen.
        image: Option<MapImage>,
        /// Whether it repeats across, and down.
        repeat: [bool; 2],
    },
}

impl MapLayer {
    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileGrid> {
        if let LayerContent::Tiles(grid) = &self.content { Some(grid) } else { None }
    }

    /// Its objects. Other kinds of layer have none.
    pub fn objects(&self) -> &[MapObject] {
        if let LayerContent::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// Its objects in the order that Tiled draws them: from the top down, unless the layer's drawing order is manual.
    pub fn objects_back_to_front(&self) -> Vec<&MapObject> {
        let mut objects = Vec::from_iter(self.objects());
        if self.is_top_down {
            objects.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        }
        objects
    }

    /// Its picture, if it is an image layer that has one.
    pub fn image(&self) -> Option<&MapImage> {
        if let LayerContent::Image { image, .. } = &self.content { image.as_ref() } else { None }
    }

    pub(super) fn root() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            groups: Vec::new(),
            visible: true,
            tint: [1.0; 4],
            blend: Blend::Alpha,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            properties: Properties::new(),
            content: LayerContent::Objects(Vec::new()),
            group_classes: Vec::new(),
            is_top_down: true,
        }
    }

    /// `layer` as a member of this group, still empty.
    fn member(&self, layer: &Element, cell_size: [f32; 2]) -> Result<Self, Error> {
        let mut member = self.clone();
        let mut tint = read_color(layer, "tintcolor")?.unwrap_or([u8::MAX; 4]).map(|part| f32::from(part) / 255.0);
        tint[3] *= layer.real("opacity", 1.0)?.clamp(0.0, 1.0);
        [member.name, member.class] = ["name", "class"].map(|key| layer.attribute(key).unwrap_or_default().to_owned());
        member.visible &= layer.flag("visible", true)?;
        member.tint = std::array::from_fn(|part| self.tint[part] * tint[part]);
        member.blend = match layer.attribute("mode") {
            Some("add") => Blend::Add,
            Some("multiply") => Blend::Multiply,
            _ => self.blend,
        };
        // Old versions of Tiled move a tile layer by `x` and `y` in cells, and an image layer in pixels.
        let unit = match layer.tag {
            "layer" => cell_size,
            "imagelayer" if layer.attribute("offsetx").is_none() => [1.0; 2],
            _ => [0.0; 2],
        };
        let (moved, offset) = (layer.reals(["x", "y"], 0.0)?, layer.reals(["offsetx", "offsety"], 0.0)?);
        member.offset = [0, 1].map(|axis| self.offset[axis] + offset[axis] + moved[axis] * unit[axis]);
        let parallax = layer.reals(["parallaxx", "parallaxy"], 1.0)?;
        member.parallax = [0, 1].map(|axis| self.parallax[axis] * parallax[axis]);
        member.properties.extend(read_properties(layer)?);
        member.is_top_down = layer.choice("draworder", &[("topdown", true), ("index", false)])?;
        Ok(member)
    }
}

pub(super) fn read(
    map: &Element,
    is_infinite: bool,
    table: &mut TileTable,
    files: &mut Files,
) -> Result<Vec<MapLayer>, Error> {
    let (unpacker, templates) = (Unpacker::new(is_infinite), Templates::default());
    let mut flattener = Flattener { unpacker, templates, table, files, layers: Vec::new() };
    flattener.add_members(map, &MapLayer::root())?;
    Ok(flattener.layers)
}

struct Flattener<'a, 'source> {
    unpacker: Unpacker,
    templates: Templates,
    table: &'a mut TileTable,
    files: &'a mut Files<'source>,
    layers: Vec<MapLayer>,
}

impl Flattener<'_, '_> {
    fn add_members(&mut self, parent: &Element, group: &MapLayer) -> Result<(), Error> {
        let is_layer = |child: &&Element| matches!(child.tag, "layer" | "objectgroup" | "imagelayer" | "group");
        for element in parent.children.iter().filter(is_layer) {
            let mut layer = group.member(element, self.table.cell_size)?;
            layer.content = match element.tag {
                "layer" => LayerContent::Tiles(self.read_grid(element, &layer.name)?),
                "objectgroup" => {
                    let read = |object| self.templates.read_object(object, &layer, self.table, self.files);
                    LayerContent::Objects(element.children("object").map(read).collect::<Result<_, _>>()?)
                }
                "imagelayer" => LayerContent::Image {
                    image: MapImage::read(element)?.map(|image| MapImage { rect: [0; 4], ..image }),
                    repeat: [element.flag("repeatx", false)?, element.flag("repeaty", false)?],
                },
                _ => {
                    layer.groups.push(layer.name.clone());
                    layer.group_classes.push(layer.class.clone());
                    self.add_members(element, &layer)?;
                    continue;
                }
            };
            self.layers.push(layer);
        }
        Ok(())
    }

    fn read_grid(&mut self, layer: &Element, name: &str) -> Result<TileGrid, Error> {
        let grid = self.unpacker.layer(layer)?;
        let Some(index) = grid.tiles.iter().position(|tile| !self.table.lists(tile.number())) else { return Ok(grid) };
        let (name, number, columns) = (quoted(name), grid.tiles[index].number(), grid.size()[0] as usize);
        let (column, row) = (grid.first()[0] + (index % columns) as i32, grid.first()[1] + (index / columns) as i32);
        let cause = format_args!("layer {name} has tile {number} at column {column}, row {row}, but no tileset has it");
        Err(self.table.excuse(number).unwrap_or_else(|| layer.place.invalid(cause)))
    }
}
