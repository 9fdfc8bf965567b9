//! BMFont files, as text, XML or binary.

mod charset;
mod records;

use std::path::{Path, PathBuf};

use bmfont_rs::{Chnl, Packing};

use crate::Source;
use crate::error::{Error, ErrorKind, Place};

/// What a binary font starts with.
pub(crate) const BINARY_MAGIC: &[u8] = b"BMF";
/// How `id=-1`, the glyph for characters that the font lacks, is stored.
pub(crate) const FALLBACK_ID: u32 = u32::MAX;

/// A BMFont description. [`Atlas::add_font`](crate::Atlas::add_font) makes it a font to draw with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BitmapFont {
    /// The file that it came from.
    pub path: PathBuf,
    /// The name of the typeface.
    pub name: String,
    /// From one line to the next, in pixels.
    pub line_height: u32,
    /// From the top of a line to its baseline, in pixels.
    pub base: u32,
    /// The images that hold the glyphs, as paths in the font's source.
    pub pages: Vec<PathBuf>,
    /// The glyphs, in file order.
    pub glyphs: Vec<BitmapGlyph>,
    /// The ids of two glyphs, and the pixels to add between them. Either glyph may be absent.
    pub kernings: Vec<(u32, u32, i32)>,
    /// What the red, green, blue and alpha of its pages hold.
    pub(crate) contents: [Packing; 4],
    pub(crate) has_outline: bool,
}

/// Where a glyph is on its page, and how it sits on a line. All in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitmapGlyph {
    /// The Unicode code point, or `u32::MAX` for the fallback glyph, which files call -1.
    pub id: u32,
    /// Which of the font's pages holds it.
    pub page: usize,
    /// Its left, top, width and height on the page.
    pub rect: [u32; 4],
    /// From the pen, at the top of the line, to its top left corner.
    pub offset: [i32; 2],
    /// How far the pen moves on.
    pub advance: i32,
    /// In a packed font, the channel that holds it: 0 for red up to 3 for alpha.
    pub channel: Option<usize>,
}

impl BitmapFont {
    /// Reads a font from the disk. Its pages are not opened.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Source::disk(), path)
    }

    /// Reads a font from `source`, and tells the format from its contents. Its pages are not opened.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, or is a JSON font.
    pub fn load_from(source: &Source, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = Place::file(path.as_ref());
        let bytes = source.bytes(file.path)?;
        if bytes.starts_with(BINARY_MAGIC) {
            let font = bmfont_rs::binary::from_bytes(&bytes)
                .map_err(|error| file.invalid(format_args!("the binary font is damaged or cut short: {error}")))?;
            return Self::convert(file, font);
        }
        // Generators write the face's name in the system's code page, so bytes that are not UTF-8 are let through.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let font = match text.trim_start().chars().next() {
            Some('<') => records::read_xml(file, &text)?,
            Some('{') => {
                let cause = "JSON fonts are not supported; export the font as text, XML or binary";
                return Err(file.error(ErrorKind::Unsupported, cause));
            }
            _ => records::read_text(file, &text)?,
        };
        Self::convert(file, font)
    }

    fn convert(file: Place, font: bmfont_rs::Font) -> Result<Self, Error> {
        if let Some(glyph) = font.chars.iter().find(|glyph| usize::from(glyph.page) >= font.pages.len()) {
            let (id, page, pages) = (glyph.id.cast_signed(), glyph.page, font.pages.len());
            return Err(file.invalid(format_args!("glyph {id} is on page {page}, but the font lists {pages} pages")));
        }
        let channels = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA];
        let unicode = charset::decoder(&font);
        let glyphs = font.chars.iter().map(|glyph| BitmapGlyph {
            id: unicode(glyph.id),
            page: glyph.page.into(),
            rect: [glyph.x, glyph.y, glyph.width, glyph.height].map(u32::from),
            offset: [glyph.xoffset, glyph.yoffset].map(i32::from),
            advance: glyph.xadvance.into(),
            channel: channels.iter().position(|&channel| font.common.packed && channel == glyph.chnl),
        });
        Ok(Self {
            path: file.path.to_owned(),
            line_height: font.common.line_height.into(),
            base: font.common.base.into(),
            pages: font.pages.iter().map(|page| file.path.with_file_name(page.replace('\\', "/"))).collect(),
            glyphs: glyphs.collect(),
            kernings: font
                .kernings
                .iter()
                .map(|pair| (unicode(pair.first), unicode(pair.second), pair.amount.into()))
                .collect(),
            contents: [font.common.red_chnl, font.common.green_chnl, font.common.blue_chnl, font.common.alpha_chnl],
            has_outline: font.info.outline > 0,
            name: font.info.face,
        })
    }
}
