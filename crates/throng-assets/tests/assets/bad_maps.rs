//! Tiled maps that must be refused, each with its file, its line and its cause.

use throng_assets::ErrorKind::{Invalid, Missing, TooLarge, Unsupported};
use throng_assets::{Atlas, Image};

use crate::assert_refused;
use crate::samples::*;

fn sound() -> String {
    cave(&csv_layer("ground", "\n1,2,3,\n4,0,0\n"))
}

#[test]
fn other_kinds_of_map_are_refused_by_name_with_a_remedy() {
    for name in ["isometric", "staggered", "hexagonal", "oblique"] {
        assert_refused(read_map(&sound().replace("orthogonal", name)), Unsupported, &["cave.tmx", name, "Orientation"]);
    }
}

#[test]
fn a_damaged_value_is_named_with_its_line() {
    let faults = [
        ("4,0,0", "4,0", Invalid, "line 3: layer \"ground\" has 5 tiles, but 3 by 2 needs 6"),
        ("4,0,0", "4,0,0,0", Invalid, "has 7 tiles"),
        ("4,0,0", "4,x,0", Invalid, "line 5: layer \"ground\" has \"x\""),
        ("4,0,0", "4,,0,0", Invalid, "line 5"),
        ("4,0,0", "4,5,0", Invalid, "line 3: layer \"ground\" has tile 5 at column 1, row 1"),
        ("\"csv\"", "\"hex\"", Unsupported, "encoding \"hex\""),
        ("\"csv\"", "\"base64\"", Invalid, "damaged Base64"),
        ("width=\"3\"", "width=\"8193\"", TooLarge, "line 1: `width` of <map> is \"8193\""),
        ("tilewidth=\"2\"", "tilewidth=\"0\"", Invalid, "`tilewidth` of <map>"),
        ("tilecount=\"4\"", "tilecount=\"4000000000\"", TooLarge, "line 2: `tilecount`"),
        ("columns=\"4\"", "margin=\"7\"", Invalid, "line 2: the tileset has no columns"),
        ("firstgid=\"1\"", "firstgid=\"0\"", Invalid, "line 2: `firstgid`"),
        ("name=\"ground\"", "offsetx=\"NaN\"", Invalid, "line 3: `offsetx` of <layer> is \"NaN\""),
        (
            "</layer>",
            "</layer>\n<imagelayer tintcolor=\"red\"/>",
            Invalid,
            "line 7: `tintcolor` of <imagelayer> is \"red\"",
        ),
        (
            "</layer>",
            "</layer><objectgroup><object id=\"9\" gid=\"5\"/></objectgroup>",
            Invalid,
            "object 9 shows tile 5",
        ),
        ("</layer>", "</layr>", Invalid, "line 6: the XML is damaged"),
        ("</map>", "", Invalid, "cut short"),
        ("</map>", "</map><map/>", Invalid, "goes on after </map>"),
        ("<tileset ", "<tileset fillmode=\"cover\" ", Invalid, "one of stretch, preserve-aspect-fit"),
        ("<map ", "<map infinite=\"1\" ", Invalid, "outside any <chunk>"),
        (
            "</tileset>",
            "<tile id=\"0\"><animation><frame tileid=\"4\" duration=\"1\"/></animation></tile></tileset>",
            Invalid,
            "shows tile 4",
        ),
    ];
    for (from, to, kind, cause) in faults {
        assert_refused(read_map(&sound().replacen(from, to, 1)), kind, &["cave.tmx", cause]);
    }
}

#[test]
fn packed_data_must_have_the_layers_size() {
    for compression in COMPRESSIONS {
        let read = |tiles: &[u32]| read_map(&cave(&layer("", &base64_data(compression, tiles))));
        assert_refused(read(&[1; 5]), Invalid, &["line 3", "has 5 tiles"]);
        assert_refused(read(&vec![0; 100_000]), TooLarge, &["line 3", "unpacks past"]);
    }
}

#[test]
fn far_chunks_are_refused_before_the_room_between_is_allocated() {
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let in_one_layer = csv_layer("", &(chunk(-500_000) + &chunk(500_000)));
    assert_refused(read_map(&infinite(&cave(&in_one_layer))), TooLarge, &["line 3", "1000001 by 1000001"]);
    let in_two_layers = csv_layer("", &chunk(0)) + &csv_layer("", &chunk(9000));
    assert_refused(read_map(&infinite(&cave(&in_two_layers))), TooLarge, &["9001 by 9001"]);
}

#[test]
fn nothing_recurses_without_end() {
    let nested = "<group>".repeat(50_000) + &"</group>".repeat(50_000);
    assert_refused(read_map(&map_of(&nested)), TooLarge, &["nested"]);
    let ring = [("ring.tx", "<template><object template=\"ring.tx\"/></template>")];
    let text = map_of("<objectgroup><object template=\"ring.tx\"/></objectgroup>");
    assert_refused(read_map_with(&text, &ring), Invalid, &["ring.tx: line 1", "template"]);
    assert_refused(read_map(&format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{}", sound())), Unsupported, &["entities"]);
}

#[test]
fn a_fault_in_a_tileset_names_the_tileset() {
    let text = map_of(r#"<tileset firstgid="1" source="cave.tsx"/>"#);
    assert_refused(read_map(&text), Missing, &["cave.tsx: cannot be read", "cave.tmx needs it"]);
    let bad =
        TILESET.replace("<image", "\n<properties><property name=\"a\" type=\"int\" value=\"b\"/></properties><image");
    assert_refused(read_map_with(&text, &[("cave.tsx", &bad)]), Invalid, &["cave.tsx: line 2", "property"]);
}

#[test]
fn a_missing_or_shrunken_image_stops_only_the_drawing() {
    let text = sound().replace("cave.png", "other.png");
    assert!(read_map(&text).is_ok());
    let pack = |files: &[(&str, &[u8])]| Atlas::default().add_map(&mut assets_with(files), "cave.tmx", 1.0);
    assert_refused(pack(&[("cave.tmx", text.as_bytes())]), Missing, &["other.png", "cave.tmx needs it"]);
    let small = Image::from_fn("", [4, 2], |_, _| [0; 4]).unwrap().to_png().unwrap();
    assert_refused(pack(&[("cave.tmx", text.as_bytes()), ("other.png", &small)]), Invalid, &["other.png", "too small"]);
}
