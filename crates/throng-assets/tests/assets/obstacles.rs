//! Obstacles and water from Tiled maps.

use throng::Shape;
use throng::tiles::Walls;
use throng_assets::{Error, ErrorKind, WallRule};

use crate::assert_refused;
use crate::samples::*;

const LOW: &str = r#"<properties><property name="stops_shots" type="bool" value="false"/></properties>"#;

/// A map of 3 by 2 cells of 16 pixels, at 2 world units to a pixel.
fn room(tiles: &str, layers: &str) -> Result<Walls, Error> {
    let map = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">"#;
    let tileset =
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="a.png"/>"#;
    read_map(&format!("{map}{tileset}{tiles}</tileset>{layers}</map>"))?
        .walls_with_obstacles(&WallRule::Usual, Some(32.0))
}

fn with_objects(objects: &str) -> Result<Walls, Error> {
    room("", &format!(r#"<objectgroup name="collision">{objects}</objectgroup>"#))
}

#[test]
fn each_object_keeps_its_outline() {
    let cases = [
        (r#"<object x="4" y="4" width="10" height="5"/>"#, [27.9, 17.9], [28.1, 17.9]),
        (r#"<object x="20" y="4" width="10" height="5" rotation="90"/>"#, [30.1, 27.9], [40.1, 10.0]),
        (r#"<object x="4" y="4" width="20" height="10"><ellipse/></object>"#, [47.8, 18.0], [45.0, 11.0]),
        (r#"<object x="4" y="4"><polygon points="0,0 20,0 20,20 10,5 0,20"/></object>"#, [28.0, 17.0], [28.0, 19.0]),
        (r#"<object x="4" y="4"><polyline points="0,0 20,0 20,20"/></object>"#, [48.0, 30.0], [47.0, 30.0]),
        (r#"<object x="4" y="4" width="0" height="10"><ellipse/></object>"#, [8.0, 20.0], [9.0, 20.0]),
    ];
    for (object, inside, outside) in cases {
        let walls = with_objects(object).unwrap();
        assert!(walls.is_solid(inside) && !walls.is_solid(outside) && !walls.is_solid_tile(0, 0), "{object}");
    }
    let round = r#"<object x="4" y="4" width="10" height="10"><ellipse/></object>
        <object x="4" y="20" width="30" height="4"><capsule/></object><object x="9" y="9"><point/></object>"#;
    let shapes: Vec<_> = with_objects(round).unwrap().obstacles().map(|(_, obstacle)| obstacle.shape).collect();
    assert_eq!(shapes, [Shape::capsule([18.0; 2], [18.0; 2], 10.0), Shape::capsule([12.0, 44.0], [64.0, 44.0], 4.0)]);
}

#[test]
fn a_tiles_shape_is_an_obstacle_unless_it_fills_the_cell() {
    let tile = |id, more, object| format!(r#"<tile id="{id}">{more}<objectgroup>{object}</objectgroup></tile>"#);
    let (slope, whole) =
        (r#"<object><polygon points="0,0 16,16 0,16"/></object>"#, r#"<object width="16" height="16"/>"#);
    let tiles = [tile(0, "", slope), tile(1, "", whole), tile(2, LOW, whole), tile(3, LOW, slope)].concat();
    let walls = room(&tiles, &csv_layer("ground", "1,2147483649,2,4,0,3")).unwrap();
    assert_eq!(Vec::from_iter(walls.obstacles().map(|(_, obstacle)| obstacle.stops_shots)), [true, true, false]);
    let solid = [[4.0, 20.0], [28.0, 20.0], [36.0, 20.0], [60.0, 20.0]].map(|point| walls.is_solid(point));
    assert_eq!(solid, [true, false, false, true]);
    assert!(walls.is_solid_tile(2, 0) && !walls.is_water(2, 0) && walls.is_water(2, 1));
    assert!(walls.line_of_sight([1.0, 60.0], [95.0, 60.0]));
}

#[test]
fn a_polygon_that_crosses_itself_is_refused_by_its_id() {
    let objects = r#"<object id="3" width="4" height="4"/><object id="7"><polygon points="0,0 9,9 9,0 0,9"/></object>"#;
    assert_refused(with_objects(objects), ErrorKind::Invalid, &["cave.tmx", "object 7", "crosses"]);
}
