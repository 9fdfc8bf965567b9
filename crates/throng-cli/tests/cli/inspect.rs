//! `throng inspect`.

use serde_json::json;

use crate::Folder;

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="cave" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <image source="cave.png" width="16" height="8"/>
 </tileset>
 <group name="back"><layer name="ground" width="2" height="2"><data encoding="csv">1,2147483650,0,1</data></layer></group>
 <objectgroup name="spawns"><object id="1" x="4" y="4"/></objectgroup>
 <layer name="walls" width="2" height="2"><data encoding="csv">0,0,0,2</data></layer>
</map>"#;

const FONT: &str = "info face=\"Tiny\"\ncommon lineHeight=9 base=7\npage id=0 file=\"tiny.png\"\nchars count=1\n\
    char id=65 x=0 y=0 width=4 height=6 xoffset=0 yoffset=1 xadvance=5\nkerning first=65 second=65 amount=-1\n";

#[test]
fn a_map_is_described_and_its_missing_image_listed() {
    let folder = Folder::with(&[("cave.tmx", MAP)]);
    let report = folder.json(&["inspect", "cave.tmx"]);
    let layers = json!([{"name": "ground", "tiles": 3, "flipped": 1}, {"name": "walls", "tiles": 1, "flipped": 0}]);
    assert_eq!((&report["layers"], &report["walls"]), (&layers, &json!(1)));
    assert_eq!(report["object_layers"], json!([{"name": "spawns", "objects": 1}]));
    assert_eq!(report["missing_images"], json!(["cave.png"]));
    assert!(folder.text(&["inspect", "cave.tmx"]).contains("missing image: cave.png"));

    folder.write("cave.png", "");
    assert_eq!(folder.json(&["inspect", "cave.tmx"])["missing_images"], json!([]));
}

#[test]
fn a_font_is_told_by_its_contents() {
    let report = Folder::with(&[("tiny.txt", FONT)]).json(&["inspect", "tiny.txt"]);
    assert_eq!(json!([report["glyphs"], report["kernings"], report["line_height"]]), json!([1, 1, 9]));
    assert_eq!(report["missing_images"], json!(["tiny.png"]));
}

#[test]
fn a_grid_map_is_one_layer_of_walls() {
    let folder = Folder::with(&[("hall.map", "type octile\nheight 1\nwidth 3\nmap\n@.T\n")]);
    assert_eq!(folder.json(&["inspect", "hall.map"])["layers"], json!([{"name": "walls", "tiles": 2, "flipped": 0}]));
}

#[test]
fn bad_files_are_refused_by_name() {
    let refusals = [
        ("short.tmx", MAP.replace("0,0,0,2", "0,0,0"), "line 7"),
        ("slanted.tmx", MAP.replace("orthogonal", "isometric"), "isometric"),
        ("cave.tmj", "{\"layers\": [".into(), "JSON is never closed"),
        ("cut.fnt", FONT[..FONT.len() - 12].into(), "line 6"),
        ("empty.tmx", String::new(), "empty"),
        ("notes.txt", "remember the bats".into(), "not a Tiled map"),
    ];
    for (name, contents, cause) in refusals {
        Folder::with(&[(name, &contents)]).assert_refused(&["inspect", name], &[name, cause]);
    }
    Folder::with(&[]).assert_refused(&["inspect", "absent.tmx"], &["absent.tmx", "cannot be read"]);
}
