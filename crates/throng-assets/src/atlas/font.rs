//! From a BMFont description to a font that draws from the atlas.

use std::path::Path;

use throng::draw::{Font, Frame, Glyph};

use super::Atlas;
use super::piece::{Piece, Recolor};
use crate::error::{Error, Place};
use crate::font::FALLBACK_ID;
use crate::{Assets, BitmapFont, Image};

impl Atlas {
    /// Loads a BMFont font with its pages, and packs its glyphs. Packed channels, and grey pages with no alpha, become
    /// white glyphs that can be tinted.
    ///
    /// # Errors
    /// The font or a page cannot be loaded, or a glyph is off its page or does not fit the atlas.
    pub fn add_font(&mut self, assets: &mut Assets, path: impl AsRef<Path>) -> Result<Font, Error> {
        let font = assets.font(path)?;
        let pages = font.pages.iter().map(|page| assets.image_for(&font.path, page)).collect::<Result<Vec<_>, _>>()?;
        let recolors: Vec<_> = pages.iter().map(|page| recolor_of(page)).collect();
        let pieces = font.glyphs.iter().map(|glyph| {
            let recolor = glyph.channel.map_or(recolors[glyph.page], Recolor::AlphaFrom);
            Piece { image: &pages[glyph.page], rect: glyph.rect, recolor }
        });
        let frames = self.pack(&pieces.collect::<Vec<_>>()).map_err(|error| error.needed_by(&font.path))?;
        build(&font, frames).map_err(|error| Place::file(&font.path).refused(error))
    }
}

/// BMFont's 8-bit export is white on black.
fn recolor_of(page: &Image) -> Recolor {
    let is_grey =
        page.pixels().iter().all(|&[red, green, blue, alpha]| red == green && green == blue && alpha == u8::MAX);
    if is_grey { Recolor::AlphaFrom(0) } else { Recolor::None }
}

fn build(description: &BitmapFont, frames: Vec<Frame>) -> Result<Font, throng::Error> {
    let mut font = Font::new(description.line_height as f32, description.base as f32)?;
    for (entry, frame) in description.glyphs.iter().zip(frames) {
        let glyph = Glyph::new(frame, entry.offset.map(|part| part as f32), entry.advance as f32);
        if entry.id == FALLBACK_ID {
            font.set_fallback_glyph(glyph)?;
        } else if let Some(character) = char::from_u32(entry.id) {
            font.set_glyph(character, glyph)?;
        }
    }
    for &(first, second, amount) in &description.kernings {
        if let Some((first, second)) = char::from_u32(first).zip(char::from_u32(second)) {
            font.set_kerning(first, second, amount as f32)?;
        }
    }
    Ok(font)
}
