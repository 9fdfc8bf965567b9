//! Small files to test with.

use std::io::Read;

use base64::prelude::*;
use flate2::Compression;
use throng_assets::{Assets, Error, Image, Source, TiledMap};

/// Four tiles of 2 by 2 pixels in a row.
pub(crate) const TILESET: &str = r#"<tileset firstgid="1" name="cave" tilewidth="2" tileheight="2" tilecount="4" columns="4"><image source="cave.png" width="8" height="2"/></tileset>"#;

pub(crate) const TEXT_FONT: &str = r#"info face="Tiny Sans" size=8 padding=0,0,0,0 spacing=-2,-2
common lineHeight=9 base=7 scaleW=8 scaleH=2 pages=1 packed=0
page id=0 file="cave.png"
chars count=4
char id=-1 x=6 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15 letter=" "
char id=34 x=2 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15 letter="""
char id=65 x=0 y=0 width=2 height=2 xoffset=-1 yoffset=5 xadvance=5 page=0 chnl=15 letter="A"
kernings count=2
kerning first=65 second=34 amount=-2
kerning first=65 second=90 amount=-4
"#;

/// The same font as XML.
pub(crate) fn xml_font() -> String {
    let element = |line: &str| {
        let line = line.split(" letter=").next().unwrap().replace("Tiny Sans", "Tiny&#32;Sans").replace('"', "");
        let words = line.split(' ').map(|word| word.replace('=', "=\"") + if word.contains('=') { "\"" } else { "" });
        format!("<{}/>\n", words.collect::<Vec<_>>().join(" "))
    };
    format!("<?xml version=\"1.0\"?>\n<font>\n{}</font>\n", TEXT_FONT.lines().map(element).collect::<String>())
}

/// The same font as binary.
pub(crate) fn binary_font() -> Vec<u8> {
    let strict = TEXT_FONT.replace("-2,-2", "0,0 unicode=1").replace("id=-1", "id=4294967295");
    let strict: Vec<_> = strict.lines().map(|line| line.split(" letter=").next().unwrap()).collect();
    bmfont_rs::binary::to_vec(&bmfont_rs::text::from_str(&strict.join("\n")).unwrap()).unwrap()
}

/// The red of each pixel is a letter: `abcdefgh` would be the tiles `ab/cd`, `ef/gh` and so on.
pub(crate) fn lettered_sheet() -> Image {
    Image::from_fn("cave.png", [8, 2], |x, y| [b'a' + (x / 2 * 4 + y * 2 + x % 2) as u8, 0, 0, 255]).unwrap()
}

/// A map of 3 by 2 tiles of 2 pixels. `body` starts on line 2.
pub(crate) fn map_of(body: &str) -> String {
    format!(
        "<map version=\"1.10\" orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"2\" tileheight=\"2\">\n{body}\n</map>\n"
    )
}

/// A map with `TILESET` on line 2 and `layers` from line 3.
pub(crate) fn cave(layers: &str) -> String {
    map_of(&format!("{TILESET}\n{layers}"))
}

pub(crate) fn infinite(map: &str) -> String {
    map.replace("<map ", "<map infinite=\"1\" ")
}

pub(crate) fn layer(attributes: &str, data: &str) -> String {
    format!("<layer {attributes} width=\"3\" height=\"2\">{data}</layer>")
}

pub(crate) fn csv_layer(name: &str, tiles: &str) -> String {
    layer(&format!("name=\"{name}\""), &format!("<data encoding=\"csv\">{tiles}</data>"))
}

pub(crate) const COMPRESSIONS: [&str; 4] = ["", "zlib", "gzip", "zstd"];

pub(crate) fn base64_data(compression: &str, tiles: &[u32]) -> String {
    let raw: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => _ = flate2::read::ZlibEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut packed).unwrap(),
        "gzip" => _ = flate2::read::GzEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut packed).unwrap(),
        "zstd" => packed = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = raw,
    }
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n {}\n</data>", BASE64_STANDARD.encode(packed))
}

/// These files, and `cave.png`.
pub(crate) fn assets_with(files: &[(&str, &[u8])]) -> Assets {
    let files = files.iter().map(|&(name, bytes)| (name, bytes.to_vec()));
    Assets::new(Source::memory([("cave.png", lettered_sheet().to_png().unwrap())].into_iter().chain(files)))
}

/// Reads `text` as `cave.tmx`.
pub(crate) fn read_map(text: &str) -> Result<TiledMap, Error> {
    read_map_with(text, &[])
}

pub(crate) fn read_map_with(text: &str, others: &[(&str, &str)]) -> Result<TiledMap, Error> {
    let files = others.iter().copied().chain([("cave.tmx", text)]).map(|(name, text)| (name, text.as_bytes().to_vec()));
    TiledMap::load_from(&Source::memory(files), "cave.tmx")
}
