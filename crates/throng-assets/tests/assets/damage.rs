//! Whatever is done to a file, it loads or gets a one-line error: nothing panics.

use throng::draw::{Camera, Text, TextStyle, TextureId};
use throng::random::Random;
use throng_assets::{Asset, Atlas, Error, WallRule};

use crate::grid_maps::HALL;
use crate::json_maps::JSON;
use crate::samples::*;

const NUMBERS: [&str; 10] =
    ["", "0", "-1", "7", "1e9", "NaN", "16384", "1048576", "4294967295", "99999999999999999999"];

fn busy_map() -> String {
    let tiles = r#"<tileoffset x="1" y="1"/><tile id="1"><animation><frame tileid="2" duration="50"/></animation>
        <properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
        <tileset firstgid="5" tilewidth="2" tileheight="2" margin="0" spacing="0" tilerendersize="grid">
        <tile id="0" x="1" y="0" width="2" height="2"><image source="cave.png" width="8" height="2"/></tile></tileset>"#;
    let others = r#"<group offsetx="1" parallaxx="2"><objectgroup name="walls"><object gid="5" x="1" y="1" width="2" rotation="3"/>
        <object><polygon points="0,0 1,1 2,0"/></object></objectgroup></group>
        <imagelayer repeatx="1" offsety="1"><image source="cave.png"/></imagelayer>"#;
    let layers = COMPRESSIONS.map(|kind| layer("offsetx=\"1\"", &base64_data(kind, &[1, 2, 3, 4, 5, 0]))).concat();
    cave(&(layers + others)).replacen("</tileset>", tiles, 1)
}

fn samples() -> [Vec<u8>; 8] {
    let chunks = infinite(&cave(&csv_layer("walls", r#"<chunk x="-2" y="0" width="2" height="1">1,2</chunk>"#)));
    let [map, chunks, text, xml, hall] = [busy_map(), chunks, TEXT_FONT.into(), xml_font(), HALL.into()].map(Vec::from);
    [map, chunks, text, xml, hall, JSON.into(), binary_font(), lettered_sheet().to_png().unwrap()]
}

/// Takes a file as far as a game would.
fn use_file(bytes: &[u8]) -> Result<(), Error> {
    let (mut assets, mut atlas) = (assets_with(&[("file", bytes)]), Atlas::new(TextureId(0), 32, 1)?);
    match assets.load("file")? {
        Asset::TiledMap(map) => {
            map.walls(&WallRule::Usual, Some(1.0))?;
            _ = atlas.add_map(&mut assets, "file", 1.0)?.update(&Camera::default(), 0.3);
        }
        Asset::Font(_) => {
            let font = atlas.add_font(&mut assets, "file")?;
            Text::new("A \"Z", TextStyle::default().max_width(9.0)).unwrap().layout(&font, false);
        }
        Asset::GridMap(map) => _ = map.walls(1.0)?,
        Asset::Image(image) => _ = atlas.add(&image)?,
        other => panic!("{other:?}"),
    }
    Ok(())
}

fn assert_handled(bytes: &[u8]) {
    if let Err(error) = use_file(bytes) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
}

#[test]
fn cut_and_scrambled_files_are_handled() {
    let mut random = Random::new(1);
    for sample in samples() {
        use_file(&sample).unwrap();
        for _ in 0..300 {
            let (mut damaged, at) = (sample.clone(), random.below(sample.len() as u32) as usize);
            match random.below(4) {
                0 => damaged.truncate(at),
                1 => _ = damaged.remove(at),
                2 => damaged[at] = random.bits() as u8,
                _ => damaged[at] = sample[random.below(sample.len() as u32) as usize],
            }
            assert_handled(&damaged);
        }
    }
}

#[test]
fn any_number_in_a_text_file_may_be_extreme() {
    for text in samples().into_iter().filter_map(|sample| String::from_utf8(sample).ok()) {
        let is_digit = |character: char| character.is_ascii_digit();
        let starts =
            text.match_indices(is_digit).filter(|(at, _)| text[..*at].ends_with(['"', '=', ':', ' ', ',', '>']));
        for (start, _) in starts {
            let rest = text[start..].trim_start_matches(is_digit);
            NUMBERS.iter().for_each(|number| assert_handled([&text[..start], number, rest].concat().as_bytes()));
        }
    }
}
