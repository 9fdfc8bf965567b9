//! `throng inspect`: describes a map or a font.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde::Serialize;
use throng::draw::Flips;
use throng_assets::{Asset, Assets, BitmapFont, GridMap, LayerContent, MapLayer, TiledMap, WallRule};

use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Tiled .tmx or .tmj, a Moving AI .map, or a BMFont font as text, XML or binary
    #[arg(value_name = "MAP_OR_FONT")]
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    subject: Subject,
    images: Vec<String>,
    missing_images: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Subject {
    Map(Map),
    Font(Font),
}

#[derive(Default, Serialize)]
struct Map {
    columns: u32,
    rows: u32,
    /// The column and the row of the top left tile.
    first: [i32; 2],
    /// In pixels. A Moving AI map has none.
    tile_size: Option<[u32; 2]>,
    layers: Vec<TileLayer>,
    object_layers: Vec<ObjectLayer>,
    image_layers: Vec<String>,
    /// Solid tiles, by the usual rule.
    walls: usize,
}

#[derive(Serialize)]
struct TileLayer {
    name: String,
    tiles: usize,
    flipped: usize,
}

#[derive(Serialize)]
struct ObjectLayer {
    name: String,
    objects: usize,
}

#[derive(Serialize)]
struct Font {
    name: String,
    glyphs: usize,
    kernings: usize,
    line_height: u32,
    base: u32,
}

pub(crate) fn main(arguments: &Arguments) -> Result<String, Failure> {
    let mut assets = Assets::default();
    let asset = assets.load(&arguments.file)?;
    let subject = match &asset {
        Asset::TiledMap(map) => Subject::Map(Map::of_tiled(map)?),
        Asset::GridMap(map) => Subject::Map(Map::of_grid(map)),
        Asset::Font(font) => Subject::Font(Font::new(font)),
        _ => return Err(Failure::in_file(&arguments.file, "this is an image; give the map or the font that uses it")),
    };
    let images: Vec<_> = asset.images().iter().map(|path| path.display().to_string()).collect();
    let missing = asset.images().into_iter().filter(|path| !assets.source().contains(path));
    let report = Report { subject, images, missing_images: missing.map(|path| path.display().to_string()).collect() };
    Ok(if arguments.json { output::json(&report) } else { report.to_string() })
}

impl Map {
    fn of_tiled(map: &TiledMap) -> Result<Self, Failure> {
        let [columns, rows] = map.size;
        let mut report = Self { columns, rows, first: map.first, tile_size: Some(map.tile_size), ..Self::default() };
        map.layers.iter().for_each(|layer| report.add(layer));
        if columns > 0 && rows > 0 {
            let walls = map.walls(&WallRule::Usual, Some(1.0))?;
            report.walls = count_tiles(columns, rows, |column, row| walls.is_solid_tile(column, row));
        }
        Ok(report)
    }

    fn of_grid(map: &GridMap) -> Self {
        let (columns, rows) = (map.columns(), map.rows());
        let walls = count_tiles(columns, rows, |column, row| map.is_solid_tile(column, row));
        let layers = vec![TileLayer { name: "walls".into(), tiles: walls, flipped: 0 }];
        Self { columns, rows, layers, walls, ..Self::default() }
    }

    fn add(&mut self, layer: &MapLayer) {
        let name = layer.name.clone();
        match &layer.content {
            LayerContent::Tiles(grid) => self.layers.push(TileLayer {
                name,
                tiles: grid.tiles().iter().filter(|tile| !tile.is_empty()).count(),
                flipped: grid.tiles().iter().filter(|tile| tile.flips() != Flips::NONE).count(),
            }),
            LayerContent::Objects(objects) => self.object_layers.push(ObjectLayer { name, objects: objects.len() }),
            _ => self.image_layers.push(name),
        }
    }
}

fn count_tiles(columns: u32, rows: u32, counts: impl Fn(u32, u32) -> bool) -> usize {
    (0..rows).map(|row| (0..columns).filter(|&column| counts(column, row)).count()).sum()
}

impl Font {
    fn new(font: &BitmapFont) -> Self {
        Self {
            name: font.name.clone(),
            glyphs: font.glyphs.len(),
            kernings: font.kernings.len(),
            line_height: font.line_height,
            base: font.base,
        }
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.subject {
            Subject::Map(map) => map.fmt(out)?,
            Subject::Font(Font { name, glyphs, kernings, line_height, base }) => {
                writeln!(out, "font {name:?}: line height {line_height}, baseline at {base}")?;
                writeln!(out, "glyphs: {glyphs}\nkerning pairs: {kernings}")?;
            }
        }
        if !self.images.is_empty() {
            writeln!(out, "images: {}", self.images.len())?;
        }
        self.missing_images.iter().try_for_each(|path| writeln!(out, "missing image: {path}"))
    }
}

impl Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "map of {} by {} tiles", self.columns, self.rows)?;
        if let Some([width, height]) = self.tile_size {
            write!(out, ", each {width} by {height} pixels")?;
        }
        if self.first != [0, 0] {
            write!(out, ", from column {}, row {}", self.first[0], self.first[1])?;
        }
        writeln!(out)?;
        for TileLayer { name, tiles, flipped } in &self.layers {
            writeln!(out, "tile layer {name:?}: {tiles} tiles, {flipped} flipped")?;
        }
        for ObjectLayer { name, objects } in &self.object_layers {
            writeln!(out, "object layer {name:?}: {objects} objects")?;
        }
        self.image_layers.iter().try_for_each(|name| writeln!(out, "image layer {name:?}"))?;
        writeln!(out, "solid tiles: {}", self.walls)
    }
}
