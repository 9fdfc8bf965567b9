//! A rectangle of an image on its way into an atlas.

use crate::Image;
use crate::error::{Error, Place};

/// A change made to pixels as they are copied.
#[derive(Clone, Copy, Debug)]
pub(super) enum Recolor {
    None,
    /// Pixels of this colour become clear.
    Clear([u8; 3]),
    /// White, with this channel as the alpha.
    AlphaFrom(usize),
    /// White where channel `fill` is set, inside black where `outline` is.
    Outlined {
        fill: usize,
        outline: usize,
    },
    /// The same from one channel, whose lower half fades the outline in and whose upper half the fill.
    Encoded(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub(super) image: &'a Image,
    /// Left, top, width and height.
    pub(super) rect: [u32; 4],
    pub(super) recolor: Recolor,
}

impl<'a> Piece<'a> {
    pub(super) fn new(image: &'a Image, rect: [u32; 4]) -> Self {
        Self { image, rect, recolor: Recolor::None }
    }

    pub(super) fn whole(image: &'a Image) -> Self {
        Self::new(image, [0, 0, image.size()[0], image.size()[1]])
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.rect[2], self.rect[3]]
    }

    pub(super) fn place(&self) -> Place<'a> {
        Place::file(self.image.path())
    }

    /// Row by row. Refuses a rectangle that reaches outside the image.
    pub(super) fn pixels(&self) -> Result<Vec<[u8; 4]>, Error> {
        let ([left, top, width, height], [columns, rows]) = (self.rect, self.image.size());
        if left.saturating_add(width) > columns || top.saturating_add(height) > rows {
            let wanted = format_args!("{width} by {height} pixels at ({left}, {top})");
            return Err(self
                .place()
                .invalid(format_args!("the image is {columns} by {rows}, too small to hold {wanted}")));
        }
        let lines =
            (top..top + height).map(|y| &self.image.pixels()[(y * columns + left) as usize..][..width as usize]);
        let recolored = lines.flatten().map(|&pixel| match self.recolor {
            Recolor::Clear(color) if pixel[..3] == color => [0; 4],
            Recolor::AlphaFrom(channel) => [u8::MAX, u8::MAX, u8::MAX, pixel[channel]],
            Recolor::Outlined { fill, outline } => {
                [pixel[fill], pixel[fill], pixel[fill], pixel[outline].max(pixel[fill])]
            }
            Recolor::Encoded(channel) => {
                let value = pixel[channel];
                let fill = value.saturating_sub(u8::MAX - value);
                [fill, fill, fill, value.saturating_mul(2)]
            }
            _ => pixel,
        });
        Ok(recolored.collect())
    }
}
