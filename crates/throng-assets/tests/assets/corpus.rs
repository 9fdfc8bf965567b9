//! Other people's files, against what `corpus_expected.py` reads from them by itself.

use std::path::PathBuf;

use throng::draw::{Flips, Text, TextStyle};
use throng_assets::{Asset, Assets, Atlas, BitmapFont, ErrorKind, GridMap, MapLayer, TiledMap, WallRule};

const EXPECTED: &str = include_str!("corpus_expected.txt");

fn corpus_file(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("THRONG_CORPUS").expect("THRONG_CORPUS names the corpus folder")).join(name)
}

fn digest(numbers: impl Iterator<Item = i64>) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ").as_bytes());
    format!("{:08x}", crc.sum())
}

fn describe_layer(layer: &MapLayer) -> Option<String> {
    let grid = layer.tiles()?;
    let [columns, rows] = [0, 1].map(|axis| grid.first()[axis]..grid.first()[axis] + grid.size()[axis] as i32);
    let cells = rows.flat_map(|row| columns.clone().map(move |column| (row, column, grid.tile(column, row))));
    let tiles: Vec<_> = cells.filter(|cell| !cell.2.is_empty()).collect();
    let flipped = tiles.iter().filter(|cell| cell.2.flips() != Flips::NONE).count();
    let numbers = tiles.iter().flat_map(|&(row, column, tile)| {
        let flags = [(Flips::HORIZONTAL, 31), (Flips::VERTICAL, 30), (Flips::DIAGONAL, 29)];
        let flags: i64 = flags.iter().map(|&(flip, bit)| i64::from(tile.flips().contains(flip)) << bit).sum();
        [row.into(), column.into(), flags + i64::from(tile.number())]
    });
    Some(format!("{}: {} tiles, {flipped} flipped, {}", layer.name, tiles.len(), digest(numbers)))
}

fn describe_map(map: &TiledMap) -> String {
    let objects = format!("{} objects", map.objects().count());
    map.layers.iter().filter_map(describe_layer).chain([objects]).collect::<Vec<_>>().join(" | ")
}

fn describe_font(font: &BitmapFont) -> String {
    let glyphs = font.glyphs.iter().flat_map(|glyph| {
        let ([x, y, width, height], [right, down]) = (glyph.rect.map(i64::from), glyph.offset.map(i64::from));
        [glyph.id.into(), x, y, width, height, right, down, glyph.advance.into(), glyph.page as i64]
    });
    let pairs = font.kernings.iter().flat_map(|pair| [pair.0.into(), pair.1.into(), pair.2.into()]);
    let counts = format!("{} glyphs, {} kernings", font.glyphs.len(), font.kernings.len());
    format!("line height {}, {counts}, {}", font.line_height, digest(glyphs.chain(pairs)))
}

fn describe_grid(map: &GridMap) -> String {
    let cells = (0..map.rows()).flat_map(|row| (0..map.columns()).map(move |column| [row, column]));
    let walls: Vec<_> = cells.filter(|&[row, column]| map.is_solid_tile(column, row)).collect();
    let digest = digest(walls.as_flattened().iter().map(|&number| number.into()));
    format!("{} by {}, {} walls, {digest}", map.columns(), map.rows(), walls.len())
}

#[test]
#[ignore = "needs THRONG_CORPUS"]
fn every_map_and_font_holds_what_another_reader_finds() {
    for (name, expected) in EXPECTED.lines().map(|line| line.split_once(" | ").unwrap()) {
        let found = match Assets::default().load(corpus_file(name)) {
            Ok(Asset::TiledMap(map)) => describe_map(&map),
            Ok(Asset::Font(font)) => describe_font(&font),
            Ok(Asset::GridMap(map)) => describe_grid(&map),
            Err(error) if error.kind() == ErrorKind::Unsupported => "unsupported".into(),
            other => format!("{other:?}"),
        };
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
#[ignore = "needs THRONG_CORPUS"]
fn every_map_whose_images_are_there_goes_into_an_atlas() {
    let (mut assets, mut atlas, mut packed) = (Assets::default(), Atlas::default(), 0);
    for line in EXPECTED.lines().filter(|line| line.contains(".tmx") && !line.ends_with("unsupported")) {
        let path = corpus_file(line.split(" | ").next().unwrap());
        let map = assets.tiled_map(&path).unwrap();
        let result = atlas.add_map(&mut assets, &path, 1.0);
        assert_eq!(result.is_ok(), map.images().iter().all(|image| image.exists()), "{line}: {:?}", result.err());
        packed += usize::from(result.is_ok());
    }
    assert!(packed >= 20, "only {packed} maps have their images");
}

#[test]
#[ignore = "needs THRONG_CORPUS"]
fn a_real_font_is_laid_out_from_its_grey_page() {
    let (mut assets, mut atlas) = (Assets::default(), Atlas::default());
    let path = corpus_file("fonts/examples/anton_latin.fnt");
    let (description, font) = (assets.font(&path).unwrap(), atlas.add_font(&mut assets, &path).unwrap());
    let advance = |id| description.glyphs.iter().find(|glyph| glyph.id == id).unwrap().advance;
    let &(first, second, amount) = description.kernings.iter().find(|pair| pair.0.min(pair.1) > 32).unwrap();
    let pair: String = [first, second].into_iter().filter_map(char::from_u32).collect();
    let width = Text::new(pair, TextStyle::default()).unwrap().layout(&font, false).size()[0];
    assert_eq!(width, (advance(first) + amount + advance(second)) as f32);

    let [left, top, width, height] = font.glyph('O').unwrap().frame.source.map(u32::from);
    let page = atlas.pages().next().unwrap().1;
    let [stroke, hole] = [3, width / 2].map(|x| page.pixel(left + x, top + height / 2).unwrap());
    assert_eq!((stroke, hole[3]), ([255; 4], 0));
}

#[test]
#[ignore = "needs THRONG_CORPUS"]
fn the_obstacles_of_every_map_lie_where_its_whole_cells_do() {
    let mut obstacles = 0;
    for (name, _) in EXPECTED.lines().map(|line| line.split_once(" | ").unwrap()) {
        let Ok(map) = TiledMap::load(corpus_file(name)) else { continue };
        let with_objects = map.layers.iter().filter(|layer| !layer.objects().is_empty() && !layer.name.is_empty());
        for rule in with_objects.map(|layer| WallRule::Layer(layer.name.clone())).chain([WallRule::Usual]) {
            let cells = map.walls(&rule, Some(32.0)).unwrap().with_open_outside(true);
            let exact = map.walls_with_obstacles(&rule, Some(32.0)).unwrap().with_open_outside(true);
            for [column, row] in cells.tiles_in([-1e6; 2], [1e6; 2]) {
                let (center, is_solid) = (cells.tile_center(column, row), cells.is_solid_tile(column, row));
                let agrees =
                    if is_solid { !exact.fits(center, 23.0) } else { !exact.is_solid(center.map(|at| at + 0.01)) };
                assert!(agrees, "{name}, {rule:?}: ({column}, {row})");
            }
            obstacles += exact.obstacles().len();
        }
    }
    assert!(obstacles > 100, "{obstacles}");
}
