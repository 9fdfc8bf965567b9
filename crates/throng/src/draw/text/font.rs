//! Glyphs, and which font each character comes from.

use std::collections::BTreeMap;

use crate::draw::Frame;
use crate::draw::revision::next_revision;
use crate::error::{Error, check_signed, check_size};

/// The width of a tab, in spaces.
pub(super) const TAB_SPACES: f32 = 4.0;

/// The image of a character, and the room that it takes on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// Its image. The pivot is where the pen is, at the top of the line: BMFont's offsets, negated.
    pub frame: Frame,
    /// How far the pen moves on, in texels.
    pub advance: f32,
}

impl Glyph {
    /// A glyph whose image has its top left corner `offset` texels right of the pen and below the top of the line.
    pub fn new(frame: Frame, offset: impl Into<[f32; 2]>, advance: f32) -> Self {
        Self { frame: frame.pivot(offset.into().map(|part| -part)), advance }
    }

    fn check(&self) -> Result<(), Error> {
        self.frame.check()?;
        check_signed("a glyph's advance", self.advance)
    }

    /// The same glyph in a font whose baseline is lower by `texels`.
    fn lowered(mut self, texels: f32) -> Self {
        self.frame.pivot[1] -= texels;
        self
    }

    fn reach(&self) -> f32 {
        let [.., width, height] = self.frame.source;
        self.frame.pivot[0].abs().max(self.frame.pivot[1].abs()) + f32::from(width.max(height)) + self.advance.abs()
    }
}

/// A bitmap font. Lengths are in texels of its images.
#[derive(Clone, Debug)]
pub struct Font {
    line_height: f32,
    base: f32,
    glyphs: BTreeMap<char, Glyph>,
    kernings: BTreeMap<(char, char), f32>,
    fallback_glyph: Option<Glyph>,
    /// No glyph with its advance, and no kerning, goes farther than this from the pen.
    pub(super) reach: f32,
    /// Changes with every edit, so that a text knows to lay itself out again.
    pub(super) revision: u64,
}

impl Font {
    /// A font with no glyphs. `base` is the way from the top of a line down to its baseline.
    ///
    /// # Errors
    /// The line height is negative, or either is NaN or beyond ±1e9.
    pub fn new(line_height: f32, base: f32) -> Result<Self, Error> {
        check_size("a font's line height", line_height)?;
        check_signed("a font's base", base)?;
        let (glyphs, kernings) = Default::default();
        Ok(Self { line_height, base, glyphs, kernings, fallback_glyph: None, reach: 0.0, revision: next_revision() })
    }

    /// Adds or replaces the glyph of a character.
    ///
    /// # Errors
    /// A value of the glyph is out of range.
    pub fn set_glyph(&mut self, character: char, glyph: Glyph) -> Result<(), Error> {
        glyph.check()?;
        self.glyphs.insert(character, glyph);
        self.note_edit(glyph.reach());
        Ok(())
    }

    /// Sets what is shown for a character that has no glyph. Without it, U+FFFD is shown, or else `?`, or else nothing.
    ///
    /// # Errors
    /// A value of the glyph is out of range.
    pub fn set_fallback_glyph(&mut self, glyph: Glyph) -> Result<(), Error> {
        glyph.check()?;
        self.fallback_glyph = Some(glyph);
        self.note_edit(glyph.reach());
        Ok(())
    }

    /// Sets the room added between two characters. It is used only where both have glyphs.
    ///
    /// # Errors
    /// The amount is NaN or beyond ±1e9.
    pub fn set_kerning(&mut self, first: char, second: char, amount: f32) -> Result<(), Error> {
        check_signed("a kerning", amount)?;
        self.kernings.insert((first, second), amount);
        self.note_edit(amount.abs());
        Ok(())
    }

    /// Takes from `other` the characters that this font lacks, such as those of another script, with the kerning among
    /// them. They sit on this font's baseline.
    pub fn add_fallback(&mut self, other: &Self) {
        let drop = self.base - other.base;
        let has = |character: char| self.glyphs.contains_key(&character);
        self.kernings.retain(|pair, _| has(pair.0) && has(pair.1));
        for (pair, &amount) in &other.kernings {
            if !has(pair.0) && !has(pair.1) {
                self.kernings.insert(*pair, amount);
            }
        }
        for (&character, glyph) in &other.glyphs {
            self.glyphs.entry(character).or_insert(glyph.lowered(drop));
        }
        self.fallback_glyph = self.fallback_glyph.or(other.fallback_glyph.map(|glyph| glyph.lowered(drop)));
        self.note_edit(other.reach + drop.abs());
    }

    /// From one line to the next.
    pub fn line_height(&self) -> f32 {
        self.line_height
    }

    /// From the top of a line down to its baseline.
    pub fn base(&self) -> f32 {
        self.base
    }

    /// The glyph of a character, or `None` if the fallback glyph would be shown.
    pub fn glyph(&self, character: char) -> Option<Glyph> {
        self.glyphs.get(&character).copied()
    }

    /// The room added between two characters.
    pub fn kerning(&self, first: char, second: char) -> f32 {
        let amount = self.kernings.get(&(first, second)).copied();
        amount.filter(|_| self.glyphs.contains_key(&first) && self.glyphs.contains_key(&second)).unwrap_or(0.0)
    }

    /// What is drawn for a character. Many fonts have no glyph for a space, which must not show as unknown.
    pub(super) fn shown(&self, character: char) -> Option<Glyph> {
        let space = |count: f32| {
            let width = self.glyph(' ').map_or(self.line_height / 4.0, |space| space.advance);
            Some(Glyph::new(Frame::default(), [0.0; 2], width * count))
        };
        match (character, self.glyph(character)) {
            ('\t', _) => space(super::TAB_SPACES),
            _ if character.is_control() => None,
            (_, Some(glyph)) => Some(glyph),
            // Joiners, direction marks, variation selectors, the soft hyphen and the byte order mark.
            ('\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{ad}' | '\u{feff}', _) => None,
            _ if character.is_whitespace() => space(1.0),
            _ => self.fallback_glyph.or_else(|| self.glyph(char::REPLACEMENT_CHARACTER)).or_else(|| self.glyph('?')),
        }
    }

    fn note_edit(&mut self, reach: f32) {
        self.reach = self.reach.max(reach);
        self.revision = next_revision();
    }
}
