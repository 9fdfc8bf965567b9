//! Text layout.

use throng::draw::{Align, Camera, DrawList, Font, Frame, Glyph, Text, TextStyle, TextureId};

/// A 6 by 8 image whose left edge on the sheet is the character's code, set 1 right and 2 down, advancing 10.
fn glyph(character: char, texture: u32) -> Glyph {
    Glyph::new(Frame::new(TextureId(texture), [character as u16, 0, 6, 8]), [1.0, 2.0], 10.0)
}

fn font_of(characters: &str, base: f32, texture: u32) -> Font {
    let mut font = Font::new(12.0, base).unwrap();
    characters.chars().for_each(|character| font.set_glyph(character, glyph(character, texture)).unwrap());
    font
}

fn latin() -> Font {
    let mut font = font_of("AV? ", 10.0, 0);
    font.set_kerning('A', 'V', -3.0).unwrap();
    font
}

/// Each quad's character, left and top.
fn corners(string: &str, font: &Font, style: TextStyle) -> Vec<(char, f32, f32)> {
    let mut text = Text::new(string, style).unwrap();
    let quads = text.layout(font, false).instances().iter().map(|quad| {
        let [left, top] = [0, 1].map(|axis| quad.position[axis] - quad.size[axis] / 2.0);
        (char::from_u32(quad.source[0].into()).unwrap(), left, top)
    });
    quads.collect()
}

fn plain(string: &str, font: &Font) -> Vec<(char, f32, f32)> {
    corners(string, font, TextStyle::default())
}

#[test]
fn kerning_applies_to_its_pair_in_order_and_not_across_lines() {
    assert_eq!(plain("AVA\r\nV", &latin()), [('A', 1.0, 2.0), ('V', 8.0, 2.0), ('A', 18.0, 2.0), ('V', 1.0, 14.0)]);
}

#[test]
fn each_line_is_aligned_by_itself_and_scaled() {
    let style = |align| TextStyle::default().align(align).vertical_align(align).scale(2.0);
    let lines = |align| corners("AA\nV", &latin(), style(align));
    assert_eq!(lines(Align::Center), [('A', -18.0, -20.0), ('A', 2.0, -20.0), ('V', -8.0, 4.0)]);
    assert_eq!(lines(Align::End), [('A', -38.0, -44.0), ('A', -18.0, -44.0), ('V', -18.0, -20.0)]);
    let mut text = Text::new("AA\nV", style(Align::Start).line_spacing(1.5)).unwrap();
    assert_eq!(text.layout(&latin(), false).size(), [40.0, 60.0]);
}

#[test]
fn lines_wrap_at_spaces_or_else_inside_a_word() {
    let rows = |string, width| -> Vec<f32> {
        let quads = corners(string, &latin(), TextStyle::default().max_width(width));
        quads.iter().map(|quad| (quad.2 - 2.0) / 12.0).collect()
    };
    assert_eq!(rows("AA  AA A", 55.0), [0.0, 0.0, 1.0, 1.0, 1.0]);
    assert_eq!(rows("AAAAA", 20.0), [0.0, 0.0, 1.0, 1.0, 2.0]);
    assert_eq!(rows("A A\u{a0}A", 40.0), [0.0, 1.0, 1.0]);
    assert_eq!(rows(" AA", 0.0), [0.0, 1.0]);
}

#[test]
fn a_fallback_font_fills_gaps_on_the_same_baseline() {
    let (mut font, mut greek) = (latin(), font_of("Aλφ", 7.0, 1));
    greek.set_kerning('λ', 'φ', -1.0).unwrap();
    greek.set_kerning('A', 'λ', -5.0).unwrap();
    font.add_fallback(&greek);
    assert_eq!(plain("Aλφ", &font), [('A', 1.0, 2.0), ('λ', 11.0, 5.0), ('φ', 20.0, 5.0)]);
    let mut text = Text::new("Aλφ", TextStyle::default()).unwrap();
    let batches: Vec<_> =
        text.layout(&font, false).batches().iter().map(|run| (run.texture.0, run.range.clone())).collect();
    assert_eq!(batches, [(0, 0..1), (1, 1..3)]);
}

#[test]
fn an_unknown_character_shows_the_fallback_glyph_without_its_kerning() {
    let mut font = latin();
    font.set_kerning('A', '字', -9.0).unwrap();
    assert_eq!(plain("A字", &font)[1], ('?', 11.0, 2.0));
    font.set_fallback_glyph(glyph('#', 0)).unwrap();
    assert_eq!(plain("A字", &font)[1], ('#', 11.0, 2.0));
    assert_eq!(plain("字", &font_of("A", 10.0, 0)), []);
}

#[test]
fn spaces_and_invisible_characters_never_show_as_unknown() {
    assert_eq!(plain("\u{feff} \u{200d}A\tA", &font_of("A?", 10.0, 0)), [('A', 4.0, 2.0), ('A', 26.0, 2.0)]);
}

#[test]
fn a_text_shows_what_is_in_view_of_its_latest_string_and_reuses_its_memory() {
    let (mut font, mut list) = (latin(), DrawList::default());
    let mut text = Text::new("AV", TextStyle::default()).unwrap();
    let mut show = |text: &mut Text, font: &Font, x: f32| {
        list.begin(&Camera::default(), 1.0).unwrap();
        text.draw(&mut list, font, 0, [x, 0.0]).unwrap();
        list.finish();
        list.instances().len()
    };
    assert_eq!(show(&mut text, &font, 9000.0), 0);
    assert_eq!(show(&mut text, &font, -650.0), 1);
    text.set("AV");
    text.set_style(TextStyle::default()).unwrap();
    assert_eq!(show(&mut text, &font, 0.0), 2);
    text.set("AVA");
    assert_eq!(show(&mut text, &font, 0.0), 3);
    text.set_style(TextStyle::default().tint([9; 4])).unwrap();
    assert_eq!(show(&mut text, &font, 0.0), 3);
    font.set_kerning('V', 'A', 1.0).unwrap();
    assert_eq!(show(&mut text, &font, 0.0), 3);
    text.set("VA");
    assert_eq!(throng_alloc::allocated_by(|| _ = show(&mut text, &font, 0.0)), 0);
}

#[test]
fn lines_run_down_the_screen_when_y_is_up() {
    let mut text = Text::new("A\nA", TextStyle::default()).unwrap();
    let heights: Vec<_> = text.layout(&latin(), true).instances().iter().map(|quad| quad.position[1]).collect();
    assert_eq!(heights, [-6.0, -18.0]);
}

#[test]
fn bad_numbers_are_refused() {
    let (mut font, mut text) = (latin(), Text::default());
    assert!(Font::new(-1.0, 0.0).is_err());
    assert!(font.set_kerning('A', 'V', f32::NAN).is_err());
    assert!(font.set_glyph('A', Glyph::new(Frame::default(), [0.0; 2], f32::INFINITY)).is_err());
    assert_eq!(plain("AV", &font), plain("AV", &latin()));
    assert!(text.set_style(TextStyle::default().scale(0.0)).is_err());
    assert!(text.draw(&mut DrawList::default(), &font, 0, [f32::NAN, 0.0]).is_err());
    assert_eq!(text.style(), TextStyle::default());
}
