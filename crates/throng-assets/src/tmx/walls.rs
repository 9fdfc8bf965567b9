//! Which tiles of a map block the way.

use std::collections::{BTreeMap, BTreeSet};

use throng::draw::{Flips, Tile};
use throng::tiles::{Obstacle, Walls};

use super::cover::Outline;
use super::grid::Area;
use super::objects::turned;
use super::{MapLayer, MapObject, MapTile, ObjectShape, Properties, TileGrid, TiledMap};
use crate::error::{Error, ErrorKind, Place, quoted};

/// What designers usually call a layer of walls, or the class or the property of a tile or an object that is one.
const USUAL_NAMES: [&str; 9] =
    ["wall", "walls", "solid", "collision", "collisions", "collides", "collidable", "obstacle", "obstacles"];
/// How many cells from its own a tile's collision shapes may reach.
const MAX_TILE_REACH: i32 = 64;
const MAX_OBSTACLES: usize = 1 << 20;
/// Where this property is false, walkers are stopped but shots and sight are not.
const STOPS_SHOTS: &str = "stops_shots";

/// Which tiles and objects of a [`TiledMap`] are walls. Hidden layers count, and the case of names does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WallRule {
    /// Both rules below, for the names `wall`, `walls`, `solid`, `collision`, `collisions`, `collides`, `collidable`,
    /// `obstacle` and `obstacles`. Also tiles and objects of such a class, objects of such a name, and tiles' collision
    /// shapes, unless such a property is false on them or on their layer. A map that has none of this has no walls.
    #[default]
    Usual,
    /// Every tile and object in the layers, or the groups, of this name or class.
    Layer(String),
    /// Every tile and object for which this property is true, on itself, on its tileset or on its layer.
    Property(String),
}

/// How much of a tile or an object blocks the way.
#[derive(Clone, Copy, PartialEq)]
enum Solid {
    No,
    CollisionShapes,
    Whole,
}

/// What fills a cell. Of two, the greater stays.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Fill {
    Nothing,
    Water,
    Wall,
}

/// What an obstacle was made from, for an error.
#[derive(Clone, Copy)]
enum Origin {
    Object(u32),
    Tile([i32; 2]),
}

/// What a tile puts in the way, counted in cells from its own.
#[derive(Default)]
struct Footprint {
    cells: BTreeSet<[i32; 2]>,
    outlines: Vec<Outline>,
}

impl WallRule {
    fn takes_name(&self, name: &str) -> bool {
        match self {
            Self::Usual => USUAL_NAMES.iter().any(|usual| name.trim().eq_ignore_ascii_case(usual)),
            Self::Layer(wanted) | Self::Property(wanted) => wanted.trim().to_lowercase() == name.trim().to_lowercase(),
        }
    }

    /// Whether a property that it looks for is true, or `None` if there is no such property.
    fn verdict(&self, properties: &Properties) -> Option<bool> {
        let named = properties.iter().filter(|(name, _)| !matches!(self, Self::Layer(_)) && self.takes_name(name));
        named.map(|(_, value)| value.is_true()).max()
    }

    fn takes_layer(&self, layer: &MapLayer) -> bool {
        let mut names = layer.groups.iter().chain(&layer.group_classes).chain([&layer.name, &layer.class]);
        let is_named = names.any(|name| !name.is_empty() && self.takes_name(name));
        (is_named && !matches!(self, Self::Property(_))) || self.verdict(&layer.properties) == Some(true)
    }

    /// For a tile or an object that is not on a layer of walls. `verdict` is that of its own properties.
    fn solidity(&self, verdict: Option<bool>, names: &[&str], layer: &MapLayer) -> Solid {
        match verdict.or_else(|| self.verdict(&layer.properties)) {
            Some(true) => Solid::Whole,
            None if *self == Self::Usual && names.iter().any(|name| self.takes_name(name)) => Solid::Whole,
            None if *self == Self::Usual => Solid::CollisionShapes,
            _ => Solid::No,
        }
    }
}

impl TiledMap {
    /// The map's walls, with tiles `tile_size` world units across, or else as many as they have pixels.
    ///
    /// An object or a collision shape fills the cells whose middles it covers, and a thin one or a line those that it
    /// runs through. A tile layer's offset is rounded to whole tiles.
    ///
    /// # Errors
    /// The map lacks the layer or the property that `rule` names; its tiles are oblong and no size is given; or
    /// [`Walls::from_fn`] refuses the size.
    pub fn walls(&self, rule: &WallRule, tile_size: Option<f32>) -> Result<Walls, Error> {
        self.build_walls(rule, tile_size, false)
    }

    /// As [`walls`](Self::walls), but each object and collision shape is an [`Obstacle`] of its true outline. Where a
    /// property `stops_shots` is false on a tile, an object, or their tileset or layer, shots and sight pass.
    ///
    /// # Errors
    /// As `walls`; a polygon crosses itself or has no area; or there are over 2²⁰ obstacles.
    pub fn walls_with_obstacles(&self, rule: &WallRule, tile_size: Option<f32>) -> Result<Walls, Error> {
        self.build_walls(rule, tile_size, true)
    }

    fn build_walls(&self, rule: &WallRule, tile_size: Option<f32>, keeps_outlines: bool) -> Result<Walls, Error> {
        let file = Place::file(&self.path);
        self.check_rule(rule)?;
        let [width, height] = self.tile_size;
        let tile_size = tile_size.or((width == height).then_some(width as f32)).ok_or_else(|| {
            let cause =
                format_args!("its tiles are {width} by {height} pixels, but walls are square; give a tile size");
            file.error(ErrorKind::Unsupported, cause)
        })?;

        let area = Area { first: self.first, size: self.size };
        let mut rasterizer = WallRasterizer {
            map: self,
            rule,
            area,
            tile_size,
            keeps_outlines,
            fills: vec![Fill::Nothing; area.cells()],
            obstacles: Vec::new(),
        };
        for layer in &self.layers {
            layer.tiles().into_iter().for_each(|grid| rasterizer.add_tiles(layer, grid));
            layer.objects().iter().for_each(|object| rasterizer.add_object(layer, object));
        }
        let ([columns, rows], WallRasterizer { fills, obstacles, .. }) = (self.size, rasterizer);
        if obstacles.len() > MAX_OBSTACLES {
            return Err(file.too_large(format_args!("it has over {MAX_OBSTACLES} obstacles")));
        }
        let mut walls =
            Walls::from_fn(columns, rows, tile_size, |x, y| fills[(y * columns + x) as usize] != Fill::Nothing)
                .and_then(|walls| walls.with_origin(self.first.map(|first| first as f32 * tile_size)))
                .map_err(|error| file.refused(error))?;
        for (_, cell) in fills.iter().zip(0..).filter(|(fill, _)| keeps_outlines && **fill == Fill::Water) {
            walls.set_water(cell % columns, cell / columns, true).map_err(|error| file.refused(error))?;
        }
        let mut last = Origin::Object(0);
        let obstacles = obstacles.into_iter().inspect(|(origin, _)| last = *origin).map(|(_, obstacle)| obstacle);
        walls.with_obstacles(obstacles).map_err(|error| match last {
            Origin::Object(id) => file.invalid(format_args!("object {id}: {error}")),
            Origin::Tile([column, row]) => file.invalid(format_args!("the tile at ({column}, {row}): {error}")),
        })
    }

    /// A misspelt name would otherwise give a map with no walls.
    fn check_rule(&self, rule: &WallRule) -> Result<(), Error> {
        let layers = || self.layers.iter().filter(|layer| !matches!(layer.content, super::LayerContent::Image { .. }));
        let mut properties = (self.tiles.values().map(|tile| &tile.properties))
            .chain(self.tilesets.iter().map(|tileset| &tileset.properties))
            .chain(layers().map(|layer| &layer.properties))
            .chain(self.objects().map(|object| &object.properties));
        let cause = match rule {
            WallRule::Layer(name) if !layers().any(|layer| rule.takes_layer(layer)) => {
                let names: Vec<_> = layers().map(|layer| quoted(&layer.name)).collect();
                let names = if names.is_empty() { "none".into() } else { names.join(", ") };
                format!("it has no layer {} to take walls from; it has {names}", quoted(name))
            }
            WallRule::Property(name) if properties.all(|properties| rule.verdict(properties).is_none()) => {
                format!("no tile, object or layer has a property {} to take walls from", quoted(name))
            }
            _ => return Ok(()),
        };
        Err(Place::file(&self.path).error(ErrorKind::Missing, cause))
    }
}

/// Marks the solid cells of a map, and lists its obstacles.
struct WallRasterizer<'a> {
    map: &'a TiledMap,
    rule: &'a WallRule,
    area: Area,
    tile_size: f32,
    /// Whether outlines become obstacles, and not cells.
    keeps_outlines: bool,
    /// Row by row.
    fills: Vec<Fill>,
    obstacles: Vec<(Origin, Obstacle)>,
}

impl WallRasterizer<'_> {
    fn add_tiles(&mut self, layer: &MapLayer, grid: &TileGrid) {
        let shift = self.in_cells(layer.offset).map(f32::round);
        let first = [0, 1].map(|axis| grid.first()[axis] + shift[axis] as i32);
        let mut footprints = BTreeMap::new();
        for (row, line) in (first[1]..).zip(grid.tiles().chunks(grid.size()[0].max(1) as usize)) {
            for (column, &tile) in (first[0]..).zip(line).filter(|(_, tile)| !tile.is_empty()) {
                let (footprint, fill) = &*footprints.entry(tile.to_bits()).or_insert_with(|| {
                    let own = self.map.tiles.get(&tile.number()).map(|tile| &tile.properties);
                    (self.footprint(layer, tile), self.fill_of(layer, tile, own))
                });
                footprint.cells.iter().for_each(|[right, down]| self.fill([column + right, row + down], *fill));
                for outline in &footprint.outlines {
                    let outline = outline.clone().moved(|[x, y]| [x + column as f32, y + row as f32]);
                    self.add_obstacles(&outline, *fill, Origin::Tile([column, row]));
                }
            }
        }
    }

    /// By the nearest of its `own` properties, its tileset's and its layer's that says.
    fn fill_of(&self, layer: &MapLayer, cell: Tile, own: Option<&Properties>) -> Fill {
        let tileset = self.map.tilesets.iter().find(|tileset| tileset.numbers.contains(&cell.number()));
        let all = own.into_iter().chain(tileset.map(|tileset| &tileset.properties)).chain([&layer.properties]);
        let said = all.flatten().find(|(name, _)| name.trim().eq_ignore_ascii_case(STOPS_SHOTS));
        if said.is_none_or(|(_, value)| value.is_true()) { Fill::Wall } else { Fill::Water }
    }

    fn footprint(&self, layer: &MapLayer, cell: Tile) -> Footprint {
        let Footprint { mut cells, mut outlines } = Footprint::default();
        if self.rule.takes_layer(layer) {
            return Footprint { cells: [[0, 0]].into(), outlines };
        }
        let Some(tile) = self.map.tiles.get(&cell.number()) else { return Footprint::default() };
        match self.rule.solidity(self.verdict_on(cell, &tile.properties), &[&tile.class], layer) {
            Solid::No => {}
            Solid::Whole => _ = cells.insert([0, 0]),
            Solid::CollisionShapes => {
                let [width, height] = tile.size;
                let [width, height] =
                    if cell.flips().contains(Flips::DIAGONAL) { [height, width] } else { [width, height] };
                let [left, top] = [tile.offset[0], self.map.tile_size[1] as f32 + tile.offset[1] - height];
                for outline in Outline::of_tile(tile, cell) {
                    let outline = outline.moved(|[x, y]| self.in_cells([left + x * width, top + y * height]));
                    if self.keeps_outlines && !outline.is_whole_cell() {
                        outlines.push(outline);
                    } else {
                        outline.cover([-MAX_TILE_REACH; 2], [MAX_TILE_REACH; 2], |cell| _ = cells.insert(cell));
                    }
                }
            }
        }
        Footprint { cells, outlines }
    }

    fn add_object(&mut self, layer: &MapLayer, object: &MapObject) {
        let cell = if let ObjectShape::Tile(cell) = object.shape { cell } else { Tile::EMPTY };
        let solidity = if self.rule.takes_layer(layer) {
            Solid::Whole
        } else {
            self.rule.solidity(self.verdict_on(cell, &object.properties), &[&object.class, &object.name], layer)
        };
        let shaped: Option<&MapTile> = self.map.tiles.get(&cell.number()).filter(|tile| !tile.collision.is_empty());
        let (fill, id) = (self.fill_of(layer, cell, Some(&object.properties)), object.id);
        match (solidity, shaped) {
            (Solid::Whole, None) => {
                Outline::of(object).into_iter().for_each(|outline| self.add_outline(outline, fill, id))
            }
            (Solid::Whole | Solid::CollisionShapes, Some(tile)) => {
                let [width, height] = object.picture_size;
                let place = |[x, y]: [f32; 2]| {
                    turned(object.center(), [(x - 0.5) * width, (y - 0.5) * height], object.rotation)
                };
                Outline::of_tile(tile, cell).for_each(|outline| self.add_outline(outline.moved(place), fill, id));
            }
            _ => {}
        }
    }

    /// What its own `properties` say, or else those of the tileset of `cell`.
    fn verdict_on(&self, cell: Tile, properties: &Properties) -> Option<bool> {
        let tileset = self.map.tilesets.iter().find(|tileset| tileset.numbers.contains(&cell.number()));
        self.rule.verdict(properties).or_else(|| self.rule.verdict(&tileset?.properties))
    }

    /// `outline` is in the map's pixels.
    fn add_outline(&mut self, outline: Outline, fill: Fill, object: u32) {
        let outline = outline.moved(|corner| self.in_cells(corner));
        if self.keeps_outlines {
            return self.add_obstacles(&outline, fill, Origin::Object(object));
        }
        let Area { first, size } = self.area;
        let end = [0, 1].map(|axis| first[axis].saturating_add_unsigned(size[axis]));
        outline.cover(first, end, |cell| self.fill(cell, fill));
    }

    /// `outline` is in cells. The list stops growing once it is too long.
    fn add_obstacles(&mut self, outline: &Outline, fill: Fill, origin: Origin) {
        if self.obstacles.len() <= MAX_OBSTACLES {
            let obstacles = outline.obstacles(self.tile_size).into_iter();
            self.obstacles.extend(obstacles.map(|obstacle| (origin, obstacle.stops_shots(fill == Fill::Wall))));
        }
    }

    /// Far enough off any map is as good as farther, and cannot overflow.
    fn in_cells(&self, pixels: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (pixels[axis] / self.map.tile_size[axis] as f32).clamp(-1e9, 1e9))
    }

    fn fill(&mut self, [column, row]: [i32; 2], fill: Fill) {
        if let Some(index) = self.area.index(column, row) {
            self.fills[index] = self.fills[index].max(fill);
        }
    }
}
