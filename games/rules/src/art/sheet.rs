//! Reads the pictures in `data/art`, which are written as text with a letter to a pixel.
//!
//! | line | means |
//! |---|---|
//! | `color LETTER HEX` | What a letter stands for |
//! | `palette NAME HEX HEX HEX` | What the letters 1, 2 and 3 become in a palette swap |
//! | `sprite NAME PIVOT MOTION [mirror]` | The rows up to the next blank line are a picture |
//!
//! The pivot is `feet` or `middle`. A bar parts the frames in a row. With `mirror` only the left half is written.

use super::motion::Motion;
use super::picture::{CLEAR, Color, Picture, rgb};
use crate::Error;
use std::collections::BTreeMap;

pub(super) struct Drawing {
    pub(super) name: &'static str,
    pub(super) stands: bool,
    pub(super) motion: Motion,
    pub(super) frames: Vec<Picture>,
}

#[derive(Default)]
pub(super) struct Sheet {
    colors: BTreeMap<char, Color>,
    pub(super) palettes: Vec<(&'static str, [Color; 3])>,
    pub(super) drawings: Vec<Drawing>,
}

impl Sheet {
    pub(super) fn read(&mut self, file: &str, text: &'static str) -> Result<(), Error> {
        let mut lines = text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            let words: Vec<_> = line.split_whitespace().collect();
            let understood = match words[..] {
                [] | ["#", ..] => Some(()),
                ["color", letter, hex] => self.add_color(letter, hex),
                ["palette", name, dark, middle, light] => self.add_palette(name, [dark, middle, light]),
                ["sprite", name, pivot @ ("feet" | "middle"), motion, ref rest @ ..] => {
                    let rows: Vec<_> = lines.by_ref().map(|(row, _)| row).take_while(|row| !row.is_empty()).collect();
                    let frames = self.frames(&rows, rest == ["mirror"]);
                    let drawing = |(motion, frames)| Drawing { name, stands: pivot == "feet", motion, frames };
                    Motion::named(motion).zip(frames).map(|parts| self.drawings.push(drawing(parts)))
                }
                _ => None,
            };
            understood.ok_or_else(|| {
                Error::in_file(file, format!("line {number}: an unknown word or letter, or ragged rows"))
            })?;
        }
        Ok(())
    }

    fn add_color(&mut self, letter: &str, hex: &str) -> Option<()> {
        self.colors.insert(letter.parse().ok()?, color(hex)?);
        Some(())
    }

    fn add_palette(&mut self, name: &'static str, [dark, middle, light]: [&str; 3]) -> Option<()> {
        self.palettes.push((name, [color(dark)?, color(middle)?, color(light)?]));
        Some(())
    }

    fn frames(&self, rows: &[&str], is_mirrored: bool) -> Option<Vec<Picture>> {
        let pixel = |letter| if letter == '.' { Some(CLEAR) } else { self.colors.get(&letter).copied() };
        let frame = |frame: usize| {
            let row = |row: &&str| row.split('|').nth(frame)?.chars().map(pixel).collect::<Option<Vec<_>>>();
            let pixels = rows.iter().map(row).collect::<Option<Vec<_>>>()?;
            let written = pixels[0].len() as i32;
            let width = if is_mirrored { 2 * written } else { written };
            let at = |x: i32, y: i32| pixels[y as usize][if x < written { x } else { width - 1 - x } as usize];
            pixels
                .iter()
                .all(|row| row.len() == pixels[0].len())
                .then(|| Picture::from_fn(width, rows.len() as i32, at))
        };
        (0..rows.first()?.split('|').count()).map(frame).collect()
    }
}

fn color(hex: &str) -> Option<Color> {
    u32::from_str_radix(hex, 16).ok().map(rgb)
}
