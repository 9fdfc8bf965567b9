//! One texture that frames are packed into.

use etagere::{AllocId, AtlasAllocator, size2};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;

/// The most that a page grows to, which is what phones and browsers can be trusted with.
pub const SIDE: i32 = 4096;

pub struct Page {
    pub texture: Gd<ImageTexture>,
    pub has_mipmaps: bool,
    /// Only as large as what is on it needs.
    image: Gd<Image>,
    room: AtlasAllocator,
    is_stale: bool,
}

/// Texels round a frame that repeat its edge, so that filtering never reads a neighbour.
fn padding(has_mipmaps: bool) -> i32 {
    if has_mipmaps { 8 } else { 2 }
}

/// The room for a frame. Frames begin at multiples of the padding, so each mipmap is cut as the frame's own would be.
fn padded(size: Vector2i, has_mipmaps: bool) -> Vector2i {
    let padding = padding(has_mipmaps);
    (size + Vector2i::splat(3 * padding - 1)) / padding * padding
}

/// The columns and the whole size of a grid of `count` frames, if a page can hold it.
pub fn grid(size: Vector2i, count: i32, has_mipmaps: bool) -> Option<(i32, Vector2i)> {
    let cell = padded(size, has_mipmaps);
    let columns = count.min(SIDE / cell.x).max(1);
    let whole = cell * Vector2i::new(columns, (count + columns - 1) / columns);
    (whole.x <= SIDE && whole.y <= SIDE).then_some((columns, whole))
}

impl Page {
    pub fn new(has_mipmaps: bool) -> Self {
        let (mut image, mut texture) = (Image::new_gd(), ImageTexture::new_gd());
        image.set_data(1, 1, false, Format::RGBA8, &PackedByteArray::from([0; 4]));
        texture.set_image(&image);
        Self { texture, has_mipmaps, image, room: AtlasAllocator::new(size2(SIDE, SIDE)), is_stale: false }
    }

    /// Finds room for `count` frames of one size, and gives the corner of each.
    pub fn allocate(&mut self, size: Vector2i, count: i32) -> Option<(AllocId, Vec<Vector2i>)> {
        let (columns, whole) = grid(size, count, self.has_mipmaps)?;
        let room = self.room.allocate(size2(whole.x, whole.y))?;
        let start = Vector2i::new(room.rectangle.min.x, room.rectangle.min.y);
        let (end, old) = (start + whole, self.image.get_size());
        if end.x > old.x || end.y > old.y {
            let [width, height] = end.coord_max(old).to_array().map(|side| (side as u32).next_power_of_two() as i32);
            self.image.crop(width, height);
        }
        let (cell, first) = (padded(size, self.has_mipmaps), start + Vector2i::splat(padding(self.has_mipmaps)));
        Some((
            room.id,
            (0..count).map(|place| first + cell * Vector2i::new(place % columns, place / columns)).collect(),
        ))
    }

    pub fn free(&mut self, room: AllocId) {
        self.room.deallocate(room);
    }

    pub fn paint(&mut self, frame: &Gd<Image>, corner: Vector2i) {
        let (size, page, padding) = (frame.get_size(), self.image.clone(), padding(self.has_mipmaps));
        let cell = Rect2i::new(corner - Vector2i::splat(padding), padded(size, self.has_mipmaps));
        self.image.blit_rect(frame, Rect2i::new(Vector2i::ZERO, size), corner);
        let last = corner + size - Vector2i::ONE;
        for x in (cell.position.x..corner.x).chain(last.x + 1..cell.end().x) {
            let edge = Rect2i::from_components(x.clamp(corner.x, last.x), corner.y, 1, size.y);
            self.image.blit_rect(&page, edge, Vector2i::new(x, corner.y));
        }
        for y in (cell.position.y..corner.y).chain(last.y + 1..cell.end().y) {
            let edge = Rect2i::from_components(cell.position.x, y.clamp(corner.y, last.y), cell.size.x, 1);
            self.image.blit_rect(&page, edge, Vector2i::new(cell.position.x, y));
        }
        self.is_stale = true;
    }

    pub fn upload(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            // A renderer on its own thread reads it later, so it gets a copy, which shares the pixels.
            let mut copy = Image::new_gd();
            copy.copy_from(&self.image);
            if self.has_mipmaps {
                copy.generate_mipmaps();
            }
            self.texture.set_image(&copy);
        }
    }
}
