//! The bitmap font. Each line of `data/art/font.txt` is a character and then its rows, from the top.

use super::picture::{CLEAR, Picture};
use crate::Error;
use throng::draw::{Font, Frame, Glyph};
use throng_assets::Atlas;

const GLYPHS: &str = include_str!("../../data/art/font.txt");
const LINE_HEIGHT: f32 = 10.0;
const BASELINE: f32 = 8.0;
const SPACE: f32 = 3.0;

fn pictures() -> impl Iterator<Item = (char, Picture)> {
    GLYPHS.lines().filter_map(|line| {
        let (character, rows) = line.split_once(' ')?;
        let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
        let pixel = |x: i32, y: i32| if rows[y as usize].get(x as usize) == Some(&b'#') { [255; 4] } else { CLEAR };
        Some((character.parse().ok()?, Picture::from_fn(rows[0].len() as i32, rows.len() as i32, pixel)))
    })
}

pub(super) fn font(atlas: &mut Atlas) -> Result<Font, Error> {
    let mut font = Font::new(LINE_HEIGHT, BASELINE)?;
    font.set_glyph(' ', Glyph::new(Frame::default(), [0.0, 0.0], SPACE))?;
    for (character, picture) in pictures() {
        font.set_glyph(character, Glyph::new(picture.add_to(atlas)?, [0.0, 1.0], picture.width as f32 + 1.0))?;
    }
    Ok(font)
}

/// 0 to 9 with an outline, for damage numbers.
pub(super) fn digits(atlas: &mut Atlas) -> Result<[Frame; 10], Error> {
    let mut digits = [Frame::default(); 10];
    for (digit, picture) in pictures().filter_map(|(character, picture)| Some((character.to_digit(10)?, picture))) {
        digits[digit as usize] = picture.outlined().add_to(atlas)?;
    }
    Ok(digits)
}
