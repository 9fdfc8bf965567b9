//! Text with right-to-left scripts in it.
//!
//! egui shapes a word that is in one font and one direction, but sets whatever follows it to its right. So a text is
//! cut into such pieces, and they are put in the order of the Unicode bidirectional algorithm.

use eframe::egui::{Color32, FontId, Galley, Painter, Pos2, Rangef, Shape, Vec2, pos2, vec2};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_segmentation::UnicodeSegmentation;

/// Whether egui alone would set `text` in the wrong order.
pub(crate) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let is_reversed = |letter| matches!(bidi_class(letter), R | AL | AN | RLE | RLI | RLO) || is_persian_digit(letter);
    !text.is_ascii() && text.chars().any(is_reversed)
}

/// `name` marked so that it keeps its own direction inside a sentence.
pub(crate) fn isolated(name: &str) -> Cow<'_, str> {
    if has_right_to_left(name) { format!("\u{2068}{name}\u{2069}").into() } else { name.into() }
}

/// They run left to right, but the shaper goes by their script, which is Arabic.
fn is_persian_digit(letter: char) -> bool {
    ('۰'..='۹').contains(&letter)
}

/// A text that has been laid out, with its top left corner at the origin.
pub(crate) struct BidiText {
    pub(crate) size: Vec2,
    /// In the order of the text.
    pieces: Vec<Piece>,
}

struct Piece {
    bytes: Range<usize>,
    level: Level,
    galley: Arc<Galley>,
    corner: Pos2,
}

/// What a letter shares with the others of its piece.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    LeftToRight,
    /// With the ascent and height of its font, by which one is told from another.
    RightToLeft([f32; 2]),
    /// Spaces, and the digits and signs whose direction the shaper would guess wrongly.
    Alone,
}

impl BidiText {
    /// Lines are broken between pieces, so as to fit `width` points.
    pub(crate) fn new(painter: &Painter, text: &str, font: &FontId, color: Color32, width: f32) -> Self {
        let set = |text: &str| painter.layout_no_wrap(text.to_owned(), font.clone(), color);
        let bidi = BidiInfo::new(text, None);
        let mut laid = Self { size: Vec2::ZERO, pieces: Vec::new() };
        for paragraph in &bidi.paragraphs {
            let (mut line, mut used) = (laid.pieces.len(), 0.0);
            for (bytes, level) in cut(text, paragraph.range.clone(), &bidi.levels, set) {
                let galley = set(&as_drawn(&text[bytes.clone()], level));
                if used > 0.0 && used + galley.size().x > width {
                    laid.place_line(line);
                    (line, used) = (laid.pieces.len(), 0.0);
                }
                used += galley.size().x;
                laid.pieces.push(Piece { bytes, level, galley, corner: Pos2::ZERO });
            }
            laid.place_line(line);
        }
        laid
    }

    /// Puts the pieces from `first` on in a line below the others.
    fn place_line(&mut self, first: usize) {
        let line = &mut self.pieces[first..];
        let levels: Vec<_> = line.iter().map(|piece| piece.level).collect();
        let mut taken = Vec2::ZERO;
        for place in BidiInfo::reorder_visual(&levels) {
            let size = line[place].galley.size();
            line[place].corner = pos2(taken.x, self.size.y);
            taken = vec2(taken.x + size.x, taken.y.max(size.y));
        }
        self.size = vec2(self.size.x.max(taken.x), self.size.y + taken.y);
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.pieces.iter().map(|piece| Shape::galley(piece.corner, Arc::clone(&piece.galley), Color32::WHITE))
    }

    /// How far from the left the caret stands when it is before the byte `at`. It keeps to the letter before that.
    pub(crate) fn caret(&self, at: usize) -> f32 {
        self.pieces.iter().find(|piece| at <= piece.bytes.end).map_or(0.0, |piece| piece.x_of(at))
    }

    /// The stretches of a single line that `bytes` cover.
    pub(crate) fn spans(&self, bytes: Range<usize>) -> impl Iterator<Item = Rangef> {
        self.pieces.iter().map(move |piece| Rangef::new(piece.x_of(bytes.start), piece.x_of(bytes.end)).as_positive())
    }
}

impl Piece {
    /// Joined letters have no exact edges, so the width is shared evenly.
    fn x_of(&self, at: usize) -> f32 {
        let share = (at.clamp(self.bytes.start, self.bytes.end) - self.bytes.start) as f32 / self.bytes.len() as f32;
        self.corner.x + self.galley.size().x * if self.level.is_rtl() { 1.0 - share } else { share }
    }
}

/// Cuts `bytes` of `text` into pieces that egui sets rightly.
fn cut(
    text: &str,
    bytes: Range<usize>,
    levels: &[Level],
    set: impl Fn(&str) -> Arc<Galley>,
) -> Vec<(Range<usize>, Level)> {
    let (mut pieces, mut last_run) = (Vec::<(Range<usize>, Level)>::new(), Run::Alone);
    for (start, cluster) in text[bytes.clone()].grapheme_indices(true) {
        let (start, letter) = (bytes.start + start, cluster.chars().next().unwrap_or_default());
        let (end, level) = (start + cluster.len(), levels[start]);
        let run = match bidi_class(letter) {
            BidiClass::R | BidiClass::AL if level.is_rtl() && letter.is_alphabetic() => {
                let galley = set(cluster);
                let glyph = galley.rows.first().and_then(|row| row.glyphs.first());
                Run::RightToLeft(glyph.map_or([0.0; 2], |glyph| [glyph.font_face_ascent, glyph.font_face_height]))
            }
            BidiClass::L if level.is_ltr() => Run::LeftToRight,
            _ => Run::Alone,
        };
        match pieces.last_mut() {
            Some((piece, its_level)) if run != Run::Alone && (run, level) == (last_run, *its_level) => piece.end = end,
            _ => pieces.push((start..end, level)),
        }
        last_run = run;
    }
    pieces
}

/// Brackets face the other way in right-to-left text, and what only steers the algorithm is not drawn.
fn as_drawn(piece: &str, level: Level) -> String {
    use BidiClass::{B, FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO};
    let is_drawn =
        |&letter: &char| !matches!(bidi_class(letter), B | FSI | LRE | LRI | LRO | PDF | PDI | RLE | RLI | RLO);
    let mirrored = |letter| unicode_bidi_mirroring::get_mirrored(letter).filter(|_| level.is_rtl()).unwrap_or(letter);
    #[cfg(target_arch = "wasm32")]
    let piece = joined(piece);
    piece.chars().filter(is_drawn).map(mirrored).collect()
}

/// A page has no font to shape with, and the browser draws each letter alone. So Arabic is given in its joined forms.
#[cfg(target_arch = "wasm32")]
fn joined(piece: &str) -> String {
    // It leaves out vowel marks. It can panic if told to keep them, and on a zero-width joiner.
    ar_reshaper::reshape_line(piece.replace('\u{200d}', ""))
}
