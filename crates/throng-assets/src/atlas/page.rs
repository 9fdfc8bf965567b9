//! One texture of an atlas.

use etagere::{AtlasAllocator, size2};

use crate::Image;

/// `etagere` numbers a page's rectangles and the gaps between them in 16 bits.
const MAX_RECTANGLES: u32 = 30_000;

/// The free room on a page.
#[derive(Clone)]
pub(super) struct Room {
    allocator: AtlasAllocator,
    rectangles: u32,
}

impl Room {
    pub(super) fn new(side: u32) -> Self {
        Self { allocator: AtlasAllocator::new(size2(side as i32, side as i32)), rectangles: 0 }
    }

    /// The top left corner of a rectangle of `size`, if one is free.
    pub(super) fn take(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        if self.rectangles == MAX_RECTANGLES {
            return None;
        }
        let corner = self.allocator.allocate(size2(width as i32, height as i32))?.rectangle.min;
        self.rectangles += 1;
        Some([corner.x as u32, corner.y as u32])
    }
}

/// Copies `pixels` to `source` on the page, and repeats their edges `padding` times outwards, so that a filter that
/// reads past the edge finds the same colour.
pub(super) fn paint(page: &mut Image, source: [u16; 4], padding: u32, pixels: &[[u8; 4]]) {
    let ([left, top, width, height], padding) = (source.map(usize::from), padding as usize);
    let side = page.size()[0] as usize;
    for y in top - padding..top + height + padding {
        let from = &pixels[(y.clamp(top, top + height - 1) - top) * width..][..width];
        let line = &mut page.pixels_mut()[y * side + left - padding..][..width + 2 * padding];
        line[..padding].fill(from[0]);
        line[padding..][..width].copy_from_slice(from);
        line[padding + width..].fill(from[width - 1]);
    }
}
