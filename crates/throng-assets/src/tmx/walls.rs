//! Which tiles of a map block the way.

use throng::tiles::Walls;

use super::{MapLayer, Properties, TiledMap};
use crate::error::{Error, ErrorKind, Place, quoted};

/// What designers usually call a layer of walls, or the property of a tile that is one.
const USUAL_NAMES: [&str; 9] =
    ["wall", "walls", "solid", "collision", "collisions", "collides", "collidable", "obstacle", "obstacles"];

/// Which tiles of a [`TiledMap`] are walls. Hidden layers count, and the case of names does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WallRule {
    /// Both rules below, for the names `wall`, `walls`, `solid`, `collision`, `collisions`, `collides`, `collidable`,
    /// `obstacle` and `obstacles`. A map that has none of them has no walls.
    #[default]
    Usual,
    /// Every tile in the tile layers, or the groups, of this name.
    Layer(String),
    /// Every tile for which this property is true, on the tile or on its layer.
    Property(String),
}

impl WallRule {
    fn takes_name(&self, name: &str) -> bool {
        match self {
            Self::Usual => USUAL_NAMES.iter().any(|usual| is_same_name(usual, name)),
            Self::Layer(wanted) | Self::Property(wanted) => is_same_name(wanted, name),
        }
    }

    fn takes_properties(&self, properties: &Properties) -> bool {
        !matches!(self, Self::Layer(_))
            && properties.iter().any(|(name, value)| self.takes_name(name) && value.is_true())
    }

    fn takes_layer(&self, layer: &MapLayer) -> bool {
        let is_named = layer.groups.iter().chain([&layer.name]).any(|name| self.takes_name(name));
        (is_named && !matches!(self, Self::Property(_))) || self.takes_properties(&layer.properties)
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

impl TiledMap {
    /// The map's walls, with tiles `tile_size` world units across, or else as many as they have pixels. A layer's
    /// offset is rounded to whole tiles.
    ///
    /// # Errors
    /// The map lacks the layer or the property that `rule` names; its tiles are oblong and no size is given; or
    /// [`Walls::from_fn`] refuses the size.
    pub fn walls(&self, rule: &WallRule, tile_size: Option<f32>) -> Result<Walls, Error> {
        let file = Place::file(&self.path);
        self.check_rule(rule)?;
        let [width, height] = self.tile_size;
        let tile_size = tile_size.or((width == height).then_some(width as f32)).ok_or_else(|| {
            let cause =
                format_args!("its tiles are {width} by {height} pixels, but walls are square; give a tile size");
            file.error(ErrorKind::Unsupported, cause)
        })?;

        let solid_tiles = self.tiles.iter().filter(|(_, tile)| rule.takes_properties(&tile.properties));
        let solid_numbers: Vec<u32> = solid_tiles.map(|(&number, _)| number).collect();
        let layers = self.layers.iter().filter_map(|layer| {
            let shift = [0, 1].map(|axis| (layer.offset[axis] / self.tile_size[axis] as f32).round() as i32);
            let first = [0, 1].map(|axis| self.first[axis].saturating_sub(shift[axis]));
            Some((layer.tiles()?, first, rule.takes_layer(layer)))
        });
        let layers: Vec<_> = layers.filter(|&(.., is_all_solid)| is_all_solid || !solid_numbers.is_empty()).collect();
        let is_solid = |column, row| {
            layers.iter().any(|&(grid, first, is_all_solid)| {
                let tile = grid.tile(first[0].saturating_add_unsigned(column), first[1].saturating_add_unsigned(row));
                !tile.is_empty() && (is_all_solid || solid_numbers.binary_search(&tile.number()).is_ok())
            })
        };
        Walls::from_fn(self.size[0], self.size[1], tile_size, is_solid)
            .and_then(|walls| walls.with_origin(self.first.map(|first| first as f32 * tile_size)))
            .map_err(|error| file.refused(error))
    }

    /// A misspelt name would otherwise give a map with no walls.
    fn check_rule(&self, rule: &WallRule) -> Result<(), Error> {
        let tile_layers = || self.layers.iter().filter(|layer| layer.tiles().is_some());
        let properties =
            self.tiles.values().map(|tile| &tile.properties).chain(tile_layers().map(|layer| &layer.properties));
        let cause = match rule {
            WallRule::Layer(name) if !tile_layers().any(|layer| rule.takes_layer(layer)) => {
                let names: Vec<_> = tile_layers().map(|layer| quoted(&layer.name)).collect();
                let names = if names.is_empty() { "none".into() } else { names.join(", ") };
                format!("it has no tile layer {} to take walls from; it has {names}", quoted(name))
            }
            WallRule::Property(name) if !properties.flat_map(Properties::keys).any(|key| rule.takes_name(key)) => {
                format!("no tile and no tile layer has a property {} to take walls from", quoted(name))
            }
            _ => return Ok(()),
        };
        Err(Place::file(&self.path).error(ErrorKind::Missing, cause))
    }
}
