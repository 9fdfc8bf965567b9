//! Tiled's JSON, held to the same files as XML.

use throng_assets::ErrorKind::{Invalid, TooLarge};
use throng_assets::{Property, Source, TiledMap};

use crate::assert_refused;
use crate::samples::*;

const XML: &str = r##"<map orientation="orthogonal" renderorder="left-up" class="dungeon" width="3" height="2" tilewidth="2" tileheight="2" backgroundcolor="#102030">
 <properties>
  <property name="story">Bats,
"rats"</property>
  <property name="fog" type="color" value="#80102030"/>
  <property name="boss" type="class"><properties><property name="lives" type="int" value="3"/><property name="pace" type="float" value="0.5"/></properties></property>
  <property name="loot" type="list"><item type="object" value="2"/><item type="bool" value="true"/></property>
 </properties>
 <tileset firstgid="1" name="cave" tilewidth="2" tileheight="2" tilecount="4" columns="4" objectalignment="center">
  <tileoffset x="1" y="-1"/><image source="cave.png" trans="620000" width="8" height="2"/>
  <tile id="1" type="wall"><animation><frame tileid="2" duration="50"/></animation>
   <objectgroup><object width="2" height="1"/></objectgroup></tile>
 </tileset>
 <tileset firstgid="5" name="props"><tile id="3" x="2" y="0" width="4" height="2"><image source="./cave.png" width="8" height="2"/></tile></tileset>
 <layer name="ground" class="floor" width="3" height="2" opacity="0.5"><data encoding="csv">1,2,2147483651,0,8,4</data></layer>
 <group name="things" offsetx="3" visible="0" tintcolor="#ff0000">
  <objectgroup name="all" draworder="index" parallaxy="2">
   <object id="1" name="start" type="spawn" x="1.5" y="2"><point/></object>
   <object id="2" gid="1073741826" x="4" y="4" width="4" height="2" rotation="90"/>
   <object id="3" width="4" height="2"><ellipse/></object>
   <object id="4" x="1"><polygon points="0,0 8,0 8,-3.5"/></object>
   <object id="5"><polyline points="0,0 1,1"/></object>
   <object id="6" width="9" height="3"><text wrap="1">Keep &lt;out&gt;</text></object>
  </objectgroup>
 </group>
 <imagelayer name="sky" repeatx="1"><image source="cave.png"/></imagelayer><imagelayer name="unset"/>
</map>"##;

pub(crate) const JSON: &str = r##"{ "type":"map", "orientation":"orthogonal", "renderorder":"left-up", "class":"dungeon", "infinite":false,
 "width":3, "height":2, "tilewidth":2, "tileheight":2, "backgroundcolor":"#102030",
 "layers":[
  {"type":"tilelayer", "name":"ground", "class":"floor", "width":3, "height":2, "x":0, "y":0, "opacity":0.5, "visible":true,
   "data":[1, 2, 2147483651,
    0, 8, 4]},
  {"type":"group", "name":"things", "offsetx":3, "visible":false, "tintcolor":"#ff0000", "layers":[
   {"type":"objectgroup", "name":"all", "draworder":"index", "parallaxy":2, "objects":[
    {"id":1, "name":"start", "type":"spawn", "x":1.5, "y":2, "point":true},
    {"id":2, "gid":1073741826, "x":4, "y":4, "width":4, "height":2, "rotation":90, "type":""},
    {"id":3, "width":4, "height":2, "ellipse":true},
    {"id":4, "x":1, "polygon":[{"x":0, "y":0}, {"x":8, "y":0}, {"x":8, "y":-3.5}]},
    {"id":5, "polyline":[{"x":0, "y":0}, {"x":1, "y":1}]},
    {"id":6, "width":9, "height":3, "text":{"text":"Keep <out>", "wrap":true}}]}]},
  {"type":"imagelayer", "name":"sky", "repeatx":true, "image":"cave.png"}, {"type":"imagelayer", "name":"unset", "image":""}],
 "properties":[
  {"name":"story", "type":"string", "value":"Bats,\n\"rats\""},
  {"name":"fog", "type":"color", "value":"#80102030"},
  {"name":"boss", "type":"class", "propertytype":"Boss", "value":{"lives":3, "pace":0.5}},
  {"name":"loot", "type":"list", "value":[{"type":"object", "value":2}, {"type":"bool", "value":true}]}],
 "tilesets":[
  {"firstgid":1, "name":"cave", "tilewidth":2, "tileheight":2, "tilecount":4, "columns":4, "objectalignment":"center",
   "tileoffset":{"x":1, "y":-1}, "image":"cave.png", "transparentcolor":"#620000", "imagewidth":8, "imageheight":2,
   "tiles":[{"id":1, "type":"wall", "animation":[{"tileid":2, "duration":50}],
    "objectgroup":{"type":"objectgroup", "objects":[{"width":2, "height":1}]}}]},
  {"firstgid":5, "name":"props", "tiles":[
   {"id":3, "x":2, "y":0, "width":4, "height":2, "image":".\/cave.png", "imagewidth":8, "imageheight":2}]}]
}"##;

const JSON_TILESET: &str = r#"{"type":"tileset", "name":"cave", "tilewidth":2, "tileheight":2, "tilecount":4,
    "columns":4, "image":"cave.png", "imagewidth":8, "imageheight":2}"#;

fn json_map(members: &str) -> String {
    format!(r#"{{"orientation":"orthogonal", "width":3, "height":2, "tilewidth":2, "tileheight":2, {members}}}"#)
}

fn json_cave(members: &str) -> String {
    json_map(&format!(r#""tilesets":[{}], {members}"#, JSON_TILESET.replace("\"type\":\"tileset\"", "\"firstgid\":1")))
}

#[test]
fn json_gives_what_xml_gives() {
    let map = read_map(JSON).unwrap();
    assert_eq!(map, read_map(XML).unwrap());
    assert_eq!((map.layers.len(), map.objects().count(), map.tiles.len(), map.properties.len()), (4, 6, 5, 4));
    assert_eq!((&*map.class, &*map.layers[0].class, map.reversed), ("dungeon", "floor", [true; 2]));
}

#[test]
fn windows_line_ends_change_nothing() {
    for text in [XML, JSON] {
        let map = read_map(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!(map.properties["story"].text(), Some("Bats,\n\"rats\""));
        assert_eq!(map, read_map(text).unwrap());
    }
}

#[test]
fn packed_layers_and_chunks_are_read() {
    let chunk = r#"<chunk x="-3" y="4" width="3" height="2">1,0,4,2,3,0</chunk>"#;
    let expected = read_map(&infinite(&cave(&csv_layer("", chunk)))).unwrap();
    let packed = COMPRESSIONS.map(|kind| {
        let data = base64_data(kind, &[1, 0, 4, 2, 3, 0]).lines().nth(1).unwrap().trim().to_owned();
        (format!(r#""encoding":"base64", "compression":"{kind}","#), format!("\"{data}\""))
    });
    for (format, data) in packed.into_iter().chain([(String::new(), "[1,0,4,2,3,0]".into())]) {
        let chunk = format!(r#"{{"x":-3, "y":4, "width":3, "height":2, "data":{data}}}"#);
        let layers = format!(r#""infinite":true, "layers":[{{"type":"tilelayer", {format} "chunks":[{chunk}]}}]"#);
        assert_eq!(read_map(&json_cave(&layers)).unwrap(), expected, "{format}");
    }
}

#[test]
fn maps_tilesets_and_templates_mix_their_formats() {
    let maps = [
        map_of(
            r#"<tileset firstgid="1" source="set"/><objectgroup><object template="bat" x="4" y="2"/></objectgroup>"#,
        ),
        json_map(
            r#""tilesets":[{"firstgid":1, "source":"set"}],
            "layers":[{"type":"objectgroup", "objects":[{"template":"bat", "x":4, "y":2}]}]"#,
        ),
    ];
    let templates = [
        r#"<template><tileset firstgid="1" source="./set"/><object name="bat" gid="2"/></template>"#,
        r#"{"type":"template", "tileset":{"firstgid":1, "source":"./set"}, "object":{"name":"bat", "gid":2}}"#,
    ];
    let mix = |bits: usize| -> TiledMap {
        let others = [("set", [TILESET, JSON_TILESET][bits & 1]), ("bat", templates[bits >> 1 & 1])];
        read_map_with(&maps[bits >> 2], &others).unwrap()
    };
    assert_eq!((mix(0).object("bat").unwrap().position, mix(0).tiles.len()), ([4.0, 0.0], 4));
    (1..8).for_each(|bits| assert_eq!(mix(bits), mix(0), "{bits:03b}"));
}

#[test]
fn the_layout_before_version_1_2_is_read() {
    let old = json_cave(r#""properties":{"pace":2, "title":"Cave"}, "propertytypes":{"pace":"float"}"#).replace(
        "\"columns\":4",
        r#""tiles":{"1":{"type":"lava"}}, "tileproperties":{"1":{"hot":true}}, "tilepropertytypes":{"1":{"hot":"bool"}}"#,
    );
    let map = read_map(&old).unwrap();
    assert_eq!((&map.properties["pace"], map.properties["title"].text()), (&Property::Float(2.0), Some("Cave")));
    assert_eq!((&*map.tiles[&2].class, &map.tiles[&2].properties["hot"]), ("lava", &Property::Bool(true)));
}

#[test]
fn a_damaged_start_is_named_as_damage_to_the_format_of_the_extension() {
    let read = |name: &str, text: String| TiledMap::load_from(&Source::memory([(name, text.into_bytes())]), name);
    for junk in ["x", "// A cave\n", "<<<<<<< HEAD\n"] {
        assert_refused(read("cave.TMJ", format!("{junk}{JSON}")), Invalid, &["line 1: the JSON is damaged"]);
    }
    assert_refused(read("cave.tmx", format!("x{XML}")), Invalid, &["line 1: the XML is damaged"]);
    assert_eq!(read("cave.tmj", XML.into()).unwrap().class, "dungeon");
}

#[test]
fn a_damaged_value_is_named_with_its_line() {
    let faults = [
        ("\"height\":2", "\"height\":\"two\"", "line 2: `height` of <map> is \"two\""),
        ("0, 8, 4]", "0, -8, 4]", "line 6: layer \"ground\" has \"-8\""),
        ("0, 8, 4]", "0, 8]", "line 5: layer \"ground\" has 5 tiles"),
        ("0, 8, 4]", "0, 8, 4,]", "line 6: the JSON is damaged"),
        ("\"type\":\"group\"", "\"type\":\"folder\"", "line 7: `type` of <layer> is \"folder\""),
        ("\"opacity\":0.5", "\"opacity\":[0.5]", "line 4: `opacity`"),
        ("\"value\":2}", "\"value\":2.5}", "line 20: property \"loot\" is \"2.5\""),
        ("\"type\":\"map\"", "\"type\":\"tileset\"", "expected a map"),
        ("]}]\n}", "", "cut short"),
    ];
    for (from, to, cause) in faults {
        assert_refused(read_map(&JSON.replacen(from, to, 1)), Invalid, &["cave.tmx", cause]);
    }
    let nested = r#""layers":[{"type":"group","#.repeat(500) + "\"layers\":[]" + &"}]".repeat(500);
    assert_refused(read_map(&json_map(&nested)), TooLarge, &["nested"]);
}
