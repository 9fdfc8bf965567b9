//! Sound Tiled maps.

use throng::draw::{Blend, Flips, Tile, TileMap};
use throng_assets::{Atlas, ErrorKind, ObjectShape, Property, TiledMap};

use crate::assert_refused;
use crate::picture::letters;
use crate::samples::*;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

fn tiles_of(map: &TiledMap) -> &[Tile] {
    map.layers[0].tiles().unwrap().tiles()
}

fn packed(text: &str, scale: f32) -> (Atlas, TileMap) {
    let mut atlas = Atlas::new(throng::draw::TextureId(3), 64, 1).unwrap();
    let map = atlas.add_map(&mut assets_with(&[("cave.tmx", text.as_bytes())]), "cave.tmx", scale).unwrap();
    (atlas, map)
}

fn drawn(text: &str, size: [u32; 2], seconds: f32) -> String {
    let (atlas, mut map) = packed(text, 1.0);
    letters(&atlas, &mut map, size, seconds)
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let numbers = [1, 0, 4 | HORIZONTAL, 2, 3 | DIAGONAL, 0];
    let csv = "<data encoding=\"csv\">\r\n1,0,2147483652,\r\n2, 536870915, 0\r\n</data>".to_owned();
    let xml = numbers.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid=\"{gid}\"/>") }).concat();
    let all =
        COMPRESSIONS.map(|kind| base64_data(kind, &numbers)).into_iter().chain([csv, format!("<data>{xml}</data>")]);
    for data in all {
        assert_eq!(tiles_of(&read_map(&cave(&layer("", &data))).unwrap()), numbers.map(Tile::from_bits), "{data}");
    }
}

#[test]
fn flip_flags_mean_what_they_do_in_tiled() {
    let flipped = [0, DIAGONAL, VERTICAL, HORIZONTAL, HORIZONTAL | DIAGONAL]
        .map(|flags| drawn(&cave(&csv_layer("", &format!("{},0,0,0,0,0", flags | 1))), [2, 2], 0.0));
    assert_eq!(flipped, ["ab/cd", "ac/bd", "cd/ab", "ba/dc", "ca/db"]);
}

#[test]
fn a_margin_counts_once_when_columns_are_worked_out() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" margin="2" spacing="2">
        <image source="sheet.png" width="72" height="72"/></tileset>"#;
    let map = read_map(&map_of(tileset)).unwrap();
    assert_eq!(map.tiles.len(), 16);
    assert_eq!([3, 4].map(|id| map.tiles[&(1 + id)].image.rect), [[56, 2, 16, 16], [2, 20, 16, 16]]);
}

#[test]
fn a_tile_object_is_anchored_at_its_bottom_and_a_rectangle_at_its_top() {
    let text = cave(
        r#"<objectgroup><object gid="1" x="32" y="48" width="16" height="16"/>
        <object x="32" y="48" width="16" height="16"/><object gid="1" x="32" y="48"/></objectgroup>"#,
    );
    let corners = |text: &str| read_map(text).unwrap().objects().map(|object| object.position).collect::<Vec<_>>();
    assert_eq!(corners(&text), [[32.0, 32.0], [32.0, 48.0], [32.0, 46.0]]);
    assert_eq!(corners(&text.replace("<tileset ", "<tileset objectalignment=\"center\" "))[0], [24.0, 40.0]);
}

#[test]
fn a_turned_tile_object_swings_about_its_anchor() {
    let text = cave(
        r#"<objectgroup opacity="0.5"><object gid="2147483650" x="10" y="20" width="8" height="4" rotation="90"/></objectgroup>"#,
    );
    let (map, tiles) = (read_map(&text).unwrap(), packed(&text, 2.0).1);
    let (texture, quad) = map.objects().next().unwrap().quad(tiles.tile_set(), 2.0, 0.0).unwrap();
    assert_eq!((quad.position.map(f32::round), quad.size), ([24.0, 48.0], [16.0, 8.0]));
    assert_eq!((texture.0, quad.flips, quad.tint[3]), (3, Flips::HORIZONTAL, 128));
}

#[test]
fn spawns_and_paths_are_in_the_maps_pixels() {
    let map = read_map(&cave(
        r#"<group offsetx="100"><objectgroup offsety="10">
        <object name="start" type="spawn" x="1" y="2"><point/></object>
        <object name="road" x="4" y="4"><polyline points="0,0 8,0 8,-3"/></object></objectgroup></group>"#,
    ))
    .unwrap();
    let start = map.object("start").unwrap();
    assert_eq!((&start.shape, start.center(), &*start.class), (&ObjectShape::Point, [101.0, 12.0], "spawn"));
    assert_eq!(map.object("road").unwrap().points(), [[104.0, 14.0], [112.0, 14.0], [112.0, 11.0]]);
}

#[test]
fn layers_inherit_from_their_groups() {
    let inner =
        csv_layer("inner", "1,0,0,0,0,0").replace("<layer ", "<layer opacity=\"0.5\" parallaxx=\"0.5\" mode=\"add\" ");
    let group = r##"<group name="outer" opacity="0.5" visible="0" offsetx="3" parallaxx="0.5" tintcolor="#ff0000">"##;
    let map = read_map(&cave(&format!("{group}{inner}</group>{}", csv_layer("after", "2,0,0,0,0,0")))).unwrap();
    let [inner, after] = &map.layers[..] else { panic!("{:?}", map.layers) };
    assert_eq!((inner.tint, inner.offset, inner.parallax), ([1.0, 0.0, 0.0, 0.25], [3.0, 0.0], [0.25, 1.0]));
    assert_eq!((inner.visible, inner.blend, &inner.groups[..]), (false, Blend::Add, &["outer".to_owned()][..]));
    assert_eq!((after.visible, after.groups.len(), after.tiles().unwrap().tile(0, 0)), (true, 0, Tile::new(2)));
}

#[test]
fn an_infinite_map_spans_its_chunks() {
    let chunks =
        r#"<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="1" y="0" width="1" height="1">3</chunk>"#;
    let text = infinite(&cave(&(csv_layer("ground", chunks) + &csv_layer("unused", ""))));
    let map = read_map(&text).unwrap();
    assert_eq!((map.first, map.size), ([-2, -1], [4, 2]));
    let grid = map.layers[0].tiles().unwrap();
    assert_eq!([(-2, -1), (-1, -1), (0, 0), (1, 0), (9, 9)].map(|(x, y)| grid.tile(x, y).number()), [1, 2, 0, 3, 0]);
    assert_eq!(drawn(&text, [4, 2], 0.0), "..ij/..kl");
}

#[test]
fn animated_tiles_follow_their_durations() {
    let animation = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="300"/></animation></tile></tileset>"#;
    let text = cave(&csv_layer("", "1,0,0,0,0,0")).replace("</tileset>", animation);
    assert_eq!([0.05, 0.15, 0.35, 0.45].map(|seconds| drawn(&text, [2, 1], seconds)), ["ef", "mn", "mn", "ef"]);
}

#[test]
fn a_large_tile_stands_on_its_cell_unless_it_is_fitted_to_the_grid() {
    let tileset = r#"<tileset firstgid="5" tilewidth="4" tileheight="2" tilecount="1" columns="0"><tileoffset x="1" y="0"/>
        <tile id="7" x="2" y="0" width="4" height="2"><image source="cave.png" width="8" height="2"/></tile></tileset>"#;
    let text = map_of(&format!("{tileset}{}", csv_layer("", "0,0,0,12,0,0")));
    assert_eq!(drawn(&text, [6, 4], 0.0), "....../....../.efij./.ghkl.");
    let fitted = text.replace("<tileset ", "<tileset tilerendersize=\"grid\" fillmode=\"preserve-aspect-fit\" ");
    let tile = &read_map(&fitted).unwrap().tiles[&12];
    assert_eq!((tile.size, tile.offset), ([2.0, 1.0], [0.5, -0.5]));
}

#[test]
fn image_layers_and_colour_keys_are_drawn() {
    let text = map_of(
        r#"<imagelayer><image source=""/></imagelayer><imagelayer offsetx="1" repeaty="1"><image source="cave.png" trans="620000"/></imagelayer>"#,
    );
    assert_eq!(drawn(&text, [4, 3], 0.0), ".a.e/.cdg/.a.e");
}

#[test]
fn a_property_sets_the_draw_layer() {
    let roof = r#"<properties><property name="draw_layer" type="int" value="180"/></properties><data "#;
    let (_, map) =
        packed(&cave(&format!("<objectgroup/>{}", csv_layer("", "1,0,0,0,0,0").replace("<data ", roof))), 0.5);
    let layer = map.layer(1).unwrap();
    assert_eq!((layer.draw_layer, layer.tile_size), (180, [1.0; 2]));
}

#[test]
fn tilesets_and_templates_are_found_beside_the_file_that_names_them() {
    let text = map_of(&format!(
        r#"<tileset firstgid="1" source="sets\cave.tsx"/>{}<objectgroup><object template="things/bat.tx" x="0" y="2"/></objectgroup>"#,
        csv_layer("", "4,0,0,0,0,0")
    ));
    let template =
        r#"<template><tileset firstgid="1" source="../sets/bats.tsx"/><object name="bat" gid="2"/></template>"#;
    let bats = TILESET.replace("cave", "bats").replace("</tileset>", "<tile id=\"1\" type=\"enemy\"/></tileset>");
    let others = [("sets/cave.tsx", TILESET), ("sets/bats.tsx", &bats), ("things/bat.tx", template)];
    let map = read_map_with(&text, &others).unwrap();
    let bat = map.object("bat").unwrap();
    assert_eq!((&bat.shape, &*bat.class), (&ObjectShape::Tile(Tile::new(6)), "enemy"));
    assert!(map.tiles[&4].image.path.ends_with("sets/cave.png") && map.tiles[&6].image.path.ends_with("sets/bats.png"));
    let files: Vec<_> = map.files().iter().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(files, ["cave.tmx", "cave.tsx", "bats.tsx", "bat.tx", "cave.png", "bats.png"]);
}

#[test]
fn properties_keep_their_types_and_an_unset_colour_is_left_out() {
    let map = read_map(&map_of(
        r##"<properties><property name="waves" type="int" value="3"/><property name="unset" type="color" value=""/>
        <property name="fog" type="color" value="#80102030"/><property name="title" value="Bats &amp; rats"/></properties>"##,
    ))
    .unwrap();
    assert_eq!(map.properties.keys().collect::<Vec<_>>(), ["fog", "title", "waves"]);
    assert_eq!(map.properties["fog"], Property::Color([0x10, 0x20, 0x30, 0x80]));
    assert_eq!((map.properties["waves"].number(), map.properties["title"].text()), (Some(3.0), Some("Bats & rats")));
}

#[test]
fn a_byte_order_mark_and_an_old_doctype_are_accepted() {
    let text = cave(&csv_layer("", "1,2,3,4,0,0"));
    let old = format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE map SYSTEM \"map.dtd\">\r\n{}",
        text.replace('\n', "\r\n")
    );
    assert_eq!(read_map(&old).unwrap(), read_map(&text).unwrap());
}

#[test]
fn a_tileset_that_states_no_sizes_takes_those_of_its_images() {
    let read = |text: &str| assets_with(&[("cave.tmx", text.as_bytes())]).tiled_map("cave.tmx");
    let whole = cave(&csv_layer("", "1,2,3,4,0,0"));
    let bare = whole.replace(r#" width="8" height="2""#, "");
    for counts in ["", r#"tilecount="4""#, r#"columns="4""#, r#"tilecount="0" columns="0""#] {
        let text = bare.replace(r#"tilecount="4" columns="4""#, counts);
        assert_eq!(read(&text).unwrap().tiles, read(&whole).unwrap().tiles, "{counts}");
        assert_refused(read_map(&text), ErrorKind::Missing, &["cave.png", "cave.tmx needs it"]);
        assert!(read_map(&text.replace("1,2,3,4", "0,0,0,0")).is_ok());
    }
    let collection = r#"<tileset firstgid="1"><tile id="0"><image source="cave.png"/></tile></tileset>"#;
    let map = read(&map_of(&format!(r#"{collection}<objectgroup><object gid="1" y="6"/></objectgroup>"#))).unwrap();
    assert_eq!(map.objects().map(|object| (object.position, object.size)).next(), Some(([0.0, 4.0], [8.0, 2.0])));
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_their_order_is_manual() {
    let objects = r#"<object id="1" y="9"/><object id="2" gid="1" y="10" height="8"/><object id="3" y="4"/><object id="4" y="9"/>"#;
    for (order, expected) in [("", [3, 1, 4, 2]), ("draworder=\"index\"", [1, 2, 3, 4])] {
        let map = read_map(&cave(&format!("<objectgroup {order}>{objects}</objectgroup>"))).unwrap();
        assert_eq!(map.layers[0].objects_back_to_front().iter().map(|object| object.id).collect::<Vec<_>>(), expected);
        assert!(map.objects().map(|object| object.id).eq(1..=4));
    }
}

#[test]
fn a_tile_that_keeps_its_aspect_is_centred_in_its_object() {
    let stretched = cave(r#"<objectgroup><object gid="1" x="10" y="20" width="12" height="4"/></objectgroup>"#);
    let fitted = stretched.replace("<tileset ", "<tileset fillmode=\"preserve-aspect-fit\" ");
    for (text, size) in [(stretched, [12.0, 4.0]), (fitted, [4.0, 4.0])] {
        let (map, tiles) = (read_map(&text).unwrap(), packed(&text, 1.0).1);
        let quad = map.objects().next().unwrap().quad(tiles.tile_set(), 1.0, 0.0).unwrap().1;
        assert_eq!((quad.position, quad.size), ([16.0, 18.0], size));
    }
}

#[test]
fn an_object_overrides_only_what_it_states_of_its_template() {
    let template =
        r#"<template><object name="pit" type="trap" width="4" height="6" rotation="90"><ellipse/></object></template>"#;
    let text = map_of(r#"<objectgroup><object template="pit.tx" class="hole" width="8"/></objectgroup>"#);
    let map = read_map_with(&text, &[("pit.tx", template)]).unwrap();
    let pit = map.object("pit").unwrap();
    assert_eq!((&*pit.class, &pit.shape, pit.size), ("hole", &ObjectShape::Ellipse, [8.0, 6.0]));
    assert_eq!(pit.rotation, 90_f32.to_radians());
}

#[test]
fn the_render_order_decides_which_large_tile_is_in_front() {
    let tileset = r#"<tileset firstgid="1" tilewidth="4" tileheight="2"><image source="cave.png" width="8" height="2"/></tileset>"#;
    let text = map_of(&format!("{tileset}{}", csv_layer("", "1,2,0,0,0,0")));
    assert_eq!(drawn(&text, [6, 1], 0.0), "abijmn");
    assert_eq!(drawn(&text.replace("<map ", "<map renderorder=\"left-down\" "), [6, 1], 0.0), "abefmn");
    let tall = cave(&csv_layer("", "1,0,0,2,0,0")).replacen("tileheight=\"2\"", "tileheight=\"1\"", 1);
    assert_eq!(drawn(&tall, [2, 1], 0.0), "ef");
    assert_eq!(drawn(&tall.replace("<map ", "<map renderorder=\"right-up\" "), [2, 1], 0.0), "cd");
}

#[test]
fn old_files_move_layers_by_x_and_y() {
    let tiles = csv_layer("", "1,0,0,0,0,0").replace("<layer ", "<layer x=\"1\" ");
    let map = read_map(&cave(&(tiles + r#"<imagelayer x="5" y="7"/>"#))).unwrap();
    assert_eq!([map.layers[0].offset, map.layers[1].offset], [[2.0, 0.0], [5.0, 7.0]]);
}
