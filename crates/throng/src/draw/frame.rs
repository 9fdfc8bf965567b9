//! One image on a sheet.

use super::TextureId;
use crate::error::Error;

/// Texels at least this opaque hide what is behind them.
const OPAQUE: u8 = 250;

definition! {
    /// One image on a texture. Rectangles are left, top, width and height, in texels.
    #[derive(Copy)]
    pub struct Frame {
        /// The texture that it is on.
        pub texture: TextureId = TextureId(0),
        /// Where it is on the texture.
        pub source: [u16; 4] = [0; 4],
        /// The point that is put at a sprite's position, in texels from the image's top left corner.
        #[range("a frame's pivot", -1e9, 1e9)]
        pub pivot: [f32; 2] = [0.0; 2] => into,
        /// A wholly opaque rectangle, from the image's top left corner. If empty, the image buries nothing.
        pub core: [u16; 4] = [0; 4],
    }
}

impl Frame {
    /// A frame with its pivot in the middle and no core.
    pub fn new(texture: TextureId, source: [u16; 4]) -> Self {
        Self { texture, source, pivot: [f32::from(source[2]) * 0.5, f32::from(source[3]) * 0.5], core: [0; 4] }
    }

    /// Sets the core to the largest opaque rectangle. `alpha(x, y)` counts from the image's own top left corner.
    #[must_use]
    pub fn find_core(self, mut alpha: impl FnMut(u32, u32) -> u8) -> Self {
        let [.., width, height] = self.source;
        // Opaque texels straight above each texel of the row. The last stays 0, and closes every open rectangle.
        let mut heights = vec![0u16; usize::from(width) + 1];
        let mut open: Vec<(u16, u16)> = Vec::new();
        let mut best = [0; 4];
        for y in 0..height {
            for (x, column) in (0..width).zip(&mut heights) {
                *column = if alpha(x.into(), y.into()) >= OPAQUE { *column + 1 } else { 0 };
            }
            for (x, &column) in (0..=width).zip(&heights) {
                let mut start = x;
                while let Some((left, tall)) = open.pop_if(|(_, tall)| *tall >= column) {
                    let found = [left, y + 1 - tall, x - left, tall];
                    if area(found) > area(best) {
                        best = found;
                    }
                    start = left;
                }
                open.push((start, column));
            }
            open.clear();
        }
        self.core(best)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        let (core, source) = (self.core.map(u32::from), self.source.map(u32::from));
        if core[0] + core[2] > source[2] || core[1] + core[3] > source[3] {
            return Err(Error::Invalid(format!("the core {core:?} reaches outside its frame {source:?}")));
        }
        Ok(())
    }
}

fn area(rectangle: [u16; 4]) -> u32 {
    u32::from(rectangle[2]) * u32::from(rectangle[3])
}
