//! Breaks a string into lines and places its glyphs.

use super::{Align, Font, Glyph, TextStyle};
use crate::draw::{Batch, Break, Instance};

/// A text as quads, in reading order, placed round the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextLayout {
    instances: Vec<Instance>,
    batches: Vec<Batch>,
    size: [f32; 2],
}

impl TextLayout {
    /// A quad for each glyph that has an image, in world units from the text's position.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The runs of instances that share a texture.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The width of the longest line and the height of all lines, in world units.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// `down` is the world's y of one unit down the screen.
    pub(super) fn fill(&mut self, text: &str, font: &Font, style: &TextStyle, down: f32) {
        self.instances.clear();
        self.batches.clear();
        let (mut widest, mut lines) = (0.0_f32, 0);
        let pitch = font.line_height() * style.line_spacing;
        for paragraph in text.split('\n') {
            let mut rest = Some(paragraph);
            while let Some(unplaced) = rest {
                let line;
                (line, rest) = break_line(unplaced, font, style.max_width / style.scale);
                widest = widest.max(self.add_line(line, lines as f32 * pitch, font, style));
                lines += 1;
            }
        }

        let height = (lines - 1) as f32 * pitch + font.line_height();
        let top = style.vertical_align.start(height);
        for instance in &mut self.instances {
            instance.position = [instance.position[0] * style.scale, (instance.position[1] + top) * style.scale * down];
            instance.size = instance.size.map(|side| side * style.scale);
        }
        self.size = [widest * style.scale, height * style.scale];
    }

    /// Places a line in texels, and returns its width.
    fn add_line(&mut self, line: &str, top: f32, font: &Font, style: &TextStyle) -> f32 {
        let (first, mut width) = (self.instances.len(), 0.0);
        for placed in place(line, font) {
            width = placed.pen + placed.glyph.advance;
            let frame = placed.glyph.frame;
            let size = [frame.source[2], frame.source[3]].map(f32::from);
            if placed.character.is_whitespace() || size.contains(&0.0) {
                continue;
            }
            let center = [placed.pen - frame.pivot[0] + size[0] / 2.0, top - frame.pivot[1] + size[1] / 2.0];
            let quad = Instance::new(center, size, frame.source);
            let index = self.instances.len() as u32;
            self.instances.push(Instance { tint: style.tint, outline: style.outline, ..quad });
            match self.batches.last_mut() {
                Some(batch) if batch.texture == frame.texture => batch.range.end += 1,
                Some(_) => {
                    self.batches.push(Batch { reason: Break::Texture, ..Batch::new(frame.texture, index..index + 1) })
                }
                None => self.batches.push(Batch::new(frame.texture, 0..1)),
            }
        }
        let left = style.align.start(width);
        self.instances[first..].iter_mut().for_each(|instance| instance.position[0] += left);
        width
    }
}

impl Align {
    /// Where something `length` texels long starts. Centring keeps to whole texels, so that glyphs stay sharp.
    fn start(self, length: f32) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Center => -(length / 2.0).floor(),
            Self::End => -length,
        }
    }
}

struct Placed {
    /// Where the character starts in the line, in bytes.
    offset: usize,
    character: char,
    glyph: Glyph,
    /// From the start of the line, in texels.
    pen: f32,
}

fn place<'a>(line: &'a str, font: &'a Font) -> impl Iterator<Item = Placed> + 'a {
    let (mut next_pen, mut previous) = (0.0, None);
    line.char_indices().filter_map(move |(offset, character)| {
        let glyph = font.shown(character)?;
        let pen = next_pen + previous.map_or(0.0, |previous| font.kerning(previous, character));
        (next_pen, previous) = (pen + glyph.advance, Some(character));
        Some(Placed { offset, character, glyph, pen })
    })
}

/// The first line that fits `max_width` texels, and what is left. It breaks at the last space, or else inside the word,
/// which also serves scripts that have no spaces. A line always takes one glyph.
fn break_line<'a>(text: &'a str, font: &Font, max_width: f32) -> (&'a str, Option<&'a str>) {
    let is_space = |character: char| character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{202f}');
    let (mut last_space, mut has_glyph) = (None, false);
    for placed in place(text, font) {
        if is_space(placed.character) {
            last_space = has_glyph.then_some(placed.offset);
        } else if has_glyph && placed.pen + placed.glyph.advance > max_width {
            let (line, rest) = text.split_at(last_space.unwrap_or(placed.offset));
            return (line.trim_end_matches(is_space), Some(rest.trim_start_matches(is_space)));
        } else {
            has_glyph = true;
        }
    }
    (text, None)
}
