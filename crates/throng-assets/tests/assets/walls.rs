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
