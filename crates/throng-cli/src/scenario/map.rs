//! A scenario's `[map]`.

use super::document::{Entry, OnLine};
use crate::failure::Failure;
use crate::limits::Rule;
use std::path::{Path, PathBuf};
use throng::tiles::Walls;
use throng_assets::{ErrorKind, GridMap, TiledMap, WallRule};

/// For a `.map`, which has none of its own.
const DEFAULT_TILE_SIZE: f32 = 32.0;
const TILED_EXTENSIONS: [&str; 4] = ["tmx", "xml", "tmj", "json"];

pub(super) struct Map {
    file: OnLine<PathBuf>,
    tile_size: Option<OnLine<f32>>,
    wall_rule: Option<OnLine<WallRule>>,
    /// A Tiled map's objects and collision shapes fill cells, and are not obstacles.
    whole_cells: bool,
}

impl Map {
    pub(super) fn read(map: Entry) -> Result<Self, Failure> {
        let keys = ["file", "tile_size", "wall_layer", "wall_property", "whole_cells"];
        let [file, tile_size, layer, property, whole_cells] = map.table(keys, "a table under [map], with a `file`")?;
        let name = |entry: Entry| entry.name().map(String::from);
        let wall_rule = match (layer, property) {
            (None, None) => None,
            (Some(layer), None) => Some(layer.on_line(|layer| name(layer).map(WallRule::Layer))?),
            (None, Some(property)) => Some(property.on_line(|property| name(property).map(WallRule::Property))?),
            (Some(_), Some(property)) => return Err(property.fault("give `wall_layer` or `wall_property`, not both")),
        };
        let positive = |size: Entry| {
            let number = size.number(Rule::Size).ok().filter(|&number| number > 0.0);
            number.ok_or_else(|| size.must_be("a number above 0, up to 1e9"))
        };
        Ok(Self {
            file: file.ok_or_else(|| map.fault("the map has no `file`"))?.on_line(Entry::path)?,
            tile_size: tile_size.map(|size| size.on_line(positive)).transpose()?,
            wall_rule,
            whole_cells: whole_cells.map(Entry::flag).transpose()?.unwrap_or(false),
        })
    }

    fn is_tiled(&self) -> bool {
        self.file.value.extension().is_some_and(|own| TILED_EXTENSIONS.iter().any(|end| own.eq_ignore_ascii_case(end)))
    }

    /// Its walls, and the files that it is made of. `scenario` is the file that names it.
    pub(super) fn load(&self, scenario: &Path) -> Result<(Walls, Vec<PathBuf>), Failure> {
        // A fault with no line in the map, such as its absence or a tile size too large for it, is the scenario's.
        let blame = |error: throng_assets::Error, line| match error.line() {
            Some(_) => error.into(),
            None => Failure::at_line(scenario, line, error),
        };
        let (path, tile_size) = (&self.file.value, self.tile_size.as_ref().map(|size| size.value));
        let (walls, files) = if self.is_tiled() {
            let rule = self.wall_rule.as_ref().map_or(&WallRule::Usual, |rule| &rule.value);
            let map = TiledMap::load(path).map_err(|error| blame(error, self.file.line))?;
            let walls = if self.whole_cells { TiledMap::walls } else { TiledMap::walls_with_obstacles };
            (walls(&map, rule, tile_size), map.files().into_iter().map(PathBuf::from).collect())
        } else if let Some(rule) = &self.wall_rule {
            return Err(Failure::at_line(scenario, rule.line, "only a Tiled map has layers and properties"));
        } else {
            let grid = GridMap::load(path).map_err(|error| blame(error, self.file.line))?;
            (grid.walls(tile_size.unwrap_or(DEFAULT_TILE_SIZE)), vec![path.clone()])
        };
        let walls = walls.map_err(|error| {
            let line = match (error.kind(), &self.wall_rule, &self.tile_size) {
                (ErrorKind::Missing, Some(rule), _) => rule.line,
                (.., Some(size)) => size.line,
                _ => self.file.line,
            };
            blame(error, line)
        })?;
        Ok((walls, files))
    }

    /// The files that it is made of, as far as they can be found, for a run that has its walls from a save.
    pub(super) fn files(&self, scenario: &Path) -> Vec<PathBuf> {
        self.load(scenario).map_or_else(|_| vec![self.file.value.clone()], |(_, files)| files)
    }
}
