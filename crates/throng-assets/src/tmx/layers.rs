//! Flattens a map's tree of layers into a list, each with what it inherits from its groups.

use throng::draw::Blend;

use super::grid::TileGrid;
use super::objects::MapObject;
use super::properties::{Properties, convert_color, convert_properties};
use super::tilesets::{MapImage, Tilesets};
use crate::error::{Error, Place, quoted};

/// A layer of a map. Its visibility, tint, offset and parallax include those of the groups round it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its own name.
    pub name: String,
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

    /// Its picture, if it is an image layer that has one.
    pub fn image(&self) -> Option<&MapImage> {
        if let LayerContent::Image { image, .. } = &self.content { image.as_ref() } else { None }
    }

    fn root() -> Self {
        Self {
            name: String::new(),
            groups: Vec::new(),
            visible: true,
            tint: [1.0; 4],
            blend: Blend::Alpha,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            properties: Properties::new(),
            content: LayerContent::Objects(Vec::new()),
        }
    }

    /// `layer` as a member of this group, still empty.
    fn member(&self, layer: &tiled::LayerData) -> Self {
        let mut member = self.clone();
        let mut tint = layer.tint_color.map_or([u8::MAX; 4], convert_color).map(|part| f32::from(part) / 255.0);
        tint[3] *= layer.opacity.clamp(0.0, 1.0);
        member.name.clone_from(&layer.name);
        member.visible &= layer.visible;
        member.tint = std::array::from_fn(|part| self.tint[part] * tint[part]);
        member.blend = match layer.blend_mode.as_str() {
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            _ => self.blend,
        };
        member.offset = [self.offset[0] + layer.offset_x, self.offset[1] + layer.offset_y];
        member.parallax = [self.parallax[0] * layer.parallax_x, self.parallax[1] * layer.parallax_y];
        member.properties.extend(convert_properties(&layer.properties));
        member
    }
}

pub(super) struct Flattener<'a, 'map> {
    pub(super) file: Place<'a>,
    pub(super) text: &'a str,
    /// Each tile layer in file order, with the offset of its element in `text`.
    pub(super) grids: std::vec::IntoIter<(usize, TileGrid)>,
    pub(super) tilesets: &'a mut Tilesets<'map>,
}

impl<'map> Flattener<'_, 'map> {
    pub(super) fn flatten(mut self, map: &'map tiled::Map) -> Result<Vec<MapLayer>, Error> {
        // Before any template adds tiles, whose numbers no layer may use.
        let mut is_known = vec![false; self.tilesets.tiles.last_key_value().map_or(0, |last| *last.0 as usize) + 1];
        self.tilesets.tiles.keys().chain([&0]).for_each(|&number| is_known[number as usize] = true);
        let mut layers = Vec::new();
        map.layers().try_for_each(|layer| self.add(layer, &MapLayer::root(), &is_known, &mut layers))?;
        Ok(layers)
    }

    fn add(
        &mut self,
        layer: tiled::Layer<'map>,
        group: &MapLayer,
        is_known: &[bool],
        layers: &mut Vec<MapLayer>,
    ) -> Result<(), Error> {
        let mut flat = group.member(&layer);
        flat.content = match layer.layer_type() {
            tiled::LayerType::Group(group) => {
                flat.groups.push(layer.name.clone());
                return group.layers().try_for_each(|member| self.add(member, &flat, is_known, layers));
            }
            tiled::LayerType::Tiles(_) => LayerContent::Tiles(self.next_grid(&layer.name, is_known)?),
            tiled::LayerType::Objects(objects) => {
                let convert = |object| MapObject::convert(self.file, &object, &flat, self.tilesets);
                LayerContent::Objects(objects.objects().map(convert).collect::<Result<_, _>>()?)
            }
            tiled::LayerType::Image(layer) => LayerContent::Image {
                // Older versions of Tiled write an empty source for no picture, which leaves the map's folder.
                image: (layer.image.as_ref())
                    .filter(|image| Some(&*image.source) != self.file.path.parent())
                    .map(|image| MapImage::new(image, [0; 4])),
                repeat: [layer.repeat_x, layer.repeat_y],
            },
        };
        layers.push(flat);
        Ok(())
    }

    fn next_grid(&mut self, name: &str, is_known: &[bool]) -> Result<TileGrid, Error> {
        let name = quoted(name);
        let (offset, grid) =
            self.grids.next().ok_or_else(|| self.file.invalid(format_args!("layer {name} is damaged")))?;
        let Some(index) = grid.tiles.iter().position(|tile| is_known.get(tile.number() as usize) != Some(&true)) else {
            return Ok(grid);
        };
        let (number, columns) = (grid.tiles[index].number(), grid.size()[0] as usize);
        let (column, row) = (grid.first()[0] + (index % columns) as i32, grid.first()[1] + (index / columns) as i32);
        let cause = format_args!("layer {name} has tile {number} at column {column}, row {row}, but no tileset has it");
        Err(self.file.at_offset(self.text, offset).invalid(cause))
    }
}
