//! Walls from Tiled maps.

use throng_assets::{ErrorKind, WallRule};

use crate::assert_refused;
use crate::samples::*;

/// Tile 2 is `solid`, tile 3 is `lava`, and tile 4 has `solid` unticked.
fn with_properties(layers: &str) -> String {
    let tile = |id, name, value| {
        format!(
            r#"<tile id="{id}"><properties><property name="{name}" type="bool" value="{value}"/></properties></tile>"#
        )
    };
    let tiles = [tile(1, "solid", true), tile(2, "lava", true), tile(3, "solid", false)].concat();
    cave(layers).replace("</tileset>", &(tiles + "</tileset>"))
}

fn solid(text: &str, rule: WallRule) -> String {
    let walls = read_map(text).unwrap().walls(&rule, None).unwrap();
    let cells = (0..walls.rows()).flat_map(|row| (0..walls.columns()).map(move |column| (column, row)));
    cells.map(|(column, row)| if walls.is_solid_tile(column, row) { '#' } else { '.' }).collect()
}

#[test]
fn each_rule_takes_its_own_tiles() {
    let hidden_walls = csv_layer("Collision", "0,0,0,0,0,1").replace("<layer ", "<layer visible=\"0\" ");
    let fences = format!("<group name=\"fences\">{}</group>", csv_layer("north", "0,0,0,0,1,0"));
    let text = with_properties(&[csv_layer("ground", "1,2147483650,3,4,1,1"), hidden_walls, fences].concat());
    assert_eq!(solid(&text, WallRule::Usual), ".#...#");
    assert_eq!(solid(&text, WallRule::Layer("Fences".into())), "....#.");
    assert_eq!(solid(&text, WallRule::Property("lava".into())), "..#...");
    assert_eq!(solid(&cave(&csv_layer("ground", "1,2,3,4,1,1")), WallRule::Usual), "......");
}

#[test]
fn walls_lie_where_the_tiles_are_drawn() {
    let shifted = csv_layer("walls", "1,0,0,0,0,0").replace("<layer ", "<layer offsetx=\"4\" ");
    assert_eq!(solid(&cave(&shifted), WallRule::Usual), "..#...");
    let chunk = csv_layer("walls", r#"<chunk x="-2" y="-1" width="2" height="1">1,0</chunk>"#);
    let walls = read_map(&infinite(&cave(&chunk))).unwrap().walls(&WallRule::Usual, Some(10.0)).unwrap();
    assert_eq!(
        (walls.origin(), walls.is_solid([-15.0, -5.0]), walls.is_solid([-5.0, -5.0])),
        ([-20.0, -10.0], true, false)
    );
}

#[test]
fn a_rule_or_a_size_that_does_not_fit_the_map_is_refused() {
    let text = with_properties(&csv_layer("ground", "1,1,1,1,1,1"));
    let map = read_map(&text).unwrap();
    assert_refused(
        map.walls(&WallRule::Layer("wals".into()), None),
        ErrorKind::Missing,
        &["cave.tmx", "wals", "ground"],
    );
    assert_refused(map.walls(&WallRule::Property("hot".into()), None), ErrorKind::Missing, &["hot"]);
    assert_refused(map.walls(&WallRule::Usual, Some(-1.0)), ErrorKind::Invalid, &["cave.tmx", "-1"]);
    let oblong = read_map(&text.replacen("tilewidth=\"2\"", "tilewidth=\"4\"", 1)).unwrap();
    assert_refused(oblong.walls(&WallRule::Usual, None), ErrorKind::Unsupported, &["4 by 2", "give a tile size"]);
}

/// The walls of a map of 6 by 4 cells of 16 pixels, with `/` between rows.
fn room(tiles: &str, layers: &str, rule: WallRule) -> String {
    let map = r#"<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">"#;
    let tileset =
        r#"<tileset firstgid="1" tilewidth="32" tileheight="32" tilecount="2" columns="2"><image source="a.png"/>"#;
    let cells = solid(&format!("{map}{tileset}{tiles}</tileset>{layers}</map>"), rule);
    [0, 6, 12, 18].map(|start| &cells[start..start + 6]).join("/")
}

#[test]
fn objects_on_a_layer_of_walls_fill_the_cells_that_they_cover() {
    let cases = [
        (r#"<object x="0" y="16" width="32" height="16"/>"#, "....../##..../....../......"),
        // Drawn freehand, a little over and under.
        (r#"<object x="14" y="18" width="37" height="27"/>"#, "....../.##.../.##.../......"),
        (r#"<object x="33" y="-99" width="3" height="900"/>"#, "..#.../..#.../..#.../..#..."),
        (r#"<object x="50" y="18" width="3" height="3"/>"#, "....../...#../....../......"),
        (r#"<object x="32" y="0" width="48" height="16" rotation="90"/>"#, ".#..../.#..../.#..../......"),
        (r#"<object width="64" height="64"><ellipse/></object>"#, ".##.../####../####../.##..."),
        (r#"<object width="96" height="64"><capsule/></object>"#, ".####./######/######/.####."),
        (r#"<object><polygon points="0,0 60,0 0,60"/></object>"#, "####../##..../#...../#....."),
        (r#"<object x="4" y="20"><polyline points="0,0 64,0 64,44"/></object>"#, "....../#####./....#./....#."),
        (r#"<object gid="1" x="16" y="48"/>"#, "....../.##.../.##.../......"),
        (r#"<object x="8" y="8"><point/></object><object x="24" y="8"/>"#, "....../....../....../......"),
    ];
    for (object, expected) in cases {
        let layer = format!("<objectgroup name=\"collision\">{object}</objectgroup>");
        assert_eq!(room("", &layer, WallRule::Usual), expected, "{object}");
        assert_eq!(room("", &layer, WallRule::Layer("Collision".into())), expected, "{object}");
    }
}

#[test]
fn classes_and_properties_mark_walls_on_any_layer() {
    let property = |name, value| format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#);
    let object = |column: u32, marks: &str, inside: &str| {
        format!(r#"<object x="{}" width="16" height="16" {marks}>{inside}</object>"#, column * 16)
    };
    let objects = [
        object(0, "type=\"Wall\"", ""),
        object(1, "type=\"wall\"", &property("solid", false)),
        object(2, "", &property("solid", true)),
        object(3, "name=\"spawn\"", &property("lava", true)),
    ];
    let classed = format!(r#"<group class="obstacles"><objectgroup>{}</objectgroup></group>"#, object(5, "", ""));
    let layers = format!("<objectgroup>{}</objectgroup>{classed}", objects.concat());
    assert_eq!(&room("", &layers, WallRule::Usual)[..6], "#.#..#");
    assert_eq!(&room("", &layers, WallRule::Property("lava".into()))[..6], "...#..");

    let ground = cave(&csv_layer("ground", "1,2,0,0,0,0"));
    assert_eq!(
        solid(&ground.replace("</tileset>", "<tile id=\"1\" type=\"wall\"/></tileset>"), WallRule::Usual),
        ".#...."
    );
    assert_eq!(solid(&ground.replace("<layer ", "<layer class=\"solid\" "), WallRule::Usual), "##....");
    assert_eq!(solid(&ground.replace("<image ", &(property("solid", true) + "<image ")), WallRule::Usual), "##....");
}

#[test]
fn collision_shapes_follow_their_tiles() {
    let tree = r#"<tile id="0"><objectgroup><object x="16" y="16" width="16" height="16"/></objectgroup></tile>"#;
    let with_cell = |bits: u32| {
        let data = format!("{}{bits}{}", "0,".repeat(13), ",0".repeat(10));
        format!(r#"<layer name="trees" width="6" height="4"><data encoding="csv">{data}</data></layer>"#)
    };
    assert_eq!(room(tree, &with_cell(1), WallRule::Usual), "....../....../..#.../......");
    assert_eq!(room(tree, &with_cell(1 | 1 << 31), WallRule::Usual), "....../....../.#..../......");
    assert_eq!(room(tree, &with_cell(1 | 3 << 29), WallRule::Usual), "....../..#.../....../......");
    let twice_the_size = r#"<objectgroup><object gid="1" x="0" y="64" width="64" height="64"/></objectgroup>"#;
    assert_eq!(room(tree, twice_the_size, WallRule::Usual), "....../....../..##../..##..");
    let passable =
        tree.replace("<objectgroup>", r#"<properties><property name="solid" value="no"/></properties><objectgroup>"#);
    assert!(!room(&passable, &with_cell(1), WallRule::Usual).contains('#'));
}
