//! Where each frame lies on its texture, as the shader's `throng_table`.

use crate::convert::{Result, refuse};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use std::ops::Range;

/// Two texels each, in the rows of 256 that the shader counts on.
const FRAMES_IN_A_ROW: usize = 128;
/// A frame's number reaches the shader through a transform, whose rounding would spoil larger ones.
const MOST_FRAMES: usize = 1 << 17;

pub struct Table {
    pub texture: Gd<ImageTexture>,
    /// Left, top, width and height.
    frames: Vec<[u16; 4]>,
    vacant: Vec<Range<usize>>,
    is_stale: bool,
}

impl Table {
    /// Frame 0 is empty.
    pub fn new() -> Self {
        let mut table =
            Self { texture: ImageTexture::new_gd(), frames: vec![[0; 4]], vacant: Vec::new(), is_stale: true };
        table.upload();
        table
    }

    /// Gives frames of one size numbers that follow one another.
    pub fn add(&mut self, corners: &[Vector2i], size: Vector2i) -> Result<Range<usize>> {
        let numbers = match self.vacant.iter().position(|run| run.len() == corners.len()) {
            Some(place) => self.vacant.swap_remove(place),
            None => self.frames.len()..self.frames.len() + corners.len(),
        };
        if numbers.end > MOST_FRAMES {
            return refuse(format!("the looks have over {MOST_FRAMES} frames in all"));
        }
        self.frames.resize(self.frames.len().max(numbers.end), [0; 4]);
        for (frame, corner) in self.frames[numbers.clone()].iter_mut().zip(corners) {
            *frame = [corner.x, corner.y, size.x, size.y].map(|texels| texels as u16);
        }
        self.is_stale = true;
        Ok(numbers)
    }

    pub fn corner(&self, number: usize) -> Vector2i {
        Vector2i::new(self.frames[number][0].into(), self.frames[number][1].into())
    }

    pub fn free(&mut self, numbers: Range<usize>) {
        self.vacant.push(numbers);
    }

    pub fn upload(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            let rows = self.frames.len().div_ceil(FRAMES_IN_A_ROW);
            let mut bytes: Vec<_> = self.frames.as_flattened().iter().flat_map(|texels| texels.to_le_bytes()).collect();
            bytes.resize(rows * FRAMES_IN_A_ROW * size_of::<[u16; 4]>(), 0);
            let mut image = Image::new_gd();
            image.set_data(2 * FRAMES_IN_A_ROW as i32, rows as i32, false, Format::RGBA8, &bytes.into());
            self.texture.set_image(&image);
        }
    }
}
