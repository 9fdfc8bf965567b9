//! From a BMFont description to a font that draws from the atlas.

use std::path::Path;

use bmfont_rs::Packing;
use throng::draw::{Font, Frame, Glyph};

use super::Atlas;
use super::piece::{Piece, Recolor};
use crate::error::{Error, Place};
use crate::font::FALLBACK_ID;
use crate::{Assets, BitmapFont, BitmapGlyph, Image};

impl Atlas {
    /// Loads a BMFont font with its pages, and packs its glyphs. Those that are not stored as colour and alpha
    /// become white, so that they can be tinted.
    ///
    /// # Errors
    /// The font or a page cannot be loaded, or a glyph is off its page or does not fit the atlas.
    pub fn add_font(&mut self, assets: &mut Assets, path: impl AsRef<Path>) -> Result<Font, Error> {
        let font = assets.font(path)?;
        let pages = font.pages.iter().map(|page| assets.image_for(&font.path, page)).collect::<Result<Vec<_>, _>>()?;
        let greys: Vec<_> = pages.iter().map(|page| is_grey(page)).collect();
        let pieces = font.glyphs.iter().map(|glyph| {
            let piece = Piece::new(&pages[glyph.page], glyph.rect);
            Piece { recolor: recolor_of(&font, glyph, &piece, greys[glyph.page]), ..piece }
        });
        let frames = self.pack(&pieces.collect::<Vec<_>>()).map_err(|error| error.needed_by(&font.path))?;
        build(&font, frames).map_err(|error| Place::file(&font.path).refused(error))
    }
}

const ALPHA: usize = 3;

/// Whether a page has one value for each pixel: with no alpha, as in BMFont's 8-bit export, or in all four channels.
fn is_grey(page: &Image) -> bool {
    let is_opaque = |&[red, green, blue, alpha]: &[u8; 4]| [green, blue, alpha] == [red, red, u8::MAX];
    page.pixels().iter().all(is_opaque) || page.pixels().iter().all(|pixel| *pixel == [pixel[0]; 4])
}

/// Many generators write `alphaChnl` and the rest by rote over a page of plain colour and alpha, so a picture that
/// is whole as it stands is left alone.
fn recolor_of(font: &BitmapFont, glyph: &BitmapGlyph, piece: &Piece, is_grey: bool) -> Recolor {
    let contents = font.contents;
    let holder = |content| [ALPHA, 0, 1, 2].into_iter().find(|&channel| contents[channel] == content);
    let alone = |channel, content| match content {
        Packing::GlyphOutline if font.has_outline => Recolor::Encoded(channel),
        _ => Recolor::AlphaFrom(channel),
    };
    // A packed font and an 8-bit page have one channel for a glyph, and say what it holds as the alpha's.
    if let Some(channel) = glyph.channel.or(is_grey.then_some(0)) {
        let is_unused = matches!(contents[ALPHA], Packing::Zero | Packing::One);
        return alone(channel, contents[if is_unused { channel } else { ALPHA }]);
    }
    let has_alpha = || piece.pixels().is_ok_and(|pixels| pixels.iter().any(|pixel| pixel[ALPHA] != pixels[0][ALPHA]));
    let is_plain = match contents {
        [.., Packing::Zero | Packing::One] => has_alpha(),
        [red, green, blue, Packing::Glyph | Packing::Outline] => {
            red == green
                && green == blue
                && !(font.has_outline && matches!(red, Packing::Outline | Packing::GlyphOutline))
        }
        [.., Packing::GlyphOutline] => false,
    };
    match [Packing::Glyph, Packing::Outline, Packing::GlyphOutline].map(holder) {
        _ if is_plain => Recolor::None,
        [Some(fill), Some(outline), _] if font.has_outline => Recolor::Outlined { fill, outline },
        [.., Some(both)] => alone(both, Packing::GlyphOutline),
        [fill, outline, None] => fill.or(outline).map_or(Recolor::None, Recolor::AlphaFrom),
    }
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
