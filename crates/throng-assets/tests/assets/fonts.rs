//! BMFont files.

use std::sync::Arc;

use throng::draw::{Text, TextStyle, TextureId};
use throng_assets::{Atlas, BitmapFont, Error, ErrorKind, Image};

use crate::assert_refused;
use crate::picture::texel_at;
use crate::samples::*;

fn read(bytes: impl AsRef<[u8]>) -> Result<Arc<BitmapFont>, Error> {
    assets_with(&[("tiny.fnt", bytes.as_ref())]).font("tiny.fnt")
}

/// The left edge and the top left texel of each glyph of `string`.
fn shown(description: &str, page: &Image, string: &str) -> Vec<(f32, [u8; 4])> {
    let mut assets = assets_with(&[("tiny.fnt", description.as_bytes()), ("cave.png", &page.to_png().unwrap())]);
    let mut atlas = Atlas::new(TextureId(0), 64, 1).unwrap();
    let font = atlas.add_font(&mut assets, "tiny.fnt").unwrap();
    let mut text = Text::new(string, TextStyle::default()).unwrap();
    let glyphs = text.layout(&font, false).instances().iter().map(|quad| {
        (quad.position[0] - 1.0, texel_at(&atlas, TextureId(0), quad, quad.position.map(|part| part - 0.5)).unwrap())
    });
    glyphs.collect()
}

#[test]
fn the_three_formats_give_the_same_font() {
    let font = read(TEXT_FONT).unwrap();
    assert_eq!((&*font.name, font.line_height, font.base, font.glyphs.len()), ("Tiny Sans", 9, 7, 4));
    assert_eq!((font.glyphs[3].rect, font.glyphs[3].offset, font.glyphs[3].advance), ([0, 0, 2, 2], [-1, 5], 5));
    assert_eq!(font.kernings, [(65, 34, -2), (65, 90, -4)]);
    assert_eq!(read(xml_font()).unwrap(), font);
    assert_eq!(read(binary_font()).unwrap(), font);
}

#[test]
fn odd_entries_load_and_minus_one_is_the_fallback_glyph() {
    let letters: Vec<_> =
        shown(TEXT_FONT, &lettered_sheet(), "A\" AZ").iter().map(|(x, texel)| (*x, texel[0])).collect();
    assert_eq!(letters, [(-1.0, b'a'), (3.0, b'e'), (9.0, b'a'), (15.0, b'm')]);
}

#[test]
fn what_other_generators_and_editors_write_is_accepted() {
    let utf16: Vec<u8> = format!("\u{feff}{TEXT_FONT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{}", TEXT_FONT.replace('\n', "\r\n")),
        format!("\u{feff}{}", xml_font()),
        format!("{TEXT_FONT}\nmetrics ascent=7\n"),
        TEXT_FONT.replace("chars count=4", "chars count=3").replace("kernings count=2", "kernings count=-1"),
        TEXT_FONT.replace("xadvance=5", "xadvance=4.75").replace(" y=", "\ty="),
    ];
    for variant in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(&variant).unwrap(), read(TEXT_FONT).unwrap());
    }
}

#[test]
fn grey_pages_and_packed_channels_become_white_glyphs() {
    let page = |pixel: [u8; 4]| Image::from_fn("", [8, 2], |_, _| pixel).unwrap();
    assert_eq!(shown(TEXT_FONT, &page([70, 70, 70, 255]), "A")[0].1, [255, 255, 255, 70]);
    assert_eq!(shown(TEXT_FONT, &page([1, 2, 3, 4]), "A")[0].1, [1, 2, 3, 4]);
    let packed = TEXT_FONT.replace("packed=0", "packed=1").replace("chnl=15", "chnl=1");
    assert_eq!(shown(&packed, &page([1, 2, 3, 4]), "A")[0].1, [255, 255, 255, 3]);
}

#[test]
fn a_damaged_font_is_refused_with_its_line() {
    let faults = [
        ("xadvance=5", "xadvance=five", "line 8: `xadvance` is \"five\""),
        ("x=6", "x=-6", "line 5: `x` is \"-6\""),
        (" yoffset=5", "", "line 8: `char` has no `yoffset`"),
        ("count=2", "count=4000000000", "line 9: the font is cut short"),
        ("packed=0", "packed=0 alphaChnl=5", "line 2: `alphaChnl` is \"5\""),
        ("xadvance=5 page=0", "xadvance=5 page=1", "glyph 65 is on page 1"),
        ("page id=0", "page id=1", "pages must count up"),
        ("common ", "comon ", "no `common`"),
    ];
    for (from, to, cause) in faults {
        assert_refused(read(TEXT_FONT.replace(from, to)), ErrorKind::Invalid, &["tiny.fnt", cause]);
    }
    assert_refused(read(xml_font().replace("x=\"6\"", "x=\"six\"")), ErrorKind::Invalid, &["line 7", "six"]);
    assert_refused(read(TEXT_FONT.split("chars").next().unwrap()), ErrorKind::Invalid, &["cut short"]);
    assert_refused(read(&binary_font()[..70]), ErrorKind::Invalid, &["tiny.fnt", "binary"]);
    assert_refused(read("{\"chars\": []}"), ErrorKind::Unsupported, &["JSON"]);
}

#[test]
fn a_missing_page_or_a_glyph_off_its_page_names_the_image_and_the_font() {
    let pack = |text: String| Atlas::default().add_font(&mut assets_with(&[("tiny.fnt", text.as_bytes())]), "tiny.fnt");
    assert_refused(pack(TEXT_FONT.replace("cave", "lost")), ErrorKind::Missing, &["lost.png", "tiny.fnt"]);
    assert_refused(pack(TEXT_FONT.replace("x=6", "x=7")), ErrorKind::Invalid, &["cave.png", "(7, 0)", "tiny.fnt"]);
}

#[test]
fn a_count_that_is_too_high_means_a_cut_only_where_the_file_ends() {
    let glyphs_only = TEXT_FONT.split("kernings").next().unwrap();
    let whole = [
        glyphs_only.replace("count=4", "count=5"),
        TEXT_FONT.replace("count=4", "count=95").replace("count=2", "count=3"),
        xml_font().replace("count=\"4\"", "count=\"95\"").replace("count=\"2\"", "count=\"95\""),
    ];
    whole.iter().for_each(|text| assert_eq!(read(text).unwrap().glyphs, read(TEXT_FONT).unwrap().glyphs));
    let cut = TEXT_FONT.split("char id=34").next().unwrap();
    assert_refused(read(cut), ErrorKind::Invalid, &["line 4", "states 4 chars, but has 2"]);
}

#[test]
fn each_channel_holds_what_the_font_says() {
    // Alpha, red, green and blue are 0 for the glyph, 1 for its outline, 2 for both, 3 for zero and 4 for one.
    let cases = [
        ([4, 0, 3, 3], 0, [90, 0, 0, 255], [255, 255, 255, 90]),
        ([3, 4, 0, 4], 0, [255, 90, 255, 0], [255, 255, 255, 90]),
        ([3, 0, 0, 0], 0, [90, 90, 90, 0], [255, 255, 255, 90]),
        ([4, 0, 1, 3], 1, [90, 200, 0, 255], [90, 90, 90, 200]),
        ([1, 0, 3, 3], 1, [90, 0, 0, 200], [90, 90, 90, 200]),
        ([1, 0, 0, 0], 1, [90, 90, 90, 200], [90, 90, 90, 200]),
        ([1, 0, 0, 0], 0, [90; 4], [255, 255, 255, 90]),
        ([2, 2, 2, 2], 1, [60; 4], [0, 0, 0, 120]),
        ([2, 2, 2, 2], 1, [200, 200, 200, 255], [145, 145, 145, 255]),
        ([2, 2, 2, 2], 0, [60; 4], [255, 255, 255, 60]),
        // Black glyphs, and coloured ones under a header written by rote.
        ([0, 3, 3, 3], 0, [0, 0, 0, 90], [0, 0, 0, 90]),
        ([0, 4, 4, 4], 0, [9, 50, 200, 90], [9, 50, 200, 90]),
    ];
    for ([alpha, red, green, blue], outline, stored, expected) in cases {
        let channels = format!("packed=0 alphaChnl={alpha} redChnl={red} greenChnl={green} blueChnl={blue}");
        let text = TEXT_FONT.replace("packed=0", &channels).replace("size=8", &format!("outline={outline}"));
        let page = Image::from_fn("", [8, 2], |_, _| stored).unwrap();
        assert_eq!(shown(&text, &page, "A")[0].1, expected, "{channels} outline={outline}");
    }
}

#[test]
fn ids_in_a_code_page_become_unicode() {
    let ids = |info: &str| {
        let font = read(TEXT_FONT.replace("size=8", info).replace("=65", "=192")).unwrap();
        [font.glyphs[3].id, font.kernings[0].0].map(|id| char::from_u32(id).unwrap())
    };
    assert_eq!(ids("charset=\"RUSSIAN\" unicode=0"), ['\u{410}'; 2]);
    assert_eq!(ids("charset=\"RUSSIAN\" unicode=1"), ['À'; 2]);
    assert_eq!(ids("charset=\"\" unicode=0"), ['À'; 2]);
}
