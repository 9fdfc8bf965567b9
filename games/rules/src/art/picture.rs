//! A small picture in memory, and the edits that make animation frames from it.

use crate::Error;
use throng::draw::Frame;
use throng_assets::{Atlas, Image};

pub(super) type Color = [u8; 4];

pub(super) const CLEAR: Color = [0; 4];
const OUTLINE: Color = [0x1c, 0x16, 0x26, 255];

#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub(super) width: i32,
    pub(super) height: i32,
    pixels: Vec<Color>,
}

impl Picture {
    pub(super) fn from_fn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> Color) -> Self {
        Self { width, height, pixels: (0..width * height).map(|place| pixel(place % width, place / width)).collect() }
    }

    /// Clear outside the picture.
    pub(super) fn at(&self, x: i32, y: i32) -> Color {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.pixels[(y * self.width + x) as usize] } else { CLEAR }
    }

    /// A picture of the same size, each pixel of which comes from the place that `source` names.
    pub(super) fn warped(&self, source: impl Fn(i32, i32) -> (i32, i32)) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let (x, y) = source(x, y);
            self.at(x, y)
        })
    }

    /// With room above, for a frame that rises.
    pub(super) fn with_headroom(&self, rows: i32) -> Self {
        Self::from_fn(self.width, self.height + rows, |x, y| self.at(x, y - rows))
    }

    /// One pixel larger on every side, with a dark line round all that shows.
    pub(super) fn outlined(&self) -> Self {
        Self::from_fn(self.width + 2, self.height + 2, |x, y| {
            let shows = |(right, down)| self.at(x - 1 + right, y - 1 + down) != CLEAR;
            match (shows((0, 0)), [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(shows)) {
                (true, _) => self.at(x - 1, y - 1),
                (false, true) => OUTLINE,
                (false, false) => CLEAR,
            }
        })
    }

    pub(super) fn add_to(&self, atlas: &mut Atlas) -> Result<Frame, Error> {
        let size = [self.width as u32, self.height as u32];
        Ok(atlas.add(&Image::from_fn("the built-in art", size, |x, y| self.at(x as i32, y as i32))?)?)
    }
}

/// A number from 0 to 1 that follows from a place and a seed.
pub(super) fn noise(x: i32, y: i32, seed: u32) -> f32 {
    throng::random::Random::new(u64::from(seed) << 40 ^ (x as u64 & 0xf_ffff) << 20 ^ y as u64 & 0xf_ffff).unit()
}

pub(super) const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, 255]
}
